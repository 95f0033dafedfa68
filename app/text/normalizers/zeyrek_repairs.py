"""Zemberek's Turkish morphology, from zeyrek 0.1.3, with every fault that we know of repaired.

No other module touches zeyrek. It keeps its suffix graph in module globals, so the repairs patch it for
the whole process, and only one `Analyzer` may be made. They rely on the insides of the pinned version.
"""

import functools
import gc
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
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

# Far beyond any real word. A chain such as -lerindeki-lerindeki multiplies its analyses at every link.
MAX_LETTERS = 100
MAX_STEPS = 20_000

_FUNCTION_WORD_KINDS = (
    PrimaryPos.Conjunction,
    PrimaryPos.Determiner,
    PrimaryPos.PostPositive,
    PrimaryPos.Pronoun,
    PrimaryPos.Question,
)

# The uncached original: it returns a new set on every call.
_phonetic_attributes = calculate_phonetic_attributes.__wrapped__


class Analysis(NamedTuple):
    """One way to read a word. Morphemes go by Zemberek's names: `A3pl`, `Dat`, `Without`."""

    root: str  # lower case, without circumflexes, a verb without -mAk
    headword: str  # as the dictionary lists it, but without circumflexes: `okumak`, `Ankara`
    is_name: bool  # a proper name or an abbreviation
    is_function_word: bool
    morphemes: tuple[str, ...]  # all that follow the root, silent ones too
    suffix_count: int  # the morphemes that have letters
    derivation_count: int  # the suffixes that make a new word


class Analyzer:
    """zeyrek's lexicon and suffix graph. Loading takes seconds; afterwards threads may share it."""

    def __init__(self) -> None:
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
            self._stems = morphotactics.TurkishMorphotactics(words).stem_transitions
        self.function_words = frozenset(
            entry.root for entry in words.items if entry.primary_pos in _FUNCTION_WORD_KINDS
        )

    def analyze(self, word: str) -> list[Analysis]:
        """Every analysis of a lower-case word without circumflexes, in a fixed order."""
        if len(word) > MAX_LETTERS:
            return []
        return [_describe(path) for path in _search(self._stems.prefix_matches(word), word)]


def frequent_forms() -> list[str]:
    """Zemberek's list of the 10,000 most frequent forms, commonest first, with their capitals."""
    text = (lexicon.RootLexicon.RESOURCES_DIR / "tr" / "first-10K").read_text(encoding="utf-8")
    return list(tr.normalize_circumflex(text).splitlines())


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


def _search(stems: list[Any], word: str) -> Iterator[Any]:
    """The paths through the suffix graph that spell the word.

    zeyrek's own search formatted debug strings at every step, logged a warning for every result, and
    guarded against endless branching with `prune_cyclic_paths`, untranslated Java that could only raise.
    A budget of steps takes its place.
    """
    paths = [morphotactics.SearchPath.initial(stem, word[len(stem.surface) :]) for stem in stems]
    for path in paths:
        path.phonetic_attributes = frozenset(path.phonetic_attributes)
    for _ in range(MAX_STEPS):
        if not paths:
            return
        path = paths.pop()
        sounds = path.phonetic_attributes
        if not path.tail and path.is_terminal and PhoneticAttribute.CannotTerminate not in sounds:
            yield path
            continue
        for step, sounds_after in _steps(path.current_state, sounds, path.tail[:1]):
            if path.tail.startswith(step.surface) and step.lexical_transition.can_pass(path):
                paths.append(path.copy(step, sounds_after))


@functools.lru_cache(maxsize=100_000)
def _steps(state: Any, sounds: frozenset[Any], next_letter: str) -> tuple[tuple[Any, frozenset[Any]], ...]:
    """The suffixes that may follow a state before a letter, each with the phonetic attributes it leaves.

    zeyrek spelled out every suffix anew for every path.
    """
    steps = []
    for transition in state.outgoing:
        if not transition.has_surface_form:
            steps.append((morphotactics.SurfaceTransition("", transition), sounds))
        elif next_letter:
            surface = _spell(transition, sounds)
            if surface[:1] in ("", next_letter):
                step = morphotactics.SurfaceTransition(surface, transition)
                steps.append((step, _sounds_after(step, sounds)))
    return tuple(steps)


def _spell(transition: Any, sounds: frozenset[Any]) -> str:
    """All of a suffix's vowels followed the stem, not the vowel before them: `olmalu` for `olmalı`."""
    surface = ""
    for token in transition.token_list:
        one_letter = SimpleNamespace(token_list=[token])
        surface += morphotactics.generate_surface(one_letter, _phonetic_attributes(surface, sounds))
    return surface


def _sounds_after(step: Any, sounds: frozenset[Any]) -> frozenset[Any]:
    """A new set: `advance()` edited the stem's own, so analysing `okumak` changed how `okunmak` was read."""
    after = _phonetic_attributes(step.surface, sounds) - {PhoneticAttribute.CannotTerminate}
    ending = step.lexical_transition.last_template_token.type_
    if ending == "LAST_VOICED":  # zeyrek's name for the k of -lIk, which is in fact voiceless
        after |= {PhoneticAttribute.ExpectsConsonant}
    if ending == "LAST_NOT_VOICED":  # the ğ of -lIğ
        after |= {PhoneticAttribute.ExpectsVowel, PhoneticAttribute.CannotTerminate}
    return frozenset(after)


def _listed_entry(entry: Any) -> Any:
    """zeyrek reported a compound's made-up stem (`zeytinyağ`) or a variant (`camii`) as the root itself."""
    if entry.secondary_pos == SecondaryPos.Abbreviation:  # it refers to its expansion, another word
        return entry
    return getattr(entry, "reference_item", None) or entry.ref_item or entry


def _describe(path: Any) -> Analysis:
    entry = _listed_entry(path.dict_item)
    steps = path.transitions[1:]
    suffixes = [step for step in steps if step.surface]
    return Analysis(
        root=entry.root,
        headword=tr.normalize_circumflex(entry.lemma),
        is_name=entry.secondary_pos in (SecondaryPos.ProperNoun, SecondaryPos.Abbreviation),
        is_function_word=entry.primary_pos in _FUNCTION_WORD_KINDS,
        morphemes=tuple(step.morpheme.id_ for step in steps),
        suffix_count=len(suffixes),
        derivation_count=sum(step.is_derivative for step in suffixes),
    )
