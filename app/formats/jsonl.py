"""JSON Lines, which BEIR's corpora and queries also are."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from app.errors import InputError
from app.formats.document import MAX_RECORD_LENGTH, TOO_LONG, Document
from app.formats.files import TextFile
from app.formats.records import FieldNames, Record

ONE_ARRAY = "this is one JSON array; JSON Lines has one object on each line"

# Numbers stay as written: the id 1.10 is not the id 1.1. NaN is how pandas spells a missing value.
_decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False).decode


def read_records(file: TextFile, names: FieldNames) -> Iterator[Record]:
    for number, line in enumerate(file.record_lines(), 1):
        if len(line) > MAX_RECORD_LENGTH or not line.isspace():
            try:
                yield Record(number, _fields(line, names))
            except InputError as fault:
                yield Record(number, {}, str(fault))


def format_document(document: Document) -> str:
    optional = {"url": document.url, "date": document.date, "category": document.category}
    fields = {"id": document.id, "title": document.title, "text": document.text}
    fields |= {name: str(value) for name, value in optional.items() if value}
    return msgspec.json.encode(fields).decode() + "\n"


def _fields(line: str, names: FieldNames) -> dict[str, str]:
    if len(line) > MAX_RECORD_LENGTH:
        raise InputError(TOO_LONG)
    try:
        record = _decode(line.lstrip("\ufeff"))  # Files joined by `cat` have the mark in mid-file.
    except json.JSONDecodeError as fault:
        raise InputError(f"not JSON: {fault.msg.removesuffix(' at')} at column {fault.pos + 1}") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    if not isinstance(record, dict):
        raise InputError("each line must hold one JSON object")
    if isinstance(metadata := record.get("metadata"), dict):  # BEIR keeps the URL there.
        record = metadata | record
    values = list(record.values())
    return {field: _text(field, values[place]) for field, place in names.find(tuple(record)).items()}


def _text(field: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        return "\n".join(value)
    raise InputError(f"the {field} must be a string")
