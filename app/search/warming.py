"""Compiling the kernels before anybody waits for them. `python -m app.search.warming` does it at set-up."""

import tempfile

import numpy as np

from app.formats.document import Document
from app.index.catalog import Catalog
from app.index.importing import import_documents
from app.search.merging import merged_lists
from app.search.rankers import RANKERS
from app.search.searcher import Searcher, SearchOptions
from app.search.suggesting import did_you_mean
from app.settings import Settings
from app.text.normalizers.zemberek.roots import roots


def warm_kernels() -> None:
    """Index and search one document in a scratch database, which calls each kernel as real work does."""
    with tempfile.TemporaryDirectory() as folder:
        catalog = Catalog(Settings(f"sqlite:///{folder}/warm.db"))
        import_documents(catalog, "warm", lambda _: [Document("1", "bulgu", "arama motoru")], "tr", ["none"])
        snapshot = catalog.snapshot("warm")
        for ranker in RANKERS:
            Searcher(snapshot, SearchOptions(ranker=ranker)).search('"arama motoru" bul* yok')
        (searcher := Searcher(snapshot, SearchOptions())).rank(searcher.plain_words("arama"), 1)
        did_you_mean(snapshot, "arma motoru")
        documents, weights = np.zeros(1, np.int32), np.zeros(1)
        merged_lists(documents, weights, documents, weights, True)  # A blend of two would load a lemmatizer.
        catalog.database.close()
    roots(["bulgu"])  # This compiles Zemberek's tables too.


if __name__ == "__main__":
    warm_kernels()
