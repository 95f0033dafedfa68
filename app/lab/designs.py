"""What can be chosen in each of the lab's experiments."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, Self, get_args

from app.errors import InputError, check_range
from app.evaluation.runs import TopicFields
from app.index.snapshot import Snapshot
from app.search.searcher import StopWords

LabKind = Literal["cluster", "classify", "density"]
Method = Literal["single", "complete", "average", "ward"]
Reference = Literal["topics", "categories"]

METHODS: tuple[Method, ...] = get_args(Method)
BASELINE = "none"
USUAL_SAMPLES: dict[Reference, int] = {"topics": 5000, "categories": 1000}
"""Those of Korenius et al., and of Stein and Potthast."""

_MOST_NORMALIZERS = 30
_MOST_SAMPLES = 100
_LARGEST = 2**31 - 1


@dataclass(frozen=True)
class LabDesign:
    kind: ClassVar[LabKind]

    normalizers: list[str] = field(default_factory=list)
    """By default, the collection's."""
    sample: int | None = None
    """The number of documents. A smaller collection is taken whole."""
    seed: int = 1

    def checked(self, snapshot: Snapshot) -> Self:
        """With its normalizers under their full names."""
        if self.sample is not None:
            check_range("sample", self.sample, 2, _LARGEST)
        check_range("seed", self.seed, 0, _LARGEST)
        if "auto" in self.normalizers:
            raise InputError("auto is a blend, and has no terms of its own; name its normalizers")
        asked = self.normalizers or snapshot.collection.manifest.normalizers or [BASELINE]
        names = list(dict.fromkeys(snapshot.normalizer(one, on_trial=True).name for one in asked))
        check_range("normalizers", len(names), 1, _MOST_NORMALIZERS)
        return replace(self, normalizers=names)


@dataclass(frozen=True)
class ClassifyDesign(LabDesign):
    kind: ClassVar[LabKind] = "classify"

    folds: int = 4

    def checked(self, snapshot: Snapshot) -> Self:
        check_range("folds", self.folds, 2, 20)
        names = super().checked(snapshot).normalizers
        return replace(self, normalizers=list(dict.fromkeys([BASELINE, *names])))


@dataclass(frozen=True)
class DensityDesign(LabDesign):
    kind: ClassVar[LabKind] = "density"

    sample: int | None = 2000
    samples: int = 10
    stop_words: StopWords = "drop"

    def checked(self, snapshot: Snapshot) -> Self:
        check_range("samples", self.samples, 1, _MOST_SAMPLES)
        return super().checked(snapshot)


@dataclass(frozen=True)
class ClusterDesign(LabDesign):
    kind: ClassVar[LabKind] = "cluster"

    by: Reference | None = None
    """What the clusters are judged by. By default the topics, if any are judged."""
    methods: list[Method] = field(default_factory=lambda: list(METHODS))
    samples: int = 10
    """Topics take only one."""
    stop_words: StopWords = "drop"
    fields: TopicFields = "title"
    min_documents: int = 5
    """A term in fewer documents of the sample is dropped."""
    variance: int = 80
    """The percentage of it that the principal components explain."""
    depth: int = 3
    """Of the inconsistency coefficient."""
    cut: int = 2
    """The percentage of links, the most inconsistent, at which the tree is cut."""

    def checked(self, snapshot: Snapshot) -> Self:
        check_range("samples", self.samples, 1, _MOST_SAMPLES)
        check_range("min_documents", self.min_documents, 1, _LARGEST)
        check_range("variance", self.variance, 1, 100)
        check_range("depth", self.depth, 2, 3)
        check_range("cut", self.cut, 1, 100)
        if not (methods := [one for one in METHODS if one in self.methods]):
            raise InputError("choose at least one method of clustering")
        return replace(super().checked(snapshot), methods=methods)


DESIGNS: dict[str, type[LabDesign]] = {
    design.kind: design for design in (ClusterDesign, ClassifyDesign, DensityDesign)
}
