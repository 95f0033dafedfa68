"""The one grade that counts for each topic and document, and grades that come from a file."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass

import sqlalchemy as sa

from app.errors import InputError, NotFoundError, check_length
from app.evaluation.scoring import in_order
from app.formats.files import Source
from app.formats.rankings import Qrels, read_qrels
from app.progress import Progress, silent
from app.store import tables
from app.study.history import Entry, Pair, grades_of_sources, record, standing_grades
from app.study.settings import change_settings_in, settings_in
from app.study.study import Study
from app.study.tasks import left_out
from app.study.topics import check_belongs, topic_keys

_LONGEST_SOURCE = 200


@dataclass(frozen=True)
class ImportedQrels:
    judgments: int
    top_grade: int
    unknown_topics: list[str]
    """Their judgments were left out."""


def assessors_grades(
    connection: sa.Connection, study: Study, everyone: bool = False
) -> dict[Pair, dict[int, int]]:
    """Each pair's grades by user, without withdrawn topics. Only `everyone` includes who is left out."""
    excluded = set() if everyone else left_out(connection, study)
    topics = study.select(tables.topics, "key", withdrawn=False)
    done = study.select(tables.tasks, "topic document user_id grade", state="done")
    grades: dict[Pair, dict[int, int]] = defaultdict(dict)
    for topic, document, user, grade in connection.execute(done.where(tables.tasks.c.topic.in_(topics))):
        if user not in excluded:
            grades[topic, document][user] = grade
    return dict(grades)


def combined_qrels(study: Study) -> Qrels:
    """An admin's ruling; or else the lower median of the assessors' grades; or else an imported grade."""
    with study.database.read() as connection:
        grades = {pair: one.grade for pair, one in standing_grades(connection, study, "import").items()}
        grades |= {
            pair: statistics.median_low(given.values())
            for pair, given in assessors_grades(connection, study).items()
        }
        grades |= {pair: one.grade for pair, one in standing_grades(connection, study, "ruling").items()}
    qrels: Qrels = {key: {} for key in topic_keys(study, ())}
    for (topic, document), grade in sorted(grades.items()):
        qrels.get(topic, {})[document] = grade
    return {topic: judged for topic, judged in qrels.items() if judged}


def import_qrels(study: Study, qrels: Qrels, source: str) -> ImportedQrels:
    """`source` says who judged. A study without judgments takes its scale from the file."""
    check_length(source, _LONGEST_SOURCE)
    check_belongs(study, qrels)
    keys = set(topic_keys(study, ()))
    entries = [
        Entry(topic, document, "import", grade, source=source)
        for topic in in_order(qrels.keys() & keys)
        for document, grade in qrels[topic].items()
        if grade >= 0
    ]
    highest = max([1, *(entry.grade or 0 for entry in entries)])
    with study.write() as connection:
        standing = standing_grades(connection, study, "import")
        if not standing and not assessors_grades(connection, study, everyone=True):
            change_settings_in(connection, study, {"top_grade": highest})
        if highest > (top_grade := settings_in(connection, study).top_grade):
            raise InputError(
                "the file has the grade {grade}, and the study's top grade is {top}",
                grade=highest,
                top=top_grade,
            )
        known = {(*pair, one.grade, one.source) for pair, one in standing.items()}
        record(connection, study, (e for e in entries if (e.topic, e.document, e.grade, source) not in known))
    return ImportedQrels(len(entries), top_grade, in_order(qrels.keys() - keys))


def import_qrels_file(
    study: Study, file: Source, source: str | None, encoding: str | None = None, progress: Progress = silent
) -> ImportedQrels:
    """Without a `source`, the file's name stands for who judged."""
    progress("Reading", 0, 1)
    qrels = read_qrels(file, study.encoding(encoding))
    progress("Reading", 1, 1)
    return import_qrels(study, qrels, source or file.name)


def imported_sources(study: Study) -> dict[str, int]:
    """How many grades each source has, including those that a newer source covers."""
    with study.database.read() as connection:
        return dict(Counter(one.source for _, one in grades_of_sources(connection, study, "import")))


def retract_import(study: Study, source: str) -> int:
    """Stop counting the grades of one source. They stay in the history, and older sources count again."""
    with study.write() as connection:
        pairs = [pair for pair, one in grades_of_sources(connection, study, "import") if one.source == source]
        if not pairs:
            raise NotFoundError("no imported judgments come from {source}", source=source)
        record(connection, study, (Entry(*pair, "import", None, source=source) for pair in pairs))
    return len(pairs)
