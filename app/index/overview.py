"""What listings of collections and documents show, in the CLI and the API alike."""

import datetime
from dataclasses import dataclass

from app.index.snapshot import Collection, Snapshot


@dataclass(frozen=True)
class CollectionOverview:
    name: str
    language: str
    description: str
    documents: int
    normalizers: list[str]
    default_normalizer: str
    default_ranker: str
    stale_normalizers: list[str]
    """Built with another version of a library than the one installed. `bulgu index` rebuilds them."""
    private: bool
    frozen: bool
    snippets_only: bool


@dataclass(frozen=True)
class DocumentOverview:
    id: str
    title: str
    url: str | None
    date: datetime.date | None
    category: str | None


@dataclass(frozen=True)
class DocumentList:
    total: int
    documents: list[DocumentOverview]


def collection_overview(collection: Collection) -> CollectionOverview:
    normalizers = list(collection.manifest.normalizers)
    return CollectionOverview(
        name=collection.name,
        language=collection.language.code,
        description=collection.description,
        documents=collection.documents,
        normalizers=normalizers,
        default_normalizer=collection.search.normalizer,
        default_ranker=collection.search.ranker,
        stale_normalizers=collection.stale_normalizers(),
        private=collection.private,
        frozen=collection.frozen,
        snippets_only=collection.search.snippets_only,
    )


def list_documents(snapshot: Snapshot, offset: int, limit: int) -> DocumentList:
    found = snapshot.documents(offset, limit)
    return DocumentList(
        snapshot.live_count, [DocumentOverview(d.id, d.title, d.url, d.date, d.category) for d in found]
    )
