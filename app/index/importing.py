"""Import: documents into a collection, which is made if need be."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from app.errors import InputError
from app.formats.document import Document
from app.index.catalog import Catalog
from app.index.snapshot import Collection, SearchSettings
from app.index.writer import Writer, open_writer
from app.progress import Progress, silent
from app.text.languages import Language, find_language
from app.text.normalizers import Learner, Normalizer, defaults_for_import, find_normalizer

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
    snippets_only: bool = False,
    may_create: bool = True,
) -> ImportSummary:
    """Index what `read` gives under all of the collection's normalizers, and under those named.

    `snippets_only` is for a collection that is new.
    """
    with catalog.lock(name, progress):
        collection = catalog.find(name) if may_create else catalog.collection(name)
        chosen = choose_language(collection, language)
        names = normalizers or (() if collection else defaults_for_import(chosen))
        wanted = prepare_normalizers(names, chosen, built_in(collection), progress)
        documents = iter(read(chosen))
        first = list(islice(documents, 1))
        if not first:
            raise InputError("found no documents to import")
        if collection and private:
            catalog.set_private(collection, True)
        ready = [one for one in wanted if not one.learns_from]
        columns = {"private": private, "search": SearchSettings(snippets_only=snippets_only)}
        writer = Writer(catalog, collection or catalog.create(name, chosen, ready, **columns), progress)
        writer.build([one for one in wanted if one.learns_from != "vocabulary"])
        before = writer.collection.documents
        imported = writer.add(chain(first, documents))
        writer.build([one for one in wanted if one.learns_from == "vocabulary"])
        after = writer.collection
        replaced = before + imported - after.documents
        return ImportSummary(name, imported, replaced, after.documents, list(after.manifest.normalizers))


def add_normalizers(
    catalog: Catalog,
    name: str,
    normalizers: Sequence[str],
    progress: Progress = silent,
    retrain: bool = False,
) -> list[str]:
    """Build these normalizers, rebuild every stale one, and return the names of all that were built."""
    with open_writer(catalog, name, progress) as writer:
        wanted = prepare_normalizers(
            normalizers, writer.collection.language, built_in(writer.collection), progress
        )
        if retrain and not any(one.learns_from for one in wanted):
            raise InputError("to retrain, name a normalizer that learns, such as successor")
        return writer.build(wanted, retrain=retrain)


def drop_normalizers(
    catalog: Catalog, name: str, normalizers: Sequence[str], to_add: Sequence[str], progress: Progress
) -> None:
    """A mistake in those `to_add` next drops nothing, since a stored model may be the only copy."""
    with open_writer(catalog, name, progress) as writer:
        snapshot = catalog.snapshot(name)
        names = [snapshot.normalizer(one).name for one in normalizers]
        if (default := snapshot.collection.search.normalizer) in names:
            raise InputError(
                f"{default} is the default of {name}; choose another with `bulgu defaults` first"
            )
        prepare_normalizers(to_add, snapshot.language, built_in(writer.collection) - set(names), progress)
        writer.drop(names)


def prepare_normalizers(
    names: Sequence[str], language: Language, built: Container[str] = (), progress: Progress = silent
) -> list[Normalizer]:
    """Their files are read and their libraries sought now, so that a mistake leaves nothing half made."""
    wanted = [find_normalizer(name, language) for name in names]
    for normalizer in wanted:
        if any(one.name == normalizer.name and one.files != normalizer.files for one in wanted):
            raise InputError(f"two normalizers are named {normalizer.name}; tell them apart with :name=OTHER")
        if (
            isinstance(normalizer, Learner)
            and normalizer.learns_from == "files"
            and (normalizer.files or normalizer.name not in built)
        ):
            normalizer.train(progress=progress)
        normalizer.check_installed()
    return wanted


def built_in(collection: Collection | None) -> set[str]:
    return set(collection.manifest.normalizers if collection else ())


def choose_language(collection: Collection | None, named: str | None) -> Language:
    if collection is None:
        return find_language(named or DEFAULT_LANGUAGE)
    if named and find_language(named) != collection.language:
        raise InputError(f"{collection.name} is in {collection.language.name}; a collection has one language")
    return collection.language
