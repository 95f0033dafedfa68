"""The pieces of a chart, as SVG that stands in a page or in a file of its own."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from markupsafe import Markup

from app.formats.printing import printable

# Okabe and Ito's colours, which readers with any kind of colour blindness can tell apart.
COLOURS = "#8a8a8a", "#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"
WIDTH, HEIGHT = 560, 340
LEFT, RIGHT, TOP, BOTTOM = 58, 548, 12, 292

_DASHES = "6 4", "none", "10 3 2 3", "2 3"
_LEGEND_ROW = 20
_ROUND_STEPS = 1, 2, 3, 5, 10


class Axis(NamedTuple):
    label: str
    ticks: Sequence[float]
    """Ascending, from one end to the other."""

    @classmethod
    def around(cls, label: str, values: Sequence[float], least_step: float) -> "Axis":
        """Four round steps that take in the values."""
        low, high = min(values), max(values)
        step = round_up(max((high - low) / 4, least_step), _ROUND_STEPS)
        while (math.floor(low / step) + 4) * step < high:
            step = round_up(step * 1.01, _ROUND_STEPS)
        return cls(label, [(math.floor(low / step) + at) * step for at in range(5)])

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


class Line(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]
    dots: Sequence[tuple[bool, str]] = ()
    """If given, for each point: whether its dot is filled, and what it says."""


def line_chart(title: str, across: Axis, up: Axis, lines: Sequence[Line]) -> Markup:
    def x_of(value: float) -> float:
        return LEFT + across.share(value) * (RIGHT - LEFT)

    parts = [*grid(up.ticks[0], up.ticks[-1], up.label), text((LEFT + RIGHT) / 2, BOTTOM + 38, across.label)]
    for tick in across.ticks:
        side = "end" if tick == across.ticks[-1] and tick >= 1000 else "middle"
        parts.append(text(x_of(tick) + 10 * (side == "end"), BOTTOM + 18, f"{tick:.9g}", side))
    columns = max(1, min(4, (RIGHT - LEFT) // (50 + 7 * max(len(line.name) for line in lines))))
    for at, (line, colour, dashes) in enumerate(zip(lines, cycle(COLOURS), cycle(_DASHES))):
        style = {"fill": "none", "stroke": colour, "stroke-width": 2.2, "stroke-dasharray": dashes}
        places = [(x_of(x), height_of(y, up.ticks[0], up.ticks[-1])) for x, y in line.points]
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
        parts.append(tag("polyline", style | {"points": points}, tag("title", {}, line.name)))
        for (x, y), (is_filled, words) in zip(places, line.dots, strict=False):
            dot = {"cx": x, "cy": y, "r": 4.5, "stroke": colour, "stroke-width": 2, "fill": colour}
            parts.append(tag("circle", dot | {"fill-opacity": int(is_filled)}, tag("title", {}, words)))
        x, y = LEFT + at % columns * (RIGHT - LEFT) / columns, HEIGHT + 10 + at // columns * _LEGEND_ROW
        parts += [tag("path", style | {"d": f"M{x:.1f} {y - 4}h28"}), text(x + 34, y, line.name, "start")]
    return picture(title, parts, HEIGHT + math.ceil(len(lines) / columns) * _LEGEND_ROW)


def grid(bottom: float, top: float, label: str) -> Iterator[Markup]:
    for value in (bottom + (top - bottom) * step / 4 for step in range(5)):
        y = height_of(value, bottom, top)
        yield tag(
            "path",
            {"d": f"M{LEFT} {y:.1f}H{RIGHT}", "stroke": "currentColor", "opacity": 0.15 if value else 0.6},
        )
        yield text(LEFT - 6, y + 4, f"{value:.4g}", "end")
    yield tag("g", {"transform": f"translate(12 {(TOP + BOTTOM) / 2}) rotate(-90)"}, text(0, 0, label))


def round_up(value: float, steps: Sequence[int] = (1, 2, 4, 6, 8, 10)) -> float:
    """By default, to a number whose quarters are round too."""
    unit = 10.0 ** math.floor(math.log10(value)) if value else 1
    return next(step * unit for step in steps if step * unit >= value - 1e-9)


def height_of(value: float, bottom: float, top: float) -> float:
    return BOTTOM - (value - bottom) / (top - bottom) * (BOTTOM - TOP)


def text(x: float, y: float, words: str, anchor: str = "middle") -> Markup:
    return tag("text", {"x": x, "y": y, "text-anchor": anchor}, words)


def picture(title: str, parts: list[Markup], height: int, width: int = WIDTH) -> Markup:
    frame = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {width} {height}", "role": "group"}
    style = {"font-family": "sans-serif", "font-size": 13, "fill": "currentColor"}
    return tag("svg", frame | style, Markup().join([tag("title", {}, title), *parts]))


def tag(name: str, attributes: Mapping[str, object], content: str = "") -> Markup:
    values = (
        (key, round(value, 2) if isinstance(value, float) else value) for key, value in attributes.items()
    )
    written = Markup().join(Markup(' {}="{}"').format(key, value) for key, value in values)
    return Markup("<{0}{1}>{2}</{0}>").format(
        name, written, content if isinstance(content, Markup) else printable(content)
    )
