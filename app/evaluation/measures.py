"""Measures of one topic's ranking, with trec_eval's names and definitions.

A new measure is a function here and a line in `MEASURES`.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat

import numpy as np

from app.errors import ChoiceError, InputError

RECALL_POINTS = np.arange(11) / 10

_UNJUDGED = -1


class JudgedRanking:
    """A ranking beside its topic's judgments. A negative grade counts as no judgment."""

    def __init__(self, documents: Sequence[str], grades: Mapping[str, int], level: int) -> None:
        judged = np.array([grade for grade in grades.values() if grade >= 0], np.float64)
        self.grades = np.fromiter(map(grades.get, documents, repeat(_UNJUDGED)), np.float64, len(documents))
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


def generalized_average_precision(ranking: JudgedRanking) -> float:
    """Kishida's (2005): precision is the mean grade so far, summed at each hit with a grade above zero.

    The sum is divided by the ideal ranking's, so it does not matter whether grades are scaled to 0..1 first.
    """

    def precisions(grades: np.ndarray) -> float:
        ranks = np.flatnonzero(grades > 0)
        return float((np.cumsum(grades[ranks]) / (ranks + 1)).sum())

    ideal = precisions(ranking.ideal_grades)
    return precisions(ranking.grades) / ideal if ideal else 0.0


def judged_share(ranking: JudgedRanking, cutoff: int) -> float:
    """Of the hits that there are. Where there is none, nothing is left to judge."""
    return float((ranking.grades[:cutoff] >= 0).mean()) if len(ranking.grades) else 1.0


def precision_curve(ranking: JudgedRanking) -> np.ndarray:
    """The best precision at or beyond each of `RECALL_POINTS`, rounded to documents as in trec_eval 9."""
    ranks = np.flatnonzero(ranking.relevant) + 1
    best = np.maximum.accumulate(np.append(np.arange(1, len(ranks) + 1) / ranks, 0)[::-1])[::-1]
    needed = (RECALL_POINTS * ranking.relevant_count + 0.9).astype(np.int64)
    return best.take(needed - 1, mode="clip")


@dataclass(frozen=True)
class Measure:
    compute: Callable[..., float]
    cutoffs: tuple[int, ...] = ()
    """For a family such as `P`: the cutoffs that its bare name stands for."""
    is_count: bool = False
    """Counts add up over topics, where other measures are averaged."""

    def overall(self, per_topic: Sequence[float]) -> float:
        total = math.fsum(per_topic)
        return int(total) if self.is_count else total / len(per_topic)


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
    "gap": Measure(generalized_average_precision),
    "judged": Measure(judged_share, (10, 20)),
    "num_ret": Measure(lambda ranking: len(ranking.grades), is_count=True),
    "num_rel": Measure(lambda ranking: ranking.relevant_count, is_count=True),
    "num_rel_ret": Measure(lambda ranking: int(ranking.relevant.sum()), is_count=True),
}
DEFAULT_MEASURES = ("P_10", "P_20", "map", "ndcg_cut_10")

_LABELS = {"map": "MAP", "ndcg": "nDCG", "recip_rank": "MRR", "gap": "GAP", "recall": "R"}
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


def measure_label(name: str) -> str:
    """As papers print it: `ndcg_cut_10` is nDCG@10."""
    family, cutoff = re.sub(r"(_cut)?_\d+$", "", name), re.search(r"\d+$", name)
    return _LABELS.get(family, family) + (f"@{cutoff[0]}" if cutoff else "")
