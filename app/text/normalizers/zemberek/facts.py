"""The conditions on Zemberek's suffixes, as tests of a few bits.

zeyrek answers "was there a plural before the last derivation?" by walking back along the path. But each
such question is a small pattern over the path's steps, so it can be matched on the way forward, all
patterns at once, by shift-and (Baeza-Yates and Gonnet, 1992). A pattern is a chain of links, and each link
has a bit, a *fact*, which says that the chain has matched up to there. A step does this:

    facts = facts & ~clears | (facts << 1 | first_links) & sets

A step is known by its *traits*: its state, its morpheme, whether it derives, and for a stem its entry.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

Traits = frozenset[Hashable]


class _Step(Enum):
    ANY = auto()
    DERIVATION = auto()
    GROUP_START = auto()  # a derivation, or the part of speech that follows it or begins the word
    LETTERS_INSIDE_GROUP = auto()
    SUFFIX_WITH_LETTERS = auto()


class Link(NamedTuple):
    """A step with any trait of `set_by` matches it, and it then holds until one with any of `cleared_by`."""

    set_by: Traits
    cleared_by: Traits


class Pattern(NamedTuple):
    """It holds when its last link does."""

    links: tuple[Link, ...]


class Case(NamedTuple):
    """A conjunction. Its members are patterns, phonetic attributes and `MORE_LETTERS`."""

    required: tuple[Hashable, ...] = ()
    forbidden: tuple[Hashable, ...] = ()


MORE_LETTERS = "the word goes on"

_NEVER: Traits = frozenset()
_ANY_STEP: Traits = frozenset({_Step.ANY})
_DERIVATION: Traits = frozenset({_Step.DERIVATION})


class Facts:
    """Gives each link of some cases' patterns a bit."""

    def __init__(self, cases: Iterable[Case]) -> None:
        self.first_links = 0
        self._last_link: dict[Hashable, int] = {}
        self._set_by: dict[Hashable, int] = defaultdict(int)
        self._cleared_by: dict[Hashable, int] = defaultdict(int)
        members = dict.fromkeys(member for case in cases for member in case.required + case.forbidden)
        bit = 1
        for pattern in (member for member in members if isinstance(member, Pattern)):
            self.first_links |= bit
            for link in pattern.links:
                for trait in link.set_by:
                    self._set_by[trait] |= bit
                for trait in link.cleared_by:
                    self._cleared_by[trait] |= bit
                self._last_link[pattern] = bit
                bit <<= 1

    def tested(self, case: Case) -> tuple[int, int]:
        """The bits that a case requires, and those that it forbids."""
        return _union(self._last_link, case.required), _union(self._last_link, case.forbidden)

    def changed(self, traits: list[Hashable]) -> tuple[int, int]:
        """The bits that a step sets, and those that it clears."""
        return _union(self._set_by, traits), _union(self._cleared_by, traits)


def _union(bits_of: dict[Hashable, int], keys: Iterable[Hashable]) -> int:
    bits = 0
    for key in keys:
        bits |= bits_of.get(key, 0)
    return bits


def stem_traits(stem: Any) -> list[Hashable]:
    item = stem.dict_item
    of_entry = [("entry", item.id_), item.secondary_pos, *item.attributes]
    return [*_traits(stem.to_, has_letters=True), ("stem", stem.surface), *of_entry]


def suffix_traits(state: Any, has_letters: bool) -> list[Hashable]:
    return _traits(state, has_letters) + [_Step.SUFFIX_WITH_LETTERS] * has_letters


def _traits(state: Any, has_letters: bool) -> list[Hashable]:
    traits = [_Step.ANY, state, ("morpheme", state.morpheme.id_)]
    if state.derivative:
        traits.append(_Step.DERIVATION)
    if state.derivative or state.pos_root:
        traits.append(_Step.GROUP_START)
    elif has_letters:
        traits.append(_Step.LETTERS_INSIDE_GROUP)
    return traits


def has_had(morphemes: Iterable[str]) -> Pattern:
    return _since(frozenset(("morpheme", morpheme) for morpheme in morphemes))


