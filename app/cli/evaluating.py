"""`run`, `eval` and `experiment`."""

import dataclasses
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from app.cli import options
from app.cli.options import open_catalog
from app.cli.output import counted, print_json, print_table, printable, progress_display, say
from app.errors import InputError

if TYPE_CHECKING:
    from app.formats.topics import Topic

commands = typer.Typer()

Fields = Annotated[
    Literal["title", "title+description", "all"], Option(help="The parts of a topic to search for.")
]
Boolean = Annotated[
    bool, Option("--boolean", help="Read each title as a query with operators, not as plain words.")
]
Depth = Annotated[int, Option(min=1, metavar="N", help="How many hits to keep for each topic.")]
Level = Annotated[int, Option("--level", "-l", min=1, metavar="N", help="The lowest grade that is relevant.")]
Measures = Annotated[
    list[str] | None,
    Option(
        "--measure", "-m", metavar="NAME", help="Repeat for several. [default: P_10, P_20, map, ndcg_cut_10]"
    ),
]


@commands.command()
def run(
    collection: options.Collection,
    topics: Annotated[
        Path, Argument(metavar="TOPICS", help="TSV, CSV, JSON Lines, or TREC's or CLEF's format.")
    ],
    normalizer: options.Normalizer = None,
    ranker: options.Ranker = "bm25",
    match: options.Match = "any",
    stop_words: options.StopWords = "drop",
    fields: Fields = "title",
    boolean: Boolean = False,
    depth: Depth = 1000,
    encoding: options.Encoding = None,
) -> None:
    """Search for every topic, and print a TREC run."""
    from app.evaluation.runs import TopicFields, rank_topics
    from app.formats.files import Encoding
    from app.formats.rankings import format_run
    from app.formats.topics import read_topics
    from app.search.searcher import Searcher, SearchOptions

    with open_catalog() as catalog:
        searcher = Searcher(
            catalog.snapshot(collection), SearchOptions(normalizer, ranker, match, stop_words)
        )
        read = _marked(read_topics(topics, Encoding(searcher.snapshot.language.code_page, encoding)), boolean)
        tag = f"bulgu-{searcher.normalizer.name}-{searcher.ranker.name}"
        for topic, ranking in rank_topics(searcher, read, TopicFields(fields), depth):
            sys.stdout.write(format_run(topic.id, ranking.ids, ranking.scores, tag))


@commands.command("eval")
def evaluate(
    qrels: Annotated[Path, Argument(metavar="QRELS", help="Judgments, in TREC's or BEIR's format.")],
    run: Annotated[Path, Argument(metavar="RUN", help="A TREC run.")],
    measure: Measures = None,
    level: Level = 1,
    per_topic: Annotated[bool, Option("--per-topic", "-q", help="Give each topic's values too.")] = False,
    encoding: options.Encoding = None,
    as_json: options.Json = False,
) -> None:
    """Score a run against judgments, as `trec_eval -c` does."""
    from app.evaluation import scoring
    from app.evaluation.measures import DEFAULT_MEASURES, find_measures
    from app.formats.files import Encoding
    from app.formats.rankings import read_qrels, read_run

    measures, files = find_measures(measure or DEFAULT_MEASURES), Encoding(named=encoding)
    grades, rankings = read_qrels(qrels, files), read_run(run, files)
    result = scoring.evaluate(grades, rankings, measures, level)
    _list_topics("Left out {}, having no judgments", result.unjudged_topics)
    _list_topics(
        "The run lacks {}, scored as zero", [topic for topic in result.per_topic if topic not in rankings]
    )
    if rankings and not any(
        one in grades.get(topic, ()) for topic, ranking in rankings.items() for one in ranking
    ):
        say("No document of the run is judged. Do the two files use the same document ids?")
    overall = result.overall | {"num_q": len(result.per_topic)}
    if as_json:
        return print_json(overall | {"per_topic": result.per_topic} if per_topic else overall)
    for topic, values in [*(result.per_topic.items() if per_topic else ()), ("all", overall)]:
        for name, value in values.items():
            print(f"{name:<22}\t{printable(topic)}\t{_figure(value)}")
    return None


@commands.command()
def experiment(
    collection: options.Collection,
    topics: Annotated[
        Path | None, Option(metavar="FILE", help="[default: those stored with the collection]")
    ] = None,
    qrels: Annotated[Path | None, Option(metavar="FILE", help="[default: the stored judgments]")] = None,
    normalizer: Annotated[
        list[str] | None, Option(metavar="NAME", help="Repeat for several. [default: all]")
    ] = None,
    ranker: Annotated[
        list[str] | None, Option(metavar="NAME", help="Repeat for several. [default: all]")
    ] = None,
    measure: Measures = None,
    match: options.Match = "any",
    stop_words: options.StopWords = "drop",
    fields: Fields = "title",
    boolean: Boolean = False,
    depth: Depth = 1000,
    level: Level = 1,
    encoding: options.Encoding = None,
    as_json: options.Json = False,
) -> None:
    """Compare normalizers and rankers on the same topics."""
    from app.evaluation.experiment import Design, run_experiment
    from app.evaluation.judgments import stored_qrels, stored_topics
    from app.evaluation.measures import DEFAULT_MEASURES
    from app.evaluation.runs import TopicFields
    from app.formats.files import Encoding
    from app.formats.rankings import read_qrels
    from app.formats.topics import read_topics
    from app.search.searcher import SearchOptions

    chosen = SearchOptions(match=match, stop_words=stop_words)
    design = Design(
        normalizer or (), ranker or (), measure or DEFAULT_MEASURES, chosen, TopicFields(fields), depth, level
    )
    with open_catalog() as catalog, progress_display() as progress:
        snapshot = catalog.snapshot(collection)
        files, stored = (
            Encoding(snapshot.language.code_page, encoding),
            (catalog.database, snapshot.collection),
        )
        read = read_topics(topics, files) if topics else stored_topics(*stored)
        grades = read_qrels(qrels, files) if qrels else stored_qrels(*stored)
        if not read or not grades:
            raise InputError(f"{collection} has no stored topics and judgments; pass --topics and --qrels")
        report = run_experiment(snapshot, _marked(read, boolean), grades, design, progress)
    _list_topics("Left out {}, having no judgments", report.unjudged_topics)
    _list_topics("Left out {}, judged but not among the topics", report.absent_topics)
    if report.absent_relevant_documents:
        say(f"The collection lacks {counted(report.absent_relevant_documents, 'relevant document')}.")
    if as_json:
        return print_json(report)
    print(
        f"{collection}: {counted(report.topics, 'topic')}, {fields}, match {match}, {stop_words} stop words\n"
    )
    rows = (
        [r.normalizer, r.ranker, *map(_figure, r.measures.values()), f"{r.mean_hits:,.1f}"]
        for r in report.rows
    )
    return print_table(["normalizer", "ranker", *report.rows[0].measures, "mean hits"], rows, text_columns=2)


def _marked(topics: list["Topic"], boolean: bool) -> list["Topic"]:
    return [dataclasses.replace(t, boolean=t.boolean or t.title) for t in topics] if boolean else topics


def _list_topics(message: str, topics: list[str]) -> None:
    if topics:
        say(f"{message.format(counted(len(topics), 'topic'))}: {', '.join(topics)}")


def _figure(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.4f}"
