"""A report's two charts, as SVG that stands in a page or in a file of its own."""

import math
from collections.abc import Callable, Iterator, Mapping
from itertools import cycle

from markupsafe import Markup

from app.evaluation.measures import RECALL_POINTS, measure_label
from app.formats.printing import printable
from app.reports.report import Report
from app.reports.tables import Translate, short_names

# Okabe and Ito's colours, which readers with any kind of colour blindness can tell apart.
_COLOURS = "#8a8a8a", "#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"
_DASHES = "6 4", "none", "10 3 2 3", "2 3"
_WIDTH, _HEIGHT = 560, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 548, 12, 292
_LEGEND_ROW = 20


def curve_chart(report: Report, _: Translate = str.format) -> Markup:
    """The 11-point precision-recall curve of each peer."""
    curves, names = {row.name: row.curve for row in report.rows}, short_names(report)
    top = _round_up(max(max(curves[name]) for name in report.peers))
    parts = [*_grid(0, top, _("Precision")), _text((_LEFT + _RIGHT) / 2, _BOTTOM + 38, _("Recall"))]
    across = [_LEFT + point * (_RIGHT - _LEFT) for point in RECALL_POINTS]
    parts += [_text(x, _BOTTOM + 18, f"{point:g}") for x, point in zip(across, RECALL_POINTS, strict=True)]
    columns = max(1, min(4, (_RIGHT - _LEFT) // (50 + 7 * max(map(len, names.values())))))
    for at, (name, colour, dashes) in enumerate(zip(report.peers, cycle(_COLOURS), cycle(_DASHES))):
        line = {"fill": "none", "stroke": colour, "stroke-width": 2.2, "stroke-dasharray": dashes}
        points = " ".join(
            f"{x:.1f},{_y(value, 0, top):.1f}" for x, value in zip(across, curves[name], strict=True)
        )
        x, y = _LEFT + at % columns * (_RIGHT - _LEFT) / columns, _HEIGHT + 10 + at // columns * _LEGEND_ROW
        parts += [
            _tag("polyline", line | {"points": points}, _tag("title", {}, name)),
            _tag("path", line | {"d": f"M{x:.1f} {y - 4}h28"}),
            _text(x + 34, y, names[name], "start"),
        ]
    return _svg(_("Precision and recall"), parts, _HEIGHT + math.ceil(len(names) / columns) * _LEGEND_ROW)


def difference_chart(
    report: Report, _: Translate = str.format, link: Callable[[str], str] | None = None
) -> Markup:
    """A bar for each topic: the contrast's value less the baseline's."""
    topics, names = sorted(report.per_topic, key=lambda one: -one.difference), short_names(report)
    top = _round_up(max(abs(one.difference) for one in topics))
    label = f"{measure_label(report.measure)}: {names[report.contrast]} − {names[report.baseline]}"
    parts = [
        *_grid(-top, top, label),
        _text((_LEFT + _RIGHT) / 2, _BOTTOM + 24, _("Topics, by their difference")),
    ]
    step = (_RIGHT - _LEFT) / len(topics)
    for at, topic in enumerate(topics):
        zero, end = _y(0, -top, top), _y(topic.difference, -top, top)
        box = {
            "x": _LEFT + (at + 0.1) * step,
            "y": min(zero - 0.75, end),
            "width": 0.8 * step,
            "height": max(abs(end - zero), 1.5),
        }
        colour = _COLOURS[{"equal": 0, "hurts": 1, "helps": 2}[topic.effect]]
        bar = _tag(
            "rect",
            {**box, "fill": colour},
            _tag("title", {}, f"{topic.id} {topic.title}: {topic.difference:+.4f}"),
        )
        parts.append(_tag("a", {"href": link(topic.id), "tabindex": -1}, bar) if link else bar)
    return _svg(_("The difference on each topic"), parts, _HEIGHT - 14)


def _grid(bottom: float, top: float, label: str) -> Iterator[Markup]:
    for value in (bottom + (top - bottom) * step / 4 for step in range(5)):
        y = _y(value, bottom, top)
        yield _tag(
            "path",
            {"d": f"M{_LEFT} {y:.1f}H{_RIGHT}", "stroke": "currentColor", "opacity": 0.15 if value else 0.6},
        )
        yield _text(_LEFT - 6, y + 4, f"{value:.3g}", "end")
    yield _tag("g", {"transform": f"translate(12 {(_TOP + _BOTTOM) / 2}) rotate(-90)"}, _text(0, 0, label))


def _round_up(value: float) -> float:
    """To a number whose quarters are round too."""
    unit = 10.0 ** math.floor(math.log10(value)) if value else 1
    return next(step * unit for step in (1, 2, 4, 6, 8, 10) if step * unit >= value - 1e-9)


def _y(value: float, bottom: float, top: float) -> float:
    return _BOTTOM - (value - bottom) / (top - bottom) * (_BOTTOM - _TOP)


def _text(x: float, y: float, text: str, anchor: str = "middle") -> Markup:
    return _tag("text", {"x": x, "y": y, "text-anchor": anchor}, text)


def _svg(title: str, parts: list[Markup], height: int) -> Markup:
    frame = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {_WIDTH} {height}", "role": "group"}
    style = {"font-family": "sans-serif", "font-size": 13, "fill": "currentColor"}
    return _tag("svg", frame | style, Markup().join([_tag("title", {}, title), *parts]))


def _tag(name: str, attributes: Mapping[str, object], content: str = "") -> Markup:
    values = (
        (key, round(value, 2) if isinstance(value, float) else value) for key, value in attributes.items()
    )
    written = Markup().join(Markup(' {}="{}"').format(key, value) for key, value in values)
    return Markup("<{0}{1}>{2}</{0}>").format(
        name, written, content if isinstance(content, Markup) else printable(content)
    )
