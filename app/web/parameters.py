"""The request parameters that the pages and the API share."""

from typing import Annotated, Any, get_args

from fastapi import Depends, Query, Request

from app.evaluation.experiment import Scale
from app.lab.designs import Method
from app.reports.lab.presentation import LabView
from app.reports.report import View
from app.search.parser import MAX_QUERY_LENGTH
from app.search.rankers import RANKERS
from app.search.ranking import Sort
from app.search.searcher import Match, SearchOptions, StopWords, Switch

_OPTIONS: dict[str, tuple[str, object]] = {
    "normalizer": ("auto, or one of the collection's.", None),
    "ranker": (f"One of {', '.join(RANKERS)}.", None),
    "match": ("Join words that have no operator by OR or by AND.", Match),
    "stop_words": ("What to do with stop words in the query.", StopWords),
    "synonyms": ("Whether to apply the collection's.", Switch),
    "sort": ("The order of the hits.", Sort),
    "category": ("Only hits of this category.", None),
    "date": ("Only hits of this period, as in 2005..2006-06.", None),
}
WITH_OPTIONS = {
    "parameters": [
        {
            "name": name,
            "in": "query",
            "description": description,
            "schema": {"type": "string"} | ({"enum": get_args(choices)} if choices else {}),
        }
        for name, (description, choices) in _OPTIONS.items()
    ]
}
"""What OpenAPI says of a route that takes `Options`."""


# These are async only because FastAPI would hand a plain function to a thread.
async def _search_options(request: Request) -> SearchOptions:
    """`SearchOptions` checks them. FastAPI would take as long over eight parameters as a search takes."""
    given: dict[str, Any] = {name: value for name, value in request.query_params.items() if name in _OPTIONS}
    return SearchOptions(**given)


async def _view(
    scale: Annotated[Scale, Query(description="The scale to compare the systems on.")] = "liberal",
    measure: Annotated[str | None, Query(description="The measure to compare by; by default map.")] = None,
    baseline: Annotated[str | None, Query(description="A system, or a normalizer; by default none.")] = None,
    contrast: Annotated[str | None, Query(description="The system to split the topics by.")] = None,
) -> View:
    return View(scale, measure, baseline, contrast)


async def _lab_view(
    view: Annotated[View, Depends(_view)],
    normalizer: Annotated[str | None, Query(description="The lab: whose tree or matrix to show.")] = None,
    method: Annotated[Method | None, Query(description="The lab: which tree; by default ward.")] = None,
    stop_words: Annotated[StopWords | None, Query(description="The lab: which confusion matrix.")] = None,
) -> LabView:
    return LabView(view.baseline, normalizer, method, stop_words)


Options = Annotated[SearchOptions, Depends(_search_options)]
ReportView = Annotated[View, Depends(_view)]
LabReportView = Annotated[LabView, Depends(_lab_view)]
Text = Annotated[str, Query(max_length=MAX_QUERY_LENGTH)]
Compared = Annotated[
    list[str] | None, Query(alias="with", description="Normalizers; by default the collection's.")
]
