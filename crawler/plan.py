"""What a crawl is asked to do, and who hears of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from crawler.network.addresses import Resolver, system_resolver
from crawler.reading.profile import Profile
from crawler.reading.reader import Reader
from crawler.recording import Report
from crawler.scope import Scope, patterns
from crawler.seeds import Seed
from crawler.summary import Summary
from crawler.urls import parts_of


@dataclass(frozen=True)
class Plan:
    seeds: Sequence[Seed]
    reader: Reader = field(default_factory=lambda: Reader(Profile()))
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    depth: int | None = None
    max_pages: int | None = None
    max_seconds: float | None = None
    delay: float = 1.0
    timeout: float = 30.0
    contact: str | None = None
    recheck: bool = False
    resolver: Resolver = system_resolver

    def scope(self) -> Scope:
        profile = self.reader.profile
        sites = frozenset(parts_of(seed.url).site for seed in self.seeds)
        return Scope(
            sites,
            patterns(self.include or profile.include),
            patterns([*self.exclude, *profile.exclude]),
            self.depth,
        )


class Consumer(Protocol):
    """Gets every change to the folder at least once, in batches, on a thread of its own."""

    @property
    def name(self) -> str:
        """The folder remembers under this name how far it has come."""

    @property
    def is_empty(self) -> bool:
        """If so, it gets everything from the start."""

    def take(self, saved: list[Path], removed: list[str]) -> None: ...


@dataclass(frozen=True)
class Listeners:
    on_page: Report = lambda outcome, url, detail: None
    on_progress: Callable[[Summary], None] = lambda summary: None
    consumer: Consumer | None = None
