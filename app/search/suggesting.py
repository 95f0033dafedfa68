"""Did you mean. A noisy channel: a word's chance in its context, times the chance of typing it so."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from app.index.snapshot import Snapshot
from app.index.vocabulary import BREAK
from app.jit import Doubles, Flags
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
    tree = searcher.parse(text).tree
    tokens = tokenize(only_words(text), snapshot.language)
    if not 0 < len(tokens) <= _MOST_WORDS or not snapshot.total_length:
        return []
    context = _Context(snapshot, searcher.hits(tree).first(_CONTEXT_DOCUMENTS)[0], tokens)
    by_word = [found for at in range(len(tokens)) if (found := _corrections(snapshot, context, at))]
    ranked = sorted((one for found in by_word for one in found), key=lambda one: -one.odds)[:SUGGESTIONS]
    sure = {found[0].token: found[0].form for found in by_word if found[0].odds > _SURE_ODDS}
    return list(dict.fromkeys(with_forms(text, sure | {one.token: one.form}) for one in ranked))


class _Context:
    def __init__(self, snapshot: Snapshot, documents: list[int], tokens: list[Token]) -> None:
        self.tokens = tokens
        self._stop_words = snapshot.language.stop_words
        self._lexicon, self._total = Lexicon.of(snapshot), snapshot.total_length
        self._stream = snapshot.streams(documents)
        lengths = np.diff(np.flatnonzero(self._stream == BREAK)[1::2], prepend=-1)
        shares = 1 / np.arange(1, len(lengths) + 1)
        self._weights = np.repeat(shares / shares.sum() / lengths, lengths)
        self._stems = self._lexicon.heads[self._stream] & np.uint64((1 << 8 * _STEM_LETTERS) - 1)

    def weights_for(self, at: int) -> Doubles:
        """Of each position of the hits, as evidence for the query's word at this place."""
        neighbours = np.zeros(len(self._stream))
        if at:
            neighbours[1:] += self._with_stem_of(self.tokens[at - 1].form)[:-1]
        if at + 1 < len(self.tokens):
            neighbours[:-1] += self._with_stem_of(self.tokens[at + 1].form)[1:]
        return np.asarray(self._weights * (1 + _BESIDE_A_NEIGHBOUR * neighbours**2))

    def chance(self, form: str, count: float, weights: Doubles) -> float:
        share_of_stem = count / max(self._lexicon.count_starting(key_of(form)[:_STEM_LETTERS]), 1)
        itself = weights[self._stream == self._lexicon.forms.find(form)].sum()
        by_stem = _BY_STEM * share_of_stem * weights[self._with_stem_of(form)].sum()
        anywhere = max(count / self._total, _STOP_WORD_CHANCE * (form in self._stop_words))
        return anywhere + _CONTEXT * float(itself + by_stem)

    def _with_stem_of(self, form: str) -> Flags:
        return self._stems == head_of(key_of(form)[:_STEM_LETTERS])  # type: ignore[no-any-return]


def _corrections(snapshot: Snapshot, context: _Context, at: int) -> list[_Correction]:
    lexicon, token = Lexicon.of(snapshot), context.tokens[at]
    if len(key := key_of(typed := token.form)) < _SHORTEST_WORD or re.search(r"\d", typed):
        return []
    weights = context.weights_for(at)
    # What `auto` restores by itself is no typo.
    meant = {form: count for form, count in lexicon.spellings(typed) if keeps_accents(typed, form)}
    as_typed = sum(context.chance(*one, weights) for one in meant.items()) or chance_of_new(snapshot, key)
    is_word = bool(meant) or unwritten.is_word(snapshot, typed)
    if is_word and not meant:
        as_typed += context.chance(typed, _UNWRITTEN_COUNT, weights)
    lacking = unwritten.words_near(snapshot, typed, by_dictionary=not is_word)
    candidates: dict[str, tuple[float, int]] = dict.fromkeys(lacking, (_UNWRITTEN_COUNT, 1))
    forms, edits = forms_near(lexicon, key, 1 + (len(key) >= _SHORTEST_FOR_TWO_EDITS))
    for apart in range(3):
        candidates |= {form: (n, apart) for form, n in lexicon.commonest(forms[edits == apart], _CANDIDATES)}
    chances = {
        form: context.chance(form, count, weights) * _typo(typed, form, apart)
        for form, (count, apart) in candidates.items()
        if form not in meant
    }
    found = (_Correction(chance / max(as_typed, 1e-300), token, form) for form, chance in chances.items())
    return sorted((one for one in found if one.odds > 1), key=lambda one: -one.odds)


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
