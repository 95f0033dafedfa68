"""CSV and TSV, as spreadsheets save them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from app.formats.document import MAX_RECORD_LENGTH
from app.formats.files import TextFile
from app.formats.records import FieldNames, Record

SEPARATORS = "\t;,|"

_HEADER_WITHIN_LINES = 30

csv.field_size_limit(MAX_RECORD_LENGTH)


@dataclass(frozen=True)
class Layout:
    separator: str
    columns: Mapping[str, int]
    """Each field's place in a row."""
    header: tuple[str, ...] = ()
    lines_above: int = 0
    """The header and all that stands above it."""


def first_rows(file: TextFile, separator: str) -> list[list[str]]:
    """The cells of each of the first lines."""
    lines = re.split(r"\r\n?|\n", file.head)[:_HEADER_WITHIN_LINES]
    return [next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in lines]


def find_header(
    file: TextFile, names: FieldNames, enough: Callable[[Mapping[str, int]], bool]
) -> Layout | None:
    """The line near the top, and the separator, that name the most fields. A title may stand above it."""
    layouts = [
        Layout(separator, columns, tuple(row), number)
        for separator in SEPARATORS
        for number, row in enumerate(first_rows(file, separator), 1)
        if enough(columns := names.find(tuple(row)))
    ]
    return max(layouts, key=lambda one: (len(one.columns), len(one.header), -one.lines_above), default=None)


def read_records(file: TextFile, layout: Layout, comment: str | None = None) -> Iterator[Record]:
    lines = file.lines()
    for _ in range(layout.lines_above):
        next(lines, None)
    # Spreadsheets leave out the empty cells at a row's end, but the id and the text are not among those.
    needed = max(layout.columns.get(field, 0) for field in ("id", "text")) + 1
    for number, row in _rows(lines, layout):
        if isinstance(row, csv.Error):
            yield Record(number, {}, f"broken CSV ({row}); look for a quote that is not closed or doubled")
        elif (
            not "".join(row).strip()
            or tuple(row) == layout.header
            or (comment and row[0].startswith(comment))
        ):
            continue
        elif len(row) < needed or (layout.header and "".join(row[len(layout.header) :]).strip()):
            expected = len(layout.header) or needed
            yield Record(number, {}, f"the row has {len(row)} cells where {expected} are expected")
        else:
            yield Record(number, {f: row[at] if at < len(row) else "" for f, at in layout.columns.items()})


def _rows(lines: Iterator[str], layout: Layout) -> Iterator[tuple[int, list[str] | csv.Error]]:
    """Each row with the number of its first line.

    A row whose quoting is broken has swallowed the lines after it, so these are read again.
    """
    again: list[str] = []
    taken: list[str] = []

    def feed() -> Iterable[str]:
        while line := again.pop() if again else next(lines, ""):
            taken.append(line)
            yield line

    number, is_tsv = layout.lines_above + 1, layout.separator == "\t"
    tabs = max(len(layout.header), 2) - 1
    while True:
        taken.clear()
        row: list[str] | csv.Error
        try:
            row = next(csv.reader(feed(), delimiter=layout.separator, strict=True, skipinitialspace=True))
        except StopIteration:
            return
        except csv.Error as fault:
            row = fault
        # Much TSV is written without any quoting. There a quote is only text, and each line is a whole row.
        joins_rows = (
            is_tsv and len(taken) > 1 and all(line.count("\t") >= tabs for line in (taken[0], taken[-1]))
        )
        if joins_rows or isinstance(row, csv.Error):
            again += reversed(taken[1:])
            del taken[1:]
            row = taken[0].rstrip("\n").split("\t") if is_tsv else row
        yield number, row
        number += len(taken)
