"""Tables as LaTeX, cut and scaled to fit a page."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.formats.printing import Cell, Table, printable, printed_rows

NEEDS = r"The preamble needs \usepackage{booktabs,graphicx}."

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        character: f"{{{character}}}" for character in "[]*"
    }  # They would be arguments of the row's end above.
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "†": r"$^\dagger$",
        "‡": r"$^\ddagger$",
    }
)

# Floats, since longtable does not work in two columns. A float must fit one page.
_FIGURES_ACROSS = 13
_LINES_DOWN = 36
_CHARACTERS_ACROSS = 32
"""A longer text is wrapped."""
_FLOATS_IN_A_ROW = 10
"""LaTeX stops when too many floats wait for a page."""


def as_latex(table: Table) -> str:
    floats = []
    for at, part in enumerate(_parts(table)):
        if at and at % _FLOATS_IN_A_ROW == 0:
            floats.append("\\clearpage\n")
        floats.append(_float(replace(part, title=f"{table.title}, continued") if at else part))
    return "\n".join(floats)


def _parts(table: Table) -> Iterator[Table]:
    """Each repeats the header, and the columns of text."""
    texts = table.text_columns
    figures = max(len(table.header) - texts, 1)
    width = math.ceil(figures / math.ceil(figures / _FIGURES_ACROSS))
    for start in range(texts, texts + figures, width):
        across = slice(start, start + width)
        header = [*table.header[:texts], *table.header[across]]
        for rows in _pages(table.rows):
            yield replace(table, header=header, rows=[[*row[:texts], *row[across]] for row in rows])


def _pages(rows: Sequence[Sequence[Cell]]) -> Iterator[Sequence[Sequence[Cell]]]:
    start = lines = 0
    for at, row in enumerate(rows):
        height = max(math.ceil(len(str(cell)) / _CHARACTERS_ACROSS) if _wraps(cell) else 1 for cell in row)
        if lines and lines + height > _LINES_DOWN:
            yield rows[start:at]
            start, lines = at, 0
        lines += height
    yield rows[start:]


def _float(table: Table) -> str:
    sides = "l" * table.text_columns + "r" * (len(table.header) - table.text_columns)
    rows = (
        [
            rf"\parbox[t]{{16em}}{{\raggedright {text}\strut}}" if _wraps(cell) else text
            for cell, text in zip(row, texts, strict=True)
        ]
        for row, texts in zip(table.rows, printed_rows(table, _text, r"\textbf{{{}}}"), strict=True)
    )
    header, *body = (" & ".join(line) + r" \\" for line in [map(_stacked, table.header, sides), *rows])
    lines = [
        r"\begin{table*}",
        r"\centering\small\setlength{\tabcolsep}{3pt}",
        rf"\caption{{{_text(' '.join([f'{table.title}.', *table.notes]))}}}",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{sides}}}",
        r"\toprule",
        header,
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def _stacked(heading: str, side: str) -> str:
    """A word on each line, since headings are wider than their figures."""
    words = r"\\".join(map(_text, heading.split()))
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{words}\end{{tabular}}" if " " in heading else words


def _wraps(cell: Cell) -> bool:
    return len(str(cell)) > _CHARACTERS_ACROSS and " " in str(cell)


def _text(plain: str) -> str:
    return re.sub(r"^-(?=\d)", "$-$", printable(plain).translate(_ESCAPES))
