"""An admin's routes: a study's settings, topics, uploads and pool, and the jobs that long work becomes."""

from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from app.evaluation.runs import TopicFields
from app.formats.files import Upload
from app.formats.topics import Topic, read_topics
from app.index.overview import CollectionOverview, collection_overview
from app.parameters import only_given
from app.search.searcher import Match, StopWords, Switch
from app.search.settings import change_search_settings
from app.study import freezing, overview, pooling, qrels, settings, topics, uploaded_runs
from app.web import downloads
from app.web.access import LedStudy, ThisVisit
from app.web.api.answers import JobStatus, answer, job_answer, request_body

router = APIRouter()

FILE_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
_LONGEST_WAIT = 60

request_body(pooling.PoolPlan)


@request_body
@dataclass(frozen=True)
class CollectionChange:
    private: bool | None = None
    default_normalizer: str | None = None
    default_ranker: str | None = None
    snippets_only: bool | None = None


@request_body
@dataclass(frozen=True)
class SynonymList:
    text: str
    """In Solr's format."""


@request_body
@dataclass(frozen=True)
class FrozenCopy:
    name: str
    dates: str | None = None


@request_body
@dataclass(frozen=True)
class SettingsChange:
    """What is left out stays as it is, or as the preset has it."""

    preset: str | None = None
    normalizers: list[str] | None = None
    rankers: list[str] | None = None
    match: Match | None = None
    stop_words: StopWords | None = None
    fields: TopicFields | None = None
    synonyms: Switch | None = None
    top_grade: int | None = None
    pool_depth: int | None = None
    seed: int | None = None
    instructions: str | None = None


@request_body
@dataclass(frozen=True)
class NewTopic:
    title: str = ""
    description: str = ""
    narrative: str = ""
    boolean: str = ""
    id: str = ""


@request_body
@dataclass(frozen=True)
class TopicChange:
    title: str | None = None
    description: str | None = None
    narrative: str | None = None
    boolean: str | None = None
    withdrawn: bool | None = None


async def _upload(
    request: Request,
    _: LedStudy,
    filename: Annotated[str, Query(description="Its ending says whether it is compressed.")] = "upload",
) -> Upload:
    return Upload(filename, await request.body())


Uploaded = Annotated[Upload, Depends(_upload)]


@router.patch("", response_model=CollectionOverview)
def change_collection(study: LedStudy, change: CollectionChange) -> Response:
    """Change who sees the collection and how much of it, or what its searches take by default."""
    change_search_settings(study.catalog, study.snapshot, change.default_normalizer, change.default_ranker)
    if change.snippets_only is not None:
        study.catalog.change_search(study.snapshot.collection, snippets_only=change.snippets_only)
    if change.private is not None:
        study.catalog.set_private(study.snapshot.collection, change.private)
    return answer(collection_overview(study.catalog.collection(study.name)))


@router.get("/synonyms", response_model=SynonymList)
def get_synonyms(study: LedStudy) -> Response:
    """The collection's synonyms."""
    return answer(SynonymList(study.snapshot.collection.search.synonyms))


@router.put("/synonyms", status_code=204)
def replace_synonyms(study: LedStudy, synonyms: SynonymList) -> None:
    """Replace them all."""
    change_search_settings(study.catalog, study.snapshot, synonyms=synonyms.text)


@router.post("/freeze", status_code=202, response_model=JobStatus[CollectionOverview])
def freeze(visit: ThisVisit, study: LedStudy, copy: FrozenCopy) -> Response:
    """Copy the collection, or a period of it, into a frozen one."""
    visit.check_may_create()
    freezing.check_copy(study, copy.name, copy.dates)
    return job_answer(visit.jobs.start("freeze", study, partial(freezing.freeze, **vars(copy))))


@router.get("/study", response_model=overview.StudyStatus)
def get_study(study: LedStudy) -> Response:
    """The settings, and how far the judging has come."""
    return answer(overview.study_status(study))


@router.patch("/study", response_model=settings.StudySettings)
def change_settings(study: LedStudy, change: SettingsChange) -> Response:
    """Change the settings that pools, judging and experiments start from."""
    given = only_given(**vars(change))
    preset = settings.find_preset(given.pop("preset")) if "preset" in given else {}
    return answer(settings.change_settings(study, preset | given))


