"""A running process caches by the ids of blobs, so restored ones take ids that it has never seen."""

import secrets
from contextlib import suppress
from typing import Any

import msgspec

from app.index.manifest import Manifest
from app.store import blobs, tables
from app.store.blobs import Blob


def renumbered(table: str, row: dict[str, Any], shift: int) -> dict[str, Any]:
    """A row, with each blob's id so much higher. What was damaged stays so."""
    if table == tables.blobs.name:
        return row | {"id": row["id"] + shift}
    if table == tables.pages.name:
        page_id = row["id"] + Blob(shift, 0).first_page
        fault = 0 if blobs.is_intact(row["id"], row["checksum"], row["data"]) else 1
        return row | {"id": page_id, "checksum": blobs.checksum(page_id, row["data"]) ^ fault}
    if table == tables.collections.name:
        row = row | {"revision": secrets.randbits(30)}  # By this, a server knows to take a new snapshot.
        with suppress(msgspec.DecodeError):
            manifest = _shifted(msgspec.json.decode(row["manifest"], type=Manifest), shift)
            row["manifest"] = msgspec.json.encode(manifest).decode()
    return row


def _shifted(part: Any, shift: int) -> Any:
    match part:
        case Blob():
            return part._replace(id=part.id + shift)
        case msgspec.Struct():
            return type(part)(**_shifted(msgspec.structs.asdict(part), shift))
        case dict():
            return {name: _shifted(one, shift) for name, one in part.items()}
        case list():
            return [_shifted(one, shift) for one in part]
    return part
