"""The registry of rankers. A new one is a module here and a line in `RANKERS`."""

from functools import lru_cache

from app.errors import ChoiceError, InputError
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
    """Parameters follow the name, as in `bm25:k1=0.9:b=0.4`."""
    family, *settings = name.split(":")
    if family not in RANKERS:
        raise ChoiceError("ranker", family, RANKERS)
    try:
        given = {parameter: float(value) for parameter, value in (one.split("=") for one in settings)}
    except ValueError:
        raise InputError(f"write a ranker's parameters as in bm25:k1=0.9:b=0.4, not {name!r}") from None
    return RANKERS[family](given)
