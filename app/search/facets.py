"""How a query's hits fall into categories and periods."""

import datetime
from collections import Counter
from dataclasses import dataclass

import numpy as np

from app.index.snapshot import Snapshot
from app.jit import Bits
from app.search import bitmaps
from app.search.query import Category

MOST_CATEGORIES = 50


@dataclass(frozen=True)
class Facet:
    value: str
    """As `category` or `date` takes it."""
    count: int


@dataclass(frozen=True)
class Facets:
    categories: list[Facet]
    """The largest first."""
    dates: list[Facet]
    """Years, the newest first. Within one year they are months, and within one month days."""


def count_facets(snapshot: Snapshot, matches: Bits) -> Facets:
    numbers = bitmaps.members(matches)
    return Facets(_categories(snapshot, numbers), _dates(snapshot.dates[numbers]))


def _categories(snapshot: Snapshot, numbers: np.ndarray) -> list[Facet]:
    """Spellings that the filter takes as one are counted as one, under the commonest."""
    spellings, edges = Counter[str](), np.searchsorted(numbers, snapshot.document_bases)
    for at, reader in enumerate(snapshot.readers):
        counts = np.bincount(
            reader.columns["categories"][numbers[edges[at] : edges[at + 1]] - snapshot.document_bases[at]]
        )
        spellings.update({reader.category_names[one]: int(counts[one]) for one in np.flatnonzero(counts)})
    names: dict[str, str] = {}
    totals = Counter[str]()
    for name, count in _largest_first(spellings):
        totals[names.setdefault(Category.named(name).key, name)] += count
    return [Facet(*one) for one in _largest_first(totals) if one[0]][:MOST_CATEGORIES]


def _dates(ordinals: np.ndarray) -> list[Facet]:
    if not len(ordinals := ordinals[ordinals > 0]):
        return []
    counts = np.bincount(ordinals - (first := int(ordinals.min())))
    found = np.flatnonzero(counts)
    days = np.datetime64(datetime.date.fromordinal(first)) + found
    periods = next((own for unit in "YM" if (own := days.astype(f"M8[{unit}]"))[0] != own[-1]), days)
    values, starts = np.unique(periods, return_index=True)
    return list(map(Facet, map(str, values), np.add.reduceat(counts[found], starts).tolist()))[::-1]


def _largest_first(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda one: (-one[1], one[0]))
