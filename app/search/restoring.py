"""Giving typed words back their letters and apostrophes, from the collection's own vocabulary."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice, product, takewhile
from typing import NamedTuple

import numpy as np

from app.index.snapshot import Snapshot
from app.search.lexer import forms_in, only_words, with_forms
from app.search.lexicon import HEAD_LETTERS, Lexicon, key_of, plain
from app.search.phrases import Positions, together
from app.search.query import Either, Phrase, Prefix, Query, Text, Word, combine, with_leaves
from app.text.tokenizer import tokenize

# How many times as common another spelling must be to outweigh the typed one. One who types an accent
# anywhere in a query has a keyboard with them.
_TRUST = {False: 5, True: 200}
_LEAST_SHARE = 0.2
_MOST_SPELLINGS, _MOST_PHRASES = 3, 4
_LEAST_PRIOR = 0.02
"""Below this share, not even its neighbours can make a spelling likely."""
_CONTEXT_SHARE = 0.2
_LEAST_BOOST, _FOLDED_BOOST = 0.1, 0.5
_SHORTEST_STEM = 4
_STOP_WORD_ODDS = 40


class _Spellings(NamedTuple):
    weights: dict[str, float]
    """The likeliest first."""
    nbytes: int = 0


def restore(snapshot: Snapshot, query: Query, text: str) -> Query:
    """A word that is in the collection as it was typed is always among its readings."""
    readings = partial(_readings, snapshot, _has_accents(str(query)), text)

    def change(leaf: Text) -> Query:
        match leaf:
            case Word(form, 1):
                return combine(Either, readings(form))
            case Word(form, boost):
                return combine(Either, (replace(one, boost=one.boost * boost) for one in readings(form)))
            case Phrase(forms, boost):
                return combine(
                    Either, (Phrase(one, boost) for one in _phrases(forms, list(map(readings, forms))))
                )
            case Prefix(start):
                return combine(Either, _beginnings(Lexicon.of(snapshot), start))

    return with_leaves(query, change)


def stop_spellings(snapshot: Snapshot) -> frozenset[str]:
    """The stop words, and the stray forms in which the collection has them without their letters: `icin`.

    Being rare, those would outweigh a query's other words. One of two letters may well be a word, as `su` is.
    """

    def find() -> frozenset[str]:
        lexicon, stop_words = Lexicon.of(snapshot), snapshot.language.stop_words
        return stop_words | {
            form
            for word in stop_words
            for form, count in lexicon.spellings(word)
            if len(form) == len(word) > 2
            and keeps_accents(form, word)
            and count * _STOP_WORD_ODDS <= lexicon.count(word)
        }

    return snapshot.kept("stop spellings", find)


def likeliest(snapshot: Snapshot, form: str) -> str:
    return _readings(snapshot, _has_accents(form), "", form)[0].form


def respelled(snapshot: Snapshot, text: str) -> str:
    """A query's text with each word's likeliest letters, for a search that restores none."""
    tokens, has_accents = (
        tokenize(only_words(text), snapshot.language),
        _has_accents(snapshot.language.lower(text)),
    )
    forms = {token: _readings(snapshot, has_accents, text, token.form)[0].form for token in tokens}
    return with_forms(text, {token: form for token, form in forms.items() if form != token.form})


def _has_accents(text: str) -> bool:
    return not text.replace("ı", "").isascii()  # `ı` may be a capital I.


def _phrases(typed: tuple[str, ...], readings: list[list[Word]]) -> list[tuple[str, ...]]:
    """A word's likeliest reading need not be the phrase's: `dis agrisi` is not `dış ağrısı`."""
    likely = ({one.form: None for one in words if one.boost >= _LEAST_SHARE} for words in readings)
    is_possible = all(
        form in (one.form for one in words) for form, words in zip(typed, readings, strict=True)
    )
    return list(dict.fromkeys([*islice(product(*likely), _MOST_PHRASES), *[typed] * is_possible]))


def _readings(snapshot: Snapshot, has_accents: bool, text: str, typed: str) -> list[Word]:
    """The likeliest first. An unlikely one stands for itself alone: a stray `olum` is no form of `olmak`."""
    weights = _spellings(snapshot, has_accents, typed)
    if len(weights) > 1:
        beside = partial(_neighbours, snapshot, has_accents, text, typed)
        weights = _in_context(snapshot, weights, beside(-1), beside(1))
    best, *others = weights
    readings = [Word(best)]
    if best == typed != snapshot.language.fold(typed):  # Its term does not tell `kâr` from `kar`.
        readings = [Word(best, is_exact=True), Word(best, _FOLDED_BOOST)]
    for form in others:
        if (share := round(weights[form] / weights[best], 1)) >= _LEAST_SHARE:
            readings.append(Word(form, share))
        elif form == typed or form.isascii() > typed.isascii():
            readings.append(Word(form, _LEAST_BOOST, is_exact=form == typed))
    return readings


def _spellings(snapshot: Snapshot, has_accents: bool, typed: str) -> dict[str, float]:
    return snapshot.cached(
        ("spellings", typed, has_accents), lambda: _spell(snapshot, typed, has_accents)
    ).weights


def _spell(snapshot: Snapshot, typed: str, has_accents: bool) -> _Spellings:
    lexicon = Lexicon.of(snapshot)
    spellings = lexicon.spellings(typed)
    if not (fitting := [one for one in spellings if keeps_accents(typed, one[0])]):
        # The collection may have been written without the accents that were typed.
        others = {form: _LEAST_BOOST for form, _ in spellings[:1] if form.isascii()}
        return _Spellings({_by_its_beginning(snapshot, typed): 1.0} | others)
    weights = {form: count * (_TRUST[has_accents] if form == typed else 1) for form, count in fitting}
    ranked = sorted(weights, key=lambda form: (-weights[form], form != typed))
    if ranked[0] == typed and typed not in stop_spellings(snapshot):
        ranked = [form for form in ranked if form not in snapshot.language.stop_words]  # `su` is not `şu`.
    likely = [form for form in ranked[:_MOST_SPELLINGS] if weights[form] >= _LEAST_PRIOR * weights[ranked[0]]]
    return _Spellings({form: weights[form] for form in ranked if form == typed or form in likely})


def _neighbours(snapshot: Snapshot, has_accents: bool, text: str, typed: str, side: int) -> str | None:
    """The likeliest spelling of the word that was typed before or after this one."""
    forms = forms_in(text, snapshot.language)
    if typed not in forms or not 0 <= (at := forms.index(typed) + side) < len(forms):
        return None
    return next(iter(_spellings(snapshot, has_accents, forms[at])))


def _in_context(
    snapshot: Snapshot, weights: dict[str, float], before: str | None, after: str | None
) -> dict[str, float]:
    """A spelling gains as the collection has it beside its neighbours: `dis agrisi` is `diş ağrısı`."""
    lexicon, weights = Lexicon.of(snapshot), dict(weights)
    if sorted(weights.values())[-2] < _LEAST_PRIOR * max(weights.values()):
        return weights
    for form, (other, side) in product(weights, [(before, -1), (after, 1)]):
        if (
            other
            and other not in snapshot.language.stop_words
            and (by_chance := lexicon.count(form) * lexicon.count(other))
        ):
            weights[form] *= (
                1
                + _CONTEXT_SHARE
                * max(_times_beside(snapshot, form, other, side) - 1, 0)
                * snapshot.total_length
                / by_chance
            )
    return dict(sorted(weights.items(), key=lambda one: -one[1]))


def _times_beside(snapshot: Snapshot, form: str, other: str, side: int) -> int:
    def positions(form: str) -> Positions:
        forms = np.array([snapshot.forms.find(form)], np.int32)
        return snapshot.cached(("positions", form), lambda: Positions.of(snapshot.positions(forms)))

    found = together([(positions(form), 0), (positions(other), side)])
    return int(snapshot.postings_at(found).frequencies.sum())


def keeps_accents(typed: str, form: str) -> bool:
    pairs = zip(typed.replace("'", ""), form.replace("'", ""), strict=False)
    return all(one == other or one.isascii() or one == "ı" for one, other in pairs)


def _by_its_beginning(snapshot: Snapshot, typed: str) -> str:
    """A form that the collection lacks takes the letters of the commonest one that starts as it does."""
    stem, apostrophe, suffix = typed.partition("'")
    lexicon, key = Lexicon.of(snapshot), key_of(stem)
    for length in range(min(len(key), HEAD_LETTERS), _SHORTEST_STEM - 1, -1):
        for form, _ in lexicon.commonest(lexicon.starting(key[:length]), _MOST_SPELLINGS):
            name, is_name, _ = form.partition("'")
            shared = sum(takewhile(bool, map(str.__eq__, plain(stem), plain(name))))
            is_inflected = snapshot.language.may_be_suffixes(stem[shared:])
            if shared >= _SHORTEST_STEM + (not is_inflected) and keeps_accents(stem[:shared], name):
                lacks_apostrophe = (
                    bool(is_name) and is_inflected and not apostrophe and shared == len(name) < len(stem)
                )
                return name[:shared] + "'" * lacks_apostrophe + stem[shared:] + apostrophe + suffix
    return typed


def _beginnings(lexicon: Lexicon, typed: str) -> list[Prefix]:
    weights = Counter[str]({typed: 0} if len(lexicon.forms.starting_with(typed)) else {})
    for form, count in lexicon.commonest(lexicon.starting(key_of(typed)), 50):
        # The form may have an apostrophe that was not typed.
        for start in dict.fromkeys([form[: len(typed)], form[: len(typed) + 1]]):
            if plain(start) == plain(typed) and not start.endswith("'") and keeps_accents(typed, start):
                weights[start] += count * (_TRUST[_has_accents(typed)] if start == typed else 1)
    kept = [one for at, one in enumerate(weights.most_common()) if at < _MOST_SPELLINGS or one[0] == typed]
    most = max(weights.values(), default=0)
    return (
        [Prefix(start, max(round(n / most, 1), _LEAST_BOOST)) for start, n in kept]
        if most
        else [Prefix(typed)]
    )
