"""A report as tables. Every format prints these, so that all of them say the same."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from app.evaluation.experiment import JUDGED_DEPTH, Design, Scale
from app.evaluation.measures import measure_label
from app.evaluation.scoring import some_of
from app.evaluation.significance import ALPHA
from app.evaluation.systems import System
from app.formats.printing import Cell, Figure, Label, Table
from app.reports.basis import Basis, Summary
from app.reports.report import WELL_JUDGED, Report, Row, Test
from app.reports.topic_detail import TopicDetail
from app.search.rankers import find_ranker

Translate = Callable[..., str]
"""Called with an English text and the values for its braces."""

DETAIL_TABLES = "rankings", "forms"

_SMALLEST_P = 0.0001


def report_tables(report: Report, _: Translate = str.format) -> list[Table]:
    tables = [_systems(report, scale, _) for scale in report.levels]
    if report.comparisons:
        tables += [_comparisons(report, _), *_sweeps(report, _), _groups(report, _), *_topics(report, _)]
    return tables


def table_names(basis: Basis[Design], systems: list[System]) -> list[str]:
    """Of the tables that `report_tables` can make, known before the work."""
    names = ["systems", "stringent"][: len(basis.design.levels(basis.top_grade))]
    if len(systems) == 1:
        return names
    ways = Counter((find_ranker(one.ranker).family, one.normalizer) for one in systems if one.normalizer)
    sweeps = dict.fromkeys(f"sweep-{family}" for (family, _), count in ways.items() if count > 1)
    return [*names, "comparisons", *sweeps, "groups", "hurts", "helps", "equal"]


def basis_remarks(experiment: Summary[Any], _: Translate) -> Iterator[str]:
    basis = experiment.basis
    if changed := experiment.changed:
        yield _("Changed since this experiment: {parts}.", parts=", ".join(map(_, changed)))
    if basis.unfinished_tasks:
        yield _("Judging was not finished. Judgments still to make: {count}.", count=basis.unfinished_tasks)
    if basis.unsettled_disputes:
        yield _("Disagreements still to settle: {count}.", count=basis.unsettled_disputes)


def remarks(report: Report, _: Translate = str.format) -> Iterator[str]:
    """What a reader must know before quoting the figures."""
    yield from basis_remarks(report.experiment, _)
    if topics := report.unjudged_topics:
        yield _(
            "Topics left out, having no judgments ({count}): {ids}.", count=len(topics), ids=some_of(topics)
        )
    if topics := report.absent_topics:
        yield _("Judged, but not among the topics ({count}): {ids}.", count=len(topics), ids=some_of(topics))
    if report.absent_relevant_documents:
        yield _(
            "Relevant documents that the collection lacks: {count}.", count=report.absent_relevant_documents
        )


def detail_tables(detail: TopicDetail) -> list[Table]:
    columns = [
        [f"{'?' if hit.grade is None else hit.grade} {hit.document}" for hit in ranking.hits]
        for ranking in detail.rankings
    ]
    ranks = range(max(map(len, columns)))
    rows: list[list[Cell]] = [
        [measure_label(detail.measure), *(f"{one.value:.4f}" for one in detail.rankings)]
    ]
    rows += [[str(at + 1), *("".join(column[at : at + 1]) for column in columns)] for at in ranks]
    header = ["", *(ranking.system for ranking in detail.rankings)]
    merges = [
        [
            m.word,
            m.normalizer,
            " ".join(m.terms),
            f"{m.documents:,}",
            f"{m.form_count:,}",
            ", ".join(f"{one.form} {one.documents:,}" for one in m.forms),
        ]
        for m in detail.merges
    ]
    return [
        Table(
            "rankings",
            f"Topic {detail.topic.id}: {detail.topic.heading}",
            header,
            rows,
            len(header),
            ["Each hit has its grade, or ? if it is not judged."],
        ),
        Table(
            "forms",
            "The forms behind each word",
            ["Word", "Normalizer", "Term", "Documents", "Forms", "Commonest forms"],
            merges,
            6,
        ),
    ]


def _systems(report: Report, scale: Scale, _: Translate) -> Table:
    values = [_on_scale(row, scale) for row in report.rows]
    best = {
        name: max(one[name] for one in values) for name in values[0] if not name.startswith(("judged", "num"))
    }
    rows: list[list[Cell]] = [
        [
            Label(row.normalizer or row.name, row.name, "‡" * row.flagged),
            " ".join(row.name.split("/")[1:]),
            *(
                Figure(
                    value,
                    "," if isinstance(value, int) else ".4f",
                    len(values) > 1 and is_best(value, best.get(name)),
                    "†" * (name in best and name in row.significant[scale]),
                )
                for name, value in measures.items()
            ),
            optional_figure(row.mean_hits, ",.1f"),
        ]
        for row, measures in zip(report.rows, values, strict=True)
    ]
    notes = []
    if any(name in best for row in report.rows for name in row.significant[scale]):
        notes.append(
            _(
                "† Differs from {baseline}: paired t-test with Holm's correction, p < {alpha}.",
                baseline=report.baseline,
                alpha=ALPHA,
            )
        )
    if any(row.flagged for row in report.rows):
        notes.append(
            _(
                "‡ Under {percent}% of its top {depth} hits are judged, so it may be better than it looks.",
                percent=round(WELL_JUDGED * 100),
                depth=JUDGED_DEPTH,
            )
        )
    if count := report.topics_without_relevant[scale]:
        notes.append(
            _("Topics without a relevant document, where every system scores 0: {count}.", count=count)
        )
    header = [_("Normalizer"), _("Ranker"), *map(measure_label, values[0]), _("Hits")]
    title = _("Effectiveness on {topics} topics", topics=report.topics) + scale_words(report.levels, scale, _)
    return Table("systems" if scale == "liberal" else scale, title, header, rows, 2, notes)


def _comparisons(report: Report, _: Translate) -> Table:
    rows: list[list[Cell]] = [
        [
            one.system,
            Figure(one.difference, "+.4f"),
            optional_figure(one.relative_change, "+.1%"),
            *(optional_figure(end, "+.4f") for end in one.interval or (None, None)),
            *(Figure(count, ",") for count in (one.wins, one.ties, one.losses)),
            *map(p_value, (one.wilcoxon, one.t_test, one.randomization)),
        ]
        for one in report.comparisons
    ]
    header = [
        _("System"),
        _("Difference"),
        _("Change"),
        _("CI low"),
        _("CI high"),
        _("Wins"),
        _("Ties"),
        _("Losses"),
    ]
    title = _(
        "{measure} against {baseline}, on {topics} topics",
        measure=measure_label(report.measure),
        baseline=report.baseline,
        topics=report.topics,
    )
    notes = [
        _("CI is the difference's 95% confidence interval. P-values are two-sided, with Holm's correction.")
    ]
    tests = ["Wilcoxon", _("t-test"), _("Randomization")]
    return Table(
        "comparisons", title + scale_words(report.levels, report.scale, _), header + tests, rows, 1, notes
    )


def _sweeps(report: Report, _: Translate) -> Iterator[Table]:
    """For each kind of ranker that was tried in several ways: normalizers down, and those ways across."""
    families: dict[str, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    changed = {setting.partition("=")[0] for row in report.rows for setting in row.ranker.split(":")[1:]}
    for row in report.rows:
        if row.normalizer:
            ranker = find_ranker(row.ranker)
            varied = {name: f"{ranker.values[name]:g}" for name in ranker.values if name in changed}
            column = " ".join(
                [*(f"{name}={value}" for name, value in varied.items()), *row.name.split("/")[2:]]
            )
            families[ranker.family][row.normalizer][column] = _on_scale(row, report.scale)[report.measure]
    for family, by_normalizer in families.items():
        if len(columns := list(next(iter(by_normalizer.values())))) > 1:
            rows: list[list[Cell]] = [
                [name, *(Figure(one, best=is_best(one, max(values.values()))) for one in values.values())]
                for name, values in by_normalizer.items()
            ]
            title = _(
                "{measure} under {ranker} by its settings, on {topics} topics",
                measure=measure_label(report.measure),
                ranker=family,
                topics=report.topics,
            )
            yield Table(
                f"sweep-{family}",
                title + scale_words(report.levels, report.scale, _),
                [_("Normalizer"), *columns],
                rows,
            )


def _groups(report: Report, _: Translate) -> Table:
    """Table 5 of Uzun's paper."""
    names = {"helps": _("Helps"), "equal": _("Changes nothing"), "hurts": _("Hurts"), "all": _("All topics")}
    rows = [
        [names[g.effect], Figure(g.topics, ","), *_by_peer(report, g.values, g.hits)] for g in report.groups
    ]
    title = _(
        "Where {contrast} helps and hurts, against {baseline}",
        contrast=report.contrast,
        baseline=report.baseline,
    )
    return Table(
        "groups",
        title + scale_words(report.levels, report.scale, _),
        [_("Effect"), _("Topics"), *_peer_header(report, _)],
        rows,
    )


