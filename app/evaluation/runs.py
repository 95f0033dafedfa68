"""Searching for each of many topics."""

import enum
from collections.abc import Iterator, Sequence

from app.errors import InputError
from app.formats.topics import Topic
from app.search.searcher import Ranking, Searcher

DEFAULT_DEPTH = 1000


class TopicFields(enum.StrEnum):
    TITLE = "title"
    TITLE_DESCRIPTION = "title+description"
    ALL = "all"

    def text(self, topic: Topic) -> str:
        count = list(TopicFields).index(self) + 1
        return " ".join([topic.title, topic.description, topic.narrative][:count]).strip()


def rank_topics(
    searcher: Searcher, topics: Sequence[Topic], fields: TopicFields, depth: int
) -> Iterator[tuple[Topic, Ranking]]:
    if not any(topic.boolean or fields.text(topic) for topic in topics):
        raise InputError(f"no topic has a {fields}; choose other --fields")
    for topic in topics:
        try:
            query = (
                searcher.parse(topic.boolean).tree
                if topic.boolean
                else searcher.plain_words(fields.text(topic))
            )
        except InputError as error:
            raise InputError(f"topic {topic.id}: {error}") from None
        yield topic, searcher.rank(query, depth)
