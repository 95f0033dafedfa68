"""A study's topics. One is withdrawn, never deleted, so that its judgments and its id stay its own."""

import dataclasses
import re
from collections.abc import Iterable, Mapping, Sequence

import sqlalchemy as sa

from app.errors import InputError, NotFoundError, check_length
from app.evaluation.scoring import check_topics_agree, in_order, some_of
from app.formats.topics import Topic, topic_key
from app.search.parser import MAX_QUERY_LENGTH, parse, plain_words
from app.search.query import NOTHING, And, Or, Phrase, Prefix, Word, wanted_text
from app.search.searcher import Searcher
from app.store import tables
from app.study.study import Study
from app.study.tasks import deal

_FIELDS = " ".join(field.name for field in dataclasses.fields(Topic))
_ID = re.compile(r"(?!\.+$)\S{1,100}")


def list_topics(study: Study, withdrawn: bool = False) -> list[Topic]:
    rows = study.rows(study.select(tables.topics, f"key {_FIELDS}", withdrawn=withdrawn))
    topics = {key: Topic(*fields) for key, *fields in rows}
    return [topics[key] for key in in_order(topics)]


def find_topic(study: Study, topic_id: str) -> Topic:
    for row in study.rows(study.select(tables.topics, _FIELDS, key=topic_key(topic_id))):
        return Topic(*row)
    raise NotFoundError("there is no topic {id}", id=topic_id)


def topic_keys(study: Study, ids: Sequence[str]) -> list[str]:
    """Of these topics, or without any of all."""
    return [topic_key(one.id) for one in ([find_topic(study, one) for one in ids] or list_topics(study))]


def check_belongs(study: Study, documents: Mapping[str, Iterable[str]]) -> None:
    """Refuse a run or qrels that is for other topics, or for another collection."""
    if not (keys := topic_keys(study, ())):
        raise InputError("add the topics first")
    if not documents:
        raise InputError("the file is empty")
    check_topics_agree(keys, documents, "file")
    if all(study.number(key) is None for keys in documents.values() for key in keys):
        example = next(iter(next(iter(documents.values()))))
        raise InputError("the collection has none of this file's documents, such as {id}", id=example)


def add_topic(study: Study, topic: Topic) -> Topic:
    """Without an id, it gets the next number."""
    with study.write() as connection:
        keys = set(connection.scalars(study.select(tables.topics, "key")))
        number = max((int(key) for key in keys if key.isdecimal()), default=0) + 1
        topic = _checked(study, dataclasses.replace(topic, id=topic.id.strip() or str(number)))
        if topic_key(topic.id) in keys:
            raise InputError("there is a topic {id} already", id=topic.id)
        _insert(connection, study, [topic])
    return topic


def edit_topic(study: Study, topic: Topic) -> Topic:
    topic = _checked(study, dataclasses.replace(topic, id=find_topic(study, topic.id).id))
    with study.write() as connection:
        _update(connection, study, topic)
    return topic


def add_topics(study: Study, topics: Sequence[Topic], replace: bool = False) -> None:
    """All or none. Another text under an id in use would inherit its judgments, so that takes `replace`."""
    by_key = {topic_key(topic.id): _checked(study, topic) for topic in topics}
    with study.write() as connection:
        rows = connection.execute(study.select(tables.topics, f"key {_FIELDS}"))
        known = {key: Topic(*fields) for key, *fields in rows}
        others = in_order(key for key, topic in by_key.items() if known.get(key, topic) != topic)
        if others and not replace:
            raise InputError(
                "other topics have these ids already: {ids}; renumber yours, or choose to replace them",
                ids=some_of(others),
            )
        for key in others:
            _update(connection, study, by_key[key])
        _insert(connection, study, [topic for key, topic in by_key.items() if key not in known])


def withdraw_topic(study: Study, topic_id: str, withdrawn: bool = True) -> None:
    key = topic_key(find_topic(study, topic_id).id)
    with study.write() as connection:
        connection.execute(
            tables.topics.update().where(study.own(tables.topics, key=key)).values(withdrawn=withdrawn)
        )
        deal(connection, study, key)


def topic_of_search(searcher: Searcher, text: str) -> Topic:
    """A draft. Only a search with operators becomes a Boolean topic; plain words follow the settings."""
    language = searcher.snapshot.language
    if parse(text, language).tree == plain_words(text, language):
        return Topic("", text)
    tree = parse(text, language, And if searcher.options.match == "all" else Or).tree
    words = []
    for leaf in wanted_text(tree):
        match leaf:
            case Word(word) | Prefix(word):
                words.append(word)
            case Phrase(forms):
                words += forms
    return Topic("", " ".join(dict.fromkeys(words)) or text, boolean=str(tree))


def _checked(study: Study, topic: Topic) -> Topic:
    topic = Topic(*(" ".join(text.split()) for text in dataclasses.astuple(topic)))
    if not _ID.fullmatch(topic.id):
        raise InputError("a topic's id has up to 100 characters, and no spaces")
    if not (topic.title or topic.description or topic.narrative or topic.boolean):
        raise InputError("a topic needs a title")
    check_length(" ".join([topic.title, topic.description, topic.narrative]), MAX_QUERY_LENGTH)
    if topic.boolean and parse(topic.boolean, study.snapshot.language).tree is NOTHING:
        raise InputError("the Boolean query of topic {id} has nothing to search for", id=topic.id)
    return topic


def _insert(connection: sa.Connection, study: Study, topics: Sequence[Topic]) -> None:
    rows = (vars(topic) | {"key": topic_key(topic.id), "withdrawn": False} for topic in topics)
    study.insert(connection, tables.topics, rows)


def _update(connection: sa.Connection, study: Study, topic: Topic) -> None:
    own = study.own(tables.topics, key=topic_key(topic.id))
    connection.execute(tables.topics.update().where(own).values(vars(topic)))