def _topics(report: Report, _: Translate) -> Iterator[Table]:
    """Tables 3 and 4 of Uzun's paper, with the greatest differences first."""
    for effect, title in [
        ("hurts", _("Topics that {contrast} hurts", contrast=report.contrast)),
        ("helps", _("Topics that {contrast} helps", contrast=report.contrast)),
        ("equal", _("Topics that {contrast} leaves as they are", contrast=report.contrast)),
    ]:
        topics = sorted(
            (one for one in report.per_topic if one.effect == effect), key=lambda one: -abs(one.difference)
        )
        rows = [[t.id, Label(t.title, t.id), *_by_peer(report, t.values, t.hits)] for t in topics]
        if rows:
            yield Table(
                effect, f"{title} ({len(rows)})", ["#", _("Topic"), *_peer_header(report, _)], rows, 2
            )


def _peer_header(report: Report, _: Translate) -> list[str]:
    names = short_names(report)
    return [
        f"{names[one]} {what}" for one in report.peers for what in (measure_label(report.measure), _("hits"))
    ]


def short_names(report: Report) -> dict[str, str]:
    """Of the peers: only their normalizers, where these tell them apart."""
    short = {name: name.partition("/")[0] for name in report.peers}
    return short if len(set(short.values())) == len(short) else {name: name for name in short}


def _by_peer(report: Report, values: Mapping[str, float], hits: Mapping[str, float]) -> list[Cell]:
    found = {values[name] for name in report.peers if name in values}
    best = max(found) if len(found) > 1 else None
    cells: list[Cell] = []
    for name in report.peers:
        cells += [
            Figure(values[name], best=is_best(values[name], best)) if values else "",
            optional_figure(hits.get(name), ",.0f"),
        ]
    return cells


def _on_scale(row: Row, scale: Scale) -> dict[str, float]:
    return row.stringent or {} if scale == "stringent" else row.measures


def scale_words(levels: Mapping[Scale, int], scale: Scale, _: Translate) -> str:
    if levels == {"liberal": 1}:
        return ""
    if scale == "liberal":
        return " " + _("(liberal: grade {level} and up)", level=levels[scale])
    return " " + _("(stringent: grade {level} only)", level=levels[scale])


def is_best(value: float, best: float | None) -> bool:
    return best is not None and round(value, 4) == round(best, 4)


def optional_figure(value: float | None, spec: str) -> Cell:
    return "" if value is None else Figure(value, spec)


def p_value(test: Test) -> Figure:
    return Figure(test.corrected, best=test.corrected < ALPHA, least=_SMALLEST_P)
