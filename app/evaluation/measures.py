"""Measures of one topic's ranking, with trec_eval's names and definitions.

A new measure is a function here and a line in `MEASURES`.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from app.errors import ChoiceError, InputError

_UNJUDGED = -1


class JudgedRanking:
    """A ranking beside its topic's judgments. A negative grade counts as no judgment."""

    def __init__(self, documents: Sequence[str], grades: Mapping[str, int], level: int) -> None:
        judged = np.array([grade for grade in grades.values() if grade >= 0], np.float64)
        self.grades = np.array([grades.get(document, _UNJUDGED) for document in documents], np.float64)
        self.ideal_grades = -np.sort(-judged)
        self.relevant = self.grades >= level
        self.relevant_count = int((judged >= level).sum())

    def per_relevant(self, amount: float) -> float:
        return float(amount / self.relevant_count) if self.relevant_count else 0.0


def precision(ranking: JudgedRanking, cutoff: int) -> float:
    return int(ranking.relevant[:cutoff].sum()) / cutoff


def recall(ranking: JudgedRanking, cutoff: int) -> float:
    return ranking.per_relevant(ranking.relevant[:cutoff].sum())


def success(ranking: JudgedRanking, cutoff: int) -> float:
    return float(ranking.relevant[:cutoff].any())


def r_precision(ranking: JudgedRanking) -> float:
    return recall(ranking, ranking.relevant_count)


def average_precision(ranking: JudgedRanking, cutoff: int | None = None) -> float:
    ranks = np.flatnonzero(ranking.relevant[:cutoff]) + 1
    return ranking.per_relevant((np.arange(1, len(ranks) + 1) / ranks).sum())


def reciprocal_rank(ranking: JudgedRanking) -> float:
    return 1 / (int(ranking.relevant.argmax()) + 1) if ranking.relevant.any() else 0.0


def ndcg(ranking: JudgedRanking, cutoff: int | None = None) -> float:
    """The gain is the grade, whatever the level of relevance."""

    def dcg(grades: np.ndarray) -> float:
        return float((grades.clip(0) / np.log2(np.arange(len(grades)) + 2)).sum())

    ideal = dcg(ranking.ideal_grades[:cutoff])
    return dcg(ranking.grades[:cutoff]) / ideal if ideal else 0.0


def bpref(ranking: JudgedRanking) -> float:
    bound = min(ranking.relevant_count, len(ranking.ideal_grades) - ranking.relevant_count)
    irrelevant_above = np.cumsum((ranking.grades >= 0) & ~ranking.relevant)[ranking.relevant]
    return ranking.per_relevant((1 - np.minimum(irrelevant_above, bound) / max(bound, 1)).sum())


@dataclass(frozen=True)
class Measure:
    compute: Callable[..., float]
    cutoffs: tuple[int, ...] = ()
    """For a family such as `P`: the cutoffs that its bare name stands for."""
    is_count: bool = False
    """Counts add up over topics, where other measures are averaged."""


_USUAL_CUTOFFS = (5, 10, 15, 20, 30, 100, 200, 500, 1000)
MEASURES = {
    "map": Measure(average_precision),
    "map_cut": Measure(average_precision, _USUAL_CUTOFFS),
    "P": Measure(precision, _USUAL_CUTOFFS),
    "recall": Measure(recall, _USUAL_CUTOFFS),
    "ndcg": Measure(ndcg),
    "ndcg_cut": Measure(ndcg, _USUAL_CUTOFFS),
    "success": Measure(success, (1, 5, 10)),
    "Rprec": Measure(r_precision),
    "bpref": Measure(bpref),
    "recip_rank": Measure(reciprocal_rank),
    "num_ret": Measure(lambda ranking: len(ranking.grades), is_count=True),
    "num_rel": Measure(lambda ranking: ranking.relevant_count, is_count=True),
    "num_rel_ret": Measure(lambda ranking: int(ranking.relevant.sum()), is_count=True),
}
DEFAULT_MEASURES = ("P_10", "P_20", "map", "ndcg_cut_10")

_BY_LOWER_NAME = {name.lower(): name for name in MEASURES} | {"mrr": "recip_rank"}


def find_measures(names: Iterable[str]) -> dict[str, Measure]:
    """Measures by their printed names. `P_10`, `P.10,20`, `P@10` and `P` all name some."""
    found = {}
    for name in names:
        if name == "num_q":  # Every report has it.
            continue
        parts = re.fullmatch(r"(.*?)(?:[_.@]([1-9]\d{0,8}(?:,[1-9]\d{0,8})*))?", name.lower(), re.DOTALL)
        if not parts or parts[1] not in _BY_LOWER_NAME:
            raise ChoiceError("measure", name, [n + "_N" * bool(m.cutoffs) for n, m in MEASURES.items()])
        family = _BY_LOWER_NAME[parts[1]]
        if parts[2] and f"{family}_cut" in MEASURES:
            family += "_cut"
        measure = MEASURES[family]
        if parts[2] and not measure.cutoffs:
            raise InputError(f"the measure {family} takes no cutoff")
        if not measure.cutoffs:
            found[family] = measure
        for cutoff in map(int, parts[2].split(",")) if parts[2] else measure.cutoffs:
            found[f"{family}_{cutoff}"] = Measure(partial(measure.compute, cutoff=cutoff))
    return found
