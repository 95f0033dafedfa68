"""Inferring a lemmatizer. Each pair gives a rule: what lies around its longest common substring."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

from app.text.normalizers.trained.lemmatizer import (
    LONGEST_PREFIX,
    NO_CHANGE,
    SHORTEST_STEM,
    Change,
    Lemmatizer,
    Paradigm,
    Rule,
)

Key = TypeVar("Key", bound=Hashable)

_ENDING_LETTERS = 5
"""A rule's condition is an ending of up to this length, or one letter more than it strips."""
_RULES_PER_PATTERN = 4
_FEWEST_STEMS_FOR_A_PREFIX = 3


def split(form: str, lemma: str) -> tuple[str, tuple[str, str, str, str]]:
    """Their longest common substring, the first if there are several, and the rule around it."""
    for length in range(min(len(form), len(lemma)), 0, -1):
        for start in range(len(lemma) - length + 1):
            if (at := form.find(stem := lemma[start : start + length])) >= 0:
                return stem, (form[:at], lemma[:start], form[at + length :], lemma[start + length :])
    return "", ("", "", form, lemma)


def infer(pairs: Iterable[tuple[str, str]], mode: str) -> Lemmatizer:
    """`patterns` leaves out the dictionary, and `minimal` the joined patterns too."""
    numbers: dict[tuple[str, str, str, str], int] = {}
    numbers_of, lemmas = defaultdict(list), set()
    for form, lemma in pairs:
        stem, rule = split(form, lemma)
        numbers_of[stem].append(numbers.setdefault(rule, len(numbers)))
        lemmas.add(lemma)
    rules = [Rule(*rule) for rule in numbers]
    lemmatizer = _patterns(rules, numbers_of)
    if mode == "minimal":
        lemmatizer.joined_patterns = {}
    if mode == "full":
        paradigms: dict[tuple[int, ...], int] = {}
        for stem, own in numbers_of.items():
            lemmatizer.stems[stem] = paradigms.setdefault(tuple(sorted(own)), len(paradigms))
        lemmatizer.paradigms = [_paradigm(rules, Counter(own)) for own in paradigms]
        lemmatizer.prefixes, lemmatizer.known_lemmas = {rule.strip_prefix for rule in rules}, lemmas
    return lemmatizer


def _paradigm(rules: list[Rule], counts: Counter[int]) -> Paradigm:
    paradigm = defaultdict(list)
    for number, count in counts.items():
        rule = rules[number]
        paradigm[f"{rule.strip_prefix} {rule.strip_suffix}"].append((count, rule.add_prefix, rule.add_suffix))
    return dict(paradigm)


def _patterns(rules: list[Rule], numbers_of: dict[str, list[int]]) -> Lemmatizer:
    """Each distinct pair counts once, since unknown words are like rare ones."""
    distinct = {stem: set(own) for stem, own in numbers_of.items() if len(stem) >= SHORTEST_STEM}
    stripped = Counter(one for own in distinct.values() for one in {rules[n].strip_prefix for n in own})
    heads = (one for one, count in stripped.items() if count >= _FEWEST_STEMS_FOR_A_PREFIX)
    lemmatizer = Lemmatizer({one: NO_CHANGE for one in heads if 0 < len(one) <= LONGEST_PREFIX}, {})
    by_prefix, by_suffix = (
        defaultdict[str, Counter[Change]](Counter),
        defaultdict[str, Counter[Change]](Counter),
    )
    by_both = defaultdict[str, Counter[Rule]](Counter)
    for (head, ending, number), count in Counter(_sightings(lemmatizer, rules, distinct)).items():
        rule = rules[number]
        if not head.startswith(rule.strip_prefix):
            continue  # As in a suppletive form, what is shared is an accident.
        if head:
            by_prefix[head][rule[:2]] += count
        for at in range(len(ending) - max(len(rule.strip_suffix), 1) + 1):
            by_suffix[ending[at:]][rule[2:]] += count
            if head:
                by_both[f"{head} {ending[at:]}"][rule] += count
    return Lemmatizer(
        {head: _commonest(counts)[0] for head, counts in by_prefix.items()},
        {ending: _commonest(counts)[:_RULES_PER_PATTERN] for ending, counts in by_suffix.items()},
        {both: _commonest(counts)[0] for both, counts in by_both.items()},
    )


def _sightings(
    lemmatizer: Lemmatizer, rules: list[Rule], numbers_of: dict[str, set[int]]
) -> Iterator[tuple[str, str, int]]:
    """Each form's prefix pattern and ending, with the number of its rule."""
    heads = tuple(lemmatizer.prefix_patterns)
    for stem, numbers in numbers_of.items():
        for number in numbers:
            prefix, _, suffix, _ = rules[number]
            form = prefix + stem + suffix
            head = lemmatizer.prefix_pattern(form) if form.startswith(heads) else ""
            yield head, form[-max(len(suffix) + 1, _ENDING_LETTERS) :], number


def _commonest(counts: Counter[Key]) -> list[Key]:
    """Ties go to the smaller change."""
    return sorted(counts, key=lambda one: (-counts[one], len(str(one)), str(one)))
