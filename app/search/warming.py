"""Compiling the kernels before anybody waits for them. `python -m app.search.warming` does it at set-up."""

import tempfile

from app.formats.document import Document
from app.index.catalog import Catalog
from app.index.importing import import_documents
from app.search.rankers import RANKERS
from app.search.searcher import Searcher, SearchOptions
from app.settings import Settings


def warm_kernels() -> None:
    """Index and search one document in a scratch database, which calls each kernel as real work does."""
    with tempfile.TemporaryDirectory() as folder:
        catalog = Catalog(Settings(f"sqlite:///{folder}/warm.db"))
        import_documents(catalog, "warm", lambda _: [Document("1", "bulgu", "arama motoru")], "tr", ["none"])
        for ranker in RANKERS:
            Searcher(catalog.snapshot("warm"), SearchOptions(ranker=ranker)).search('"arama motoru" bul* yok')
        catalog.database.close()


if __name__ == "__main__":
    warm_kernels()
