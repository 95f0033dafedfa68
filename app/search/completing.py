"""Completion as one types, from the collection's own vocabulary."""

from collections import Counter

import numpy as np

from app.index.snapshot import Snapshot
from app.jit import Bytes
from app.search.blend import AUTO
from app.search.lexer import only_words
from app.search.lexicon import HEAD_LETTERS, Lexicon, head_of, key_of, plain
from app.search.restoring import keeps_accents
from app.search.searcher import Searcher, SearchOptions
from app.text.tokenizer import tokenize

COMPLETIONS = 8

_CONTEXT_WORDS, _CONTEXT_DOCUMENTS = 2, 24


def complete(snapshot: Snapshot, text: str) -> list[str]:
    """The text with its last word finished: as the words before it go on, and then in the commonest ways."""
    tokens = tokenize(only_words(text), snapshot.language)
    if not tokens or text[tokens[-1].end :] not in ("", "'", "’"):
        return []
    start, typed, lexicon = tokens[-1].start, tokens[-1].form, Lexicon.of(snapshot)
    key, before = key_of(typed), [token.form for token in tokens[-1 - _CONTEXT_WORDS : -1]]
    common = [form for form, _ in lexicon.commonest(lexicon.starting(key), 8 * COMPLETIONS)]
    forms = dict.fromkeys([*(_following(snapshot, before, key) if before and common else ()), *common])
    fitting = [form for form in forms if plain(form).startswith(plain(typed)) and keeps_accents(typed, form)]
    fitting.sort(key=lambda form: form in snapshot.language.stop_words)
    return [text[:start] + form for form in fitting[:COMPLETIONS]]


def _following(snapshot: Snapshot, before: list[str], key: Bytes) -> list[str]:
    """The forms that start so, and more than once follow the last of these words in their best hits."""
    searcher, heads = (
        Searcher(snapshot, SearchOptions(AUTO, "bm25", synonyms="off")),
        Lexicon.of(snapshot).heads,
    )
    hits = searcher.hits(searcher.plain_words(" ".join(before)), rescores=False)
    stream = snapshot.streams(hits.first(_CONTEXT_DOCUMENTS)[0])
    after = stream[1:][heads[stream[:-1]] == head_of(key_of(before[-1]))]
    after = after[heads[after] & np.uint64((1 << 8 * min(len(key), HEAD_LETTERS)) - 1) == head_of(key)]
    counts = Counter(snapshot.forms[form] for form in after.tolist())
    return sorted((form for form in counts if counts[form] > 1), key=lambda form: (-counts[form], form))
