"""Changing a collection's default normalizer and ranker, and its synonyms."""

import re

from app.errors import FileError
from app.formats.files import Encoding, Source, open_text
from app.index.catalog import Catalog
from app.index.snapshot import Snapshot
from app.search.blend import AUTO
from app.search.rankers import find_ranker
from app.search.synonyms import MAX_LENGTH, read_rules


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
        read_rules(synonyms, snapshot.language)
        changes["synonyms"] = synonyms.strip().encode(errors="replace").decode()
    catalog.change_search(snapshot.collection, **changes)


def read_synonyms(source: Source, encoding: Encoding) -> str:
    with open_text(source, encoding) as file:
        text = file.stream.read(MAX_LENGTH + 1)
    if re.search("[\ud800-\udfff]", text):
        raise FileError(source, None, "has bytes that are not in its encoding")
    return text
