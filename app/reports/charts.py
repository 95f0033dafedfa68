"""A report's two charts."""

from collections.abc import Callable

from markupsafe import Markup

from app.evaluation.measures import RECALL_POINTS, measure_label
from app.reports import svg
from app.reports.report import Report
from app.reports.tables import Translate, short_names


def curve_chart(report: Report, _: Translate = str.format) -> Markup:
    """The 11-point precision-recall curve of each peer."""
    curves, names = {row.name: row.curve for row in report.rows}, short_names(report)
    top = svg.round_up(max(max(curves[name]) for name in report.peers))
    lines = [svg.Line(names[one], list(zip(RECALL_POINTS, curves[one], strict=True))) for one in report.peers]
    axes = svg.Axis(_("Recall"), RECALL_POINTS.tolist()), svg.Axis(_("Precision"), [0, top])
    return svg.line_chart(_("Precision and recall"), *axes, lines)


def difference_chart(
    report: Report, _: Translate = str.format, link: Callable[[str], str] | None = None
) -> Markup:
    """A bar for each topic: the contrast's value less the baseline's."""
    topics, names = sorted(report.per_topic, key=lambda one: -one.difference), short_names(report)
    top = svg.round_up(max(abs(one.difference) for one in topics))
    label = f"{measure_label(report.measure)}: {names[report.contrast]} − {names[report.baseline]}"
    parts = [
        *svg.grid(-top, top, label),
        svg.text((svg.LEFT + svg.RIGHT) / 2, svg.BOTTOM + 24, _("Topics, by their difference")),
    ]
    step = (svg.RIGHT - svg.LEFT) / len(topics)
    for at, topic in enumerate(topics):
        zero, end = svg.height_of(0, -top, top), svg.height_of(topic.difference, -top, top)
        box = {
            "x": svg.LEFT + (at + 0.1) * step,
            "y": min(zero - 0.75, end),
            "width": 0.8 * step,
            "height": max(abs(end - zero), 1.5),
        }
        colour = svg.COLOURS[{"equal": 0, "hurts": 1, "helps": 2}[topic.effect]]
        bar = svg.tag(
            "rect",
            {**box, "fill": colour},
            svg.tag("title", {}, f"{topic.id} {topic.title}: {topic.difference:+.4f}"),
        )
        parts.append(svg.tag("a", {"href": link(topic.id), "tabindex": -1}, bar) if link else bar)
    return svg.picture(_("The difference on each topic"), parts, svg.HEIGHT - 14)
