"""Short work, one piece at a time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

Result = TypeVar("Result")

_LONGEST_TURN_SECONDS = 0.005
_THREADS = 16


class Turns:
    """Threads that run at once spend a third of their time handing the GIL to each other.

    So the event loop stands still while a piece runs. One that outlasts its turn goes on beside the loop, and
    until it ends the loop waits for none, so slow queries hold up nobody.
    """

    def __init__(self) -> None:
        self._threads, self._overdue = ThreadPoolExecutor(_THREADS), 0

    async def run(self, work: Callable[[], Result]) -> Result:
        running = self._threads.submit(work)
        if self._overdue:
            return await asyncio.wrap_future(running)
        with suppress(TimeoutError):
            return running.result(_LONGEST_TURN_SECONDS)
        self._overdue += 1
        try:
            return await asyncio.wrap_future(running)
        finally:
            self._overdue -= 1
