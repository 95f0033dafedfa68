"""An admin's routes: assessors, their agreement, and rulings."""

from dataclasses import dataclass, field

from fastapi import APIRouter, Response

from app.study import agreement, team
from app.study.judging import Verdict
from app.web.access import Admin, LedStudy
from app.web.api.answers import answer, request_body

router = APIRouter()


@request_body
@dataclass(frozen=True)
class Assignment:
    assessors: list[str]
    overlap: int = 1
    share: int = 100
    """The percentage of topics that get `overlap` assessors. The rest get one."""
    topics: list[str] = field(default_factory=list)


@request_body
@dataclass(frozen=True)
class Handover:
    to: list[str]
    topics: list[str] = field(default_factory=list)


@request_body
@dataclass(frozen=True)
class Standing:
    left_out: bool


@router.get("/assessors", response_model=list[team.Assessor])
def list_assessors(study: LedStudy) -> Response:
    """The assessors, and how far each has come."""
    return answer(team.list_assessors(study))


@router.post("/assignments", response_model=list[team.Assessor])
def assign(study: LedStudy, assignment: Assignment) -> Response:
    """Share topics out evenly, by default all. Nobody loses a topic that they have."""
    team.assign(study, assignment.assessors, assignment.overlap, assignment.share, assignment.topics)
    return list_assessors(study)


@router.post("/assessors/{name}/reassign", response_model=team.Moved)
def reassign(study: LedStudy, name: str, handover: Handover) -> Response:
    """Hand an assessor's unfinished work to others, or to nobody."""
    return answer(team.reassign(study, name, handover.to, handover.topics))


@router.patch("/assessors/{name}", response_model=list[team.Assessor])
def leave_out(study: LedStudy, name: str, standing: Standing) -> Response:
    """Stop counting an assessor's judgments, or count them again."""
    team.leave_out(study, name, standing.left_out)
    return list_assessors(study)


@router.get("/agreement", response_model=list[agreement.Agreement])
def get_agreement(study: LedStudy) -> Response:
    """Percent agreement and kappa for each pair of assessors."""
    return answer(agreement.pairwise_agreement(study))


@router.get("/disputes", response_model=list[agreement.Dispute])
def list_disputes(study: LedStudy) -> Response:
    """The differences to settle, and those that are settled."""
    return answer(agreement.list_disputes(study))


@router.post("/rulings", status_code=204)
def rule(study: LedStudy, admin: Admin, verdict: Verdict) -> None:
    """Set the grade that counts. Without a grade, take the ruling back."""
    agreement.rule(study, admin, verdict)
