"""Ways on from a query that has no hits. Only those that would have some are offered."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from app.search.blend import AUTO
from app.search.merges import words_of
from app.search.parser import parse
from app.search.searcher import Searcher

Way = Literal["Without the filters", "Any of the words", "In all forms of the words", "Only the plain words"]


@dataclass(frozen=True)
class Wider:
    way: Way
    changes: dict[str, str | None]
    """Of the query, as `q`, and of its options."""
    total: int


def wider_searches(searcher: Searcher, text: str) -> list[Wider]:
    unfiltered: dict[str, str | None] = {"category": None, "date": None}
    ways: dict[Way, dict[str, str | None]] = {
        "Without the filters": unfiltered,
        "Any of the words": {"match": "any"},
        "In all forms of the words": {"normalizer": AUTO},
        "Only the plain words": unfiltered
        | {
            "match": "any",
            "normalizer": AUTO,
            "q": " ".join(words_of([parse(text, searcher.snapshot.language).tree])),
        },
    }
    found = []
    for way, changes in ways.items():
        options: dict[str, Any] = {name: value for name, value in changes.items() if name != "q"}
        wider = Searcher(searcher.snapshot, replace(searcher.options, **options))
        if total := wider.hits(wider.parse(changes.get("q", text) or "").tree).total:
            found.append(Wider(way, changes, total))
    return found[:-1] if len(found) > 1 and found[-1].total == found[-2].total else found
