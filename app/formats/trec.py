"""Documents in TREC XML: Uzun's SET format, and the looser files of real test collections."""

import re
from collections.abc import Iterator

from app.formats import markup
from app.formats.document import Document
from app.formats.files import TextFile
from app.formats.records import Record
from crawler import trec as writer

DOC = re.compile(rf"<doc{markup.ATTRIBUTES}>", re.IGNORECASE)

_FIELDS = {
    "id": ("docno", "docid"),
    "title": ("title", "headline", "head", "hl", "ti"),
    "date": ("date", "date1", "date_time"),
    "category": ("category",),
    "url": ("url",),
    "text": ("text", "body", "content"),
}
_NAMES = [name for names in _FIELDS.values() for name in names]
_START_TAG = re.compile(rf"<({'|'.join(_NAMES)}){markup.ATTRIBUTES}/?>", re.IGNORECASE | re.ASCII)
_END_TAGS = {name: re.compile(rf"</{name}\s*>", re.IGNORECASE | re.ASCII) for name in _NAMES}
_PARAGRAPH_TAG = re.compile(rf"</?[pP]{markup.ATTRIBUTES}/?>")
_PARAGRAPH_BREAK = re.compile(r"\n(?:[ \t]*\n|(?=  |\t))")


def read_records(file: TextFile) -> Iterator[Record]:
    for element in markup.elements(file, "doc"):
        if element.fault:
            yield Record(element.line, {}, element.fault)
        else:
            yield Record(element.line, {"id": markup.attribute(element.start_tag, "id")} | _fields(element))


def format_document(document: Document) -> str:
    return writer.format_document(
        document.id,
        document.title,
        document.paragraphs,
        date=document.date,
        category=document.category,
        url=document.url,
    )


def _fields(element: markup.Element) -> dict[str, str]:
    children = _children(markup.without_sections(element.content))
    found = {
        field: contents
        for field, names in _FIELDS.items()
        if (contents := next((children[name] for name in names if name in children), None))
    }
    fields = {field: markup.plain_text(contents[0]) for field, contents in found.items() if field != "text"}
    if "title" in found:
        fields["title"] = markup.plain_text(" ".join(found["title"]))
    if "text" in found:
        parts = _PARAGRAPH_TAG.split("\n\n".join(found["text"]))
        has_tags = len(parts) > 1
        if not has_tags:
            parts = _PARAGRAPH_BREAK.split(parts[0])
        paragraphs = [
            " ".join(paragraph.split()) if "\n" in paragraph else paragraph
            for part in parts
            if (paragraph := (markup.plain_text(part) if "<" in part or "&" in part else part).strip())
        ]
        if has_tags and paragraphs and "title" not in fields:
            fields["title"] = paragraphs.pop(0)
        fields["text"] = "\n".join(paragraphs)
    return fields


def _children(content: str) -> dict[str, list[str]]:
    """The contents of the elements that Bulgu knows, by name. What they contain is not searched further."""
    children: dict[str, list[str]] = {}
    unclosed = set()
    at = 0
    while tag := _START_TAG.search(content, at):
        name, at = tag[1].lower(), tag.end()
        if tag[0].endswith("/>"):
            inner = ""
        elif name not in unclosed and (end := _END_TAGS[name].search(content, at)):
            inner, at = content[at : end.start()], end.end()
        else:  # SGML lets an element run up to the next one.
            unclosed.add(name)
            following = _START_TAG.search(content, at)
            inner = content[at : following.start() if following else None]
        children.setdefault(name, []).append(inner)
    return children
