"""The loose SGML of TREC files. An XML parser would refuse most of them, and would expand entities."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from app.formats.document import MAX_RECORD_LENGTH, TOO_LONG
from app.formats.files import TextFile, check_skipped

ATTRIBUTES = r"(?:\s[^<>]{0,2000})?"

_CHUNK_CHARACTERS = 1 << 18
_LONGEST_TAG = 2100
_ENTITY = re.compile(r"&#?\w{1,32};")
# The entities of the TIPSTER disks that HTML lacks or reads otherwise.
_TREC_ENTITIES = {"&hyph;": "-", "&blank;": " "}
_TAG = re.compile(rf"</?[A-Za-z][\w:.-]{{0,60}}{ATTRIBUTES}/?>")
_INLINE_TAG = re.compile(rf"</?(?:a|b|em|font|i|span|strong|u){ATTRIBUTES}/?>", re.IGNORECASE)
_SECTION = re.compile(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)


class Element(NamedTuple):
    line: int
    start_tag: str
    content: str
    fault: str | None = None


def elements(file: TextFile, names: str) -> Iterator[Element]:
    """Stream the elements whose name matches the pattern. They cannot nest, and need no root."""
    tags = re.compile(rf"<(/?)(?:{names}){ATTRIBUTES}>", re.IGNORECASE)
    line, start_line, start_tag, length = 1, 0, "", 0
    content: list[str] = []
    for text, tag in _split(file, tags):
        check_skipped(length := length + len(text))
        if start_tag and length <= MAX_RECORD_LENGTH:
            content.append(text)
        line += text.count("\n")
        if tag is None:
            continue
        if start_tag:
            fault = TOO_LONG if length > MAX_RECORD_LENGTH else None if tag[1] else _unclosed(start_tag)
            yield Element(start_line, start_tag, "".join(content), fault)
        elif tag[1]:
            yield Element(line, "", "", f"{tag[0]} closes nothing")
        start_line, start_tag, length, content = line, "" if tag[1] else tag[0], 0, []
        line += tag[0].count("\n")
    if start_tag:
        yield Element(start_line, start_tag, "", _unclosed(start_tag))


def attribute(start_tag: str, names: str) -> str:
    if "=" not in start_tag:
        return ""
    found = re.search(rf"""\s(?:{names})\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", start_tag, re.IGNORECASE)
    return plain_text(found[1] or found[2] or found[3] or "") if found else ""


def without_sections(markup: str) -> str:
    """Drop comments, and write CDATA as escaped text."""
    if "<!" not in markup:
        return markup
    return _SECTION.sub(lambda section: html.escape(section[1] or "", quote=False), markup)


def without_inline_tags(markup: str) -> str:
    return _INLINE_TAG.sub("", markup)


def plain_text(markup: str) -> str:
    """Drop tags and resolve entities. A bare `&` or `<` is text, as is `&copy=1` in a URL."""
    if "<" in markup:
        markup = _TAG.sub(_in_place_of_tag, markup)
    if "&" in markup:
        markup = _ENTITY.sub(lambda entity: _TREC_ENTITIES.get(entity[0]) or html.unescape(entity[0]), markup)
    return markup


def _in_place_of_tag(tag: re.Match[str]) -> str:
    """`<b>Türkiye</b>'de` is one word, but `<td>a</td><td>b</td>` is two."""
    return "" if _INLINE_TAG.match(tag[0]) else " "


def _split(file: TextFile, tags: re.Pattern[str]) -> Iterator[tuple[str, re.Match[str] | None]]:
    """The whole file as stretches of text, each with the tag that ends it, if one does."""
    rest = ""
    while chunk := file.stream.read(_CHUNK_CHARACTERS):
        text, at = rest + chunk, 0
        for tag in tags.finditer(text):
            yield text[at : tag.start()], tag
            at = tag.end()
        safe = max(at, len(text) - _LONGEST_TAG)  # A tag may straddle two chunks.
        yield text[at:safe], None
        rest = text[safe:]


def _unclosed(start_tag: str) -> str:
    return f"{start_tag.split()[0].rstrip('>')}> is never closed"
