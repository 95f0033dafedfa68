"""`study`: settings, topics, imported judgments and runs, and the pool."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from app.cli import options, team
from app.cli.options import open_study
from app.cli.output import counted, print_json, print_table, progress_display, say
from app.parameters import only_given

commands = typer.Typer(help="Topics, pools, assessors and judgments.", no_args_is_help=True)


@commands.command()
def status(collection: options.Collection, as_json: options.Json = False) -> None:
    """Show the settings, and how far the judging has come."""
    from app.study.overview import study_status

    with open_study(collection) as study:
        found = study_status(study)
    if as_json:
        return print_json(found)
    facts = asdict(found)
    facts |= facts.pop("settings")
    facts["imported"] = ", ".join(f"{count:,} {source}" for source, count in found.imported.items())
    for name in "normalizers", "rankers":
        facts[name] = ", ".join(facts[name]) or "all"
    return print_table(
        ["study", collection], ([name.replace("_", " "), str(value)] for name, value in facts.items())
    )


@commands.command("set")
def set_(
    collection: options.Collection,
    preset: options.Preset = None,
    normalizers: options.Normalizers = None,
    rankers: options.Rankers = None,
    match: options.StudyMatch = None,
    stop_words: options.StudyStopWords = None,
    fields: options.StudyFields = None,
    synonyms: options.Synonyms = None,
    grades: Annotated[
        Literal["four", "binary"] | None, Option(help="The scale that assessors judge on.")
    ] = None,
    pool_depth: Annotated[
        int | None, Option(metavar="N", help="How many hits of each system to pool.")
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="Of the order in which documents are judged.")
    ] = None,
    instructions: Annotated[
        str | None, Option(metavar="TEXT", help="What assessors read beside each topic.")
    ] = None,
) -> None:
    """Change the settings that pools, judging and experiments start from."""
    from app.study.settings import change_settings, find_preset

    changes = (find_preset(preset) if preset else {}) | only_given(
        normalizers=normalizers,
        rankers=rankers,
        match=match,
        stop_words=stop_words,
        fields=fields,
        synonyms=synonyms,
        top_grade=grades and {"four": 3, "binary": 1}[grades],
        pool_depth=pool_depth,
        seed=seed,
        instructions=instructions,
    )
    with open_study(collection) as study:
        change_settings(study, changes)
    say(f"Changed {counted(len(changes), 'setting')} of {collection}.")


@commands.command()
def topics(collection: options.Collection, as_json: options.Json = False) -> None:
    """List the topics, with their assessors and judgments."""
    from app.study.overview import topic_statuses

    with open_study(collection) as study:
        found = topic_statuses(study)
    if as_json:
        return print_json(found)
    rows = (
        [
            t.topic.id,
            t.topic.heading,
            ", ".join(t.assessors),
            *map(str, (t.pooled, t.unjudged, t.judged, t.relevant)),
        ]
        for t in found
    )
    return print_table(["id", "title", "assessors", "pooled", "unjudged", "judged", "relevant"], rows, 3)


@commands.command()
def add_topics(
    collection: options.Collection,
    file: options.TopicsFile,
    replace: Annotated[
        bool, Option("--replace", help="Replace topics of the same id, keeping their judgments.")
    ] = False,
    boolean: options.Boolean = False,
    encoding: options.Encoding = None,
) -> None:
    """Add the topics of a file."""
    from app.formats.topics import read_topics
    from app.study import topics

    with open_study(collection) as study:
        topics.add_topics(study, read := read_topics(file, study.encoding(encoding), boolean), replace)
    say(f"Stored {counted(len(read), 'topic')}.")


@commands.command()
def withdraw_topic(
    collection: options.Collection,
    topic: Annotated[str, Argument(metavar="ID", help="The topic's id.")],
    undo: Annotated[bool, Option("--undo", help="Bring it back.")] = False,
) -> None:
    """Take a topic out of judging and of experiments. Its judgments are kept."""
    from app.study import topics

    with open_study(collection) as study:
        topics.withdraw_topic(study, topic, not undo)
    say(f"Topic {topic} is {'back' if undo else 'withdrawn'}.")


@commands.command()
def add_qrels(
    collection: options.Collection,
    file: options.QrelsFile,
    source: Annotated[
        str | None, Option(metavar="TEXT", help="Who judged. [default: the file's name]")
    ] = None,
    encoding: options.Encoding = None,
) -> None:
    """Import judgments. They count wherever no assessor has judged."""
    from app.study.qrels import import_qrels_file

    with open_study(collection) as study:
        done = import_qrels_file(study, file, source, encoding)
    if done.unknown_topics:
        say(f"Left out the judgments of topics that the study lacks: {', '.join(done.unknown_topics)}")
    say(f"Stored {counted(done.judgments, 'judgment')}. The top grade is {done.top_grade}.")


@commands.command()
def add_run(
    collection: options.Collection,
    file: options.RunFile,
    name: Annotated[str | None, Option("--name", metavar="NAME", help="[default: the file's]")] = None,
    encoding: options.Encoding = None,
) -> None:
    """Upload another engine's run, for `--run` in pools and experiments."""
    from app.study import uploaded_runs

    with open_study(collection) as study:
        run = uploaded_runs.add_run(study, name, file, encoding)
    if run.unknown_topics:
        say(f"The study lacks these topics of the run: {', '.join(run.unknown_topics)}")
    if run.topics_without_hits:
        say(f"The run lacks these topics, and scores 0 on them: {', '.join(run.topics_without_hits)}")
    if run.missing:
        say(f"The collection lacks {counted(run.missing, 'hit')} of the run.")
    say(f"Stored the run {run.name}, with {counted(run.topics, 'topic')}.")


