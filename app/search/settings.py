"""Changing a collection's default normalizer and ranker, and its synonyms."""

from app.errors import FileError, InputError
from app.formats.files import Encoding, Source, open_text
from app.formats.surrogates import surrogate_fault
from app.index.catalog import Catalog
from app.index.snapshot import Snapshot
from app.search.blend import AUTO
from app.search.rankers import find_ranker
from app.search.synonym_rules import MAX_LENGTH, read_rules


def change_search_settings(
    catalog: Catalog,
    snapshot: Snapshot,
    normalizer: str | None = None,
    ranker: str | None = None,
    synonyms: str | None = None,
) -> None:
    """What is not given stays. If anything is wrong, nothing changes."""
    changes = {}
    if normalizer is not None:
        changes["normalizer"] = normalizer if normalizer == AUTO else snapshot.normalizer(normalizer).name
    if ranker is not None:
        changes["ranker"] = find_ranker(ranker).name
    if synonyms is not None:
        if fault := surrogate_fault("a synonym", synonyms, is_from_file=False):
            raise InputError(fault)
        read_rules(synonyms, snapshot.language)
        changes["synonyms"] = synonyms.strip()
    catalog.change_search(snapshot.collection, **changes)


def read_synonyms(source: Source, encoding: Encoding) -> str:
    with open_text(source, encoding) as file:
        text = file.stream.read(MAX_LENGTH + 1)
    if fault := surrogate_fault("a synonym", text, is_from_file=True):
        raise FileError(source, None, fault)
    return text
