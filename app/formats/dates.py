"""Dates as people and programs spell them."""

import datetime
import enum
import re
from functools import lru_cache

from app.errors import InputError


class DateOrder(enum.StrEnum):
    """How to read a date like 01/02/2024, or not to read dates at all."""

    DMY = "dmy"
    MDY = "mdy"
    IGNORE = "ignore"


_MONTHS = {
    spelling: number
    for names in (
        "ocak subat mart nisan mayis haziran temmuz agustos eylul ekim kasim aralik",
        "january february march april may june july august september october november december",
    )
    for number, name in enumerate(names.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_TO_ASCII = str.maketrans("şŞğĞüÜıİ", "ssgguuii")
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_YEAR = r"(?P<year>\d{4}|\d\d(?!\.\d))(?![\d:])"  # Not the hour of 10:30 or 10.30.
_TIME = r"(?:\d\d?:\d\d(?::\d\d)? (?:[a-z]{3,4} |[-+]\d\d(?:\d\d)? )?)?"
_SPELLINGS = [
    re.compile(pattern)
    for pattern in (
        r"(?<![\d./-])(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        r"^(?P<year>(?:1[89]|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:\d{6})?(?:$|[t ])",
        # TREC's 920414, unless it may be a year and a month, as 200708 is.
        r"^(?!(?:19|20)\d\d(?:0\d|1[012]))(?P<year>\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:$|[t ])",
        rf"(?<![\d.])(?P<day>\d\d?)(?P<separator>[-/.])(?P<month>\d\d?)(?P=separator){_YEAR}",
        rf"\b(?P<day>\d\d?)(?:st|nd|rd|th)?[-. ]+{_MONTH}[-., ]+{_YEAR}",
        rf"\b{_MONTH}[. ]+(?P<day>\d\d?)(?:st|nd|rd|th)?[, ]+{_TIME}{_YEAR}",
    )
]
_MISSING = re.compile(r"null|none|nan|nat|n/?a|\\n|-|0000-00-00(?: 00:00:00)?", re.IGNORECASE)
_LONGEST_DATE = 200
_FIRST_YEAR_OF_LAST_CENTURY = 69  # As in POSIX: 68 is 2068, and 69 is 1969.


@lru_cache(maxsize=4096)
def parse_date(text: str, order: DateOrder | None) -> datetime.date | None:
    """The day that a date or a timestamp names, as written, whatever its time zone."""
    text = text[:_LONGEST_DATE].strip()
    if not text or order is DateOrder.IGNORE or _MISSING.fullmatch(text):
        return None
    plain = " ".join(text.translate(_TO_ASCII).lower().split())
    found = next(filter(None, (spelling.search(plain) for spelling in _SPELLINGS)), None)
    if not found:
        raise InputError(f"cannot read the date {text!r}; write it as 2007-08-20, or pass --dates ignore")
    year, day = int(found["year"]), int(found["day"])
    month = _MONTHS.get(found["month"]) or int(found["month"])
    if len(found["year"]) == 2:
        year += 1900 if year >= _FIRST_YEAR_OF_LAST_CENTURY else 2000
    if separator := found.groupdict().get("separator"):
        day, month = _day_and_month(text, day, month, order or (DateOrder.DMY if separator == "." else None))
    try:
        return datetime.date(year, month, day)
    except ValueError:
        raise InputError(f"there is no such date as {text!r}") from None


def _day_and_month(text: str, first: int, second: int, order: DateOrder | None) -> tuple[int, int]:
    if order is None and first != second and max(first, second) <= 12:
        raise InputError(f"the date {text!r} is ambiguous; pass --dates dmy or --dates mdy")
    month_first = order is DateOrder.MDY or (order is None and second > 12)
    return (second, first) if month_first else (first, second)
