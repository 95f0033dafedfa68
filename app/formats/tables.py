"""CSV and TSV, as spreadsheets save them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from app.formats.document import MAX_RECORD_LENGTH, TOO_LONG
from app.formats.files import TextFile
from app.formats.records import FieldNames, Record
from app.formats.unpacking import PastLimitError

SEPARATORS = "\t;,|"

MAX_SEPARATORS = 1_000_000
"""In one row. Each cell costs some sixty bytes, however short it is."""

_HEADER_WITHIN_LINES = 30
_MOST_READINGS = 20

csv.field_size_limit(MAX_RECORD_LENGTH)


@dataclass(frozen=True)
class Layout:
    separator: str
    columns: Mapping[str, int]
    """Each field's place in a row."""
    header: tuple[str, ...] = ()
    lines_above: int = 0
    """The header and all that stands above it."""


class _OversizedError(Exception):
    """Stops the CSV reader within a row."""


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
    lines = file.record_lines()
    for _ in range(layout.lines_above):
        next(lines, None)
    # Spreadsheets leave out the empty cells at a row's end, but the id and the text are not among those.
    needed = max(layout.columns.get(field, 0) for field in ("id", "text")) + 1
    for number, row in _rows(lines, layout):
        if isinstance(row, str):
            yield Record(number, {}, row)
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


def _rows(lines: Iterator[str], layout: Layout) -> Iterator[tuple[int, list[str] | str]]:
    """Each row's cells, or else its fault, with the number of its first line.

    A row whose quoting is broken has swallowed the lines after it, so these are read again.
    """
    again: list[str] = []
    taken: list[str] = []

    def feed() -> Iterable[str]:
        length = separators = 0
        while line := again.pop() if again else next(lines, ""):
            taken.append(line)
            length, separators = length + len(line), separators + line.count(layout.separator)
            if length > MAX_RECORD_LENGTH:
                raise _OversizedError(TOO_LONG)
            if separators > MAX_SEPARATORS:
                raise _OversizedError(f"the row has more than {MAX_SEPARATORS:,} separators")
            yield line

    number, is_tsv, readings = layout.lines_above + 1, layout.separator == "\t", 0
    tabs = max(len(layout.header), 2) - 1
    while True:
        taken.clear()
        row: list[str] | str
        is_oversized = False
        try:
            row = next(csv.reader(feed(), delimiter=layout.separator, strict=True, skipinitialspace=True))
        except StopIteration:
            return
        except csv.Error as fault:
            row = f"broken CSV ({fault}); look for a quote that is not closed or doubled"
        except _OversizedError as fault:
            row, is_oversized = str(fault), len(taken) == 1
        if (readings := readings + len(taken)) > _MOST_READINGS * (number + len(taken) + len(again)):
            raise PastLimitError(f"too many quotes are not closed, as on line {number}")
        # Much TSV is written without any quoting. There a quote is only text, and each line is a whole row.
        joins_rows = (
            is_tsv and len(taken) > 1 and all(line.count("\t") >= tabs for line in (taken[0], taken[-1]))
        )
        if joins_rows or isinstance(row, str):
            again += reversed(taken[1:])
            del taken[1:]
            row = taken[0].rstrip("\n").split("\t") if is_tsv and not is_oversized else row
        yield number, row
        number += len(taken)
