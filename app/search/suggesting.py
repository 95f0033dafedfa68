"""Did you mean. A noisy channel: a word's chance in its context, times the chance of typing it so."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from app.index.snapshot import Snapshot
from app.index.vocabulary import BREAK
from app.jit import Flags
from app.search import unwritten
from app.search.blend import AUTO
from app.search.edits import forms_near
from app.search.lexer import only_words, with_forms
from app.search.lexicon import Lexicon, head_of, key_of, plain
from app.search.novelty import chance_of_new
from app.search.restoring import keeps_accents
from app.search.searcher import Searcher, SearchOptions
from app.text.tokenizer import Token, tokenize

SUGGESTIONS = 3

_MOST_WORDS = 30
_SHORTEST_WORD, _SHORTEST_FOR_TWO_EDITS = 3, 6
_CANDIDATES = 20

# The chances of typos. A letter that is added or changed is one of some thirty.
_ONE_EDIT, _SECOND_EDIT, _A_CERTAIN_LETTER, _A_WRONG_ACCENT = 0.015, 0.0002, 1 / 30, 0.1
_SURE_ODDS = 300
"""Above these, a word is mended along with another."""

_SURELY_RIGHT, _FEW = 1e-4, 20
"""A form with this share of all words is not looked into, unless that is only a few."""
_NO_WORD = 0.03
"""What a form's occurrences count for if no dictionary has it: they may well be the same typo."""
_UNWRITTEN_COUNT = 0.3
"""As how many occurrences a word counts that the collection lacks."""
_STOP_WORD_CHANCE = 1e-3
"""Its least. Questions are full of words that documents hardly have."""

# The context is the best hits. In them a word counts more beside its neighbours, and a little by its stem.
_CONTEXT_DOCUMENTS, _STEM_LETTERS = 10, 5
_CONTEXT, _BESIDE_A_NEIGHBOUR, _BY_STEM = 0.5, 30, 0.1


class _Correction(NamedTuple):
    odds: float
    """Against the word as it was typed."""
    token: Token
    form: str


def did_you_mean(snapshot: Snapshot, text: str) -> list[str]:
    """The text with its likeliest typos mended, the best first. Operators and filters stay as they are."""
    searcher = Searcher(snapshot, SearchOptions(AUTO, "bm25", synonyms="off"))
    searcher.parse(text)  # A query past the limits is refused.
    tokens = tokenize(only_words(text), snapshot.language)
    if not 0 < len(tokens) <= _MOST_WORDS or not snapshot.total_length:
        return []
    by_word = [found for at in range(len(tokens)) if (found := _corrections(searcher, tokens, at))]
    ranked = sorted((one for found in by_word for one in found), key=lambda one: -one.odds)[:SUGGESTIONS]
    sure = {found[0].token: found[0].form for found in by_word if found[0].odds > _SURE_ODDS}
    return list(dict.fromkeys(with_forms(text, sure | {one.token: one.form}) for one in ranked))


