"""The frontier: every known URL, and which to fetch next. It lives on the disk, however many wait."""

import enum
import time
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import NamedTuple

from crawler.dates import DAY
from crawler.outcomes import Outcome
from crawler.state.folder import Folder
from crawler.urls import key_of, parts_of, shape_of

_RESUMED_WITHIN = DAY / 2


class Role(enum.IntEnum):
    SEED = 0
    LISTING = 1
    PAGE = 2


class State(enum.IntEnum):
    DONE = 0
    WAITING = 1
    TAKEN = 2
    PARKED = 3
    """In what looks like a trap."""


class Rank(enum.IntEnum):
    START = 0
    """Seeds, feeds and sitemaps."""
    FRONT = 1
    """Index pages next to a seed, where new articles appear."""
    NEW = 2
    RECHECK = 3
    RETRY = 4


class Found(NamedTuple):
    """A URL that is to be known."""

    url: str
    role: Role
    rank: Rank
    depth: int
    newness: float
    """A guess at its date, in seconds, by which the newest go first."""
    dated: float | None = None
    """Its date, if its URL, a listing or a dated seed gives one."""
    found_in: int | None = None
    """The shape of the page that linked to it, unless a seed's template or a listing named it."""
    listed: float | None = None
    """When a listing says that it last changed."""
    hops: int = 0
    """The redirects that led to it."""


@dataclass
class Entry:
    key: int
    url: str
    shape: int
    role: int
    rank: int
    depth: int
    newness: float
    dated: float | None
    found_in: int | None
    hops: int
    state: int
    failures: int
    """In a row."""
    outcome: str | None
    """An `Outcome`'s name."""
    detail: str | None
    same_as: int | None
    """The key of the page that stands for it."""
    etag: str | None
    modified: str | None
    checked: float | None
    changed: float | None
    """When its article last changed, or it last had a new link."""
    due: float | None


_COLUMNS = [field.name for field in fields(Entry)]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM pages"
_CHANGING = [name for name in _COLUMNS if name not in ("key", "shape", "depth")]
_STORE = f"UPDATE pages SET {', '.join(f'{name} = :{name}' for name in _CHANGING)} WHERE key = :key"
_INSERT = f"""
    INSERT INTO pages (key, site, shape, state, {", ".join(Found._fields)})
    VALUES (?, ?, ?, {State.WAITING}{", ?" * len(Found._fields)}) ON CONFLICT (key) DO NOTHING"""
_WAITING_AT = f"site = ? AND state = {State.WAITING}"
_AGAIN = f"state = {State.WAITING}, etag = NULL, modified = NULL"


