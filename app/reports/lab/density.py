"""The report of expected density: a curve for each normalizer."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from app.formats.printing import Cell, Figure, Table
from app.lab.density import Densities, Density
from app.lab.designs import DensityDesign
from app.reports import svg
from app.reports.basis import Summary
from app.reports.lab.presentation import (
    Contrast,
    LabReport,
    LabView,
    Presentation,
    against,
    category_remarks,
    choose_baseline,
    rated,
    wilcoxon_note,
)
from app.reports.tables import Translate


@dataclass(frozen=True)
class DensityPoint:
    mean: float
    samples: list[float]
    wilcoxon: Contrast | None


Curves = dict[str, list[DensityPoint]]


@dataclass(frozen=True)
class DensityReport(LabReport):
    categories: int
    sizes: list[int]
    curves: Curves
    over_chance: Curves
    """Each density as a multiple of what shuffled categories would give."""


def present_density(
    summary: Summary[DensityDesign], results: Densities, view: LabView, _: Translate
) -> Presentation:
    baseline = choose_baseline(view, list(results.values))
    report = DensityReport(
        collection=summary.basis.collection,
        experiment=summary,
        view=LabView(baseline),
        categories=results.categories,
        sizes=results.sizes,
        curves=_curves(results, baseline, lambda one: one.observed),
        over_chance=_curves(results, baseline, lambda one: one.observed / one.chance if one.chance else 1),
    )
    title, ratio = _("Expected density"), _("Expected density over chance")
    meaning = _("Means over the samples. It is higher where the documents of one category are more alike.")
    caveat = _(
        "A normalizer that makes all documents more alike raises the density even of shuffled categories. "
        "Here it is divided by that."
    )
    tables = [
        _table("density", title, results.sizes, report.curves, [meaning, wilcoxon_note(baseline, _)], _),
        _table(
            "over-chance", ratio, results.sizes, report.over_chance, [caveat, wilcoxon_note(baseline, _)], _
        ),
    ]
    charts = {
        "density.svg": _chart(title, results.sizes, report.curves, _),
        "over-chance.svg": _chart(ratio, results.sizes, report.over_chance, _),
    }
    return Presentation(report, list(category_remarks(results.uncategorized, _)), tables, [], charts)


def _curves(results: Densities, baseline: str, value_of: Callable[[Density], float]) -> Curves:
    curves: Curves = {name: [] for name in results.values}
    for at in range(len(results.sizes)):
        values = {name: list(map(value_of, curve[at])) for name, curve in results.values.items()}
        tests = against(baseline, values)
        for name, samples in values.items():
            curves[name].append(DensityPoint(float(np.mean(samples)), samples, tests.get(name)))
    return curves


def _table(name: str, title: str, sizes: list[int], curves: Curves, notes: list[str], _: Translate) -> Table:
    rows: list[list[Cell]] = []
    for size, *points in zip(sizes, *curves.values(), strict=True):
        means = [one.mean for one in points]
        figures = (rated(one.mean, means, one.wilcoxon) for one in points)
        rows.append([Figure(size, ","), Figure(len(points[0].samples), ","), *figures])
    return Table(name, title, [_("Documents"), _("Samples"), *curves], rows, 0, notes)


def _chart(title: str, sizes: list[int], curves: Curves, _: Translate) -> Markup:
    lines = [
        svg.Line(name, [(size, one.mean) for size, one in zip(sizes, curve, strict=True)])
        for name, curve in curves.items()
    ]
    across = svg.Axis.around(_("Documents in a sample"), [0, *sizes], 1)
    up = svg.Axis.around(title, [mean for line in lines for _size, mean in line.points], 0.01)
    return svg.line_chart(title, across, up, lines)
