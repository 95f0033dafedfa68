"""Agreement between assessors, and the queue in which an admin settles their differences."""

from fastapi import APIRouter, Response

from app.errors import NotFoundError
from app.formats.topics import topic_key
from app.study import agreement
from app.study.cards import make_cards
from app.study.settings import read_settings
from app.study.topics import find_topic, list_topics
from app.web.access import Admin, LedStudy
from app.web.pages.judging import read_verdict
from app.web.pages.page import PageNumber, ThisPage

DISPUTES_PER_PAGE = 50

router = APIRouter(prefix="/agreement")


@router.get("")
def agreement_page(page: ThisPage, study: LedStudy, number: PageNumber = 1) -> Response:
    disputes = sorted(agreement.list_disputes(study), key=lambda one: one.ruling is not None)
    shown = disputes[(number - 1) * DISPUTES_PER_PAGE :][:DISPUTES_PER_PAGE]
    return page.render(
        "study/agreement.html",
        study.snapshot,
        pairs=agreement.pairwise_agreement(study),
        unsettled=sum(one.ruling is None for one in disputes),
        disputes=shown,
        topics={topic_key(topic.id): topic for topic in list_topics(study)},
        documents=study.documents(one.document for one in shown),
        settings=read_settings(study),
        page=number,
        pages=-(-len(disputes) // DISPUTES_PER_PAGE),
    )


@router.get("/settle")
def dispute_page(page: ThisPage, study: LedStudy, topic: str = "", document: str = "") -> Response:
    """The first that is not settled, or the one that is named."""
    disputes = agreement.list_disputes(study)
    unsettled = [one for one in disputes if one.ruling is None]
    if not document and not unsettled:
        return page.redirect(
            page.study_link(study, "agreement"), page.translate("Nothing is left to settle.")
        )
    named = [one for one in disputes if (one.topic, one.document) == (topic, document)]
    for dispute in named if document else unsettled:
        pair = dispute.topic, dispute.document
        return page.render(
            "study/dispute.html",
            study.snapshot,
            dispute=dispute,
            topic=find_topic(study, dispute.topic),
            card=make_cards(study, [pair]).get(pair),
            unsettled=len(unsettled),
            settings=read_settings(study),
        )
    raise NotFoundError("the assessors do not disagree on this document")


@router.post("/settle")
def rule(page: ThisPage, study: LedStudy, admin: Admin) -> Response:
    form = page.form()
    agreement.rule(study, admin, read_verdict(form))
    after = ("agreement",) if "revision" in form else ("agreement", "settle")
    return page.redirect(page.study_link(study, *after), page.translate("Saved."))
