"""An admin's routes: making and deleting collections, and changing their documents and normalizers."""

from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Body, Query, Response

from app.errors import ImportOptionError, InputError
from app.formats.dates import DateOrder
from app.formats.document import Document, make_document
from app.formats.surrogates import surrogate_fault
from app.index.importing import DEFAULT_LANGUAGE, ImportSummary
from app.index.overview import CollectionOverview
from app.parameters import only_given
from app.web import changes
from app.web.access import Admin, LedStudy, ThisVisit
from app.web.api.answers import JobStatus, answer, job_answer, request_body
from app.web.api.studies import FILE_BODY, Uploaded

MOST_DOCUMENTS = 10_000

router = APIRouter(prefix="/collections")


@request_body
@dataclass(frozen=True)
class NewCollection:
    name: str
    language: str = DEFAULT_LANGUAGE
    normalizers: list[str] = field(default_factory=list)
    private: bool = False
    snippets_only: bool = False


@request_body
@dataclass(frozen=True)
class Content:
    title: str | None = None
    text: str | None = None
    url: str | None = None
    date: str | None = None
    category: str | None = None


@request_body
@dataclass(frozen=True, kw_only=True)
class NewDocument(Content):
    id: str


@request_body
@dataclass(frozen=True)
class NewIndexes:
    normalizers: list[str]


@router.post("", status_code=201, response_model=CollectionOverview)
def create_collection(visit: ThisVisit, _: Admin, new: NewCollection) -> Response:
    """Make an empty collection. Without normalizers, it gets those of an import."""
    visit.check_may_create()
    return answer(changes.create_collection(visit.catalog, **vars(new)), HTTPStatus.CREATED)


@router.delete("/{collection}", status_code=204)
def delete_collection(
    study: LedStudy, confirm: Annotated[str, Query(description="Its name, if it has judgments.")] = ""
) -> None:
    """Delete a collection with its study."""
    changes.delete_collection(study, confirm)


@router.post("/{collection}/documents", response_model=ImportSummary)
def add_documents(
    study: LedStudy, documents: Annotated[list[NewDocument], Body(max_length=MOST_DOCUMENTS)]
) -> Response:
    """Add documents, replacing any with the same id. If one is wrong, none is added."""
    return answer(changes.put_documents(study, [_document(one.id, one) for one in documents]))


@router.put("/{collection}/documents/{id:path}", response_model=ImportSummary)
def put_document(study: LedStudy, id: str, content: Content) -> Response:
    """Add one document, or replace it."""
    return answer(changes.put_documents(study, [_document(id, content)]))


@router.delete("/{collection}/documents/{id:path}", status_code=204)
def delete_document(study: LedStudy, id: str) -> None:
    """Delete a document. Its judgments stay."""
    changes.delete_documents(study, [id])


@router.post(
    "/{collection}/uploads/documents",
    status_code=202,
    response_model=JobStatus[changes.UploadSummary],
    openapi_extra=FILE_BODY,
)
def upload_documents(
    visit: ThisVisit,
    study: LedStudy,
    file: Uploaded,
    encoding: str | None = None,
    dates: DateOrder | None = None,
) -> Response:
    """Import the file that is the body. Its `filename` tells a table from a text."""
    work = partial(changes.import_upload, file=file, encoding=encoding, dates=dates)
    return job_answer(visit.jobs.start("import", study, work))


@router.post("/{collection}/normalizers", status_code=202, response_model=JobStatus[CollectionOverview])
def add_normalizers(visit: ThisVisit, study: LedStudy, new: NewIndexes) -> Response:
    """Add normalizers, and rebuild any that are stale."""
    changes.check_normalizers(new.normalizers, study.snapshot.language)
    return job_answer(
        visit.jobs.start("index", study, partial(changes.index_with, normalizers=new.normalizers))
    )


def _document(id: str, content: Content) -> Document:
    fields = only_given(**vars(content)) | {"id": id}
    try:
        for name, text in fields.items():
            if fault := surrogate_fault(f"the {name}", text, is_from_file=False):
                raise InputError(fault)
        return make_document(fields, None)
    except InputError as error:
        cause = error.cause if isinstance(error, ImportOptionError) else error
        raise InputError(f"document {id[:100]!r}: {cause}") from None
