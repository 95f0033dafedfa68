"""Qrels and runs: the two files that an evaluation compares."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

import numpy as np

from app.errors import FileError
from app.formats import tables
from app.formats.files import Encoding, Source, open_text
from app.formats.numbers import NUMBER, NumberReader
from app.formats.records import SPREADSHEET_ERROR, FieldNames, id_fault
from app.formats.surrogates import surrogate_fault
from app.formats.topics import topic_key

Qrels = dict[str, dict[str, int]]
"""The grade of each judged document, by topic key."""
Run = dict[str, list[str]]
"""Documents, best first, by topic key."""

_SPACE = re.compile(r"\s")
_HEADING_LINES = 5
_ID_NAMES = {
    "topic": "queryid qid topicid konuno topic konu query",
    "document": "corpusid docno docid documentid belgeno document doc belge",
}
_QRELS_NAMES = FieldNames(**_ID_NAMES, number="relevance grade rel label derece score")
_RUN_NAMES = FieldNames(**_ID_NAMES, number="score sim puan skor")


class _Kind(NamedTuple):
    shape: str
    names: FieldNames
    number_at: int
    pick: Callable[[list[str], int], list[str] | None]
    """Without a header: a row's topic, document and number, given the first row's width or 0."""


def document_key(document_id: str) -> str:
    """An id as runs and qrels hold it. Their columns are set off by spaces, so its own are escaped."""
    return _SPACE.sub(lambda space: quote(space[0]), document_id)


def document_keys(ids: Sequence[str]) -> Sequence[str]:
    return list(map(document_key, ids)) if _SPACE.search("".join(ids)) else ids


def read_qrels(path: Source, encoding: Encoding) -> Qrels:
    """TREC's `topic 0 document grade`, or BEIR's `topic document grade`."""
    qrels: Qrels = {}
    kind = _Kind("topic 0 document grade", _QRELS_NAMES, -1, _pick_judgment)
    for line, topic, document, grade in _entries(path, encoding, kind):
        if not grade.is_integer():
            raise FileError(path, line, f"the grade {grade:g} is not a whole number")
        if qrels.setdefault(topic, {}).setdefault(document, int(grade)) != grade:
            raise FileError(path, line, f"document {document} has two different grades for topic {topic}")
    if not qrels:
        raise FileError(path, None, "holds no judgments")
    return qrels


def read_run(path: Source, encoding: Encoding) -> Run:
    """As in trec_eval, ranks are ignored: documents order by score as float32, then by id, descending."""
    scores: dict[str, dict[str, float]] = {}
    kind = _Kind("topic Q0 document rank score tag", _RUN_NAMES, 4, _pick_hit)
    for line, topic, document, score in _entries(path, encoding, kind):
        if document in scores.setdefault(topic, {}):
            raise FileError(path, line, f"document {document} is listed twice for topic {topic}")
        scores[topic][document] = score
    return {topic: _best_first(documents) for topic, documents in scores.items()}


def format_qrels(qrels: Qrels) -> str:
    return "".join(
        f"{topic} 0 {document} {grade}\n"
        for topic, grades in qrels.items()
        for document, grade in grades.items()
    )


def format_run(topic_id: str, ids: Sequence[str], scores: Sequence[float], tag: str) -> str:
    """Nine digits give back exactly the float32 that was printed."""
    hits = enumerate(zip(document_keys(ids), scores, strict=True), 1)
    return "".join([f"{topic_id} Q0 {key} {rank} {score:.9g} {tag}\n" for rank, (key, score) in hits])


def _best_first(scores: dict[str, float]) -> list[str]:
    with np.errstate(over="ignore"):
        rounded = np.array(list(scores.values())).astype(np.float32).tolist()
    return [document for _, document in sorted(zip(rounded, scores, strict=True), reverse=True)]


def _entries(path: Source, encoding: Encoding, kind: _Kind) -> Iterator[tuple[int, str, str, float]]:
    numbers = NumberReader(path)
    for line, (topic, document, number) in _rows(path, encoding, kind):
        if fault := surrogate_fault("an id", topic + document, is_from_file=True) or id_fault(
            topic, document
        ):
            raise FileError(path, line, fault)
        yield line, topic_key(topic), document_key(document), numbers.read(number, line)


def _rows(path: Source, encoding: Encoding, kind: _Kind) -> Iterator[tuple[int, list[str]]]:
    """Each row's topic, document and number. The header or the first row sets the layout."""

    def mistake(number: int, line: str) -> FileError:
        shape = " ".join(layout.header) if layout and layout.header else kind.shape
        return FileError(path, number, f"expected `{shape}`, not {line.strip()[:80]!r}{cause(line)}")

    def cause(line: str) -> str:
        separator = layout.separator if layout else next((s for s in _separators(line) if s in line), " ")
        cells, expected = _trimmed(line, separator), len(layout.header) or width if layout else 0
        if expected and len(cells) != expected:
            return f": it has {len(cells)} cells, and the first row has {expected}"
        at = layout.columns["number"] if layout and layout.header else kind.number_at
        if len(cells) > max(at, 2) and not NUMBER.fullmatch(cells[at]):
            return f": {cells[at][:20]!r} is not a number"
        return ""

    layout: tables.Layout | None = None
    width, heading = 0, []
    with open_text(path, encoding) as file:
        for number, line in enumerate(file.lines(), 1):
            if not line.strip(' \t\n,;"') or _is_comment(line.lstrip()):
                continue
            if layout is None:
                if layout := _named_layout(line, kind):
                    continue
                separator = next(
                    (one for one in _separators(line) if kind.pick(_trimmed(line, one), 0)), None
                )
                if separator is None:
                    heading.append(mistake(number, line))
                    # A broken row of data must not pass for a title.
                    if len(heading) > _HEADING_LINES or re.match(r"\S+\s+Q?0\s|\d+[\s,;]++\S*\d", line):
                        raise heading[-1 if len(heading) <= _HEADING_LINES else 0]
                    continue
                layout, width = tables.Layout(separator, {}), len(_trimmed(line, separator))
            if layout.header:
                picked = _pick_named(
                    _cells(line, layout.separator if layout.separator in line else " "), layout
                )
            else:
                picked = kind.pick(_trimmed(line, layout.separator), width) or kind.pick(line.split(), width)
            if not picked:
                raise mistake(number, line)
            yield number, picked
    if heading and layout is None:
        raise heading[0]


