"""The sample collection. README.md, beside this file, says where it comes from."""

from pathlib import Path

from app.errors import FileError, InputError
from app.evaluation.judgments import store_study, stored_topics
from app.formats.documents import DocumentReader
from app.formats.files import Encoding
from app.formats.rankings import read_qrels
from app.formats.topics import read_topics
from app.index.catalog import Catalog
from app.index.writer import Writer
from app.progress import Progress, silent
from app.text.languages import find_language
from app.text.normalizers import defaults_for_import, find_normalizer

NAME = "demo"
DESCRIPTION = (
    "A sample of invented Turkish news. A language model wrote the articles and labelled their relevance."
)
EXAMPLES = [
    "işsizlik sorunu",
    "film festivalleri",
    '"kara kartal"',
    "(Beşiktaş OR Fenerbahçe) AND basketbol",
    "maç -basketbol",
    "kitap*",
    "deprem category:gündem",
    "kuraklık date:2007",
]

_FOLDER = Path(__file__).parent
_UTF8 = Encoding(named="utf-8")


def load_demo(catalog: Catalog, progress: Progress = silent) -> None:
    """Load the sample, or finish loading it. Judgments that it already has are left alone."""
    turkish = find_language("tr")
    normalizers = [find_normalizer(name, turkish) for name in [*defaults_for_import(turkish), "snowball"]]
    with catalog.lock(NAME, progress):
        collection = catalog.find(NAME) or catalog.create(NAME, turkish, normalizers, DESCRIPTION, EXAMPLES)
        if collection.description != DESCRIPTION:
            raise InputError(f"a collection of your own is named {NAME}; the sample would mix with it")
        writer = Writer(catalog, collection, progress)
        writer.add(DocumentReader(_UTF8, _fail).read([_FOLDER / "news.xml"]))
        if not stored_topics(catalog.database, collection):
            topics, qrels = (
                read_topics(_FOLDER / "topics.tsv", _UTF8),
                read_qrels(_FOLDER / "qrels.txt", _UTF8),
            )
            store_study(catalog.database, collection, topics, qrels, source="model-labelled")


def _fail(error: FileError) -> None:
    raise error
