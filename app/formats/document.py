"""A document, and what makes a record from any file one."""

import datetime
import re
import textwrap
from dataclasses import dataclass
from functools import cached_property

from app.errors import InputError
from app.formats.dates import DateOrder, parse_date
from app.formats.surrogates import surrogate_fault

MAX_ID_LENGTH = 512
MAX_CATEGORY_LENGTH = 256
MAX_RECORD_LENGTH = 20_000_000
"""In characters, markup included."""

TOO_LONG = f"the record is longer than {MAX_RECORD_LENGTH:,} characters"

_CONTROL = re.compile(r"[\x00-\x1f]")


@dataclass(frozen=True)
class Document:
    id: str
    title: str = ""
    text: str = ""
    """Its paragraphs, one on each line."""
    url: str | None = None
    date: datetime.date | None = None
    category: str | None = None

    @cached_property
    def utf8(self) -> tuple[bytes, bytes, bytes]:
        """The title, the text and the URL, as they are stored."""
        return self.title.encode(), self.text.encode(), (self.url or "").encode()

    @property
    def heading(self) -> str:
        """What to call it in a list."""
        return self.title or textwrap.shorten(self.text[:200], 90, placeholder=" …") or self.id

    @property
    def paragraphs(self) -> list[str]:
        return [paragraph for line in self.text.split("\n") if (paragraph := line.strip())]


def make_document(fields: dict[str, str], date_order: DateOrder | None) -> Document:
    """Check and tidy the fields of a record. A missing field is an empty one."""
    document = Document(
        id=fields.get("id", "").strip(),
        title=" ".join(fields.get("title", "").split()),
        text=fields.get("text", "").strip(),
        url=fields.get("url", "").strip() or None,
        date=parse_date(fields.get("date", ""), date_order),
        category=" ".join(fields.get("category", "").split()) or None,
    )
    if not document.id:
        raise InputError("the record has no id")
    if len(document.id) > MAX_ID_LENGTH or _CONTROL.search(document.id):
        raise InputError(f"an id must be one line of at most {MAX_ID_LENGTH} characters")
    if len(document.category or "") > MAX_CATEGORY_LENGTH:
        raise InputError(f"the category is longer than {MAX_CATEGORY_LENGTH} characters")
    if "text" not in fields and "title" not in fields:
        raise InputError("the record has neither a text nor a title")
    try:
        _ = document.utf8, f"{document.id}{document.category}".encode()
    except UnicodeEncodeError as error:
        raise InputError(str(surrogate_fault("the record", error.object, is_from_file=True))) from None
    return document