class Frontier:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._execute = folder, folder.database.execute
        # A run that was cut off goes on where it was, unless that was so long ago that the seeds have news.
        self.is_resumed = time.time() - folder.fact("unfinished since", 0) < _RESUMED_WITHIN
        self.started: float = folder.fact("started") if self.is_resumed else time.time()

    def begin(self, rules: str, recheck: bool) -> None:
        """Queue what is due. Under other `rules`, any page may give other links or another article."""
        is_changed = self._folder.fact("rules", rules) != rules
        if is_changed or (recheck and not self._folder.fact("rechecks")):
            self.is_resumed, self.started = False, time.time()
        if is_changed:
            self._execute("UPDATE pages SET etag = NULL, modified = NULL, due = 0 WHERE checked IS NOT NULL")
        for name, value in ("rules", rules), ("started", self.started), ("rechecks", recheck):
            self._folder.note(name, value)
        self._execute(f"UPDATE pages SET state = {State.WAITING} WHERE state > {State.WAITING}")
        self._execute(
            f"UPDATE pages SET role = {Role.PAGE} WHERE role = {Role.SEED} AND NOT ?", [self.is_resumed]
        )
        self._execute(
            f"""UPDATE pages SET state = {State.WAITING}, hops = 0, rank = CASE
                WHEN role = {Role.LISTING} AND rank = {Rank.START} THEN rank WHEN failures THEN {Rank.RETRY}
                WHEN depth <= 1 AND outcome IN (?, ?) THEN {Rank.FRONT} ELSE {Rank.RECHECK} END
            WHERE state = {State.DONE} AND checked < ? AND (due <= ? OR ?)""",
            [Outcome.INDEX.name, Outcome.NO_TEXT.name, self.started, self.started, recheck],
        )

    def note_progress(self, is_finished: bool) -> None:
        self._folder.note("unfinished since", 0 if is_finished else time.time())
        if is_finished:
            self._folder.note("rechecks", False)

    def add(self, found: Found, depth_matters: bool = False) -> bool:
        """Whether it is new. One that is known is brought forward, if this says that it should be."""
        key = key_of(found.url)
        if self._execute(_INSERT, (key, parts_of(found.url).site, shape_of(found.url), *found)).rowcount:
            return True
        closer = "UPDATE pages SET depth = :depth WHERE key = :key AND depth > :depth"
        values = found._asdict() | {"key": key, "started": self.started}
        if self._execute(closer, values).rowcount and depth_matters:  # Its links may be within the limit now.
            self.fetch_again(key)
        if found.found_in is None:
            self._promote(values | {"is_wanted": found.rank == Rank.START and found.dated is None})
        return False

    def take(self, site: str) -> Entry | None:
        query = f"{_SELECT} WHERE {_WAITING_AT} ORDER BY rank, newness DESC, depth, id LIMIT 1"
        if not (row := self._execute(query, [site]).fetchone()):
            return None
        self._execute(f"UPDATE pages SET state = {State.TAKEN} WHERE key = ?", row[:1])
        return Entry(*row)

    def find(self, key: int) -> Entry | None:
        row = self._execute(f"{_SELECT} WHERE key = ?", [key]).fetchone()
        return Entry(*row) if row else None

    def depth_of(self, key: int) -> int:
        return int(self._execute("SELECT depth FROM pages WHERE key = ?", [key]).fetchone()[0])

    def follow(self, key: int) -> list[Entry]:
        """A page, and those that its redirects have led to."""
        chain: dict[int, Entry] = {}
        while key not in chain and (entry := self.find(key)):
            chain[key] = entry
            key = entry.same_as if entry.same_as and entry.outcome == Outcome.REDIRECT.name else key
        return list(chain.values())

    def store(self, entry: Entry) -> None:
        """All but its depth, which may have fallen while it was taken."""
        self._execute(_STORE, vars(entry))

    def fetch_again(self, key: int) -> None:
        self._execute(f"UPDATE pages SET {_AGAIN} WHERE key = ? AND state <= {State.WAITING}", [key])

    def wake_aliases(self, key: int) -> None:
        """The page that stood for them has no article, so they must speak for themselves."""
        self._execute(
            f"""UPDATE pages SET {_AGAIN}, same_as = NULL
            WHERE same_as = ? AND outcome IN (?, ?) AND state = {State.DONE}""",
            [key, Outcome.ALIAS.name, Outcome.DUPLICATE.name],
        )

    def mark_duplicate(self, key: int, of: int) -> None:
        self._execute(
            "UPDATE pages SET outcome = ?, same_as = ? WHERE key = ?", [Outcome.DUPLICATE.name, of, key]
        )

    def unpark(self, shape: int) -> None:
        self._execute(
            f"UPDATE pages SET state = {State.WAITING} WHERE state = {State.PARKED} AND shape = ?", [shape]
        )

    def parked(self) -> tuple[int, str]:
        """How many, and one of them."""
        count, url = self._execute(
            f"SELECT count(*), min(url) FROM pages WHERE state = {State.PARKED}"
        ).fetchone()
        return count, url

    def has_waiting(self, site: str) -> bool:
        return bool(self._execute(f"SELECT 1 FROM pages WHERE {_WAITING_AT} LIMIT 1", [site]).fetchone())

    def waiting(self, sites: Iterable[str]) -> dict[str, int]:
        query = f"SELECT count(*) FROM pages WHERE {_WAITING_AT}"
        return {site: self._execute(query, [site]).fetchone()[0] for site in sites}

    def article_shapes(self, share: float, least: int) -> set[int]:
        """Those of which so many pages have been read, and this share has had an article."""
        query = """SELECT shape FROM pages LEFT JOIN documents ON page = key
            WHERE digest NOT NULL OR outcome IN (?, ?)
            GROUP BY shape HAVING count(digest) >= max(?, ? * count(*))"""
        return {
            row[0] for row in self._execute(query, [Outcome.INDEX.name, Outcome.NO_TEXT.name, least, share])
        }

    def _promote(self, values: dict[str, object]) -> None:
        """What is named as a start is read in every run, and what a listing dates anew is read again."""
        self._execute(
            f"""UPDATE pages SET state = {State.WAITING}, rank = :rank, hops = :hops
            WHERE key = :key AND state != {State.TAKEN} AND CASE
                WHEN checked IS NULL THEN :rank <= rank
                WHEN checked >= :started THEN FALSE
                WHEN state = {State.WAITING} AND :rank = {Rank.START} THEN TRUE
                ELSE :is_wanted OR :listed > coalesce(listed, checked) END""",
            values,
        )
        self._execute(
            """UPDATE pages SET role = min(role, :role), found_in = NULL, newness = coalesce(:dated, newness),
                listed = coalesce(max(listed, :listed), listed, :listed), dated = coalesce(:dated, dated)
            WHERE key = :key""",
            values,
        )
