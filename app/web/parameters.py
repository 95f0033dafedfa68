"""The request parameters that the pages and the API share."""

from typing import Annotated

from fastapi import Depends, Query, Request

from app.index.catalog import Catalog
from app.search.rankers import DEFAULT_RANKER, RANKERS
from app.search.searcher import Match, SearchOptions, StopWords


# Both are async only because FastAPI would hand a plain function to a thread.
async def _catalog(request: Request) -> Catalog:
    catalog: Catalog = request.app.state.catalog
    return catalog


async def _search_options(
    normalizer: Annotated[
        str | None, Query(description="One of the collection's; by default its best.")
    ] = None,
    ranker: Annotated[str, Query(description=f"One of {', '.join(RANKERS)}.")] = DEFAULT_RANKER,
    match: Annotated[Match, Query(description="Join words that have no operator by OR or by AND.")] = "any",
    stop_words: Annotated[StopWords, Query(description="What to do with stop words in the query.")] = "drop",
) -> SearchOptions:
    return SearchOptions(normalizer, ranker, match, stop_words)


OpenCatalog = Annotated[Catalog, Depends(_catalog)]
Options = Annotated[SearchOptions, Depends(_search_options)]
