"""Conducting an experiment with searches on a study, and saving it with its runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from app.errors import InputError, NotFoundError
from app.evaluation.experiment import Design, Results, check_design, run_experiment
from app.formats.topics import Topic
from app.progress import Progress, silent
from app.reports import saved
from app.reports.basis import Check, NamedQrels, Summary, accept, summarize_judged
from app.study.qrels import combined_qrels
from app.study.settings import read_settings
from app.study.study import Study
from app.study.topics import list_topics
from app.study.uploaded_runs import check_runs


@dataclass(frozen=True)
class Experiment:
    summary: Summary[Design]
    results: Results
    packed_run: Callable[[str], bytes]


def check_experiment(study: Study, name: str, design: Design) -> None:
    """Find the mistakes that can be found at once, before long work is started."""
    saved.check_name(name)
    check_design(study.snapshot, read_settings(study).complete(study, design), len(list_topics(study)))
    check_runs(study, design.runs)
    if not combined_qrels(study):
        raise InputError("there are no judgments yet")


def conduct(
    study: Study,
    design: Design,
    progress: Progress = silent,
    topics: Sequence[Topic] | None = None,
    qrels: NamedQrels | None = None,
    check: Check = accept,
) -> Experiment:
    """On the study's own topics and judgments, unless others are given."""
    design = read_settings(study).complete(study, design)
    summary, material = summarize_judged(study, design, topics, qrels)
    check(summary)
    results, runs = run_experiment(study.snapshot, material, design, progress)
    return Experiment(summary, results, runs.__getitem__)


def save(study: Study, experiment: Experiment, name: str) -> Experiment:
    runs = ((one.system.name, experiment.packed_run(one.system.name)) for one in experiment.results.systems)
    return replace(experiment, summary=saved.store(study, experiment.summary, name, experiment.results, runs))


def conduct_and_save(study: Study, name: str, design: Design, progress: Progress = silent) -> Summary[Design]:
    return save(study, conduct(study, design, progress), name).summary


def load(study: Study, number: int) -> Experiment:
    summary = saved.find(study, number)
    if summary.basis.kind != "search":
        raise NotFoundError("experiment {id} is one of the lab's, and has no rankings", id=number)
    return Experiment(
        summary, saved.read_results(study, number, Results), partial(saved.read_run, study, number)
    )
