"""The commands of `study` that concern its assessors."""

from typing import Annotated

import typer
from typer import Argument, Option

from app.cli import options
from app.cli.options import open_study
from app.cli.output import counted, print_json, print_table, say

commands = typer.Typer()

Name = Annotated[str, Argument(metavar="USER", help="An assessor's name.")]
Topics = Annotated[
    list[str] | None, Option("--topic", metavar="ID", help="Repeat for several. [default: all]")
]


@commands.command()
def assign(
    collection: options.Collection,
    names: Annotated[list[str], Argument(metavar="USER", help="Who is to judge.")],
    overlap: Annotated[int, Option(metavar="N", help="How many assessors a topic gets.")] = 1,
    share: Annotated[
        int, Option(metavar="PERCENT", help="Of the topics get that many; the rest get one.")
    ] = 100,
    topics: Topics = None,
) -> None:
    """Share the topics out evenly. Nobody loses a topic that they have."""
    from app.study import team

    with open_study(collection) as study:
        say(f"Made {counted(team.assign(study, names, overlap, share, topics or ()), 'assignment')}.")


@commands.command()
def reassign(
    collection: options.Collection,
    name: Name,
    to: Annotated[
        list[str] | None, Option(metavar="USER", help="Repeat for several. [default: nobody]")
    ] = None,
    topics: Topics = None,
) -> None:
    """Hand an assessor's unfinished work to others."""
    from app.study import team

    with open_study(collection) as study:
        moved = team.reassign(study, name, to or (), topics or ())
    if moved.kept:
        say(f"These topics stay, since the others have them already: {', '.join(moved.kept)}")
    say(f"Took {counted(moved.topics, 'topic')} from {name}.")


@commands.command()
def leave_out(
    collection: options.Collection,
    name: Name,
    undo: Annotated[bool, Option("--undo", help="Count their judgments again.")] = False,
) -> None:
    """Stop an assessor's work, and stop counting their judgments. These are kept."""
    from app.study import team

    with open_study(collection) as study:
        team.leave_out(study, name, not undo)
    say(f"{name} is {'back' if undo else 'left out'}.")


@commands.command()
def assessors(collection: options.Collection, as_json: options.Json = False) -> None:
    """List the assessors, and how far each has come."""
    from app.study.team import list_assessors

    with open_study(collection) as study:
        found = list_assessors(study)
    if as_json:
        return print_json(found)
    rows = (
        [
            one.name + " (left out)" * one.left_out + " (disabled)" * one.disabled,
            *(
                f"{count:,}"
                for count in (len(one.topics), one.progress.done, one.progress.skipped, one.progress.open)
            ),
        ]
        for one in found
    )
    return print_table(["assessor", "topics", "judged", "skipped", "to do"], rows, 1)


@commands.command()
def agreement(collection: options.Collection, as_json: options.Json = False) -> None:
    """Show how far each pair of assessors agrees."""
    from app.study.agreement import pairwise_agreement

    with open_study(collection) as study:
        pairs = pairwise_agreement(study)
    if as_json:
        return print_json(pairs)
    rows = (
        [
            *(one.first, one.second, f"{one.documents:,}", f"{one.agreement:.1%}"),
            *("" if kappa is None else f"{kappa:.3f}" for kappa in (one.kappa, one.weighted_kappa)),
        ]
        for one in pairs
    )
    return print_table(["assessor", "assessor", "documents", "agreement", "kappa", "weighted kappa"], rows, 2)
