"""The articles: one XML file each, and what is known of them.

A change is first committed to the journal, with the fetch that caused it, and only then made in the files.
So after any interruption the files can be brought in line, and none is ever half written.
"""

import hashlib
import os
import time
from collections import deque
from pathlib import Path
from typing import NamedTuple

from crawler.reading.article import Article
from crawler.reading.similarity import Sketch
from crawler.state.folder import STATE, Folder
from crawler.trec import format_document

_SECONDS_TO_REACH_THE_DISK = 120
_MOST_CANDIDATES = 200
_SELECT = "SELECT docno, page, url, run, digest, title, sketch FROM documents"


class Stored(NamedTuple):
    docno: str
    page: int
    url: str
    run: float
    """The start of the run that first saved it."""
    digest: bytes
    sketch: Sketch


class Changes(NamedTuple):
    saved: list[Path]
    removed: list[str]
    """Their DOCNOs."""
    last: int


def docno_of(page: int) -> str:
    return page.to_bytes(8, signed=True).hex()


def to_xml(docno: str, url: str, article: Article) -> str:
    return format_document(
        docno, article.title, article.paragraphs, date=article.date, category=article.category, url=url
    )


class Archive:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._execute = folder, folder.database.execute
        self._written = 0
        self._marks: deque[tuple[float, int]] = deque()

    def count(self) -> int:
        return int(self._execute("SELECT count(digest) FROM documents").fetchone()[0])

    def count_unchecked(self, since: float) -> int:
        query = "SELECT count(digest) FROM documents JOIN pages ON key = page WHERE checked < ? AND state = 0"
        return int(self._execute(query, [since]).fetchone()[0])

    def of_page(self, page: int) -> Stored | None:
        return next(iter(self._select("page = ? AND digest NOT NULL", [page])), None)

    def like(self, sketch: Sketch, but_page: int) -> Stored | None:
        bands = sketch.bands()
        sharing = (
            f"SELECT docno FROM bands WHERE band IN ({', '.join('?' * len(bands))}) LIMIT {_MOST_CANDIDATES}"
        )
        found = self._select(f"docno IN ({sharing}) AND page != ?", [*bands, but_page])
        return next((one for one in found if sketch.is_like(one.sketch)), None)

    def save(self, page: int, url: str, article: Article, sketch: Sketch, run: float) -> bool:
        """Whether anything changed. A page that has had a document keeps its DOCNO."""
        docno, before = self._docno(page), self.of_page(page)
        xml = to_xml(docno, url, article).encode()
        digest = hashlib.blake2b(xml, digest_size=16).digest()
        if before and before.digest == digest and self._path(docno).exists():
            return False
        if before:
            self._unlist(before)
        self._change(docno, page, xml, url, before.run if before else run, digest, *sketch)
        self._folder.database.executemany(
            "INSERT INTO bands VALUES (?, ?)", [(band, docno) for band in sketch.bands()]
        )
        return True

    def remove(self, stored: Stored) -> None:
        self._unlist(stored)
        self._change(stored.docno, stored.page, None, *[None] * 5)

    def move(self, stored: Stored, page: int) -> None:
        """To a page that has no document."""
        self._execute("UPDATE documents SET page = NULL WHERE page = ?", [page])
        self._execute("UPDATE documents SET page = ? WHERE docno = ?", [page, stored.docno])

    def commit(self) -> None:
        """Commit all that the crawl has done, and then bring the files in line."""
        self._folder.database.commit()
        is_replay, scratch = not self._written, self._folder.path / STATE / "next.xml"
        for number, docno, xml in self._execute(
            "SELECT number, docno, xml FROM journal WHERE number > ?", [self._written]
        ):
            path = self._path(docno)
            if xml is None:
                path.unlink(missing_ok=True)
            elif not (is_replay and path.exists() and path.read_bytes() == xml):
                path.parent.mkdir(exist_ok=True)
                scratch.write_bytes(xml)
                scratch.replace(path)
            self._written = number
        # Syncing each file would cost more than fetching it. The system writes them out within a minute.
        self._marks.append((time.monotonic(), self._written))
        while self._marks[0][0] < time.monotonic() - _SECONDS_TO_REACH_THE_DISK:
            self._execute("DELETE FROM journal WHERE number <= ?", self._marks.popleft()[1:])

    def close(self) -> None:
        self.commit()
        if self._execute("SELECT 1 FROM journal").fetchone():
            os.sync()
            self._execute("DELETE FROM journal")
        self._folder.database.commit()

    def changes(self, after: int, most: int) -> Changes | None:
        """Those that have reached the files."""
        self.commit()
        rows = self._execute(
            "SELECT number, docno, digest FROM documents WHERE number > ? LIMIT ?", [after, most]
        ).fetchall()
        saved = [path for _, docno, digest in rows if digest and (path := self._path(docno)).exists()]
        return (
            Changes(saved, [docno for _, docno, digest in rows if not digest], rows[-1][0]) if rows else None
        )

    def _path(self, docno: str) -> Path:
        return self._folder.path / docno[:2] / f"{docno}.xml"

    def _docno(self, page: int) -> str:
        if row := self._execute("SELECT docno FROM documents WHERE page = ?", [page]).fetchone():
            return str(row[0])
        docno = docno_of(page)
        while self._execute("SELECT 1 FROM documents WHERE docno = ?", [docno]).fetchone():
            docno += "x"  # The page's first document has moved to another URL.
        return docno

    def _select(self, condition: str, values: list[int]) -> list[Stored]:
        rows = self._execute(f"{_SELECT} WHERE {condition}", values)
        return [Stored._make([*row[:-2], Sketch(*row[-2:])]) for row in rows]

    def _unlist(self, stored: Stored) -> None:
        bands = [(band, stored.docno) for band in stored.sketch.bands()]
        self._folder.database.executemany("DELETE FROM bands WHERE band = ? AND docno = ?", bands)

    def _change(self, docno: str, page: int, xml: bytes | None, *columns: object) -> None:
        number = self._execute(
            "REPLACE INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", [docno, page, *columns]
        ).lastrowid
        self._execute("REPLACE INTO journal VALUES (?, ?, ?)", [number, docno, xml])
