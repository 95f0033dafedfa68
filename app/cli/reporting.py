"""`experiment`, `experiments` and `report`."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from app.cli import options
from app.cli.options import open_study
from app.cli.output import confirm, counted, print_json, print_table, progress_display, say
from app.errors import ChoiceError, InputError
from app.formats import latex, printing

if TYPE_CHECKING:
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
Format = Annotated[
    Literal["text", "csv", "latex", "markdown"], Option("--format", help="How to print the tables.")
]
Tables = Annotated[
    list[str] | None,
    Option(
        "--table",
        metavar="NAME",
        help="systems, stringent, comparisons, groups, helps, hurts, equal or sweep-RANKER.",
    ),
]
OneTopic = Annotated[
    str | None, Option("--topic", metavar="ID", help="Show one topic's rankings and merged forms.")
]
Out = Annotated[
    Path | None, Option(metavar="FOLDER", help="Also write all tables, charts, runs, topics and qrels here.")
]

_PRINTERS = {
    "text": printing.as_text,
    "csv": printing.as_csv,
    "latex": latex.as_latex,
    "markdown": printing.as_markdown,
}
_LISTS_OF_TOPICS = "helps", "hurts", "equal"


@dataclass(frozen=True)
class _Output:
    format: str
    tables: list[str] | None
    topic: str | None
    out: Path | None
    as_json: bool


@commands.command()
def experiment(
    collection: options.Collection,
    topics: Annotated[Path | None, Option(metavar="FILE", help="[default: the study's topics]")] = None,
    qrels: Annotated[Path | None, Option(metavar="FILE", help="[default: the study's judgments]")] = None,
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
    save: Annotated[str | None, Option(metavar="NAME", help="Keep it, with its runs.")] = None,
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
    from app.formats.rankings import read_qrels
    from app.formats.topics import read_topics
    from app.reports import experiments
    from app.reports.report import View
    from app.study.settings import find_preset

    if boolean and not topics:
        raise InputError("--boolean goes with --topics; a stored topic has its own Boolean query")
    chosen = (find_preset(preset) if preset else {}) | options.given(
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
    with open_study(collection) as study:
        files = study.encoding(encoding)
        read = read_topics(topics, files, boolean) if topics else None
        grades = (qrels.name, read_qrels(qrels, files)) if qrels else None
        with progress_display() as progress:
            done = experiments.conduct(study, design, progress, read, grades)
        if save is not None:
            done = experiments.save(study, done, save)
            say(f"Saved as experiment {done.summary.id}.")
        _show(
            study,
            done,
            View(scale, compared, baseline, contrast),
            _Output(file_format, tables, topic, out, as_json),
        )


@commands.command("experiments")
def list_experiments(
    collection: options.Collection,
    delete: Annotated[int | None, Option(metavar="ID", help="Delete this one instead.")] = None,
    yes: options.Yes = False,
    as_json: options.Json = False,
) -> None:
    """List the saved experiments, and what has changed since each."""
    from app.reports import experiments

    with open_study(collection) as study:
        if delete is not None:
            confirm(f"delete experiment {experiments.load(study, delete).summary.id} with its runs", yes)
            return experiments.delete(study, delete)
        saved = experiments.list_experiments(study)
    if as_json:
        return print_json(saved)
    rows = (
        [str(one.id), f"{one.created_at:%Y-%m-%d %H:%M}", one.name, ", ".join(one.changed)] for one in saved
    )
    return print_table(["id", "time (UTC)", "name", "changed since"], rows)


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
    out: Out = None,
    as_json: options.Json = False,
) -> None:
    """Report on a saved experiment."""
    from app.reports.experiments import load
    from app.reports.report import View

    with open_study(collection) as study:
        view = View(scale, compared, baseline, contrast)
        _show(study, load(study, number), view, _Output(file_format, tables, topic, out, as_json))


def _show(study: "Study", done: "Experiment", view: "View", output: _Output) -> None:
    from app.reports.files import encoded, experiment_files
    from app.reports.report import make_report
    from app.reports.tables import detail_tables, remarks, report_tables
    from app.reports.topic_detail import topic_detail

    made = make_report(done, view)
    detail = topic_detail(study, done, output.topic, view) if output.topic else None
    for remark in remarks(made):
        say(remark)
    if output.out:
        output.out.mkdir(parents=True, exist_ok=True)
        for name, make in (files := experiment_files(done, made)).items():
            (output.out / name).write_bytes(encoded(name, make()))
        say(f"Wrote {counted(len(files), 'file')} to {output.out}.")
    if output.as_json:
        return print_json(detail or made)
    tables = {table.name: table for table in (detail_tables(detail) if detail else report_tables(made))}
    usual = [name for name in tables if output.format != "text" or name not in _LISTS_OF_TOPICS]
    names = output.tables or (usual[:1] if output.format == "csv" else usual)
    if unknown := [name for name in names if name not in tables]:
        raise ChoiceError("table", unknown[0], tables)
    sys.stdout.write("\n".join(_PRINTERS[output.format](tables[name]) for name in names))
    return None


def _sweep(arguments: list[str]) -> dict[str, list[str | float]]:
    sweep: dict[str, list[str | float]] = {}
    for name, _, values in (argument.partition("=") for argument in arguments):
        if not values.strip(", "):
            raise InputError(f"write a sweep as NAME=A,B, as in k1=0.9,1.2; not {name!r}")
        sweep.setdefault(name.strip().replace("-", "_"), []).extend(values.replace(",", " ").split())
    return sweep
