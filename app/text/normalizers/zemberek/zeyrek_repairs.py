"""Zemberek's Turkish morphology, from zeyrek 0.1.3, with every fault that we know of repaired.

No other module imports zeyrek. It keeps its suffix graph in module globals, so the repairs patch it for
the whole process, and it is loaded only once. They rely on the insides of the pinned version.

zeyrek's own search is not used: it changes the stems that it reads, logs a warning for every result, and
guards against endless branching with untranslated Java that can only raise.
"""

import functools
import gc
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from types import SimpleNamespace
from typing import Any, NamedTuple


@contextmanager
def _skip_nltk() -> Iterator[None]:
    """zeyrek's `__init__` imports NLTK, which is slow, for a tokenizer that wants a download.

    Inside this block the package's modules can be imported without running `__init__`.
    """
    specification = None if "zeyrek" in sys.modules else importlib.util.find_spec("zeyrek")
    if specification is None:
        yield
        return
    sys.modules["zeyrek"] = importlib.util.module_from_spec(specification)
    try:
        yield
    finally:
        del sys.modules["zeyrek"]


with _skip_nltk():
    from zeyrek import lexicon, lexicon_helpers, morphotactics, tr
    from zeyrek.attributes import (
        PhoneticAttribute,
        PosInfo,
        PrimaryPos,
        RootAttribute,
        SecondaryPos,
        calculate_phonetic_attributes,
    )
    from zeyrek.conditions import not_have

_FUNCTION_WORD_KINDS = (
    PrimaryPos.Conjunction,
    PrimaryPos.Determiner,
    PrimaryPos.PostPositive,
    PrimaryPos.Pronoun,
    PrimaryPos.Question,
)

# The uncached original: it returns a new set on every call.
_phonetic_attributes = calculate_phonetic_attributes.__wrapped__


Sounds = frozenset[Any]
"""The phonetic attributes of a word so far, which decide how the next suffix is spelled."""


class Entry(NamedTuple):
    """A word of the dictionary."""

    root: str  # lower case, without circumflexes, a verb without -mAk
    headword: str  # as the dictionary lists it, but without circumflexes: `okumak`, `Ankara`
    is_name: bool  # a proper name or an abbreviation
    is_function_word: bool


class Lexicon(NamedTuple):
    stems: list[Any]  # zeyrek's transitions into the suffix graph, one for each shape: `kitap`, `kitab`
    function_words: frozenset[str]


@functools.cache
def load_lexicon() -> Lexicon:
    """This takes a second or more, and two threads must not do it at once."""
    with _skip_garbage_collection():
        _unshare_phonetic_attributes()
        _order_lexicon()
        _voice_adjectives()
        _pronounce_acronyms_as_words()
        _keep_irregular_aorist()
        _tell_vowel_suffixes_from_consonant_suffixes()
        _keep_parallel_transitions()
        words = lexicon.RootLexicon.default_text_dictionaries()
        _voice_before_doubling(words)
        stems = morphotactics.TurkishMorphotactics(words).stem_transitions
    return Lexicon(
        [*stems.single_stems.values(), *chain.from_iterable(stems.multi_stems.values())],
        frozenset(item.root for item in words.items if item.primary_pos in _FUNCTION_WORD_KINDS),
    )


def frequent_forms() -> list[str]:
    """Zemberek's list of the 10,000 most frequent forms, commonest first, with their capitals."""
    text = (lexicon.RootLexicon.RESOURCES_DIR / "tr" / "first-10K").read_text(encoding="utf-8")
    return list(tr.normalize_circumflex(text).splitlines())


def entry_of(stem: Any) -> Entry:
    """zeyrek reported a compound's made-up stem (`zeytinyağ`) or a variant (`camii`) as the root itself."""
    item = stem.dict_item
    if item.secondary_pos != SecondaryPos.Abbreviation:  # which refers to its expansion, another word
        item = getattr(item, "reference_item", None) or item.ref_item or item
    return Entry(
        root=item.root,
        headword=tr.normalize_circumflex(item.lemma),
        is_name=item.secondary_pos in (SecondaryPos.ProperNoun, SecondaryPos.Abbreviation),
        is_function_word=item.primary_pos in _FUNCTION_WORD_KINDS,
    )


def may_end(state: Any, sounds: Sounds) -> bool:
    return state.terminal and PhoneticAttribute.CannotTerminate not in sounds


