"""Compiling the kernels before anybody waits for them. `python -m app.search.warming` does it at set-up."""

import tempfile

from app.formats.document import Document
from app.index.catalog import Catalog
from app.index.importing import import_documents
from app.search.rankers import RANKERS
from app.search.searcher import Searcher, SearchOptions
from app.search.suggesting import did_you_mean
from app.settings import Settings


def warm_kernels() -> None:
    """Index and search one document in a scratch database, which calls each kernel as real work does.

    The Turkish dictionaries are compiled on the way.
    """
    with tempfile.TemporaryDirectory() as folder:
        catalog = Catalog(Settings(f"sqlite:///{folder}/warm.db"))
        import_documents(catalog, "warm", lambda _: [Document("1", "bulgu", "arama motoru")], "tr")
        snapshot = catalog.snapshot("warm")
        for ranker in RANKERS:
            Searcher(snapshot, SearchOptions(ranker=ranker)).search('"arama motoru" bul* yok')
        (searcher := Searcher(snapshot, SearchOptions())).rank(searcher.plain_words("arama"), 1)
        did_you_mean(snapshot, "arma motoru")
        catalog.database.close()


if __name__ == "__main__":
    warm_kernels()
