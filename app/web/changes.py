"""An admin's changes to collections and their documents, for the pages and the API alike."""

import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from app.errors import FileError, InputError, ThrottledError
from app.formats.dates import DateOrder
from app.formats.document import Document
from app.formats.documents import DocumentReader
from app.formats.files import Upload
from app.index.catalog import WAITING, Catalog
from app.index.importing import ImportSummary, add_normalizers, import_documents, prepare_normalizers
from app.index.overview import CollectionOverview, collection_overview
from app.index.snapshot import SearchSettings
from app.index.writer import open_writer
from app.progress import Progress
from app.study.overview import count_judgments
from app.study.study import Study
from app.text.languages import Language, find_language
from app.text.normalizers import defaults_for_import, find_normalizer

LONGEST_WAIT_SECONDS = 20

_LISTED_FAULTS = 20


@dataclass(frozen=True)
class UploadSummary(ImportSummary):
    skipped: int
    faults: list[str]
    """Why the first of those records were skipped."""


def create_collection(
    catalog: Catalog, name: str, language: str, normalizers: Sequence[str], private: bool, snippets_only: bool
) -> CollectionOverview:
    chosen = find_language(language)
    check_normalizers(normalizers, chosen)
    wanted = prepare_normalizers(normalizers or defaults_for_import(chosen), chosen)
    if learners := [one.name for one in wanted if one.learns_from]:
        raise InputError("{name} learns from the documents; add it after them", name=learners[0])
    with catalog.lock(name, _impatient()):
        if catalog.find(name):
            raise InputError("there is a collection {name} already", name=name)
        search = SearchSettings(snippets_only=snippets_only)
        return collection_overview(catalog.create(name, chosen, wanted, private=private, search=search))


def delete_collection(study: Study, confirmation: str) -> None:
    if confirmation != study.name and (count := count_judgments(study)):
        raise InputError(
            "{name} has judgments ({count}); to delete them too, confirm with its name",
            name=study.name,
            count=count,
        )
    study.catalog.delete(study.name, _impatient())


def put_documents(study: Study, documents: Sequence[Document]) -> ImportSummary:
    return import_documents(
        study.catalog, study.name, lambda _: documents, progress=_impatient(), may_create=False
    )


def delete_documents(study: Study, ids: Sequence[str]) -> None:
    with open_writer(study.catalog, study.name, _impatient()) as writer:
        writer.delete(ids)


def import_upload(
    study: Study, file: Upload, encoding: str | None, dates: DateOrder | None, progress: Progress
) -> UploadSummary:
    faults: list[str] = []
    skipped = 0

    def skip(error: FileError) -> None:
        nonlocal skipped
        skipped += 1
        faults.extend([str(error).replace(f"{folder}/", "")][: _LISTED_FAULTS - len(faults)])

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "upload")  # A text file's id starts with its folder's name.
        folder.mkdir()
        name = "".join(one if one.isalnum() or one in "-_. " else "_" for one in file.name[-60:]).lstrip(".")
        (path := folder / (name or "upload")).write_bytes(file.data)
        reader = DocumentReader(study.encoding(encoding), skip, dates, progress)
        try:
            summary = import_documents(
                study.catalog, study.name, lambda _: reader.read([path]), progress=progress, may_create=False
            )
        except InputError as error:
            raise InputError(faults[0]) if faults else error from None
    return UploadSummary(**vars(summary), skipped=skipped, faults=faults)


def check_normalizers(names: Sequence[str], language: Language) -> None:
    """Not even an admin may name a file of the server's."""
    for normalizer in (find_normalizer(name, language) for name in names):
        if normalizer.learns_from == "files":
            raise InputError(
                "{name} learns from a file, and is added with `bulgu index`", name=normalizer.family
            )
        normalizer.check_installed()


def index_with(study: Study, normalizers: Sequence[str], progress: Progress) -> CollectionOverview:
    add_normalizers(study.catalog, study.name, normalizers, progress)
    return collection_overview(study.catalog.collection(study.name))


def _impatient() -> Progress:
    """For work that a request waits for. It gives up if another writer keeps the collection for long."""
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS

    def progress(task: str, done: int, total: int) -> None:
        if task.startswith(WAITING) and done < total and time.monotonic() > deadline:
            raise ThrottledError("other work is changing this collection; try again when it is done")

    return progress
