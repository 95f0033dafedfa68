"""Giving typed words back their letters and apostrophes, from the collection's own vocabulary."""

from functools import partial
from itertools import islice, product, takewhile
from typing import NamedTuple

from app.index.snapshot import Snapshot
from app.search.lexer import only_words, with_forms
from app.search.lexicon import HEAD_LETTERS, Lexicon, key_of, plain
from app.search.query import Or, Phrase, Prefix, Query, Text, Word, combine, with_leaves
from app.text.tokenizer import tokenize

# How many times as common another spelling must be to outweigh the typed one. One who types an accent
# anywhere in a query has a keyboard with them.
_TRUST = {False: 5, True: 200}
_LEAST_SHARE = 0.2
_MOST_SPELLINGS, _MOST_PHRASES = 3, 4
_LEAST_BOOST = 0.1
_SHORTEST_STEM = 4
_STOP_WORD_ODDS = 40


class _Readings(NamedTuple):
    words: tuple[Word, ...]
    """The likeliest first."""
    nbytes: int = 0


def restore(snapshot: Snapshot, query: Query) -> Query:
    """A word that is in the collection as it was typed is always among its readings."""
    readings = partial(_readings, snapshot, _has_accents(str(query)))

    def change(leaf: Text) -> Query:
        match leaf:
            case Word(form, 1):
                return combine(Or, readings(form))
            case Word(form, boost):
                return combine(Or, (Word(one.form, one.boost * boost) for one in readings(form)))
            case Phrase(forms, boost):
                return combine(
                    Or, (Phrase(one, boost) for one in _phrases(forms, list(map(readings, forms))))
                )
            case Prefix(start):
                return combine(Or, map(Prefix, _beginnings(Lexicon.of(snapshot), start)))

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
    return _readings(snapshot, _has_accents(form), form)[0].form


def respelled(snapshot: Snapshot, text: str) -> str:
    """A query's text with each word's likeliest letters, for a search that restores none."""
    tokens, has_accents = (
        tokenize(only_words(text), snapshot.language),
        _has_accents(snapshot.language.lower(text)),
    )
    forms = {token: _readings(snapshot, has_accents, token.form)[0].form for token in tokens}
    return with_forms(text, {token: form for token, form in forms.items() if form != token.form})


def _has_accents(text: str) -> bool:
    return not text.replace("ı", "").isascii()  # `ı` may be a capital I.


def _phrases(typed: tuple[str, ...], readings: list[tuple[Word, ...]]) -> list[tuple[str, ...]]:
    """A word's likeliest reading need not be the phrase's: `dis agrisi` is not `dış ağrısı`."""
    likely = ([one.form for one in words if one.boost >= _LEAST_SHARE] for words in readings)
    is_possible = all(
        form in (one.form for one in words) for form, words in zip(typed, readings, strict=True)
    )
    return list(dict.fromkeys([*islice(product(*likely), _MOST_PHRASES), *[typed] * is_possible]))


def _readings(snapshot: Snapshot, has_accents: bool, form: str) -> tuple[Word, ...]:
    return snapshot.cached(("readings", form, has_accents), lambda: _read(snapshot, form, has_accents)).words


def _read(snapshot: Snapshot, typed: str, has_accents: bool) -> _Readings:
    lexicon = Lexicon.of(snapshot)
    spellings = lexicon.spellings(typed)
    if not (fitting := [one for one in spellings if keeps_accents(typed, one[0])]):
        # The collection may have been written without the accents that were typed.
        others = (Word(form, _LEAST_BOOST) for form, _ in spellings[:1] if form.isascii())
        return _Readings((Word(_by_its_beginning(lexicon, typed)), *others))
    weights = {form: count * (_TRUST[has_accents] if form == typed else 1) for form, count in fitting}
    ranked = sorted(weights, key=lambda form: (-weights[form], form != typed))
    if ranked[0] == typed and typed not in stop_spellings(snapshot):
        ranked = [form for form in ranked if form not in snapshot.language.stop_words]  # `su` is not `şu`.
    shares = {form: weights[form] / weights[ranked[0]] for form in ranked}
    kept = [
        form
        for at, form in enumerate(ranked)
        if form == typed or (at < _MOST_SPELLINGS and shares[form] >= _LEAST_SHARE)
    ]
    return _Readings(tuple(Word(form, max(round(shares[form], 2), _LEAST_BOOST)) for form in kept))


def keeps_accents(typed: str, form: str) -> bool:
    pairs = zip(typed.replace("'", ""), form.replace("'", ""), strict=False)
    return all(one == other or one.isascii() or one == "ı" for one, other in pairs)


def _by_its_beginning(lexicon: Lexicon, typed: str) -> str:
    """A form that the collection lacks takes the letters of the commonest one that starts as it does."""
    stem, apostrophe, suffix = typed.partition("'")
    key = key_of(stem)
    for length in range(min(len(key), HEAD_LETTERS), _SHORTEST_STEM - 1, -1):
        for form, _ in lexicon.commonest(lexicon.starting(key[:length]), _MOST_SPELLINGS):
            name, is_name, _ = form.partition("'")
            shared = sum(takewhile(bool, map(str.__eq__, plain(stem), plain(name))))
            if shared >= _SHORTEST_STEM and keeps_accents(stem[:shared], name):
                lacks_apostrophe = bool(is_name) and not apostrophe and shared == len(name) < len(stem)
                return name[:shared] + "'" * lacks_apostrophe + stem[shared:] + apostrophe + suffix
    return typed


def _beginnings(lexicon: Lexicon, typed: str) -> list[str]:
    common = lexicon.commonest(lexicon.starting(key_of(typed)), 50)
    # The form may have an apostrophe that was not typed.
    starts = (form[: len(typed) + extra] for form, _ in common for extra in (0, 1))
    found = [one for one in starts if plain(one) == plain(typed) and not one.endswith("'")]
    restored = [one for one in dict.fromkeys(found) if one != typed and keeps_accents(typed, one)]
    return [typed] * (not restored or len(lexicon.forms.starting_with(typed)) > 0) + restored[
        :_MOST_SPELLINGS
    ]
