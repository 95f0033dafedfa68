"""An assessor's routes. They show nobody else's grades, and nothing of the systems."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.study import judging
from app.study.cards import grade_names
from app.study.settings import read_settings
from app.study.tasks import Tally
from app.web.access import JoinedStudy, SignedIn
from app.web.api.answers import Limit, Offset, answer, request_body

router = APIRouter()

Count = Annotated[int, Query(ge=0, le=judging.MAX_TASKS_AT_ONCE, description="How many tasks to return.")]

request_body(judging.Verdict)


@dataclass(frozen=True)
class Work:
    instructions: str
    grades: list[str]
    """Their names, from grade 0 up."""
    progress: Tally
    tasks: list[judging.Task]


@router.get("/tasks", response_model=Work)
def next_tasks(study: JoinedStudy, user: SignedIn, limit: Count = 1) -> Response:
    """The documents that are next to judge."""
    settings = read_settings(study)
    tasks = judging.next_tasks(study, user, limit)
    return answer(
        Work(settings.instructions, grade_names(settings.top_grade), judging.progress(study, user), tasks)
    )


@router.post("/judgments", response_model=Work)
def judge(study: JoinedStudy, user: SignedIn, verdict: judging.Verdict, limit: Count = 1) -> Response:
    """Save a grade or a skip, or take one back. The answer comes once it is durable, with what is next."""
    judging.save(study, user, verdict)
    return next_tasks(study, user, limit)


@router.get("/judgments", response_model=list[judging.OwnJudgment])
def own_judgments(
    study: JoinedStudy, user: SignedIn, limit: Limit = 50, offset: Offset = 0, skipped: bool = False
) -> Response:
    """One's own judgments, the newest first, or only what one skipped."""
    return answer(judging.own_judgments(study, user, offset, limit, skipped))
