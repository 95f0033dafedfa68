"""Whether systems differ from a baseline. Each function takes differences, systems × topics.

All tests are paired and two-sided.
"""

import numpy as np
from scipy import special  # scipy.stats would take over a second to import.

from app.jit import Doubles

ALPHA = 0.05
RESAMPLES = 20_000

_SEED = 1
_RESAMPLES_AT_ONCE = 1000
_DIGITS = 12
_EXACT_TOPICS, _EXACT_TOPICS_WITH_TIES = 50, 13


def differences(values: Doubles, baseline: Doubles) -> Doubles:
    """Rounded, so that 0.3 − 0.2 ties with 0.2 − 0.1."""
    return np.round(values - baseline, _DIGITS)


def margins(differences: Doubles) -> Doubles:
    """Half the width of the mean difference's confidence interval, by Student's t. It takes two topics."""
    return _standard_errors(differences) * float(special.stdtrit(differences.shape[1] - 1, 1 - ALPHA / 2))


def t_test(differences: Doubles) -> Doubles:
    if differences.shape[1] < 2:
        return np.ones(len(differences))
    with np.errstate(divide="ignore", invalid="ignore"):
        t = np.abs(differences.mean(axis=1)) / _standard_errors(differences)
    return np.where(np.isnan(t), 1, 2 * special.stdtr(differences.shape[1] - 1, -t))


def wilcoxon(differences: Doubles) -> Doubles:
    """The signed-rank test. Topics on which the systems tie are dropped."""
    return np.array([_signed_rank(row) for row in differences])


def randomization(differences: Doubles) -> Doubles:
    """How often flipping signs gives a mean as far from zero: of all flips, or of a sample of many."""
    topics = differences.shape[1]
    observed = np.abs(differences.sum(axis=1)) - topics * 10.0**-_DIGITS

    def as_far(flips: np.ndarray) -> Doubles:
        return (np.abs((1.0 - 2 * flips) @ differences.T) >= observed).sum(axis=0)  # type: ignore[no-any-return]

    if 2**topics <= RESAMPLES:
        every_flip = np.arange(2**topics)[:, None] >> np.arange(topics) & 1
        return as_far(every_flip) / len(every_flip)
    random = np.random.default_rng(_SEED)
    samples = (
        random.integers(0, 2, (_RESAMPLES_AT_ONCE, topics), np.int8)
        for _ in range(RESAMPLES // _RESAMPLES_AT_ONCE)
    )
    return sum(map(as_far, samples), np.ones(len(differences))) / (RESAMPLES + 1)


def mcnemar(differences: Doubles) -> Doubles:
    """The exact test, for answers that are right (1) or wrong (0). Only those that differ count."""
    wins, losses = (differences > 0).sum(axis=1), (differences < 0).sum(axis=1)
    tail: Doubles = special.bdtr(np.minimum(wins, losses), wins + losses, 0.5)
    return np.minimum(2 * tail, 1)


def holm(p_values: Doubles) -> Doubles:
    """Holm's step-down correction for making all these comparisons at once."""
    order = np.argsort(p_values)
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(corrected, 1)


def _signed_rank(row: Doubles) -> float:
    """It is exact where SciPy's is, and elsewhere normal without a continuity correction."""
    moved = row[row != 0]
    _, places, counts = np.unique(np.abs(moved), return_inverse=True, return_counts=True)
    ranks = (2 * np.cumsum(counts) - counts + 1)[places]  # Doubled, so that shared ranks are whole too.
    smaller_sum = min(ranks[moved > 0].sum(), ranks[moved < 0].sum())
    if len(moved) and len(row) > (_EXACT_TOPICS if len(counts) == len(row) else _EXACT_TOPICS_WITH_TIES):
        return float(2 * special.ndtr((2 * smaller_sum - ranks.sum()) / np.linalg.norm(ranks)))
    chance_of_sum = np.ones(1)
    for rank in ranks:
        chance_of_sum = (np.pad(chance_of_sum, (0, rank)) + np.pad(chance_of_sum, (rank, 0))) / 2
    return min(1.0, 2 * float(chance_of_sum[: smaller_sum + 1].sum()))


def _standard_errors(differences: Doubles) -> Doubles:
    return np.sqrt(differences.var(axis=1, ddof=1) / differences.shape[1])  # type: ignore[no-any-return]