@functools.cache
def spell(template: str, sounds: Sounds) -> tuple[str, Sounds]:
    """The letters of a suffix such as `+yAcA~k` after these sounds, and the sounds that it leaves.

    All of a suffix's vowels followed the stem, not the vowel before them: `olmalu` for `olmalı`.
    """
    if not template:
        return "", sounds
    letters = ""
    tokens = list(morphotactics.SuffixTemplateTokenizer(template))
    for token in tokens:
        one_letter = SimpleNamespace(token_list=[token])
        letters += morphotactics.generate_surface(one_letter, _phonetic_attributes(letters, sounds))
    after = _phonetic_attributes(letters, sounds) - {PhoneticAttribute.CannotTerminate}
    if tokens[-1].type_ == "LAST_VOICED":  # zeyrek's name for the k of -lIk, which is in fact voiceless
        after |= {PhoneticAttribute.ExpectsConsonant}
    if tokens[-1].type_ == "LAST_NOT_VOICED":  # the ğ of -lIğ
        after |= {PhoneticAttribute.ExpectsVowel, PhoneticAttribute.CannotTerminate}
    return letters, frozenset(after)


@contextmanager
def _skip_garbage_collection() -> Iterator[None]:
    """The collector walked the lexicon's objects again and again, though none ever dies."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        if was_enabled:
            gc.enable()


def _unshare_phonetic_attributes() -> None:
    """An `lru_cache` gave stems that sound alike one mutable set, so voicing one stem changed the others."""
    morphotactics.calculate_phonetic_attributes = _phonetic_attributes


def _order_lexicon() -> None:
    """The lexicon was read in set order, which follows the hash seed. Read it in the files' order."""
    lexicon.RootLexicon.items = property(lambda words: list(words.id_dict.values()))


def _voice_before_doubling(words: Any) -> None:
    """A stem's changes were applied in set order: under some hash seeds `ret` became `retd`, not `redd`.

    `RootAttribute` declares them in the right order, and a dictionary's keys are a set that keeps it.
    """
    for entry in words.items:
        if len(entry.attributes) > 1:
            entry.attributes = dict.fromkeys(sorted(entry.attributes, key=lambda each: each.value)).keys()


def _voice_adjectives() -> None:
    """Adjectives were sought under a name they do not have, so none softened its last consonant."""
    infer = lexicon.infer_morphemic_attributes

    def infer_as_for_noun(word: str, kind: Any, stated: Any = None) -> Any:
        if kind.primary_pos in (PrimaryPos.Adjective, PrimaryPos.Duplicator):
            kind = PosInfo(PrimaryPos.Noun, kind.secondary_pos)
        return infer(word, kind, stated)

    lexicon.infer_morphemic_attributes = infer_as_for_noun


def _pronounce_acronyms_as_words() -> None:
    """A test was inverted, so acronyms that can be said were spelled out and took the wrong suffixes."""

    def pronounce(acronym: str) -> Any:
        if len(acronym) > 2 and acronym.isalpha() and tr.contains_vowel(acronym[:2]):
            return lexicon_helpers.replace_english_specific_chars(acronym)
        return lexicon_helpers.to_turkish_letter_pronunciation(acronym)

    lexicon.guess_for_abbreviation = pronounce


def _keep_irregular_aorist() -> None:
    """One-syllable verbs whose aorist is -Ir (`gelir`) were given -Ar as well (`geler`)."""
    infer = lexicon.infer_morphemic_attributes

    def infer_one_aorist(word: str, kind: Any, stated: Any = None) -> Any:
        is_irregular = stated and RootAttribute.Aorist_I in stated and RootAttribute.Aorist_A not in stated
        inferred = infer(word, kind, stated)
        return inferred - {RootAttribute.Aorist_A} if is_irregular else inferred

    lexicon.infer_morphemic_attributes = infer_one_aorist


def _tell_vowel_suffixes_from_consonant_suffixes() -> None:
    """Every suffix with a buffer letter was taken to start with a vowel: `kitabla` passed, `kitapla` not.

    Only a stem that ends in a consonant has two shapes, and there the buffer (`+y` of `+ylA`) is silent.
    """

    def require_fitting_stem(transition: Any) -> None:
        template = transition.surface_template
        if not template:
            return
        first_sound = template[2] if template.startswith("+") else template[0]
        fits = not_have(
            PhoneticAttribute.ExpectsConsonant if tr.is_vowel(first_sound) else PhoneticAttribute.ExpectsVowel
        )
        transition.condition = fits if transition.condition is None else fits.and_(transition.condition)

    morphotactics.SuffixTransition.parse_conditions_from_template = require_fitting_stem


def _keep_parallel_transitions() -> None:
    """Of two transitions that differ only in their condition, the second was dropped (`sizce`, `öteki`)."""

    def add_outgoing(state: Any, *transitions: Any) -> Any:
        state.outgoing.extend(transitions)
        return state

    morphotactics.MorphemeState.add_outgoing = add_outgoing
