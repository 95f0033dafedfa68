"""What a run has done."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from crawler.outcomes import Outcome

Ending = Literal["finished", "page limit", "time limit", "interrupted"]


@dataclass
class Tally:
    counts: Counter[Outcome] = field(default_factory=Counter)
    examples: dict[Outcome, str] = field(default_factory=dict)

    def add(self, outcome: Outcome, url: str, detail: str = "", count: int = 1) -> None:
        self.counts[outcome] += count
        self.examples.setdefault(outcome, f"{url} ({detail})" if detail else url)


@dataclass
class Summary:
    pages: Tally = field(default_factory=Tally)
    links: Tally = field(default_factory=Tally)
    """Those that were not followed."""
    waiting: int = 0
    articles: int = 0
    """In the folder, from all runs."""
    not_due: int = 0
    """Of those, the ones that were not looked at again."""
    seconds: float = 0
    ending: Ending = "finished"
    errors: list[str] = field(default_factory=list)
    """Why the run counts as failed, if it does."""
