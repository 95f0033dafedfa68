"""The clustering experiment, judged by topics or else by categories."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from app.errors import InputError
from app.evaluation.experiment import Material, Scale, match_topics
from app.evaluation.runs import topic_text
from app.formats.rankings import document_keys
from app.formats.topics import Topic
from app.index.snapshot import Snapshot
from app.jit import Doubles, Longs
from app.lab import hierarchy, matrix, sampling
from app.lab.cluster_search import Relevant, TopicOutcome, query_counts, search_clusters
from app.lab.dendrogram import Dendrogram, Labeller, make_dendrogram
from app.lab.designs import ClusterDesign, Method
from app.lab.fitting import check_fits
from app.lab.matrix import Matrix, Weighting
from app.progress import Progress, silent


@dataclass(frozen=True)
class Clustering:
    """One normalizer under one method. With several samples, the first is the one that is described."""

    normalizer: str
    method: Method
    terms: int
    components: int
    dendrogram: Dendrogram
    outcomes: list[TopicOutcome] = field(default_factory=list)
    f_measures: list[tuple[float, float]] = field(default_factory=list)
    """For each sample: of the clusters, and of the whole tree."""


@dataclass(frozen=True)
class Clustered:
    ids: list[str]
    """The sample's documents."""
    clusterings: list[Clustering]
    topics: list[Topic] = field(default_factory=list)
    levels: dict[Scale, int] = field(default_factory=dict)
    left_out_topics: list[str] = field(default_factory=list)
    """They have no relevant document in the sample."""
    absent_relevant: int = 0
    """Relevant documents that the collection lacks."""
    unsampled_relevant: int = 0
    uncategorized: int = 0


class _Space:
    """A sample under one normalizer."""

    def __init__(self, snapshot: Snapshot, design: ClusterDesign, normalizer: str, forms: Matrix) -> None:
        self._snapshot, self._design, self._normalizer, self._forms = snapshot, design, normalizer, forms
        self._projection = matrix.projection(snapshot, normalizer, design.stop_words)
        counts = forms @ self._projection
        self.weighting = Weighting.of(counts, design.min_documents)
        if not self.weighting.idf.any():
            raise InputError(
                "under {name}, no term is in {least} documents of the sample without being in all; "
                "take a larger sample, or lower that minimum",
                name=normalizer,
                least=design.min_documents,
            )
        self.vectors = self.weighting.vectors(counts)
        points = hierarchy.principal_components(self.vectors, design.variance / 100)
        self._components, self._distances = points.shape[1], hierarchy.distances(points)
        self._labeller: Labeller | None = None

    def trees(self) -> Iterator[tuple[Method, Doubles, Longs]]:
        """Each method's links, and each document's cluster."""
        from scipy.cluster.hierarchy import linkage

        for method in self._design.methods:
            links = linkage(self._distances, method)
            yield method, links, hierarchy.cut(links, self._design.depth, self._design.cut / 100)

    def describe(self, method: Method, links: Doubles, clusters: Longs) -> Clustering:
        terms = self.weighting.terms
        self._labeller = self._labeller or Labeller(
            self._snapshot.forms, self._forms, self._projection[:, terms], self.vectors
        )
        dendrogram = make_dendrogram(links, clusters, self._labeller)
        return Clustering(self._normalizer, method, len(terms), self._components, dendrogram)


def check_clustering(snapshot: Snapshot, design: ClusterDesign) -> int:
    """The size of a sample."""
    total = snapshot.live_count if design.by == "topics" else len(sampling.categorized(snapshot).numbers)
    size = min(design.sample or total, total)
    check_fits(
        size, lambda n: hierarchy.BYTES_PER_PAIR * n**2 + matrix.matrix_bytes(snapshot, design.normalizers, n)
    )
    return size


