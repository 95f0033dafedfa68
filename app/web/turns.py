"""Short work, one piece at a time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

_LONGEST_TURN_SECONDS = 0.005
_THREADS = 16


class Turns:
    """Threads that search at once spend a third of their time handing the GIL to each other.

    A piece that outlasts its turn goes on beside the next, so a slow query holds up no other.
    """

    def __init__(self) -> None:
        self._turn, self._threads = asyncio.Lock(), ThreadPoolExecutor(_THREADS)

    async def run(self, work: Callable[[], Result]) -> Result:
        async with self._turn:
            running = asyncio.get_running_loop().run_in_executor(self._threads, work)
            await asyncio.wait([running], timeout=_LONGEST_TURN_SECONDS)
        return await running
