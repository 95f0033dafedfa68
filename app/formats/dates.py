"""The dates of imported records. One that could be read in two ways is not guessed."""

import datetime
import enum
import re
from functools import lru_cache

from app.errors import ImportOptionError, InputError
from crawler.dates import find_spelled


class DateOrder(enum.StrEnum):
    """How to read a date like 01/02/2024, or not to read dates at all."""

    DMY = "dmy"
    MDY = "mdy"
    IGNORE = "ignore"


_MISSING = re.compile(r"null|none|nan|nat|n/?a|\\n|-|0000-00-00(?: 00:00:00)?", re.IGNORECASE)
_LONGEST_DATE = 200


@lru_cache(maxsize=4096)
def parse_date(text: str, order: DateOrder | None) -> datetime.date | None:
    """The day that a date or a timestamp names, as written, whatever its time zone."""
    text = text[:_LONGEST_DATE].strip()
    if not text or order is DateOrder.IGNORE or _MISSING.fullmatch(text):
        return None
    if not (found := find_spelled(text)):
        raise ImportOptionError(
            f"cannot read the date {text!r}; write it as 2007-08-20", "leave all dates out (--dates ignore)"
        )
    year, month, day, separator, _ = found
    if separator:
        day, month = _day_and_month(text, day, month, order or (DateOrder.DMY if separator == "." else None))
    try:
        return datetime.date(year, month, day)
    except ValueError:
        raise InputError(f"there is no such date as {text!r}") from None


def _day_and_month(text: str, first: int, second: int, order: DateOrder | None) -> tuple[int, int]:
    if order is None and first != second and max(first, second) <= 12:
        raise ImportOptionError(
            f"the date {text!r} is ambiguous; write it as 2007-08-20",
            "choose day first or month first (--dates dmy or mdy)",
        )
    month_first = order is DateOrder.MDY or (order is None and second > 12)
    return (second, first) if month_first else (first, second)
