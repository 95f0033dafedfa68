"""From zeyrek's objects to the tables. It takes seconds, and gives the same bytes under any hash seed."""

from collections.abc import Hashable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from app.jit import Bits, Ints, as_array
from app.text.normalizers.zemberek import prices
from app.text.normalizers.zemberek.facts import (
    MORE_LETTERS,
    Case,
    Facts,
    Pattern,
    both,
    cases,
    has_had,
    stem_traits,
    suffix_traits,
    whether,
)
from app.text.normalizers.zemberek.tables import (
    ANY_LETTER,
    ARC,
    END_OF_WORD,
    FACT_WORDS,
    NODE,
    PREFIX,
    RULE,
    STEM,
    Records,
    Tables,
    lookahead_bit,
)
from app.text.normalizers.zemberek.zeyrek_repairs import Sounds, entry_of, load_lexicon, may_end, spell

Key = TypeVar("Key", bound=Hashable)


class _Numbering(Generic[Key]):
    """Numbers things in the order in which they are first met."""

    def __init__(self) -> None:
        self.met: list[Key] = []
        self._numbers: dict[Key, int] = {}

    def __call__(self, key: Key) -> int:
        number = self._numbers.setdefault(key, len(self.met))
        if number == len(self.met):
            self.met.append(key)
        return number


class _Exit(NamedTuple):
    """One case in which a state may be left by a transition."""

    transition: Any
    case: Case
    bits: int  # besides those of any suffix


def compile_tables() -> Tables:
    return _Compiler().tables()


class _Compiler:
    def __init__(self) -> None:
        self._lexicon = load_lexicon()
        self._stems = sorted(self._lexicon.stems, key=lambda stem: _shortest_first(stem.surface))
        self._exits = {state: list(_exits(state)) for state in _reachable_states(self._stems)}
        self._facts = Facts(exit.case for exits in self._exits.values() for exit in exits)
        self._nodes: _Numbering[tuple[Any, Sounds]] = _Numbering()
        self._rules: _Numbering[tuple[int, ...]] = _Numbering()

    def tables(self) -> Tables:
        stems, roots = self._stem_tables()
        nodes, arcs, suffix_letters = self._suffix_tables()
        return Tables(
            prefixes=_trie([stem.surface for stem in self._stems]),
            stems=stems,
            nodes=nodes,
            arcs=arcs,
            rules=np.array([tuple(map(_words, rule)) for rule in self._rules.met], RULE),
            first_links=_words(self._facts.first_links),
            suffix_letters=suffix_letters,
            roots=as_array("\n".join(roots).encode()).copy(),
        )

    def _stem_tables(self) -> tuple[Records, list[str]]:
        entries = [entry_of(stem) for stem in self._stems]
        roots = prices.in_order_of_ties({entry.root for entry in entries})
        number_of = {root: number for number, root in enumerate(roots)}
        table = np.zeros(len(entries), STEM)
        table["rank_bits"] = prices.rank_bits(entries, self._lexicon.function_words)
        table["root"] = [number_of[entry.root] for entry in entries]
        table["target"] = [self._nodes((stem.to_, frozenset(stem.attrs))) for stem in self._stems]
        table["rule"] = [self._rule(Case(), stem_traits(stem)) for stem in self._stems]
        table["is_name"] = [entry.is_name for entry in entries]
        table["bits"] = prices.NAME_BITS * table["is_name"]
        return table, roots

    def _suffix_tables(self) -> tuple[Records, Records, Ints]:
        nodes: list[tuple[int, bool]] = []
        arcs: list[tuple[int, ...]] = []
        suffix_letters: list[int] = []
        for state, sounds in self._nodes.met:  # It grows as arcs lead to new nodes.
            nodes.append((len(arcs), may_end(state, sounds)))
            for transition, case, bits in self._exits[state]:
                if not _suits(case, sounds):
                    continue
                letters, sounds_after = spell(transition.surface_template, sounds)
                target = self._nodes((transition.to_, sounds_after))
                rule = self._rule(case, suffix_traits(transition.to_, bool(letters)))
                bits += prices.suffix_bits(letters, transition.to_.derivative)
                arcs.append(
                    (_lookahead(case, letters), target, rule, len(suffix_letters), len(letters), bits)
                )
                suffix_letters += map(ord, letters)
        node_table, arc_table = np.array([*nodes, (len(arcs), False)], NODE), np.array(arcs, ARC)
        _look_past_silent_arcs(node_table, arc_table)
        return node_table, arc_table, np.array(suffix_letters, np.int32)

    def _rule(self, case: Case, traits: list[Hashable]) -> int:
        return self._rules((*self._facts.tested(case), *self._facts.changed(traits)))


