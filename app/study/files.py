"""What a study exports, by file name."""

from collections.abc import Callable

from app.formats.rankings import format_qrels
from app.formats.topics import format_topics
from app.study.history import format_history
from app.study.qrels import combined_qrels
from app.study.study import Study
from app.study.topics import list_topics

STUDY_FILES: dict[str, Callable[[Study], str]] = {
    "topics.txt": lambda study: format_topics(list_topics(study)),
    "qrels.txt": lambda study: format_qrels(combined_qrels(study)),
    "history.csv": format_history,
}
