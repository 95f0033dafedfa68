"""`lab cluster`, `lab classify` and `lab density`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Option

from app.cli import options, presenting
from app.cli.options import open_study
from app.cli.output import progress_display, say
from app.cli.presenting import Format, Out, Output, Save
from app.errors import ChoiceError, InputError

if TYPE_CHECKING:
    from app.lab.designs import LabDesign
    from app.reports.basis import Summary
    from app.reports.lab.experiments import LabExperiment
    from app.reports.lab.presentation import LabView
    from app.study.study import Study

commands = typer.Typer(help="Judge normalizers by clustering and classification.", no_args_is_help=True)


def _count(help_text: str, metavar: str = "N") -> Any:
    return Option(metavar=metavar, help=help_text)


Normalizers = Annotated[
    list[str] | None,
    Option("--normalizer", metavar="NAME", help="Repeat for several. [default: the collection's]"),
]
Seed = Annotated[int, _count("Of the samples and the folds.")]
Samples = Annotated[int, _count("How many samples to draw, when judging by categories.")]
StopWords = Annotated[Literal["drop", "keep"], Option(help="What to do with stop words.")]
Baseline = Annotated[
    str | None, Option(metavar="NAME", help="The normalizer to test against. [default: none, or the first]")
]
Tables = Annotated[
    list[str] | None, Option("--table", metavar="NAME", help="Print only this. Repeat for several.")
]

# For `bulgu report`.
Shown = Annotated[str | None, Option(metavar="NAME", help="The lab: whose tree or confusion matrix to show.")]
ShownMethod = Annotated[
    Literal["single", "complete", "average", "ward"] | None,
    Option(help="The lab: which tree. [default: ward]"),
]
ShownStopWords = Annotated[
    Literal["drop", "keep"] | None, Option(help="The lab: which confusion matrix. [default: drop]")
]
OpenedBranch = Annotated[
    str | None,
    Option(
        "--open", metavar="N|all", help="The lab: list a cluster's documents, or all of a tree's clusters."
    ),
]


@commands.command()
def cluster(
    collection: options.Collection,
    normalizers: Normalizers = None,
    topics: presenting.Topics = None,
    qrels: presenting.Qrels = None,
    by: Annotated[
        Literal["topics", "categories"] | None,
        Option(help="What to judge the clusters by. [default: topics, if any are judged]"),
    ] = None,
    methods: Annotated[
        list[str] | None,
        Option("--method", metavar="NAME", help="single, complete, average or ward. [default: all four]"),
    ] = None,
    sample: Annotated[
        int | None, _count("Documents in a sample. [default: 5000, or 1000 by categories]")
    ] = None,
    samples: Samples = 10,
    seed: Seed = 1,
    stop_words: StopWords = "drop",
    fields: options.StudyFields = "title",
    min_documents: Annotated[int, _count("Drop the terms that fewer documents have.")] = 5,
    variance: Annotated[int, _count("What the principal components must explain.", "PERCENT")] = 80,
    depth: Annotated[int, _count("Of the inconsistency coefficient.", "2|3")] = 3,
    cut: Annotated[int, _count("How many links to cut, the most inconsistent first.", "PERCENT")] = 2,
    encoding: options.Encoding = None,
    save: Save = None,
    baseline: Baseline = None,
    file_format: Format = "text",
    tables: Tables = None,
    out: Out = None,
    as_json: options.Json = False,
) -> None:
    """Cluster a sample, and search by its clusters or compare them with the categories."""
    from app.lab.designs import METHODS, ClusterDesign

    if unknown := [one for one in methods or () if one not in METHODS]:
        raise ChoiceError("method", unknown[0], METHODS)
    if by == "categories" and (topics or qrels):
        raise InputError("--topics and --qrels do not go with --by categories")
    design = ClusterDesign(
        normalizers or [],
        sample,
        seed,
        by=by,
        methods=[one for one in METHODS if not methods or one in methods],
        samples=samples,
        stop_words=stop_words,
        fields=fields or "title",
        min_documents=min_documents,
        variance=variance,
        depth=depth,
        cut=cut,
    )
    output = Output(file_format, tables, out, as_json)
    _conduct(collection, design, save, baseline, output, (topics, qrels, encoding))


@commands.command()
def classify(
    collection: options.Collection,
    normalizers: Normalizers = None,
    folds: Annotated[int, _count("Of the cross-validation.")] = 4,
    sample: Annotated[int | None, _count("Take only this many documents.")] = None,
    seed: Seed = 1,
    save: Save = None,
    baseline: Baseline = None,
    file_format: Format = "text",
    tables: Tables = None,
    out: Out = None,
    as_json: options.Json = False,
) -> None:
    """Guess the categories by Naive Bayes, with and without stop words. `none` always takes part."""
    from app.lab.designs import ClassifyDesign

    design = ClassifyDesign(normalizers or [], sample, seed, folds)
    _conduct(collection, design, save, baseline, Output(file_format, tables, out, as_json))


@commands.command()
def density(
    collection: options.Collection,
    normalizers: Normalizers = None,
    sample: Annotated[int, _count("Documents in the largest of ten sizes.")] = 2000,
    samples: Samples = 10,
    stop_words: StopWords = "drop",
    seed: Seed = 1,
    save: Save = None,
    baseline: Baseline = None,
    file_format: Format = "text",
    tables: Tables = None,
    out: Out = None,
    as_json: options.Json = False,
) -> None:
    """Measure the expected density of the categories, over growing samples."""
    from app.lab.designs import DensityDesign

    design = DensityDesign(normalizers or [], sample, seed, samples, stop_words)
    _conduct(collection, design, save, baseline, Output(file_format, tables, out, as_json))


def _conduct(
    collection: str,
    design: "LabDesign",
    save: str | None,
    baseline: str | None,
    output: Output,
    files: tuple[Path | None, Path | None, str | None] = (None, None, None),
) -> None:
    from app.reports import saved
    from app.reports.lab import experiments
    from app.reports.lab.presentation import LabView, choose_baseline
    from app.reports.lab.report import table_names

    view = LabView(baseline)

    def check(summary: "Summary[LabDesign]") -> None:
        """These mistakes must not wait for the end of the work."""
        saved.check_name(save or "")
        choose_baseline(view, summary.basis.design.normalizers)
        output.check(table_names(summary.basis))

    with open_study(collection) as study:
        with progress_display() as progress:
            done = experiments.conduct(study, design, progress, *presenting.read_given(study, *files), check)
        if save is not None:
            done = experiments.save(study, done, save)
            say(f"Saved as experiment {done.summary.id}.")
        show(study, done, view, output)


def show(
    study: "Study", done: "LabExperiment", view: "LabView", output: Output, branch: str | None = None
) -> None:
    from app.reports.lab.branches import branch_table, open_branch
    from app.reports.lab.report import lab_files, present

    shown = present(done, view)
    output.export(shown.remarks, lab_files(shown))
    if branch is None:
        output.print(shown.report, [*shown.tables, *shown.details], [table.name for table in shown.details])
    elif branch == "all" or (branch.isdecimal() and len(branch) < 10):
        opened, _ = open_branch(study, done, view, None if branch == "all" else int(branch), slice(None))
        output.print(opened, [branch_table(opened)])
    else:
        raise InputError(f"--open takes a cluster's number, or all; not {branch!r}")
