"""The sample collection. README.md, beside this file, says where it comes from."""

from pathlib import Path

from app.errors import InputError
from app.evaluation.experiment import Design
from app.formats.documents import DocumentReader
from app.formats.files import Encoding
from app.formats.rankings import Qrels, read_qrels
from app.formats.topics import read_topics
from app.index.catalog import Catalog
from app.index.writer import Writer
from app.progress import Progress, silent
from app.reports.experiments import conduct_and_save
from app.study.overview import count_judgments
from app.study.qrels import import_qrels
from app.study.study import Study
from app.study.topics import add_topics
from app.text.languages import find_language
from app.text.normalizers import defaults_for_import, find_normalizer

NAME = "demo"
DESCRIPTION = (
    "A sample of invented Turkish news. A language model wrote the articles and labelled their relevance."
)
EXAMPLES = [
    "işsizlik sorunu",
    "film festivalleri",
    "sarki yarismasi",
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
        collection = catalog.find(NAME) or catalog.create(
            NAME, turkish, normalizers, description=DESCRIPTION, examples=EXAMPLES
        )
        if collection.description != DESCRIPTION:
            raise InputError(f"a collection of your own is named {NAME}; the sample would mix with it")
        Writer(catalog, collection, progress).add(DocumentReader(_UTF8).read([_FOLDER / "news.xml"]))
        study = Study.open(catalog, NAME)
        if not count_judgments(study):
            add_topics(study, read_topics(_FOLDER / "topics.tsv", _UTF8))
            import_qrels(study, _complete(study, read_qrels(_FOLDER / "qrels.txt", _UTF8)), "model-labelled")
            conduct_and_save(
                study, "Sample", Design(["auto", *(one.name for one in normalizers)], ["bm25"]), progress
            )


def _complete(study: Study, qrels: Qrels) -> Qrels:
    """The file lists few of the irrelevant articles."""
    irrelevant = {document.id: 0 for document in study.snapshot.all_documents()}
    return {topic: irrelevant | grades for topic, grades in qrels.items()}