def _is_comment(line: str) -> bool:
    return line.startswith("#") and not SPREADSHEET_ERROR.match(line)


def _separators(line: str) -> str:
    """The likeliest first. A comma may be part of an id or a score, unless it ends the first cell."""
    return "\t;, " if re.match(r"\s*+[^\s,]*+\s*+,", line) else "\t; ,"


def _named_layout(line: str, kind: _Kind) -> tables.Layout | None:
    for separator in _separators(line):
        header = tuple(_cells(line, separator))
        if len(columns := kind.names.find(header)) == 3:
            return tables.Layout(separator, columns, header)
    return None


def _pick_named(cells: list[str], layout: tables.Layout) -> list[str] | None:
    if len(cells) <= max(layout.columns.values()) or any(cells[len(layout.header) :]):
        return None
    return _if_whole([cells[at] for at in layout.columns.values()])


def _pick_judgment(cells: list[str], width: int) -> list[str] | None:
    # The grade is the last cell, so a row with a cell too few would be read as another row.
    if len(cells) not in ((width,) if width else (3, 4)):
        return None
    return _if_whole([cells[0], *cells[-2:]])


def _pick_hit(cells: list[str], width: int) -> list[str] | None:
    # Words may follow the tag, but a number in its place shows that an id or a score fell into two cells.
    if len(cells) < 5 or (len(cells) > 6 and NUMBER.fullmatch(cells[5])):
        return None
    return _if_whole(cells[0:5:2])


def _if_whole(picked: list[str]) -> list[str] | None:
    return picked if all(picked) and NUMBER.fullmatch(picked[2]) else None


def _trimmed(line: str, separator: str) -> list[str]:
    return _cells(line.strip(f" \n{separator}"), separator)


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    cells = next(csv.reader([line], delimiter=separator)) if '"' in line else line.split(separator)
    return [cell.strip() for cell in cells]
