"""Topics from TSV, CSV, JSON Lines, and the tagged files of TREC, CLEF and FIRE."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from html import escape

from app.errors import FileError
from app.formats import jsonl, markup, tables
from app.formats.files import Encoding, Source, TextFile, open_text
from app.formats.records import FieldNames, Record, id_fault
from app.formats.surrogates import surrogate_fault

_FIELD_NAMES = FieldNames(
    id="id qid queryid topicid num number no numara konuno sirano sira topic konu",
    title="title query text baslik sorgu question soru topic konu",
    description="description desc question aciklama",
    narrative="narrative narr anlati",
    boolean="boolean",
)
_TOPIC_TAGS = "top|topic"
# CLEF puts the language before a field's name: <FR-title>.
_FIELD = re.compile(rf"<(?:[A-Za-z]{{2}}-)?([A-Za-z]+){markup.ATTRIBUTES}>((?:[^<]|<(?![A-Za-z/]))*+)")
_LABEL = re.compile(r"^\s*(?:Number|Topic|Description|Narrative):", re.IGNORECASE)
_WITH_POINT = re.compile(r"(\d+)[.,]0+")


@dataclass(frozen=True)
class Topic:
    id: str
    title: str
    description: str = ""
    narrative: str = ""
    boolean: str = ""
    """If given, the topic is searched as this query, with operators, and not as plain words."""

    @property
    def heading(self) -> str:
        return self.title or self.description or self.boolean or self.narrative


def topic_key(topic_id: str) -> str:
    """What two files must agree on to mean the same topic: `051` is `51`, as is a spreadsheet's `51.0`."""
    if not topic_id.isdecimal() and (whole := _WITH_POINT.fullmatch(topic_id)):
        topic_id = whole[1]
    return unicodedata.normalize("NFKC", topic_id).lstrip("0") or "0" if topic_id.isdecimal() else topic_id


def read_topics(path: Source, encoding: Encoding, boolean: bool = False) -> list[Topic]:
    """With `boolean`, every title is a query with operators."""
    topics: dict[str, Topic] = {}
    with open_text(path, encoding) as file:
        for record in _records(file):
            if record.fault:
                raise FileError(path, record.line, record.fault)
            fields = {name: " ".join(value.split()) for name, value in record.fields.items()}
            topic = Topic(**{"id": "", "title": ""} | fields)
            if fault := _fault(topic, topics):
                raise FileError(path, record.line, fault)
            topics[topic_key(topic.id)] = topic
    if not topics:
        raise FileError(path, None, "holds no topics")
    return [replace(one, boolean=one.boolean or one.title) if boolean else one for one in topics.values()]


def format_topics(topics: Iterable[Topic]) -> str:
    """In TREC's format, with closing tags, and with ids as qrels and runs spell them."""
    lines = []
    for topic in topics:
        texts = topic_key(topic.id), topic.title, topic.description, topic.narrative, topic.boolean
        fields = zip(("num", "title", "desc", "narr", "boolean"), texts, strict=True)
        lines += [
            "<top>",
            *(f"<{tag}>{escape(text, False)}</{tag}>" for tag, text in fields if text),
            "</top>\n",
        ]
    return "\n".join(lines)


def _fault(topic: Topic, earlier: dict[str, Topic]) -> str | None:
    text = topic.title + topic.description + topic.narrative + topic.boolean
    if not topic.id or " " in topic.id:
        return f"a topic needs an id without spaces, not {topic.id[:40]!r}"
    if topic_key(topic.id) in earlier:
        return f"topic {topic.id} is listed twice"
    if not text:
        return f"topic {topic.id} has no text"
    return surrogate_fault("the topic", topic.id + text, is_from_file=True) or id_fault(topic.id)


def _records(file: TextFile) -> Iterable[Record]:
    if re.search(rf"<(?:{_TOPIC_TAGS}){markup.ATTRIBUTES}>", file.head, re.IGNORECASE):
        return _tagged_records(file)
    if re.match(r"\s*\[\s*\{", file.head):
        return [Record(1, {}, jsonl.ONE_ARRAY)]
    if file.head.lstrip().startswith("{") or file.suffix == ".jsonl":
        return jsonl.read_records(file, _FIELD_NAMES)
    header = tables.find_header(file, _FIELD_NAMES, lambda columns: "id" in columns and len(columns) > 1)
    return tables.read_records(file, header or _layout_without_header(file))


def _tagged_records(file: TextFile) -> Iterator[Record]:
    for element in markup.elements(file, _TOPIC_TAGS):
        tagged = _FIELD.findall(markup.without_inline_tags(markup.without_sections(element.content)))
        places = _FIELD_NAMES.find(tuple(name.replace("identifier", "num") for name, _ in tagged))
        fields = {field: _LABEL.sub("", markup.plain_text(tagged[at][1])) for field, at in places.items()}
        number = markup.attribute(element.start_tag, "number|id")
        yield Record(element.line, {"id": number} | fields, element.fault)


def _layout_without_header(file: TextFile) -> tables.Layout:
    """Id, title, description and narrative in that order, under the separator that follows most ids."""

    def rows_with_id(separator: str) -> dict[int, list[str]]:
        rows = enumerate(tables.first_rows(file, separator))
        return {at: row for at, row in rows if len(row) > 1 and re.fullmatch(r"[^\s,;|]+", row[0].strip())}

    separator = max(tables.SEPARATORS, key=lambda separator: len(rows_with_id(separator)))
    rows = rows_with_id(separator)
    if not rows and file.head.strip():
        raise FileError(file.name, 1, "expected a topic's id, then a tab or a comma, then its text")
    if separator == "," and len(set(map(len, rows.values()))) > 1:
        line = max(rows, key=lambda at: len(rows[at])) + 1
        raise FileError(file.name, line, "this row has more cells than others; quote a text that has a comma")
    numbered = [re.search(r"\d", row[0]) is not None for row in rows.values()]
    if len(numbered) > 1 and not numbered[0] and all(numbered[1:]):
        fault = (
            "this looks like a header; name its columns id, title, description and narrative, or remove it"
        )
        raise FileError(file.name, min(rows) + 1, fault)
    # A heading may stand above the first topic, but what starts like an id is a broken topic.
    above = tables.first_rows(file, separator)[: min(rows, default=0)]
    heading = 0 if any(map(_is_broken_topic, above)) else len(above)
    return tables.Layout(
        separator, {"id": 0, "title": 1, "description": 2, "narrative": 3}, lines_above=heading
    )


def _is_broken_topic(row: list[str]) -> bool:
    if "".join(row[1:]).strip():
        return not row[0].strip() or re.search(r"\d", row[0]) is not None
    return re.match(r"[^\s\d]*\d\S*\s", "".join(row)) is not None
