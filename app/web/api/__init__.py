"""The REST API. Its models are the dataclasses that the CLI prints with `--json`."""

from fastapi import APIRouter, Depends
from fastapi.security import HTTPBearer

from app.web.api import changing, judging, lab, reports, searching, studies, team
from app.web.api.answers import ErrorBody

PREFIX = "/api/v1"

router = APIRouter(
    prefix=PREFIX,
    responses={status: {"model": ErrorBody, "description": "An error"} for status in ("4XX", "5XX")},
    generate_unique_id_function=lambda route: route.name,
)
router.include_router(searching.router)
router.include_router(changing.router, dependencies=[Depends(HTTPBearer(auto_error=False))])
for module in studies, team, judging, reports, lab:
    # The dependency only tells OpenAPI of the token. `access` checks it.
    router.include_router(
        module.router,
        prefix="/collections/{collection}",
        dependencies=[Depends(HTTPBearer(auto_error=False))],
    )
