"""The registry of rankers. A new one is a module here and a line in `RANKERS`."""

from app.errors import ChoiceError
from app.search.rankers.base import Ranker
from app.search.rankers.bm25 import BM25
from app.search.rankers.lm import QueryLikelihood
from app.search.rankers.tfidf import TfIdf

__all__ = ["DEFAULT_RANKER", "RANKERS", "Ranker", "find_ranker"]

DEFAULT_RANKER = "bm25"
RANKERS: dict[str, Ranker] = {
    ranker.name: ranker
    for ranker in [
        BM25(),
        TfIdf(),
        QueryLikelihood(),
    ]
}


def find_ranker(name: str) -> Ranker:
    if name not in RANKERS:
        raise ChoiceError("ranker", name, RANKERS)
    return RANKERS[name]
