"""Systems: the ways of searching that a pool or an experiment sets side by side."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, get_args

from app.errors import ChoiceError, InputError
from app.evaluation.runs import PackedRankings, TopicFields, rank_topics
from app.formats.rankings import document_keys
from app.formats.topics import Topic, topic_key
from app.index.snapshot import Snapshot
from app.search.rankers import RANKERS, find_ranker
from app.search.searcher import Match, Ranking, Searcher, SearchOptions, StopWords, Switch, find_reading

MAX_SYSTEMS = 200

_OPTIONS = {"fields": TopicFields, "match": Match, "stop_words": StopWords, "synonyms": Switch}
SWEEPS = ["prefix", *(name for ranker in RANKERS.values() for name in ranker.parameters), *_OPTIONS]

UploadedRuns = Callable[[str], bytes]
"""Gives the packed rankings of a run from another engine, by its name."""


@dataclass(frozen=True)
class Selection:
    """Each normalizer under each ranker, and uploaded runs. The study's settings fill in the rest."""

    normalizers: list[str] | None = None
    rankers: list[str] | None = None
    match: Match | None = None
    stop_words: StopWords | None = None
    fields: TopicFields | None = None
    synonyms: Switch | None = None
    runs: list[str] = field(default_factory=list)
    sweep: dict[str, list[str | float]] = field(default_factory=dict)
    """The values to try of any of `SWEEPS`, in all their combinations."""


@dataclass(frozen=True)
class System:
    """An uploaded run has only its name."""

    name: str
    normalizer: str | None = None
    ranker: str = ""
    match: Match = "any"
    stop_words: StopWords = "drop"
    fields: TopicFields = "title"
    synonyms: Switch = "off"

    @property
    def tag(self) -> str:
        """Its name in a run, and for a file."""
        return (
            f"bulgu-{self.name.replace('/', '-').replace(':', '-')}"
            if self.normalizer
            else f"uploaded-{self.name}"
        )

    def differs_only_in_normalizer(self, other: "System") -> bool:
        return bool(self.normalizer) and replace(self, name=other.name, normalizer=other.normalizer) == other

    def searcher(self, snapshot: Snapshot) -> Searcher:
        options = SearchOptions(self.normalizer, self.ranker, self.match, self.stop_words, self.synonyms)
        return Searcher(snapshot, options, on_trial=True)

    def rankings(
        self, snapshot: Snapshot, uploaded: UploadedRuns, topics: Sequence[Topic], depth: int
    ) -> Iterator[tuple[str, Ranking]]:
        """Each topic's key and ranking, with ids as qrels spell them."""
        if self.normalizer:
            for topic, ranking in rank_topics(self.searcher(snapshot), topics, self.fields, depth):
                yield topic_key(topic.id), ranking._replace(ids=list(document_keys(ranking.ids)))
        else:
            run = PackedRankings(uploaded(self.name))
            for key in (topic_key(topic.id) for topic in topics):
                total, ids, scores = run[key]
                yield key, Ranking(total, ids[:depth], scores[:depth])


def list_systems(snapshot: Snapshot, selection: Selection) -> list[System]:
    sweep = _checked_sweep(selection.sweep)
    names = dict.fromkeys(
        [*(selection.normalizers or ()), *(f"prefix{length}" for length in sweep.get("prefix", ()))]
    )
    normalizers = [find_reading(snapshot, name, on_trial=True).name for name in names]
    rankers = _swept_rankers(selection.rankers or (), sweep)
    given: dict[str, Any] = {name: value for name in _OPTIONS if (value := getattr(selection, name))}
    variants = _combinations({name: sweep[name] for name in _OPTIONS if name in sweep})
    _check_count(len(normalizers) * len(rankers) * len(variants) + len(selection.runs))
    systems = [
        System("/".join([normalizer, ranker, *_settings(variant)]), normalizer, ranker, **given | variant)
        for ranker, variant, normalizer in product(rankers, variants, normalizers)
    ]
    systems += map(System, dict.fromkeys(selection.runs))
    if not systems:
        raise InputError("choose a normalizer and a ranker, or an uploaded run")
    return systems


def _checked_sweep(sweep: dict[str, list[str | float]]) -> dict[str, list[str]]:
    checked = {}
    for name, values in sweep.items():
        if name not in SWEEPS:
            raise ChoiceError("sweep", name, SWEEPS)
        texts = list(dict.fromkeys(one if isinstance(one, str) else f"{one:g}" for one in values))
        if name in _OPTIONS and (wrong := [one for one in texts if one not in get_args(_OPTIONS[name])]):
            raise ChoiceError(name, wrong[0], get_args(_OPTIONS[name]))
        if texts:
            checked[name] = texts
    return checked


def _swept_rankers(names: Sequence[str], sweep: dict[str, list[str]]) -> list[str]:
    _check_count(len(names))
    rankers = [find_ranker(name) for name in names]
    for kind in RANKERS.values():
        if (swept := kind.parameters.keys() & sweep) and not any(isinstance(one, kind) for one in rankers):
            raise InputError(
                "a sweep over {name} needs the ranker {ranker}", name=min(swept), ranker=kind.family
            )
    variants = (
        find_ranker(":".join([ranker.name, *_settings(values)])).name
        for ranker in rankers
        for values in _combinations({name: sweep[name] for name in ranker.parameters if name in sweep})
    )
    return list(dict.fromkeys(variants))


def _combinations(choices: dict[str, list[str]]) -> list[dict[str, Any]]:
    _check_count(math.prod(map(len, choices.values())))
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


def _settings(values: dict[str, str]) -> list[str]:
    return [f"{name}={value}" for name, value in values.items()]


def _check_count(systems: int) -> None:
    if systems > MAX_SYSTEMS:
        raise InputError("at most {most} systems can be compared at once", most=MAX_SYSTEMS)
