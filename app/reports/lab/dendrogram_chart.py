"""The top of a dendrogram, or of one of its branches. It lies on its side, so that its labels can be read."""

from collections.abc import Callable

from markupsafe import Markup

from app.lab.dendrogram import Dendrogram
from app.reports import svg
from app.reports.lab.branches import describe_branch
from app.reports.tables import Translate

BranchLink = Callable[[int], str]

_MOST_ROWS, _ROW, _TOP = 24, 25, 34
_WIDTH, _SIZES, _LEAVES, _ROOT = 900, 66, 440, 880
_LONGEST_CAPTION = 46


def dendrogram_chart(
    tree: Dendrogram, top: int | None, _: Translate = str.format, link: BranchLink | None = None
) -> Markup:
    branches = tree.branches
    rows, joins = _unfold(tree, len(branches) - 1 if top is None else top)
    axis = svg.Axis.around(_("Distance"), [branches[one].height for one in joins] or [0], 0.001)
    bottom = _TOP + len(rows) * _ROW

    def x_of(height: float) -> float:
        return _LEAVES + 20 + axis.share(height) * (_ROOT - _LEAVES - 20)

    parts = [
        svg.text(_SIZES + 8, 16, _("Documents"), "end"),
        svg.text((_LEAVES + _ROOT) / 2, bottom + 30, axis.label),
    ]
    for tick in axis.ticks:
        rule = {"d": f"M{x_of(tick):.1f} {_TOP - 12}V{bottom - 8}", "stroke": "currentColor", "opacity": 0.12}
        parts += [svg.tag("path", rule), svg.text(x_of(tick), bottom + 10, f"{tick:.4g}")]
    places = {one: (float(_LEAVES), _TOP + 4.0 + at * _ROW) for at, one in enumerate(rows)}
    for one in reversed(joins):
        (upper_x, upper_y), (lower_x, lower_y) = (places[child] for child in branches[one].children or ())
        x = x_of(branches[one].height)
        places[one] = x, (upper_y + lower_y) / 2
        bracket = f"M{upper_x:.1f} {upper_y:.1f}H{x:.1f}V{lower_y:.1f}H{lower_x:.1f}"
        parts.append(
            svg.tag("path", {"d": bracket, "fill": "none", "stroke": svg.COLOURS[2], "stroke-width": 1.6})
        )
    for one in rows:
        row = _row(tree, one, places[one][1])
        parts.append(svg.tag("a", {"href": link(one)}, row) if link else row)
    return svg.picture(_("Dendrogram"), parts, bottom + 40, _WIDTH)


def _unfold(tree: Dendrogram, top: int) -> tuple[list[int], list[int]]:
    """The rows, and the links above them from the top down. Links are numbered from the lowest up."""
    rows, joins = [top], []
    while len(rows) < _MOST_ROWS and (children := tree.branches[highest := max(rows)].children):
        at = rows.index(highest)
        rows[at : at + 1] = children
        joins.append(highest)
    return rows, joins


def _row(tree: Dendrogram, number: int, y: float) -> Markup:
    """A cluster ends in a dot, and a branch of several in a wedge."""
    branch = describe_branch(tree, number)
    caption = (
        branch.caption[: _LONGEST_CAPTION - 1] + "…" if branch.caption[_LONGEST_CAPTION:] else branch.caption
    )
    end = (
        svg.tag("circle", {"cx": _LEAVES - 4, "cy": y, "r": 4, "fill": svg.COLOURS[1]})
        if branch.is_cluster
        else svg.tag("path", {"d": f"M{_LEAVES + 1} {y}l-14 -7v14z", "fill": svg.COLOURS[2]})
    )
    leader = {"d": f"M{_SIZES - 60} {y + _ROW / 2}H{_LEAVES - 20}", "stroke": "currentColor", "opacity": 0.12}
    texts = svg.text(_SIZES, y + 4, str(branch.size), "end"), svg.text(_SIZES + 16, y + 4, caption, "start")
    return Markup(" ").join([*texts, svg.tag("path", leader), end])
