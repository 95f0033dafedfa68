"""`experiment`, `experiments` and `report`."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from app.cli import lab, options, presenting
from app.cli.options import open_study
from app.cli.output import confirm, print_json, print_table, progress_display, say
from app.cli.presenting import Format, Out, Output
from app.errors import InputError, NotFoundError
from app.parameters import only_given

if TYPE_CHECKING:
    from app.evaluation.experiment import Design
    from app.formats.topics import Topic
    from app.reports.basis import Summary
    from app.reports.experiments import Experiment
    from app.reports.report import View
    from app.study.study import Study

commands = typer.Typer()

Scale = Annotated[Literal["liberal", "stringent"], Option(help="The scale to compare the systems on.")]
Compared = Annotated[
    str | None, Option("--compare", metavar="MEASURE", help="The measure to compare by. [default: map]")
]
Baseline = Annotated[
    str | None, Option(metavar="SYSTEM", help="As in none/bm25, or a normalizer. [default: none]")
]
Contrast = Annotated[
    str | None, Option(metavar="SYSTEM", help="The system to split the topics by. [default: zemberek]")
]
Tables = Annotated[
    list[str] | None,
    Option(
        "--table",
        metavar="NAME",
        help="systems, stringent, comparisons, groups, helps, hurts, equal, sweep-RANKER, or the lab's.",
    ),
]
OneTopic = Annotated[
    str | None, Option("--topic", metavar="ID", help="Show one topic's rankings and merged forms.")
]

_LISTS_OF_TOPICS = "helps", "hurts", "equal"


@commands.command()
def experiment(
    collection: options.Collection,
    topics: presenting.Topics = None,
    qrels: presenting.Qrels = None,
    preset: options.Preset = None,
    normalizers: options.Normalizers = None,
    rankers: options.Rankers = None,
    runs: options.Runs = None,
    match: options.StudyMatch = None,
    stop_words: options.StudyStopWords = None,
    fields: options.StudyFields = None,
    synonyms: options.Synonyms = None,
    sweep: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=A,B",
            help="Of prefix, k1, b, lambda, fields, match, stop_words or synonyms. Repeat for several.",
        ),
    ] = None,
    measure: Annotated[
        list[str] | None, Option("--measure", "-m", metavar="NAME", help="Repeat for several.")
    ] = None,
    boolean: options.Boolean = False,
    depth: options.Depth = 1000,
    level: options.Level = 1,
    encoding: options.Encoding = None,
    save: presenting.Save = None,
    scale: Scale = "liberal",
    compared: Compared = None,
    baseline: Baseline = None,
    contrast: Contrast = None,
    file_format: Format = "text",
    tables: Tables = None,
    topic: OneTopic = None,
    out: Out = None,
    as_json: options.Json = False,
) -> None:
    """Compare normalizers and rankers on the same topics.

    Systems are as in the study's settings unless options say otherwise: at first, every normalizer under
    every ranker.
    """
    from app.evaluation.experiment import Design
    from app.reports import experiments
    from app.reports.report import View
    from app.study.settings import find_preset

    if boolean and not topics:
        raise InputError("--boolean goes with --topics; a stored topic has its own Boolean query")
    chosen = (find_preset(preset) if preset else {}) | only_given(
        normalizers=normalizers,
        rankers=rankers,
        runs=runs,
        match=match,
        stop_words=stop_words,
        fields=fields,
        synonyms=synonyms,
    )
    design = Design(**{name: chosen[name] for name in chosen.keys() & vars(Design()).keys()})
    design = replace(design, sweep=_sweep(sweep or []), measures=measure or [], depth=depth, level=level)
    view, output = View(scale, compared, baseline, contrast), Output(file_format, tables, out, as_json)
    with open_study(collection) as study:
        read, grades = presenting.read_given(study, topics, qrels, encoding, boolean)
        check = partial(_check, study, save, view, topic, read, output)
        with progress_display() as progress:
            done = experiments.conduct(study, design, progress, read, grades, check)
        if save is not None:
            done = experiments.save(study, done, save)
            say(f"Saved as experiment {done.summary.id}.")
        _show(study, done, view, topic, output)


@commands.command("experiments")
def list_experiments(
    collection: options.Collection,
    delete: Annotated[int | None, Option(metavar="ID", help="Delete this one instead.")] = None,
    yes: options.Yes = False,
    as_json: options.Json = False,
) -> None:
    """List the saved experiments, and what has changed since each."""
    from app.reports import saved

    with open_study(collection) as study:
        if delete is not None:
            confirm(f"delete experiment {saved.find(study, delete).id} with its results", yes)
            return saved.delete(study, delete)
        found = saved.list_experiments(study)
    if as_json:
        return print_json(found)
    rows = (
        [str(one.id), f"{one.created_at:%Y-%m-%d %H:%M}", one.basis.kind, one.name, ", ".join(one.changed)]
        for one in found
    )
    return print_table(["id", "time (UTC)", "kind", "name", "changed since"], rows)


@commands.command()
def report(
    collection: options.Collection,
    number: Annotated[int, Argument(metavar="ID", help="As `bulgu experiments` lists it.")],
    scale: Scale = "liberal",
    compared: Compared = None,
    baseline: Baseline = None,
    contrast: Contrast = None,
    file_format: Format = "text",
    tables: Tables = None,
    topic: OneTopic = None,
    normalizer: lab.Shown = None,
    method: lab.ShownMethod = None,
    stop_words: lab.ShownStopWords = None,
    branch: lab.OpenedBranch = None,
    out: Out = None,
    as_json: options.Json = False,
) -> None:
    """Report on a saved experiment, of searches or of the lab."""
    from app.reports import saved
    from app.reports.experiments import load
    from app.reports.lab import experiments as lab_experiments
    from app.reports.lab.presentation import LabView
    from app.reports.report import View

    output = Output(file_format, tables, out, as_json)
    with open_study(collection) as study:
        # Where --topic or --open does not suit the kind, loading it as the other kind says so.
        if topic or (branch is None and saved.find(study, number).basis.kind == "search"):
            _show(study, load(study, number), View(scale, compared, baseline, contrast), topic, output)
        else:
            view = LabView(baseline, normalizer, method, stop_words)
            lab.show(study, lab_experiments.load(study, number), view, output, branch)


def _check(
    study: "Study",
    save: str | None,
    view: "View",
    topic: str | None,
    topics: "list[Topic] | None",
    output: Output,
    summary: "Summary[Design]",
) -> None:
    """These mistakes must not wait for the end of the work."""
    from app.evaluation.systems import list_systems
    from app.formats.topics import topic_key
    from app.reports import saved
    from app.reports.report import check_view
    from app.reports.tables import DETAIL_TABLES, table_names
    from app.study.topics import list_topics

    saved.check_name(save or "")
    systems = list_systems(study.snapshot, summary.basis.design)
    check_view(summary.basis, systems, view)
    if topic and topic_key(topic) not in {topic_key(one.id) for one in topics or list_topics(study)}:
        raise NotFoundError("there is no topic {id}", id=topic)
    output.check(DETAIL_TABLES if topic else table_names(summary.basis, systems))


def _show(study: "Study", done: "Experiment", view: "View", topic: str | None, output: Output) -> None:
    from app.reports.files import experiment_files
    from app.reports.report import make_report
    from app.reports.tables import detail_tables, remarks, report_tables
    from app.reports.topic_detail import topic_detail

    made = make_report(done, view)
    detail = topic_detail(study, done, topic, view) if topic else None
    output.export(remarks(made), experiment_files(done, made))
    if detail:
        output.print(detail, detail_tables(detail))
    else:
        output.print(made, report_tables(made), _LISTS_OF_TOPICS)


def _sweep(arguments: list[str]) -> dict[str, list[str | float]]:
    sweep: dict[str, list[str | float]] = {}
    for name, _, values in (argument.partition("=") for argument in arguments):
        if not values.strip(", "):
            raise InputError(f"write a sweep as NAME=A,B, as in k1=0.9,1.2; not {name!r}")
        sweep.setdefault(name.strip().replace("-", "_"), []).extend(values.replace(",", " ").split())
    return sweep
