"""Keeping a collection in line with a crawl's folder."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from app.errors import FileError, InputError
from app.formats.document import Document
from app.formats.documents import DocumentReader
from app.formats.files import Encoding
from app.index.catalog import Catalog, check_name
from app.index.importing import built_in, choose_language, import_documents, prepare_normalizers
from app.index.writer import open_writer


class Feed:
    """A crawl's consumer. It locks the collection only for a batch, so other writers get their turns."""

    def __init__(
        self,
        catalog: Catalog,
        collection: str,
        language: str | None,
        normalizers: Sequence[str],
        private: bool,
    ) -> None:
        """Mistakes are found here, before the crawl starts. The collection is made with its first article."""
        check_name(collection)
        found = catalog.find(collection)
        if found and found.frozen:
            raise InputError(f"{collection} is frozen: its documents cannot change")
        self.language = choose_language(found, language)
        prepare_normalizers(normalizers, self.language, built_in(found))
        if found and private:
            catalog.set_private(found, True)
        self._catalog, self._collection = catalog, collection
        self._normalizers, self._private = normalizers, private
        self.is_empty = not (found and found.documents)

    @property
    def name(self) -> str:
        """With the collection's id, since one that is deleted and made anew has none of what was taken."""
        found, url = self._catalog.find(self._collection), self._catalog.settings.database_url
        # The URL may hold a password.
        return (
            f"{self._collection} {found.id if found else ''} {hashlib.sha256(url.encode()).hexdigest()[:8]}"
        )

    def take(self, saved: list[Path], removed: list[str]) -> None:
        catalog, name = self._catalog, self._collection
        documents = _read(saved)
        if first := next(documents, None):
            import_documents(
                catalog,
                name,
                lambda _: chain([first], documents),
                self.language.code,
                self._normalizers,
                private=self._private,
                snippets_only=True,  # The text is another site's.
            )
            self._normalizers = ()  # They are built, and need not be trained again.
        if removed and catalog.find(name):
            with open_writer(catalog, name) as writer:
                snapshot = catalog.snapshot(name)
                if present := [one for one in removed if snapshot.number(one) is not None]:
                    writer.delete(present)


def _read(paths: list[Path]) -> Iterator[Document]:
    """The crawl goes on meanwhile. If it removes one of these files, a later batch says so."""
    reader = DocumentReader(Encoding(named="utf-8"))
    for path in paths:
        try:
            yield from reader.read([path])
        except FileError:
            if path.exists():
                raise
