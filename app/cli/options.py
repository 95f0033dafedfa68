"""The arguments and options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

if TYPE_CHECKING:
    from app.index.catalog import Catalog
    from app.study.study import Study

Collection = Annotated[str, Argument(metavar="COLLECTION", help="The collection's name.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Encoding = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="The files' encoding, if it is neither Unicode nor the language's Windows code page.",
    ),
]
Normalizer = Annotated[
    str | None, Option(metavar="NAME", help="auto, or one of the collection's. [default: the collection's]")
]
Ranker = Annotated[
    str | None, Option(metavar="NAME", help="bm25, tfidf or lm, or with parameters as in bm25:k1=0.9:b=0.4.")
]
Synonyms = Annotated[Literal["on", "off"] | None, Option(help="Whether to apply the collection's synonyms.")]
Match = Annotated[
    Literal["any", "all"], Option(help="Join words that have no operator by OR (any) or AND (all).")
]
StopWords = Annotated[Literal["drop", "keep"], Option(help="What to do with stop words in a query.")]
Offset = Annotated[int, Option(min=0, metavar="N", help="How many to pass over first.")]
Depth = Annotated[int, Option(min=1, metavar="N", help="How many hits to keep for each topic.")]
Level = Annotated[int, Option("--level", "-l", min=1, metavar="N", help="The lowest grade that is relevant.")]
Yes = Annotated[bool, Option("--yes", help="Do not ask.")]
Boolean = Annotated[
    bool, Option("--boolean", help="Read each title as a query with operators, not as plain words.")
]
TopicsFile = Annotated[
    Path, Argument(metavar="TOPICS", help="TSV, CSV, JSON Lines, or TREC's or CLEF's format.")
]
QrelsFile = Annotated[Path, Argument(metavar="QRELS", help="Judgments, in TREC's or BEIR's format.")]
RunFile = Annotated[Path, Argument(metavar="RUN", help="A TREC run.")]

# The systems of a pool or an experiment. What is not given is as in the study's settings.
Normalizers = Annotated[list[str] | None, Option("--normalizer", metavar="NAME", help="Repeat for several.")]
Rankers = Annotated[list[str] | None, Option("--ranker", metavar="NAME", help="Repeat for several.")]
Runs = Annotated[
    list[str] | None, Option("--run", metavar="NAME", help="Add an uploaded run. Repeat for several.")
]
StudyMatch = Annotated[Literal["any", "all"] | None, Option(help="Join a topic's words by OR or by AND.")]
StudyStopWords = Annotated[Literal["drop", "keep"] | None, Option(help="What to do with its stop words.")]
StudyFields = Annotated[
    Literal["title", "title+description", "all"] | None, Option(help="The parts of a topic to search for.")
]
Preset = Annotated[str | None, Option(metavar="NAME", help="Start from a preset: `set` is SET's study.")]


@contextmanager
def open_catalog() -> Iterator["Catalog"]:
    from app.index.catalog import Catalog
    from app.settings import Settings

    catalog = Catalog(Settings.from_environment())
    try:
        yield catalog
    finally:
        catalog.database.close()


@contextmanager
def open_study(collection: str) -> Iterator["Study"]:
    from app.study.study import Study

    with open_catalog() as catalog:
        yield Study.open(catalog, collection)