class _Context:
    """For one word of a query: the best hits for the others. Its own hits would only confirm a typo."""

    def __init__(self, searcher: Searcher, tokens: list[Token], at: int) -> None:
        snapshot, others = (
            searcher.snapshot,
            " ".join(one.form for one in tokens if one.form != tokens[at].form),
        )
        self._stop_words = snapshot.language.stop_words
        self._lexicon, self._total = Lexicon.of(snapshot), snapshot.total_length
        self._stream = snapshot.streams(
            searcher.hits(searcher.plain_words(others)).first(_CONTEXT_DOCUMENTS)[0]
        )
        self._stems = self._lexicon.heads[self._stream] & np.uint64((1 << 8 * _STEM_LETTERS) - 1)
        lengths = np.diff(np.flatnonzero(self._stream == BREAK)[1::2], prepend=-1)
        shares, neighbours = 1 / np.arange(1, len(lengths) + 1), np.zeros(len(self._stream))
        if at:
            neighbours[1:] += self._with_stem_of(tokens[at - 1].form)[:-1]
        if at + 1 < len(tokens):
            neighbours[:-1] += self._with_stem_of(tokens[at + 1].form)[1:]
        self._weights = np.repeat(shares / shares.sum() / lengths, lengths) * (
            1 + _BESIDE_A_NEIGHBOUR * neighbours**2
        )

    def chance(self, form: str, count: float) -> float:
        share_of_stem = count / max(self._lexicon.count_starting(key_of(form)[:_STEM_LETTERS]), 1)
        itself = self._weights[self._stream == self._lexicon.forms.find(form)].sum()
        by_stem = _BY_STEM * share_of_stem * self._weights[self._with_stem_of(form)].sum()
        anywhere = max(count / self._total, _STOP_WORD_CHANCE * (form in self._stop_words))
        return anywhere + _CONTEXT * float(itself + by_stem)

    def _with_stem_of(self, form: str) -> Flags:
        return self._stems == head_of(key_of(form)[:_STEM_LETTERS])  # type: ignore[no-any-return]


def _corrections(searcher: Searcher, tokens: list[Token], at: int) -> list[_Correction]:
    snapshot, typed = searcher.snapshot, tokens[at].form
    if len(key := key_of(typed)) < _SHORTEST_WORD or re.search(r"\d", typed):
        return []
    # What `auto` restores by itself is no typo.
    meant = {form: n for form, n in Lexicon.of(snapshot).spellings(typed) if keeps_accents(typed, form)}
    if sum(meant.values()) > max(_SURELY_RIGHT * snapshot.total_length, _FEW):
        return []
    context, is_word = (
        _Context(searcher, tokens, at),
        any(unwritten.is_word(snapshot, one) for one in meant or [typed]),
    )
    as_typed = sum(context.chance(*one) for one in meant.items()) * (1 if is_word else _NO_WORD)
    if not meant:
        as_typed = max(
            chance_of_new(snapshot, key) + is_word * context.chance(typed, _UNWRITTEN_COUNT), 1e-300
        )
    found = (
        _Correction(context.chance(form, count) * _typo(typed, form, edits) / as_typed, tokens[at], form)
        for form, (count, edits) in _candidates(snapshot, typed, is_strange=not (is_word or meant)).items()
        if form not in meant
    )
    return sorted((one for one in found if one.odds > 1), key=lambda one: -one.odds)


def _candidates(snapshot: Snapshot, typed: str, *, is_strange: bool) -> dict[str, tuple[float, int]]:
    """Each with its count, and its distance in edits. Far ones are sought only for a strange word."""
    lexicon, key = Lexicon.of(snapshot), key_of(typed)
    lacking = unwritten.words_near(snapshot, typed, by_dictionary=is_strange)
    candidates: dict[str, tuple[float, int]] = dict.fromkeys(lacking, (_UNWRITTEN_COUNT, 1))
    forms, edits = forms_near(lexicon, key, 1 + (is_strange and len(key) >= _SHORTEST_FOR_TWO_EDITS))
    for apart in range(3):
        candidates |= {form: (n, apart) for form, n in lexicon.commonest(forms[edits == apart], _CANDIDATES)}
    return candidates


def _typo(typed: str, form: str, edits: int) -> float:
    """The chance of typing the one for the other. They are so many `edits` apart, accents aside."""
    has_foreign_letter = not edits or bool(Counter(plain(typed)) - Counter(plain(form)))
    differing = max((Counter(typed) - Counter(form)).total(), (Counter(form) - Counter(typed)).total())
    accents = max(differing - max(edits, 1), 0)
    return (
        _ONE_EDIT
        * _SECOND_EDIT ** (edits > 1)
        * _A_CERTAIN_LETTER**has_foreign_letter
        * _A_WRONG_ACCENT**accents
    )
