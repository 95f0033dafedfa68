"""Opening a branch of a dendrogram: to its clusters, or if it is one, to its documents."""

from dataclasses import dataclass

from app.errors import NotFoundError
from app.formats.printing import Cell, Figure, Label, Table
from app.formats.rankings import document_key
from app.lab.clustering import Clustered
from app.lab.dendrogram import Dendrogram
from app.lab.designs import Method
from app.reports.lab.clustering import choose_clustering
from app.reports.lab.experiments import LabExperiment
from app.reports.lab.presentation import LabView
from app.reports.tables import Translate
from app.study.study import Study

_OPENING_CHARACTERS = 200


@dataclass(frozen=True)
class BranchSummary:
    number: int
    words: list[str]
    size: int
    height: float
    is_cluster: bool

    @property
    def caption(self) -> str:
        return ", ".join(self.words) or f"#{self.number}"


@dataclass(frozen=True)
class Member:
    id: str
    title: str
    opening: str
    category: str | None
    is_deleted: bool


@dataclass(frozen=True)
class OpenBranch:
    normalizer: str
    method: Method
    branch: BranchSummary
    parent: BranchSummary | None
    children: list[BranchSummary]
    total: int
    """Of the clusters, or for a cluster of the documents. Only a stretch of them is given."""
    clusters: list[BranchSummary]
    """The largest first."""
    documents: list[Member]


def method_names(_: Translate) -> dict[Method, str]:
    return {
        "single": _("Single linkage"),
        "complete": _("Complete linkage"),
        "average": _("Average linkage"),
        "ward": "Ward",
    }


def describe_branch(dendrogram: Dendrogram, number: int) -> BranchSummary:
    branch = dendrogram.branches[number]
    return BranchSummary(number, branch.words, branch.size, branch.height, not branch.children)


def open_branch(
    study: Study, experiment: LabExperiment, view: LabView, number: int | None, stretch: slice
) -> tuple[OpenBranch, Dendrogram]:
    """Without a number, the root."""
    results = experiment.results
    if not isinstance(results, Clustered):
        raise NotFoundError("experiment {id} has no clusters", id=experiment.summary.id)
    clustering = choose_clustering(experiment.summary.basis.design, results, view)
    tree, root = clustering.dendrogram, len(clustering.dendrogram.branches) - 1
    if not 0 <= (number := root if number is None else number) <= root:
        raise NotFoundError("there is no branch {number}; the last is {last}", number=number, last=root)
    branch = tree.branches[number]
    span = range(branch.start, branch.start + branch.size)
    inside = [at for at, one in enumerate(tree.clusters) if one.start in span] if branch.children else []
    inside.sort(key=lambda at: -tree.branches[at].size)
    ids = [] if branch.children else [results.ids[tree.leaves[at]] for at in span]
    parents = (at for at, one in enumerate(tree.branches) if number in (one.children or ()))
    opened = OpenBranch(
        normalizer=clustering.normalizer,
        method=clustering.method,
        branch=describe_branch(tree, number),
        parent=next((describe_branch(tree, at) for at in parents), None),
        children=[describe_branch(tree, at) for at in branch.children or ()],
        total=len(inside or ids),
        clusters=[describe_branch(tree, at) for at in inside[stretch]],
        documents=_members(study, ids[stretch]),
    )
    return opened, tree


def branch_table(opened: OpenBranch, _: Translate = str.format) -> Table:
    rows: list[list[Cell]]
    if opened.branch.is_cluster:
        rows = [[one.id, one.category or "", one.title or one.opening] for one in opened.documents]
        return Table("documents", opened.branch.caption, ["#", _("Category"), _("Title")], rows, 3)
    rows = [[str(c.number), Label(c.caption, str(c.number)), Figure(c.size, ",")] for c in opened.clusters]
    title = _("Clusters: {count}", count=opened.total)
    return Table("clusters", title, ["#", _("Words"), _("Documents")], rows, 2)


def _members(study: Study, ids: list[str]) -> list[Member]:
    """As the collection has them now."""
    found = {one.id: one for one in study.documents(map(document_key, ids)).values()}
    return [
        Member(key, one.title, _opening(one.text), one.category, False)
        if (one := found.get(key))
        else Member(key, "", "", None, True)
        for key in ids
    ]


def _opening(text: str) -> str:
    if len(text) > _OPENING_CHARACTERS:
        text = text[:_OPENING_CHARACTERS].rsplit(" ", 1)[0] + " …"
    return " ".join(text.split())