@commands.command()
def pool(
    collection: options.Collection,
    normalizers: options.Normalizers = None,
    rankers: options.Rankers = None,
    runs: options.Runs = None,
    match: options.StudyMatch = None,
    stop_words: options.StudyStopWords = None,
    fields: options.StudyFields = None,
    synonyms: options.Synonyms = None,
    depth: Annotated[int | None, Option(metavar="N", help="How many hits of each system to pool.")] = None,
    add: Annotated[
        bool, Option("--add", help="Add the documents. Without it, they are only counted.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Count, or add to the pool, the unjudged top hits of the study's systems or of those named."""
    from app.study import pooling

    plan = pooling.PoolPlan(
        normalizers, rankers, match, stop_words, fields, synonyms, runs or [], depth=depth
    )
    with open_study(collection) as study, progress_display() as progress:
        count = pooling.pool(study, plan, add, progress)
    if as_json:
        return print_json(count)
    if count.topics_without_hits:
        say(f"No system finds anything for these topics: {', '.join(count.topics_without_hits)}")
    if count.missing:
        say(f"Left out {counted(count.missing, 'hit')} that the collection lacks.")
    print_table(["system", "new"], ([name, f"{new:,}"] for name, new in count.systems.items()), 1)
    verb = "Added" if add else "With --add, this adds"
    return print(
        f"\n{verb} {counted(count.new, 'document')} of the {count.found:,} found for "
        f"{counted(count.topics, 'topic')}. Judging them takes {counted(count.judgments, 'judgment')}."
    )


@commands.command()
def export(
    collection: options.Collection,
    part: Annotated[
        Literal["topics", "qrels", "history"], Argument(help="TREC files, or every judgment as CSV.")
    ],
) -> None:
    """Write the topics, the combined judgments, or who judged what and when, to standard output."""
    from app.study.files import STUDY_FILES

    with open_study(collection) as study:
        sys.stdout.write(next(make for name, make in STUDY_FILES.items() if Path(name).stem == part)(study))


commands.add_typer(team.commands)
