"""What the reports of the lab's three experiments share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from markupsafe import Markup

from app.errors import ChoiceError
from app.evaluation import significance
from app.formats.printing import Cell, Figure, Table
from app.jit import Doubles
from app.lab.designs import BASELINE, Method
from app.reports.basis import Summary
from app.reports.report import Test, corrected_tests
from app.reports.tables import Translate, is_best, p_value
from app.search.searcher import StopWords

Chosen = TypeVar("Chosen", bound=str)


@dataclass(frozen=True)
class LabView:
    """How to look at an experiment. None of it changes what was run."""

    baseline: str | None = None
    normalizer: str | None = None
    """With `method`, the tree that is shown; with `stop_words`, the confusion matrix."""
    method: Method | None = None
    stop_words: StopWords | None = None


@dataclass(frozen=True)
class LabReport:
    collection: str
    experiment: Summary[Any]
    view: LabView
    """With all that applies filled in."""


@dataclass(frozen=True)
class Presentation:
    report: LabReport
    remarks: list[str]
    tables: list[Table]
    details: list[Table]
    """Long tables, which are shown only on request."""
    charts: Mapping[str, Markup]
    """By file name."""
    files: Mapping[str, Callable[[], str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Contrast:
    """Paired values against the baseline's."""

    higher: int
    lower: int
    test: Test

    @property
    def is_significant(self) -> bool:
        return self.test.corrected < significance.ALPHA


def choose(kind: str, name: Chosen | None, among: Sequence[Chosen], usual: Chosen) -> Chosen:
    if name and name not in among:
        raise ChoiceError(kind, name, among)
    return name or (usual if usual in among else among[0])


def choose_baseline(view: LabView, normalizers: Sequence[str]) -> str:
    return choose("baseline", view.baseline, normalizers, BASELINE)


def contrasts(differences: Mapping[str, Doubles], test: Callable[[Doubles], Doubles]) -> dict[str, Contrast]:
    """With Holm's correction over all of them."""
    if not differences:
        return {}
    tests = corrected_tests(test(np.array(list(differences.values()))))
    return {
        name: Contrast(int((row > 0).sum()), int((row < 0).sum()), one)
        for (name, row), one in zip(differences.items(), tests, strict=True)
    }


def against(
    baseline: str, values: Mapping[str, Any], test: Callable[[Doubles], Doubles] = significance.wilcoxon
) -> dict[str, Contrast]:
    """Each of the other normalizers."""
    base = np.asarray(values[baseline], np.float64)
    others = {name: np.asarray(own, np.float64) for name, own in values.items() if name != baseline}
    return contrasts({name: significance.differences(own, base) for name, own in others.items()}, test)


def contrast_cells(contrast: Contrast | None) -> list[Cell]:
    if not contrast:
        return ["", "", ""]
    return [Figure(contrast.higher, ","), Figure(contrast.lower, ","), p_value(contrast.test)]


def rated(
    value: float, rivals: Sequence[float], contrast: Contrast | None = None, lowest_is_best: bool = False
) -> Figure:
    """Bold if it is the best, unless all are equal; and marked if it differs from the baseline."""
    best = (min if lowest_is_best else max)(rivals)
    stands_out = is_best(value, best) and not all(is_best(one, best) for one in rivals)
    return Figure(value, best=stands_out, mark="†" * bool(contrast and contrast.is_significant))


def wilcoxon_note(baseline: str, _: Translate) -> str:
    return _(
        "† Differs from {baseline}: Wilcoxon's test with Holm's correction, p < {alpha}.",
        baseline=baseline,
        alpha=significance.ALPHA,
    )


def category_remarks(uncategorized: int, _: Translate) -> Iterator[str]:
    if uncategorized:
        yield _("Documents left out, having no category: {count}.", count=uncategorized)
