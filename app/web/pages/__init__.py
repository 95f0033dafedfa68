"""The pages. They work without JavaScript, and each form is posted to a route of its own."""

from fastapi import APIRouter, Depends

from app.web.pages import (
    account,
    admin,
    agreement,
    experiments,
    insight,
    jobs,
    judging,
    lab,
    page,
    pool,
    searching,
    signing_in,
    study,
    team,
    topics,
    users,
)

# Opening the page checks a posted form, so no route can forget to.
router = APIRouter(include_in_schema=False, dependencies=[Depends(page.open_page)])
for module in searching, insight, signing_in, account, admin, users, judging:
    router.include_router(module.router)
for module in study, topics, pool, team, agreement, experiments, lab, jobs:
    router.include_router(module.router, prefix="/collections/{collection}/study")
