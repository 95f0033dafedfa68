"""Tables as plain text, CSV and Markdown. In each, a user's text stays text."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Figure:
    value: float
    spec: str = ".4f"
    """As for `format`."""
    best: bool = False
    mark: str = ""
    least: float = -math.inf
    """Of a smaller value, only that is said."""

    def __str__(self) -> str:
        return "<" * (self.value < self.least) + format(max(self.value, self.least), self.spec)


@dataclass(frozen=True)
class Label:
    """A text that a page can link to what it names."""

    text: str
    key: str
    mark: str = ""

    def __str__(self) -> str:
        return self.text


Cell = str | Figure | Label


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    text_columns: int = 1
    """The columns after these hold numbers, and align right."""
    notes: Sequence[str] = field(default_factory=list)


def printable(text: str) -> str:
    """Text from documents and files must not steer the terminal. Its length stays the same."""
    return _CONTROL.sub(" ", text)


def aligned(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int | None = None) -> str:
    """Nothing is wrapped or cut."""
    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    left = len(header) if text_columns is None else text_columns
    padded = (
        (cell.ljust(widths[at]) if at < left else cell.rjust(widths[at]) for at, cell in enumerate(line))
        for line in lines
    )
    return "".join("  ".join(cells).rstrip() + "\n" for cells in padded)


def as_text(table: Table) -> str:
    marked = {
        at for row in table.rows for at, cell in enumerate(row) if isinstance(cell, Figure) and cell.mark
    }
    rows = (
        [f"{cell}{_mark(cell) or ' ' * (at in marked)}" for at, cell in enumerate(row)] for row in table.rows
    )
    header = [name + " " * (at in marked) for at, name in enumerate(table.header)]
    notes = "".join(f"{printable(note)}\n" for note in table.notes)
    return f"{printable(table.title)}\n\n{aligned(header, rows, table.text_columns)}{notes}"


def as_csv(table: Table) -> str:
    """Figures are given in full, and without marks."""
    return csv_of(
        [table.header, *([c.value if isinstance(c, Figure) else str(c) for c in row] for row in table.rows)]
    )


def csv_of(rows: Iterable[Iterable[object]]) -> str:
    """A spreadsheet would run a text that starts like a formula, so such a text gets an apostrophe first."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [
            f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[-+=@]|[\t\r]", cell) else cell
            for cell in row
        ]
        for row in rows
    )
    return file.getvalue()


def markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", printable(text))


def as_markdown(table: Table) -> str:
    rule = ["---" if at < table.text_columns else "---:" for at in range(len(table.header))]
    lines = [[*map(markdown, table.header)], rule, *printed_rows(table, markdown, "**{}**")]
    body = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    return f"## {markdown(table.title)}\n\n{body}" + "".join(f"\n{markdown(note)}\n" for note in table.notes)


def printed_rows(table: Table, text: Callable[[str], str], bold: str) -> list[list[str]]:
    """`text` escapes a text, and `bold` is a template for the best figures."""
    return [
        [
            (bold if isinstance(cell, Figure) and cell.best else "{}").format(text(str(cell)))
            + text(_mark(cell))
            for cell in row
        ]
        for row in table.rows
    ]


def _mark(cell: Cell) -> str:
    return "" if isinstance(cell, str) else cell.mark
