"""Import: documents into a collection, which is made if need be."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from app.errors import InputError
from app.formats.document import Document
from app.index.catalog import Catalog
from app.index.snapshot import Collection
from app.index.writer import Writer, open_writer
from app.progress import Progress, silent
from app.text.languages import Language, find_language
from app.text.normalizers import defaults_for_import, find_normalizer

DEFAULT_LANGUAGE = "tr"


@dataclass(frozen=True)
class ImportSummary:
    collection: str
    imported: int
    replaced: int
    """How many of the imported documents had an id that was there already, or that came again."""
    documents: int
    normalizers: list[str]


def import_documents(
    catalog: Catalog,
    name: str,
    read: Callable[[Language], Iterable[Document]],
    language: str | None = None,
    normalizers: Sequence[str] = (),
    progress: Progress = silent,
    private: bool = False,
) -> ImportSummary:
    """Index what `read` gives under all of the collection's normalizers, and under those named."""
    with catalog.lock(name, progress):
        collection = catalog.find(name)
        chosen = choose_language(collection, language)
        names = normalizers or (() if collection else defaults_for_import(chosen))
        wanted = [find_normalizer(one, chosen) for one in names]
        documents = iter(read(chosen))
        first = list(islice(documents, 1))
        if not first:
            raise InputError("found no documents to import")
        if collection and private:
            catalog.set_private(collection, True)
        writer = Writer(
            catalog, collection or catalog.create(name, chosen, wanted, private=private), progress
        )
        writer.build(wanted)
        before = writer.collection.documents
        imported = writer.add(chain(first, documents))
        after = writer.collection
        replaced = before + imported - after.documents
        return ImportSummary(name, imported, replaced, after.documents, list(after.manifest.normalizers))


def add_normalizers(
    catalog: Catalog, name: str, normalizers: Sequence[str], progress: Progress = silent
) -> list[str]:
    """Build these normalizers, rebuild every stale one, and return the names of all that were built."""
    with open_writer(catalog, name, progress) as writer:
        return writer.build([find_normalizer(one, writer.collection.language) for one in normalizers])


def choose_language(collection: Collection | None, named: str | None) -> Language:
    if collection is None:
        return find_language(named or DEFAULT_LANGUAGE)
    if named and find_language(named) != collection.language:
        raise InputError(f"{collection.name} is in {collection.language.name}; a collection has one language")
    return collection.language