def cluster_by_topics(
    snapshot: Snapshot, design: ClusterDesign, material: Material, progress: Progress = silent
) -> Clustered:
    size, (topics, qrels) = check_clustering(snapshot, design), match_topics(material)
    keys = document_keys(snapshot.ids_of(snapshot.by_id))
    wanted = {key for grades in qrels.values() for key, grade in grades.items() if grade > 0}
    is_relevant = np.array([key in wanted for key in keys], np.bool_)
    if not is_relevant.any():
        raise InputError("the collection has no document that is judged relevant")
    groups = sampling.text_groups(snapshot, snapshot.by_id)
    places = sampling.draw(groups, size, [design.seed], is_relevant)
    sampling.check_texts(groups[places], 2)
    levels: dict[Scale, int] = {"liberal": 1}
    if material.top_grade > 1:
        levels["stringent"] = material.top_grade
    sampled = {keys[place]: at for at, place in enumerate(places.tolist())}
    judged = [_relevant(grades, sampled, levels) for grades in qrels.values()]
    asked, relevant = [t for t, one in zip(topics, judged, strict=True) if one], list(filter(None, judged))
    if not asked:
        raise InputError("the sample has no relevant document; take a larger one")
    texts = [topic_text(topic, design.fields) or topic.heading for topic in asked]
    forms, clusterings = matrix.form_matrix(snapshot, snapshot.by_id[places]), []
    for at, name in enumerate(design.normalizers):
        progress("Clustering", at, len(design.normalizers))
        space = _Space(snapshot, design, name, forms)
        queries = space.weighting.vectors(query_counts(snapshot, name, texts, design.stop_words))
        for method, links, clusters in space.trees():
            clusterings.append(space.describe(method, links, clusters))
            clusterings[-1].outcomes.extend(search_clusters(space.vectors, clusters, queries, relevant))
        del space  # Or two sets of distances would be in memory at once.
    progress("Clustering", 1, 1)
    return Clustered(
        ids=snapshot.ids_of(snapshot.by_id[places]),
        clusterings=clusterings,
        topics=asked,
        levels={scale: level for scale, level in levels.items() if any(scale in one for one in relevant)},
        left_out_topics=[topic.id for topic in _without(material, asked)],
        absent_relevant=len(wanted) - int(is_relevant.sum()),
        unsampled_relevant=int(is_relevant.sum() - is_relevant[places].sum()),
    )


def cluster_by_categories(
    snapshot: Snapshot, design: ClusterDesign, progress: Progress = silent
) -> Clustered:
    size, found = check_clustering(snapshot, design), sampling.categorized(snapshot)
    groups = sampling.text_groups(snapshot, found.numbers)
    samples = sampling.draw_several(groups, size, design.seed, design.samples)
    clusterings: dict[tuple[str, Method], Clustering] = {}
    for number, places in enumerate(samples):
        sampling.check_texts(groups[places], 2)
        forms = matrix.form_matrix(snapshot, found.numbers[places])
        for at, name in enumerate(design.normalizers, number * len(design.normalizers)):
            progress("Clustering", at, len(samples) * len(design.normalizers))
            space = _Space(snapshot, design, name, forms)
            for method, links, clusters in space.trees():
                if number == 0:
                    clusterings[name, method] = space.describe(method, links, clusters)
                scores = hierarchy.f_measures(links, clusters, found.labels[places])
                clusterings[name, method].f_measures.append(scores)
            del space
    progress("Clustering", 1, 1)
    ids = snapshot.ids_of(found.numbers[samples[0]])
    return Clustered(ids, list(clusterings.values()), uncategorized=snapshot.live_count - len(groups))


def _relevant(grades: dict[str, int], sampled: dict[str, int], levels: dict[Scale, int]) -> Relevant:
    places = {
        scale: [sampled[key] for key, grade in grades.items() if grade >= level and key in sampled]
        for scale, level in levels.items()
    }
    return {scale: np.array(found) for scale, found in places.items() if found}


def _without(material: Material, asked: list[Topic]) -> list[Topic]:
    ids = {topic.id for topic in asked}
    return [topic for topic in material.topics if topic.id not in ids]
