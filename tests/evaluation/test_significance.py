import numpy as np
import pytest
from scipy import stats

from app.evaluation import significance


def samples(topics, with_ties):
    random = np.random.default_rng(topics)
    if with_ties:  # As P@10 has them.
        return significance.differences(
            random.integers(0, 6, (3, topics)) / 10, random.integers(0, 5, topics) / 10
        )
    return random.normal(0.02, 0.1, (3, topics))


@pytest.mark.parametrize("with_ties", [False, True])
@pytest.mark.parametrize("topics", [5, 9, 14, 50, 51, 110])
def test_the_tests_agree_with_scipy(topics, with_ties):
    differences = samples(topics, with_ties)
    t_tests = [stats.ttest_rel(row, np.zeros(topics)) for row in differences]
    assert significance.t_test(differences) == pytest.approx([one.pvalue for one in t_tests])
    highs = differences.mean(axis=1) + significance.margins(differences)
    assert highs == pytest.approx([one.confidence_interval().high for one in t_tests])
    assert significance.wilcoxon(differences) == pytest.approx(
        [stats.wilcoxon(row).pvalue for row in differences]
    )

    def flipped(row):
        # Whole numbers, so that SciPy's sums tie where they should.
        whole = np.round(row * 1e9)
        return stats.permutation_test(
            (whole,), np.sum, permutation_type="samples", n_resamples=50_000, rng=1
        ).pvalue

    tolerance = 1e-9 if 2**topics <= significance.RESAMPLES else 0.015
    assert significance.randomization(differences) == pytest.approx(
        [*map(flipped, differences)], abs=tolerance
    )


@pytest.mark.parametrize("topics", [1, 2, 30])
def test_systems_that_are_alike_do_not_differ(topics):
    for test in significance.t_test, significance.wilcoxon, significance.randomization:
        assert test(np.zeros((2, topics))).tolist() == [1, 1]


def test_holms_correction():
    assert significance.holm(np.array([0.01, 0.04, 0.03, 0.005])) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert significance.holm(np.array([0.6, 0.7])).tolist() == [1, 1]
