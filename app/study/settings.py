"""A study's settings, and the presets."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa

from app.errors import ChoiceError, InputError, check_length, check_range
from app.evaluation.runs import TopicFields
from app.evaluation.systems import Selection, list_systems
from app.search.rankers import RANKERS
from app.search.searcher import Match, StopWords, Switch
from app.store import tables
from app.study.history import grades_of_sources, standing_grades
from app.study.study import Study

MAX_POOL_DEPTH = 1000
MAX_GRADE = 9
"""Each grade has its key."""

PRESETS: dict[str, dict[str, Any]] = {
    # Uzun's study. The paper does not say that all words were required, but its hit counts imply it.
    "set": {
        "normalizers": ["none", "zemberek", "prefix5"],
        "rankers": ["tfidf"],
        "match": "all",
        "stop_words": "drop",
        "fields": "title",
        "synonyms": "off",
        "top_grade": 1,
        "pool_depth": 20,
    }
}

_LONGEST_INSTRUCTIONS = 20_000

Selected = TypeVar("Selected", bound=Selection)


@dataclass(frozen=True)
class StudySettings:
    """Pools and experiments start from these. No normalizers, or no rankers, means all."""

    normalizers: list[str] = field(default_factory=list)
    rankers: list[str] = field(default_factory=list)
    match: Match = "any"
    stop_words: StopWords = "drop"
    fields: TopicFields = "title"
    synonyms: Switch = "off"
    top_grade: int = 3
    """3 for irrelevant, marginal, fair and high; 1 for irrelevant and relevant."""
    pool_depth: int = 20
    seed: int = 1
    """Of the order in which documents come to be judged."""
    instructions: str = ""

    def complete(self, study: Study, selection: Selected) -> Selected:
        own: dict[str, Any] = asdict(self) | {
            "normalizers": self.normalizers or list(study.snapshot.collection.manifest.normalizers),
            "rankers": self.rankers or list(RANKERS),
        }
        open_choices = (one.name for one in fields(Selection) if getattr(selection, one.name) is None)
        return replace(selection, **{name: own[name] for name in open_choices})


def find_preset(name: str) -> dict[str, Any]:
    if name.lower() not in PRESETS:
        raise ChoiceError("preset", name, PRESETS)
    return PRESETS[name.lower()]


def read_settings(study: Study) -> StudySettings:
    with study.database.read() as connection:
        return settings_in(connection, study)


def settings_in(connection: sa.Connection, study: Study) -> StudySettings:
    stored = connection.scalar(study.select(tables.studies, "settings"))
    return msgspec.json.decode(stored or "{}", type=StudySettings)


def change_settings(study: Study, changes: Mapping[str, Any]) -> StudySettings:
    with study.write() as connection:
        return change_settings_in(connection, study, changes)


def change_settings_in(connection: sa.Connection, study: Study, changes: Mapping[str, Any]) -> StudySettings:
    before = settings_in(connection, study)
    settings = replace(before, **changes)
    check_range("top_grade", settings.top_grade, 1, MAX_GRADE)
    check_range("pool_depth", settings.pool_depth, 1, MAX_POOL_DEPTH)
    check_range("seed", settings.seed, 0, 2**32 - 1)
    check_length(settings.instructions, _LONGEST_INSTRUCTIONS)
    list_systems(study.snapshot, settings.complete(study, Selection()))
    if settings.top_grade != before.top_grade:
        _check_scale_is_free(connection, study, settings.top_grade)
    connection.execute(tables.studies.delete().where(study.own(tables.studies)))
    study.insert(connection, tables.studies, [{"settings": msgspec.json.encode(settings).decode()}])
    return settings


def _check_scale_is_free(connection: sa.Connection, study: Study, top_grade: int) -> None:
    """On another scale, a `relevant` would turn into a `marginal`."""
    judged = connection.scalar(study.select(tables.tasks, "topic", state="done").limit(1))
    imported = grades_of_sources(connection, study, "import")
    if (
        judged
        or standing_grades(connection, study, "ruling")
        or any(one.grade > top_grade for _, one in imported)
    ):
        raise InputError("the grades cannot change, since there are judgments on the present scale")
