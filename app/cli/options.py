"""The arguments and options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

if TYPE_CHECKING:
    from app.index.catalog import Catalog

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
    str | None, Option(metavar="NAME", help="One of the collection's normalizers. [default: lemma]")
]
Ranker = Annotated[str, Option(metavar="NAME", help="bm25, tfidf or lm.")]
Match = Annotated[
    Literal["any", "all"], Option(help="Join words that have no operator by OR (any) or AND (all).")
]
StopWords = Annotated[Literal["drop", "keep"], Option(help="What to do with stop words in a query.")]
Offset = Annotated[int, Option(min=0, metavar="N", help="How many to pass over first.")]


@contextmanager
def open_catalog() -> Iterator["Catalog"]:
    from app.index.catalog import Catalog
    from app.settings import Settings

    catalog = Catalog(Settings.from_environment())
    try:
        yield catalog
    finally:
        catalog.database.close()
