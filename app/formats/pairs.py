"""Tables of two columns: a form, and its lemma or its terms."""

from collections.abc import Iterator

from app.errors import FileError
from app.formats.files import TextFile
from app.formats.records import FieldNames
from app.formats.surrogates import first_surrogate
from app.formats.tables import SEPARATORS, Layout, find_header, first_rows, read_records

_LONGEST_CELL = 2000
_ROWS_TO_TELL_BY = 10
_NAMES = FieldNames(
    id="form wordform word token surface bicim sozcuk kelime",
    text="lemma term terms stem root base baseform terim kok govde",
)


def pairs_in(file: TextFile) -> Iterator[tuple[str, str]]:
    """Without a header, the form comes first. A row that starts with `#` is a comment."""
    layout, has_any = find_header(file, _NAMES, lambda found: len(found) == 2) or _headless(file), False
    for line, fields, fault in read_records(file, layout, comment="#"):
        form, answer = (" ".join(fields.get(name, "").split()) for name in ("id", "text"))
        if first_surrogate(form + answer):
            fault = "has bytes that are not in its encoding; save it as UTF-8"
        elif len(form + answer) > _LONGEST_CELL:
            fault = f"the row has more than {_LONGEST_CELL:,} characters"
        if fault or not form:
            raise FileError(file.name, line, fault or "the row has no form")
        has_any = True
        yield form, answer
    if not has_any:
        raise FileError(file.name, None, "has no rows")


def _headless(file: TextFile) -> Layout:
    def rows_with_two_cells(separator: str) -> int:
        return sum(len(row) > 1 and not row[0].startswith("#") for row in first_rows(file, separator))

    separator = max(SEPARATORS, key=rows_with_two_cells)
    separator = separator if rows_with_two_cells(separator) else " "
    lines = file.head.splitlines()
    rows = [row for line in lines if len(row := line.split(None if separator == " " else separator)) > 1]
    firsts, seconds = ({row[at].strip() for row in rows} for at in (0, 1))
    if len(rows) >= _ROWS_TO_TELL_BY and 3 * len(firsts) < 2 * len(
        seconds
    ):  # Lemmas repeat, and forms do not.
        cause = "may have the lemma or the term first; name the columns `form` and `lemma` in a header"
        raise FileError(file.name, None, cause)
    return Layout(separator, {"id": 0, "text": 1})