def cases(condition: Any) -> tuple[list[Case], list[Case]]:
    """The cases in which one of zeyrek's conditions holds, and those in which it fails. No two overlap."""
    if condition is None:
        return [Case()], []
    match type(condition).__name__:
        case "NotCondition":
            return cases(condition.condition)[::-1]
        case "CombinedCondition" if condition.operator == "AND":
            return _all_of(cases(part) for part in condition.conditions)
        case "CombinedCondition":
            return _all_of(cases(part)[::-1] for part in condition.conditions)[::-1]
        case "HasPhoneticAttribute":
            return whether(condition.attribute)
        case "HasTail":
            return whether(MORE_LETTERS)
        case "NoSurfaceAfterDerivation":
            has_letters = _since(frozenset({_Step.LETTERS_INSIDE_GROUP}), frozenset({_Step.GROUP_START}))
            return whether(has_letters)[::-1]
        case "PreviousStateIsNot":
            return whether(_one_step_ago(frozenset({condition.state})))[::-1]
    return whether(_pattern(condition))


def whether(member: Hashable) -> tuple[list[Case], list[Case]]:
    return [Case(required=(member,))], [Case(forbidden=(member,))]


def both(first: list[Case], second: list[Case]) -> list[Case]:
    joined = (Case(a.required + b.required, a.forbidden + b.forbidden) for a in first for b in second)
    return [case for case in joined if set(case.required).isdisjoint(case.forbidden)]


def _all_of(parts: Iterable[tuple[list[Case], list[Case]]]) -> tuple[list[Case], list[Case]]:
    holds, fails = cases(None)
    for part_holds, part_fails in parts:
        holds, fails = both(holds, part_holds), fails + both(holds, part_fails)
    return holds, fails


def _pattern(condition: Any) -> Pattern:
    named = _named_traits(condition)
    any_named = frozenset(named)
    in_a_row = [Link(frozenset({trait}), _ANY_STEP) for trait in named]
    match kind := type(condition).__name__:
        case "HasRootAttribute" | "SecondaryPosIs" | "DictionaryItemIs" | "DictionaryItemIsAny":
            return _since(any_named)
        case "RootSurfaceIs" | "RootSurfaceIsAny" | "ContainsMorpheme":
            return _since(any_named)
        case "HasAnySuffixSurface":
            return _since(frozenset({_Step.SUFFIX_WITH_LETTERS}))
        case "CurrentGroupContainsAny" | "LastDerivationIs" | "LastDerivationIsAny":
            return _since(any_named, until=_DERIVATION)
        case "PreviousGroupContains" | "PreviousGroupContainsMorpheme":
            return Pattern((Link(any_named, _DERIVATION), Link(_DERIVATION, _DERIVATION)))
        case "PreviousMorphemeIs" | "PreviousMorphemeIsAny" | "PreviousStateIs" | "PreviousStateIsAny":
            return _one_step_ago(any_named)
        case "HasTailSequence":
            return Pattern(tuple(in_a_row))
        case "ContainsMorphemeSequence":
            return Pattern((*in_a_row[:-1], in_a_row[-1]._replace(cleared_by=_NEVER)))
    raise NotImplementedError(f"zeyrek's condition {kind} has no pattern")


def _since(traits: Traits, until: Traits = _NEVER) -> Pattern:
    return Pattern((Link(traits, until),))


def _one_step_ago(traits: Traits) -> Pattern:
    return Pattern((Link(traits, _ANY_STEP), Link(_ANY_STEP, _ANY_STEP)))


def _named_traits(condition: Any) -> list[Hashable]:
    """What a condition asks about. It has at most one field, which holds one thing or several."""
    traits: list[Hashable] = []
    for field, value in vars(condition).items():
        things = value if field in ("items", "morphemes", "states", "surfaces") else [value]
        match field:
            case "dict_item" | "items":
                traits += [("entry", item.id_) for item in things]
            case "morpheme" | "morphemes":
                traits += [("morpheme", morpheme.id_) for morpheme in things]
            case "surface" | "surfaces":
                traits += [("stem", surface) for surface in things]
            case _:
                traits += things
    return traits
