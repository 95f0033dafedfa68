"""Passing the folder's changes on to a consumer, such as an index, while the crawl runs."""

import asyncio
import time
from contextlib import suppress

from crawler.plan import Consumer
from crawler.state.archive import Archive
from crawler.state.folder import Folder

_BATCH = 20_000
_LEAST_PAUSE = 1.0
_PAUSE_PER_BUSY_SECOND = 2


async def hand_over(folder: Folder, archive: Archive, consumer: Consumer, ended: asyncio.Event) -> None:
    """Until the crawl has `ended`, and nothing is left."""
    if consumer.is_empty:
        folder.note(_fact(consumer), 0)
    while True:
        is_last, started = ended.is_set(), time.monotonic()
        taken = folder.fact(fact := _fact(consumer), 0)
        if changes := archive.changes(taken, _BATCH):
            await asyncio.to_thread(consumer.take, changes.saved, changes.removed)
            folder.note(fact if taken else _fact(consumer), changes.last)  # The first batch may rename it.
        elif is_last:
            return
        with suppress(TimeoutError):
            pause = max(_LEAST_PAUSE, _PAUSE_PER_BUSY_SECOND * (time.monotonic() - started))
            await asyncio.wait_for(ended.wait(), pause)


def _fact(consumer: Consumer) -> str:
    return f"taken by {consumer.name}"