def _reachable_states(stems: list[Any]) -> list[Any]:
    states: _Numbering[Any] = _Numbering()
    for stem in stems:
        states(stem.to_)
    for state in states.met:
        for transition in state.outgoing:
            states(transition.to_)
    return states.met


def _exits(state: Any) -> Iterator[_Exit]:
    for transition in state.outgoing:
        allowed, _ = cases(transition.condition)
        if transition.surface_template:  # even one that comes out silent
            allowed = both(allowed, [Case(required=(MORE_LETTERS,))])
        if transition.to_.morpheme.id_ in prices.RARE_MORPHEMES:
            # A path pays for its first rare morpheme only.
            has_paid, has_not = whether(has_had(prices.RARE_MORPHEMES))
            yield from (_Exit(transition, case, prices.RARE_MORPHEME_BITS) for case in both(allowed, has_not))
            allowed = both(allowed, has_paid)
        yield from (_Exit(transition, case, 0) for case in allowed)


def _suits(case: Case, sounds: Sounds) -> bool:
    """Whether the part of a case that is about sounds holds."""
    return sounds.isdisjoint(case.forbidden) and all(
        member in sounds or member == MORE_LETTERS or isinstance(member, Pattern) for member in case.required
    )


def _lookahead(case: Case, letters: str) -> int:
    if letters:
        return lookahead_bit(ord(letters[0]))
    if MORE_LETTERS in case.forbidden:
        return END_OF_WORD
    return ANY_LETTER if MORE_LETTERS in case.required else ANY_LETTER | END_OF_WORD


def _look_past_silent_arcs(nodes: Records, arcs: Records) -> None:
    """Narrow each silent arc's lookahead to what can follow it. Most morphemes of a path are silent."""
    sources = np.repeat(np.arange(len(nodes) - 1), np.diff(nodes["first_arc"]))
    is_silent = arcs["length"] == 0
    can_follow = np.where(nodes["may_end"], END_OF_WORD, 0)
    while True:
        lookahead = arcs["lookahead"] & np.where(is_silent, can_follow[arcs["target"]], -1)
        known = can_follow.copy()
        np.bitwise_or.at(can_follow, sources, lookahead)
        if np.array_equal(known, can_follow):
            arcs["lookahead"] = lookahead
            return


def _trie(stems: list[str]) -> Records:
    """The stems come shortest first. In that order the children of a prefix are neighbours."""
    prefixes = sorted({stem[:end] for stem in stems for end in range(len(stem) + 1)}, key=_shortest_first)
    number_of = {prefix: number for number, prefix in enumerate(prefixes)}
    parents = [number_of[prefix[:-1]] for prefix in prefixes[1:]]
    numbers = np.arange(len(prefixes) + 1)
    table = np.zeros(len(numbers), PREFIX)
    table["letter"][1:-1] = [ord(prefix[-1]) for prefix in prefixes[1:]]
    table["first_child"] = 1 + np.searchsorted(parents, numbers)
    table["first_stem"] = np.searchsorted([number_of[stem] for stem in stems], numbers)
    return table


def _shortest_first(text: str) -> tuple[int, str]:
    return len(text), text


def _words(facts: int) -> Bits:
    """Raises if there are more facts than `FACT_WORDS` hold."""
    return np.frombuffer(bytearray(facts.to_bytes(8 * FACT_WORDS, "little")), np.uint64)
