"""Qrels and runs: the two files that an evaluation compares."""

import csv
import math
import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

import numpy as np

from app.errors import FileError
from app.formats.files import Encoding, Source, open_text
from app.formats.topics import topic_key

Qrels = dict[str, dict[str, int]]
"""The grade of each judged document, by topic key."""
Run = dict[str, list[str]]
"""Documents, best first, by topic key."""

_SPACE = re.compile(r"\s")
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?|[-+]?inf")
_HEADING_LINES = 5


def document_key(document_id: str) -> str:
    """An id as runs and qrels hold it. Their columns are set off by spaces, so its own are escaped."""
    return _SPACE.sub(lambda space: quote(space[0]), document_id)


def document_keys(ids: Sequence[str]) -> Sequence[str]:
    return list(map(document_key, ids)) if _SPACE.search("".join(ids)) else ids


def read_qrels(path: Source, encoding: Encoding) -> Qrels:
    """TREC's `topic 0 document grade`, or BEIR's `topic document grade`."""
    qrels: Qrels = {}
    for line, cells in _rows(path, encoding, "topic 0 document grade", range(3, 5), number_at=-1):
        topic, document, grade = topic_key(cells[0]), document_key(cells[-2]), _number(cells[-1])
        if not grade.is_integer():
            raise FileError(path, line, f"the grade {cells[-1]} is not a whole number")
        if qrels.setdefault(topic, {}).setdefault(document, int(grade)) != grade:
            raise FileError(path, line, f"document {document} has two different grades for topic {topic}")
    if not qrels:
        raise FileError(path, None, "holds no judgments")
    return qrels


def read_run(path: Source, encoding: Encoding) -> Run:
    """As in trec_eval, ranks are ignored: documents order by score as float32, then by id, descending."""
    scores: dict[str, dict[str, float]] = {}
    for line, cells in _rows(path, encoding, "topic Q0 document rank score tag", range(5, 1000), number_at=4):
        topic, document = topic_key(cells[0]), document_key(cells[2])
        if document in scores.setdefault(topic, {}):
            raise FileError(path, line, f"document {document} is listed twice for topic {topic}")
        scores[topic][document] = _number(cells[4])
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


def _number(text: str) -> float:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else math.nan


def _rows(
    path: Source, encoding: Encoding, shape: str, widths: range, number_at: int
) -> Iterator[tuple[int, list[str]]]:
    """The rows of a file whose first row of data sets the separator. A title and a header may precede it."""

    def fits(cells: list[str]) -> bool:
        return len(cells) in widths and _NUMBER.fullmatch(cells[number_at]) is not None and all(cells[:3])

    def mistake(number: int, line: str) -> FileError:
        return FileError(path, number, f"expected `{shape}`, not {line.strip()[:80]!r}")

    separator, width, heading = None, 0, []
    with open_text(path, encoding) as file:
        for number, line in enumerate(file.lines(), 1):
            if not line.strip(' \t\n,;"') or line.lstrip().startswith("#"):
                continue
            if separator is None:
                separator = next((one for one in "\t; ," if fits(_cells(line, one))), None)
                if separator is None:
                    heading.append(mistake(number, line))
                    # A broken row of data must not pass for a title.
                    if len(heading) > _HEADING_LINES or re.match(r"\S+\s+Q?0\s|\d+[\s,;]+\S*\d", line):
                        raise heading[-1 if len(heading) <= _HEADING_LINES else 0]
                    continue
                width = len(_cells(line, separator))
            cells = _cells(line, separator)
            if not fits(cells):
                cells = line.split()
            # Where the number is the last cell, a row with a cell too few would be read as another row.
            if not fits(cells) or (number_at < 0 and len(cells) != width):
                raise mistake(number, line)
            yield number, cells
    if heading and separator is None:
        raise heading[0]


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    line = line.strip(f" \n{separator}")
    cells = next(csv.reader([line], delimiter=separator)) if '"' in line else line.split(separator)
    return [cell.strip() for cell in cells]
