"""The report of a classification: Toman, Tesar and Jezek's tables and figures."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from app.evaluation.significance import ALPHA, mcnemar
from app.formats.printing import Cell, Figure, Table
from app.lab.classification import STOP_WORDS, Classified, category_scores, confusion
from app.lab.designs import ClassifyDesign
from app.reports import svg
from app.reports.basis import Summary
from app.reports.lab.presentation import (
    Contrast,
    LabReport,
    LabView,
    Presentation,
    against,
    category_remarks,
    choose,
    choose_baseline,
    contrast_cells,
    contrasts,
    rated,
)
from app.reports.tables import Translate
from app.search.searcher import StopWords


@dataclass(frozen=True)
class ClassifierRow:
    normalizer: str
    stop_words: StopWords
    vocabulary: int
    precision: float
    recall: float
    """Both are means over the categories."""
    micro_f1: float
    """With one category to a document, it is the accuracy."""
    macro_f1: float
    mcnemar: Contrast | None
    """Against the baseline, with the same choice of stop words."""
    confusion: list[list[int]]


@dataclass(frozen=True)
class ClassificationReport(LabReport):
    documents: int
    copies: int
    categories: list[str]
    rows: list[ClassifierRow]
    dropping_stop_words: dict[str, Contrast]


def present_classification(
    summary: Summary[ClassifyDesign], results: Classified, view: LabView, _: Translate
) -> Presentation:
    report = _report(summary, results, view)
    shown = next(
        row
        for row in report.rows
        if (row.normalizer, row.stop_words) == (report.view.normalizer, report.view.stop_words)
    )
    remarks = list(category_remarks(results.uncategorized, _))
    if small := sum(size < summary.basis.design.folds for size in Counter(results.labels).values()):
        remarks.append(
            _(
                "Categories with fewer documents than folds, which lower the macro averages: {count}.",
                count=small,
            )
        )
    tables = [_scores(report, _), _stop_words(report, _), _confusion(report, shown, _)]
    details = [_categories(report, shown, _)]
    return Presentation(report, remarks, tables, details, {"accuracy.svg": _accuracy_chart(report, _)})


def _report(summary: Summary[ClassifyDesign], results: Classified, view: LabView) -> ClassificationReport:
    names, labels = summary.basis.design.normalizers, np.array(results.labels)
    baseline = choose_baseline(view, names)
    right = {
        (one.normalizer, one.stop_words): np.equal(one.labels, labels).astype(float)
        for one in results.guesses
    }
    tests = {
        way: against(baseline, {name: right[name, way] for name in names}, mcnemar) for way in STOP_WORDS
    }
    rows = []
    for one in results.guesses:
        confused = confusion(labels, np.array(one.labels), len(results.categories))
        precision, recall, f1 = (float(scores.mean()) for scores in category_scores(confused))
        rows.append(
            ClassifierRow(
                normalizer=one.normalizer,
                stop_words=one.stop_words,
                vocabulary=one.vocabulary,
                precision=precision,
                recall=recall,
                micro_f1=float(confused.trace() / len(labels)),
                macro_f1=f1,
                mcnemar=tests[one.stop_words].get(one.normalizer),
                confusion=confused.tolist(),
            )
        )
    shown = choose("normalizer", view.normalizer, names, baseline)
    return ClassificationReport(
        collection=summary.basis.collection,
        experiment=summary,
        view=LabView(baseline, shown, stop_words=view.stop_words or "drop"),
        documents=len(labels),
        copies=results.copies,
        categories=results.categories,
        rows=rows,
        dropping_stop_words=contrasts(
            {one: right[one, "drop"] - right[one, "keep"] for one in names}, mcnemar
        ),
    )


def _scores(report: ClassificationReport, _: Translate) -> Table:
    def figures(row: ClassifierRow) -> Iterator[Figure]:
        for name in "precision", "recall", "micro_f1", "macro_f1":
            rivals = [getattr(one, name) for one in report.rows]
            yield rated(getattr(row, name), rivals, row.mcnemar if name == "micro_f1" else None)

    rows: list[list[Cell]] = [
        [
            row.normalizer,
            _way(row, _),
            *figures(row),
            Figure(row.vocabulary, ","),
            *contrast_cells(row.mcnemar),
        ]
        for row in report.rows
    ]
    header = [_("Normalizer"), _("Stop words"), _("Precision"), _("Recall"), _("Micro-F1"), _("Macro-F1")]
    title = _(
        "Naive Bayes on {documents} documents of {categories} categories, in {folds} folds",
        documents=report.documents,
        categories=len(report.categories),
        folds=report.experiment.basis.design.folds,
    )
    notes = [
        _("Precision and recall are means over the categories. Micro-F1 is the accuracy."),
        _(
            "Wins and losses are documents that only it, or only {baseline}, gets right. "
            "† McNemar's test with Holm's correction, p < {alpha}.",
            baseline=report.view.baseline,
            alpha=ALPHA,
        ),
    ]
    return Table("classification", title, [*header, _("Terms"), _("Wins"), _("Losses"), "p"], rows, 2, notes)


def _stop_words(report: ClassificationReport, _: Translate) -> Table:
    rows: list[list[Cell]] = [
        [name, Figure((one.higher - one.lower) / report.documents, "+.4f"), *contrast_cells(one)]
        for name, one in report.dropping_stop_words.items()
    ]
    header = [_("Normalizer"), _("Accuracy"), _("Wins"), _("Losses"), "p"]
    return Table("stop-words", _("What dropping the stop words changes"), header, rows)


def _confusion(report: ClassificationReport, shown: ClassifierRow, _: Translate) -> Table:
    rows: list[list[Cell]] = [
        [name, *(Figure(count, ",", best=guessed == true) for guessed, count in enumerate(counts))]
        for true, (name, counts) in enumerate(zip(report.categories, shown.confusion, strict=True))
    ]
    title = _("Confusion matrix: {name}", name=_setting(shown, _))
    notes = [_("True categories go down, and guesses across.")]
    return Table("confusion", title, [_("Category"), *report.categories], rows, 1, notes)


def _categories(report: ClassificationReport, shown: ClassifierRow, _: Translate) -> Table:
    scores = np.transpose(category_scores(np.array(shown.confusion))).tolist()
    rows: list[list[Cell]] = [
        [name, Figure(sum(counts), ","), *map(Figure, own)]
        for name, counts, own in zip(report.categories, shown.confusion, scores, strict=True)
    ]
    header = [_("Category"), _("Documents"), _("Precision"), _("Recall"), "F1"]
    return Table("categories", _("Each category: {name}", name=_setting(shown, _)), header, rows)


def _accuracy_chart(report: ClassificationReport, _: Translate) -> Markup:
    lines = []
    for name in report.dropping_stop_words:
        rows = [row for row in report.rows if row.normalizer == name]
        dots = [(row.stop_words == "drop", f"{_setting(row, _)}: {row.micro_f1:.4f}") for row in rows]
        lines.append(svg.Line(name, [(row.vocabulary, row.micro_f1) for row in rows], dots))
    across = svg.Axis.around(
        _("Terms (● without stop words, ○ with them)"), [row.vocabulary for row in report.rows], 1
    )
    up = svg.Axis.around(_("Accuracy"), [row.micro_f1 for row in report.rows], 0.001)
    return svg.line_chart(_("Accuracy and vocabulary size"), across, up, lines)


def _way(row: ClassifierRow, _: Translate) -> str:
    return _("dropped") if row.stop_words == "drop" else _("kept")


def _setting(row: ClassifierRow, _: Translate) -> str:
    return _("{normalizer}, stop words {way}", normalizer=row.normalizer, way=_way(row, _))
