"""The registry of rankers. A new one is a module here and a line in `RANKERS`."""

from functools import lru_cache

from app.errors import ChoiceError
from app.parameters import family_of
from app.search.rankers.base import Ranker
from app.search.rankers.bm25 import BM25
from app.search.rankers.lm import QueryLikelihood
from app.search.rankers.tfidf import TfIdf

__all__ = ["RANKERS", "Ranker", "find_ranker"]

_KINDS: list[type[Ranker]] = [
    BM25,
    TfIdf,
    QueryLikelihood,
]
RANKERS = {kind.family: kind for kind in _KINDS}


@lru_cache(maxsize=256)
def find_ranker(name: str) -> Ranker:
    if family_of(name) not in RANKERS:
        raise ChoiceError("ranker", family_of(name), RANKERS)
    return RANKERS[family_of(name)](name)
