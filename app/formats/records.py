"""What a reader of any format gives: fields by Bulgu's names, and the line they began on."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

SPREADSHEET_ERROR = re.compile(r"#(?:N/A|YOK|[^\W\d_]+(?:/0)?[!?])")
"""In English or in Turkish, as `#REF!` and `#SAYI/0!`."""

_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+")
_MAY_BE_SPOILED = re.compile("[#+]").search


class Record(NamedTuple):
    line: int
    fields: dict[str, str]
    fault: str | None = None
    """Why the record could not be read, if so."""


class FieldNames:
    """The names that files give to fields. Of several for one field, the first listed here wins."""

    def __init__(self, **aliases: str) -> None:
        self._aliases = {field: names.split() for field, names in aliases.items()}
        self.find = lru_cache(maxsize=64)(self._find)

    def _find(self, names: tuple[str, ...]) -> Mapping[str, int]:
        """Where each field is among a header's names, ignoring case, accents and punctuation."""
        plain = [plain_name(name) for name in names]
        places = {}
        for field, aliases in self._aliases.items():
            if name := next((alias for alias in aliases if alias in plain), None):
                places[field] = plain.index(name)
                plain[places[field]] = ""  # A column serves one field only.
        return places


def id_fault(*ids: str) -> str | None:
    """What a spreadsheet has made of an id would match nothing, and nobody would know why."""
    for text in filter(_MAY_BE_SPOILED, ids):
        if SPREADSHEET_ERROR.fullmatch(text):
            return f"the id {text} is a spreadsheet's error"
        if _ROUNDED.fullmatch(text):
            return f"a spreadsheet has written the id {text} as a number; format its column as text"
    return None


def plain_name(name: str) -> str:
    """Without case, accents, spaces and punctuation."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", name).lower().replace("ı", "i"))
