"""`zemberek`: the root by morphological analysis, TS in Uzun's SET."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from app.text.languages import Language
from app.text.normalizers.base import Stemmer, has_digit_or_apostrophe
from app.text.normalizers.turkish_roots import root

# Fewer words are analysed here sooner than other processes can load the lexicon.
_WORDS_WORTH_WORKERS = 5_000
_WORDS_PER_TASK = 200


class Zemberek(Stemmer):
    usage = "zemberek"
    label = "Same root"
    summary = "Finds every word that is built on the same root, however far its meaning has moved."
    libraries = ("zeyrek",)

    _has_workers = False

    @classmethod
    def supports(cls, language: Language) -> bool:
        return language.code == "tr"

    def stems(self, words: list[str]) -> list[str]:
        self._has_workers |= len(words) >= _WORDS_WORTH_WORKERS
        if self._has_workers:
            return list(_workers().map(_stem, words, chunksize=_WORDS_PER_TASK))
        return [_stem(word) for word in words]


def _stem(word: str) -> str:
    """A word without an analysis, most often a name, stays whole."""
    return word if has_digit_or_apostrophe(word) else root(word) or word


@cache
def _workers() -> ProcessPoolExecutor:
    # A forked worker would inherit the writer's threads, connections and lock.
    return ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"), initializer=_follow_parent)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