@router.get("/study/files/{name}", response_class=Response)
def get_study_file(study: LedStudy, name: str) -> Response:
    """topics.txt, qrels.txt, history.csv or all.zip."""
    return downloads.study_file(study, name)


@router.get("/topics", response_model=list[overview.TopicStatus])
def list_topics(study: LedStudy) -> Response:
    """The topics that are not withdrawn, with their assessors and judgments."""
    return answer(overview.topic_statuses(study))


@router.post("/topics", status_code=201, response_model=Topic)
def add_topic(study: LedStudy, topic: NewTopic) -> Response:
    """Add a topic. Without an id, it gets the next number."""
    return answer(topics.add_topic(study, Topic(**vars(topic))), HTTPStatus.CREATED)


@router.patch("/topics/{id:path}", response_model=Topic)
def change_topic(study: LedStudy, id: str, change: TopicChange) -> Response:
    """Edit a topic, withdraw it, or bring it back."""
    texts = only_given(**vars(replace(change, withdrawn=None)))
    topic = topics.edit_topic(study, replace(topics.find_topic(study, id), **texts))
    if change.withdrawn is not None:
        topics.withdraw_topic(study, id, change.withdrawn)
    return answer(topic)


@router.post("/uploads/topics", response_model=list[Topic], openapi_extra=FILE_BODY)
def upload_topics(
    study: LedStudy, file: Uploaded, replace: bool = False, boolean: bool = False, encoding: str | None = None
) -> Response:
    """Add the topics of the file that is the body."""
    topics.add_topics(study, read := read_topics(file, study.encoding(encoding), boolean), replace)
    return answer(read)


@router.post(
    "/uploads/qrels", status_code=202, response_model=JobStatus[qrels.ImportedQrels], openapi_extra=FILE_BODY
)
def upload_qrels(
    visit: ThisVisit, study: LedStudy, file: Uploaded, source: str | None = None, encoding: str | None = None
) -> Response:
    """Import the judgments of the file that is the body. `source` says who judged."""
    work = partial(qrels.import_qrels_file, file=file, source=source, encoding=encoding)
    return job_answer(visit.jobs.start("qrels", study, work))


@router.post(
    "/uploads/runs",
    status_code=202,
    response_model=JobStatus[uploaded_runs.StoredRun],
    openapi_extra=FILE_BODY,
)
def upload_run(
    visit: ThisVisit, study: LedStudy, file: Uploaded, name: str | None = None, encoding: str | None = None
) -> Response:
    """Store the TREC run that is the body, for pools and experiments."""
    work = partial(uploaded_runs.add_run, name=name, source=file, encoding=encoding)
    return job_answer(visit.jobs.start("run", study, work))


@router.get("/runs", response_model=list[uploaded_runs.UploadedRun])
def list_runs(study: LedStudy) -> Response:
    """The uploaded runs."""
    return answer(uploaded_runs.list_runs(study))


@router.delete("/runs/{name}", status_code=204)
def delete_run(study: LedStudy, name: str) -> None:
    """Delete an uploaded run. What it added to the pool stays."""
    uploaded_runs.delete_run(study, name)


@router.get("/pool", response_model=list[pooling.Round])
def list_pool_rounds(study: LedStudy) -> Response:
    """What has been added to the pool, and when."""
    return answer(pooling.list_rounds(study))


@router.post("/pool", status_code=202, response_model=JobStatus[pooling.PoolCount])
def pool(visit: ThisVisit, study: LedStudy, plan: pooling.PoolPlan, add: bool = False) -> Response:
    """Count the unjudged top hits of some systems, and with `add` put them in the pool."""
    pooling.check_plan(study, plan)
    return job_answer(visit.jobs.start("pool", study, partial(pooling.pool, plan=plan, add=add)))


@router.get("/jobs/{id}", response_model=JobStatus[Any])
def get_job(
    visit: ThisVisit,
    study: LedStudy,
    id: str,
    wait: Annotated[float, Query(ge=0, le=_LONGEST_WAIT, description="Seconds to wait for its end.")] = 0,
) -> Response:
    """How far a job has come, and then its result."""
    return job_answer(visit.jobs.find(study, id, wait), HTTPStatus.OK)


@router.delete("/jobs/{id}", status_code=204)
def cancel_job(visit: ThisVisit, study: LedStudy, id: str) -> None:
    """Stop a job."""
    visit.jobs.cancel(visit.jobs.find(study, id))
