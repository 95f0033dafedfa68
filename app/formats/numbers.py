"""Scores and grades, with a decimal point or a decimal comma."""

import re

from app.errors import FileError

NUMBER = re.compile(
    r"""[-+−]? (?: (?=[.,]?\d) \d*+ (?:(?P<mark>[.,]) \d*+)? (?:[eE][-+]?\d+)?
                 | \d{1,3} (?P<group>[.,\xa0\u202f]) \d{3} (?:(?P=group)\d{3})*+
                   (?!(?P=group)) (?P<late>[.,]) \d+
                 | inf )""",
    re.VERBOSE,
)
"""Thousands may be set off only where a decimal mark follows, and so leaves no doubt."""

_MAY_BE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")


class NumberReader:
    """Of one file. Alone, `1.234` is one and a bit; beside `12,5` it is in doubt, and refused."""

    def __init__(self, file: object) -> None:
        self._file = file
        self._examples: dict[str, str] = {}
        """A number for each decimal mark that the file has."""
        self._doubtful: dict[str, tuple[str, int]] = {}

    def read(self, text: str, line: int) -> float:
        """`text` matches `NUMBER`."""
        found = NUMBER.fullmatch(text)
        assert found
        if mark := found["mark"] or found["late"]:
            self._examples[mark] = text
            if _MAY_BE_THOUSANDS.fullmatch(text):
                self._doubtful[mark] = text, line
            if self._doubtful and len(self._examples) > 1:
                mark, (text, line) = self._doubtful.popitem()
                other = self._examples["," if mark == "." else "."]
                raise FileError(
                    self._file, line, f"{text} is ambiguous beside {other}; write all numbers alike"
                )
        if group := found["group"]:
            text = text.replace(group, "")
        return float(text.replace(",", ".").replace("−", "-"))
