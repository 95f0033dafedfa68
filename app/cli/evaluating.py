"""`run` and `eval`: one system's run, and any run's scores."""

import sys
from typing import Annotated

import typer
from typer import Option

from app.cli import options
from app.cli.options import open_catalog
from app.cli.output import counted, print_json, say
from app.formats.printing import printable

commands = typer.Typer()


@commands.command()
def run(
    collection: options.Collection,
    topics: options.TopicsFile,
    normalizer: options.Normalizer = None,
    ranker: options.Ranker = None,
    match: options.Match = "any",
    stop_words: options.StopWords = "drop",
    synonyms: options.Synonyms = None,
    fields: options.StudyFields = "title",
    boolean: options.Boolean = False,
    depth: options.Depth = 1000,
    encoding: options.Encoding = None,
) -> None:
    """Search for every topic, and print a TREC run."""
    from app.evaluation.runs import rank_topics
    from app.formats.files import Encoding
    from app.formats.rankings import format_run
    from app.formats.topics import read_topics
    from app.search.searcher import Searcher, SearchOptions

    with open_catalog() as catalog:
        searcher = Searcher(
            catalog.snapshot(collection), SearchOptions(normalizer, ranker, match, stop_words, synonyms)
        )
        read = read_topics(topics, Encoding(searcher.snapshot.language.code_page, encoding), boolean)
        tag = f"bulgu-{searcher.normalizer.name}-{searcher.ranker.name}"
        for topic, ranking in rank_topics(searcher, read, fields or "title", depth):
            sys.stdout.write(format_run(topic.id, ranking.ids, ranking.scores, tag))


@commands.command("eval")
def evaluate(
    qrels: options.QrelsFile,
    run: options.RunFile,
    measure: Annotated[
        list[str] | None,
        Option(
            "--measure",
            "-m",
            metavar="NAME",
            help="Repeat for several. [default: P_10, P_20, map, ndcg_cut_10]",
        ),
    ] = None,
    level: options.Level = 1,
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


def _list_topics(message: str, topics: list[str]) -> None:
    if topics:
        say(f"{message.format(counted(len(topics), 'topic'))}: {', '.join(topics)}")


def _figure(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.4f}"
