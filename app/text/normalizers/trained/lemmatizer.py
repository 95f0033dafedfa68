"""A trained lemmatizer: a dictionary for the words that it has seen, and patterns for the rest."""

from typing import NamedTuple

import msgspec

LONGEST_PREFIX = 5
SHORTEST_STEM = 2


class Rule(NamedTuple):
    """What to strip from each end of a form, and what to add there, to get its lemma."""

    strip_prefix: str
    add_prefix: str
    strip_suffix: str
    add_suffix: str

    def apply(self, word: str) -> str | None:
        """The word must have what is stripped."""
        stem = word[len(self.strip_prefix) : len(word) - len(self.strip_suffix)]
        return self.add_prefix + stem + self.add_suffix if len(stem) >= SHORTEST_STEM else None


Change = tuple[str, str]
"""A rule for one end: what is stripped, and what is added."""

Paradigm = dict[str, list[tuple[int, str, str]]]
"""By a form's two affixes with a space between: each lemma's count and its two affixes."""

NO_CHANGE: Change = "", ""


class Lemmatizer(msgspec.Struct):
    """A word's prefix pattern is its longest beginning that is listed, and likewise its suffix pattern."""

    prefix_patterns: dict[str, Change]
    suffix_patterns: dict[str, list[Change]]
    """The likeliest first."""
    joined_patterns: dict[str, Rule] = {}
    """By both patterns with a space between. `ne` is a negation before some endings only."""
    stems: dict[str, int] = {}
    """What a form and its lemma share, with the number of its paradigm."""
    paradigms: list[Paradigm] = []
    prefixes: set[str] = set()
    """All that the paradigms' forms have."""
    known_lemmas: set[str] = set()

    def lemmas(self, word: str) -> list[str]:
        """At least one, the likeliest first."""
        return self.seen(word) or [self._guess(word)]

    def seen(self, word: str) -> list[str]:
        """The lemmas that the word had in training, the commonest first."""
        found = []
        for start in range(len(word) + 1) if self.stems else ():
            if word[:start] in self.prefixes:
                for end in range(start, len(word) + 1):
                    if (number := self.stems.get(stem := word[start:end])) is not None:
                        for count, before, after in self.paradigms[number].get(
                            f"{word[:start]} {word[end:]}", ()
                        ):
                            found.append((-count, before + stem + after))
        return [lemma for _, lemma in sorted(found)]

    def prefix_pattern(self, word: str) -> str:
        for length in range(min(LONGEST_PREFIX, len(word) - SHORTEST_STEM), 0, -1):
            if word[:length] in self.prefix_patterns:
                return word[:length]
        return ""

    def _guess(self, word: str) -> str:
        """The first applicable rule that gives a known lemma, or else the patterns' likeliest."""
        if word in self.known_lemmas:
            return word
        head = self.prefix_pattern(word)
        endings = [word[at:] for at in range(len(word)) if word[at:] in self.suffix_patterns]
        changes = [change for ending in endings for change in self.suffix_patterns[ending]] or [NO_CHANGE]
        prefix = self.prefix_patterns.get(head, NO_CHANGE)
        for start in (0, len(head)) if self.known_lemmas else ():
            for strip, add in changes:
                lemma = word[start : len(word) - len(strip)] + add
                if lemma in self.known_lemmas and len(word) - start - len(strip) > SHORTEST_STEM:
                    return lemma
            if not head:
                break
        if head and endings and (joined := self.joined_patterns.get(f"{head} {endings[0]}")):
            return joined.apply(word) or word
        return Rule(*prefix, *changes[0]).apply(word) or word
