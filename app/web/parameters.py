"""The request parameters that the pages and the API share."""

from typing import Annotated

from fastapi import Depends, Query

from app.evaluation.experiment import Scale
from app.reports.report import View
from app.search.rankers import DEFAULT_RANKER, RANKERS
from app.search.searcher import Match, SearchOptions, StopWords


# Both are async only because FastAPI would hand a plain function to a thread.
async def _search_options(
    normalizer: Annotated[
        str | None, Query(description="One of the collection's; by default its best.")
    ] = None,
    ranker: Annotated[str, Query(description=f"One of {', '.join(RANKERS)}.")] = DEFAULT_RANKER,
    match: Annotated[Match, Query(description="Join words that have no operator by OR or by AND.")] = "any",
    stop_words: Annotated[StopWords, Query(description="What to do with stop words in the query.")] = "drop",
) -> SearchOptions:
    return SearchOptions(normalizer, ranker, match, stop_words)


async def _view(
    scale: Annotated[Scale, Query(description="The scale to compare the systems on.")] = "liberal",
    measure: Annotated[str | None, Query(description="The measure to compare by; by default map.")] = None,
    baseline: Annotated[str | None, Query(description="A system, or a normalizer; by default none.")] = None,
    contrast: Annotated[str | None, Query(description="The system to split the topics by.")] = None,
) -> View:
    return View(scale, measure, baseline, contrast)


Options = Annotated[SearchOptions, Depends(_search_options)]
ReportView = Annotated[View, Depends(_view)]
