"""How a query gains its synonyms."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from app.errors import InputError
from app.search.query import And, Either, Not, Or, Phrase, Query, Word, combine, negate, wanted_text
from app.search.synonym_rules import MOST_IN_A_LINE, Rule, Words

MOST_ADDED = 500

_MOST_WORDS_FOR_A_PHRASE = 500
_SYNONYM_SHARE = 0.8

Keys = Callable[[str], frozenset[str]]
"""Two words are the same to a rule if they share one of these."""


class Context(NamedTuple):
    """What expanding one query needs to know."""

    keys: Keys
    stop_words: frozenset[str]
    neighbours: set[tuple[str, str]]
    """The forms that were typed side by side. The tree cannot tell `kara kartal` from `kara OR kartal`."""


class Synonyms:
    def __init__(self, rules: Sequence[Rule], keys: Keys) -> None:
        """The longest rule that fits wins."""
        self._by_first_word: dict[str, list[tuple[list[frozenset[str]], Rule]]] = defaultdict(list)
        for rule in rules:
            spelled = list(map(keys, rule.words))
            for key in spelled[0]:
                self._by_first_word[key].append((spelled, rule))

    def expand(self, query: Query, context: Context) -> Query:
        """A stop word outside a phrase gains nothing, or its synonyms would stay when it is left out."""
        added, wanted = 0, _entries(query, context.keys)

        def fitting(forms: Sequence[str]) -> Iterator[tuple[int, int, list[Words]]]:
            """The start and the end of each stretch that a rule fits, and what stands for it."""
            nonlocal added
            typed, at = list(map(context.keys, forms)), 0
            while at < len(forms):
                apart = (
                    n for n in range(at + 1, len(forms)) if (forms[n - 1], forms[n]) not in context.neighbours
                )
                rule = self._longest(typed[at : next(apart, None)])
                end = at + (len(rule.words) if rule else 1)
                if rule:
                    if (added := added + len(rule.others)) > MOST_ADDED:
                        raise InputError("synonyms may add {most} entries to a query", most=MOST_ADDED)
                    yield at, end, [tuple(forms[at:end]) if one == rule.words else one for one in rule.others]
                at = end

        def expanded(node: Query) -> Query:
            match node:
                case Not(child):
                    wider = expanded(child)  # But `galatasaray -cimbom` must not exclude `galatasaray`.
                    return negate(wider) if wanted.isdisjoint(_entries(wider, context.keys)) else node
                case Phrase(forms):
                    if wordings := (found := list(fitting(forms))) and _wordings(forms, found):
                        return combine(Either, (_leaf(one, forms, wordings) for one in wordings))
                case Word():
                    return expanded(Or((node,)))
                case And(children) | Or(children) if children:
                    # Only words that stand side by side can be a rule's; anything else is an empty form here.
                    forms = tuple(one.form if isinstance(one, Word) else "" for one in children)
                    parts = [[one] if isinstance(one, Word) else [expanded(one)] for one in children]
                    for start, end, others in fitting(forms):
                        if end - start == 1 and forms[start] in context.stop_words:
                            continue
                        as_typed = combine(type(node), children[start:end])
                        typed = forms[start:end]
                        choices = (as_typed if one == typed else _leaf(one, typed, others) for one in others)
                        parts[start:end] = [[combine(Either, choices)], *[[]] * (end - start - 1)]
                    return combine(type(node), [one for part in parts for one in part])
            return node

        return expanded(query)

    def _longest(self, typed: list[frozenset[str]]) -> Rule | None:
        """Of the rules that fit the start of these words."""
        candidates = (one for key in sorted(typed[0]) for one in self._by_first_word.get(key, ()))
        fits = (
            rule
            for spelled, rule in candidates
            if len(spelled) <= len(typed) and all(map(frozenset.__and__, spelled, typed))
        )
        return max(fits, key=lambda rule: len(rule.words), default=None)


def _entries(query: Query, keys: Keys) -> set[str]:
    """The keys of the words that it asks for."""
    return {key for leaf in wanted_text(query) if isinstance(leaf, Word) for key in keys(leaf.form)}


def _wordings(phrase: Words, found: list[tuple[int, int, list[Words]]]) -> list[Words]:
    """A phrase with every choice for the stretches that rules fit, the typed one first, within a bound."""
    parts: list[list[Words]] = [[(form,)] for form in phrase]
    for start, end, others in reversed(found):
        parts[start:end] = [sorted(others, key=phrase[start:end].__ne__)]
    most = max(1, min(MOST_IN_A_LINE, _MOST_WORDS_FOR_A_PHRASE // len(phrase)))
    return list(dict.fromkeys(tuple(chain(*choice)) for choice in islice(product(*parts), most)))


def _leaf(words: Words, typed: Words, others: Sequence[Words]) -> Word | Phrase:
    """Beside the typed words, a synonym weighs less than they do."""
    boost = _SYNONYM_SHARE if words != typed and typed in others else 1
    return Word(words[0], boost) if len(words) == 1 else Phrase(words, boost)
