"""An experiment's report: the same figures for the pages, the command line and the API."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from app.errors import ChoiceError, InputError
from app.evaluation import significance
from app.evaluation.experiment import Design, Results, Scale, SystemResults
from app.evaluation.measures import find_measures
from app.evaluation.systems import System
from app.jit import Doubles
from app.reports.basis import Basis, Summary
from app.reports.experiments import Experiment

WELL_JUDGED = 0.9

Effect = Literal["helps", "equal", "hurts"]


@dataclass(frozen=True)
class View:
    """How to look at an experiment. None of it changes what was run."""

    scale: Scale = "liberal"
    measure: str | None = None
    baseline: str | None = None
    contrast: str | None = None
    """The system by whose difference from the baseline the topics are split."""


@dataclass(frozen=True, kw_only=True)
class Row(System):
    measures: dict[str, float]
    stringent: dict[str, float] | None
    significant: dict[Scale, list[str]]
    """The measures that differ from the baseline's by the paired t-test, with Holm's correction."""
    mean_hits: float | None
    judged: float
    """The share of its top ten hits that are judged."""
    flagged: bool
    curve: list[float]


@dataclass(frozen=True)
class Test:
    p: float
    corrected: float


@dataclass(frozen=True)
class Comparison:
    system: str
    difference: float
    relative_change: float | None
    interval: tuple[float, float] | None
    wins: int
    ties: int
    losses: int
    wilcoxon: Test
    t_test: Test
    randomization: Test


@dataclass(frozen=True)
class TopicRow:
    id: str
    title: str
    effect: Effect
    difference: float
    values: dict[str, float]
    hits: dict[str, int]


@dataclass(frozen=True)
class Group:
    effect: Effect | Literal["all"]
    topics: int
    values: dict[str, float]
    hits: dict[str, float]


@dataclass(frozen=True)
class Report:
    collection: str
    experiment: Summary[Design]
    topics: int
    levels: dict[Scale, int]
    scale: Scale
    measure: str
    baseline: str
    contrast: str
    peers: list[str]
    """The baseline, the contrast, and the systems that differ from the baseline only in their normalizer."""
    rows: list[Row]
    comparisons: list[Comparison]
    groups: list[Group]
    per_topic: list[TopicRow]
    unjudged_topics: list[str]
    absent_topics: list[str]
    absent_relevant_documents: int
    topics_without_relevant: dict[Scale, int]


def make_report(experiment: Experiment, view: View) -> Report:
    results = experiment.results
    measure = choose_measure(results, view)
    baseline, contrast, peers = choose_systems(results, view)
    names = [one.system.name for one in results.systems]
    values, base = _values(results, view.scale, measure), names.index(baseline.name)
    differences = significance.differences(values, values[base])
    per_topic = [
        TopicRow(
            id=topic.id,
            title=topic.heading,
            effect="helps" if difference > 0 else "hurts" if difference < 0 else "equal",
            difference=difference,
            values=dict(zip(names, values[:, at].tolist(), strict=True)),
            hits={one.system.name: one.hits[at] for one in results.systems if one.hits},
        )
        for at, (topic, difference) in enumerate(
            zip(results.topics, differences[names.index(contrast.name)].tolist(), strict=True)
        )
    ]
    significant = {scale: _significant(results, scale, base) for scale in results.levels}
    return Report(
        collection=experiment.summary.basis.collection,
        experiment=experiment.summary,
        topics=len(results.topics),
        levels=results.levels,
        scale=view.scale,
        measure=measure,
        baseline=baseline.name,
        contrast=contrast.name,
        peers=[one.name for one in peers],
        rows=[
            _row(one, view.scale, {scale: found[at] for scale, found in significant.items()})
            for at, one in enumerate(results.systems)
        ],
        comparisons=_comparisons(
            names[:base] + names[base + 1 :], np.delete(differences, base, axis=0), float(values[base].mean())
        ),
        groups=[*(_group(effect, per_topic) for effect in get_args(Effect)), _group("all", per_topic)],
        per_topic=per_topic,
        unjudged_topics=results.unjudged_topics,
        absent_topics=results.absent_topics,
        absent_relevant_documents=results.absent_relevant_documents,
        topics_without_relevant={
            scale: sum(max(grades.values()) < level for grades in results.qrels.values())
            for scale, level in results.levels.items()
        },
    )


def choose_systems(results: Results, view: View) -> tuple[System, System, list[System]]:
    """The baseline, the contrast and their peers. By default, as in SET, no stemming against Zemberek."""
    return _choose_systems([one.system for one in results.systems], view)


def choose_measure(results: Results, view: View) -> str:
    return _choose_measure(results.levels, list(results.systems[0].scores["liberal"].per_topic), view)


def check_view(basis: Basis[Design], systems: list[System], view: View) -> None:
    """Of an experiment that has yet to run."""
    _choose_systems(systems, view)
    _choose_measure(basis.design.levels(basis.top_grade), list(basis.design.find_measures()), view)


def _choose_systems(systems: list[System], view: View) -> tuple[System, System, list[System]]:
    def choose(name: str | None, among: list[System], usual: str) -> System:
        if name is None:
            return min(among, key=lambda one: one.normalizer != usual)
        for one in [
            *(one for one in systems if one.name == name),
            *(one for one in among if one.normalizer == name),
        ]:
            return one
        raise ChoiceError("system", name, [one.name for one in systems])

    baseline = choose(view.baseline, systems, "none")
    others = [one for one in systems if one != baseline]
    alike = [one for one in others if one.differs_only_in_normalizer(baseline)]
    # In the page, a new baseline is often the old contrast, which would then be compared with itself.
    named = None if view.contrast == baseline.name else view.contrast
    contrast = choose(named, alike or others or systems, "zemberek")
    return baseline, contrast, list(dict.fromkeys([baseline, contrast, *alike]))


def _choose_measure(scales: Collection[Scale], measured: list[str], view: View) -> str:
    if view.scale not in scales:
        raise InputError("there is no stringent scale, since only the top grade is relevant as it is")
    if (name := view.measure) is None:
        return "map" if "map" in measured else measured[0]
    if (found := next(iter(find_measures([name])), name)) not in measured:
        raise ChoiceError("measure", name, measured)
    return found


def corrected_tests(p_values: Doubles) -> list[Test]:
    return list(map(Test, p_values.tolist(), significance.holm(p_values).tolist()))


def _values(results: Results, scale: Scale, measure: str) -> Doubles:
    return np.array([one.scores[scale].per_topic[measure] for one in results.systems], np.float64)


def _significant(results: Results, scale: Scale, base: int) -> list[list[str]]:
    found: list[list[str]] = [[] for _ in results.systems]
    others = [at for at in range(len(found)) if at != base]
    for measure in results.systems[0].scores[scale].per_topic:
        values = _values(results, scale, measure)
        corrected = significance.holm(
            significance.t_test(significance.differences(values[others], values[base]))
        )
        for at in np.flatnonzero(corrected < significance.ALPHA):
            found[others[at]].append(measure)
    return found


def _row(one: SystemResults, scale: Scale, significant: dict[Scale, list[str]]) -> Row:
    overall = {
        scale: {
            name: measure.overall(scores.per_topic[name])
            for name, measure in find_measures(scores.per_topic).items()
        }
        for scale, scores in one.scores.items()
    }
    return Row(
        **vars(one.system),
        measures=overall["liberal"],
        stringent=overall.get("stringent"),
        significant=significant,
        mean_hits=float(np.mean(one.hits)) if one.hits else None,
        judged=one.judged,
        flagged=round(one.judged, 9) < WELL_JUDGED,
        curve=one.scores[scale].curve,
    )


def _comparisons(names: list[str], differences: Doubles, baseline: float) -> list[Comparison]:
    tests = significance.wilcoxon, significance.t_test, significance.randomization
    outcomes = [corrected_tests(test(differences)) for test in tests]
    margins = significance.margins(differences).tolist() if differences.shape[1] > 1 else None
    comparisons = []
    for at, (name, row) in enumerate(zip(names, differences, strict=True)):
        mean, signs = float(row.mean()), [int((np.sign(row) == sign).sum()) for sign in (1, 0, -1)]
        comparisons.append(
            Comparison(
                system=name,
                difference=mean,
                relative_change=mean / baseline if baseline else None,
                interval=(mean - margins[at], mean + margins[at]) if margins else None,
                wins=signs[0],
                ties=signs[1],
                losses=signs[2],
                wilcoxon=outcomes[0][at],
                t_test=outcomes[1][at],
                randomization=outcomes[2][at],
            )
        )
    return comparisons


def _group(effect: Effect | Literal["all"], per_topic: list[TopicRow]) -> Group:
    rows = [row for row in per_topic if effect in (row.effect, "all")]
    if not rows:
        return Group(effect, 0, {}, {})
    values = {name: float(np.mean([row.values[name] for row in rows])) for name in rows[0].values}
    hits = {name: float(np.mean([row.hits[name] for row in rows])) for name in rows[0].hits}
    return Group(effect, len(rows), values, hits)
