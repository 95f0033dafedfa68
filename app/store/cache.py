"""A cache with a budget in bytes."""

import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from app.memory import return_freed_memory

_MOST_FREED_BYTES = 128 << 20
_ENTRY_BYTES = 400  # Roughly, a key and the objects around the data.
_SMALL_ENTRY_BYTES = 120


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


Value = TypeVar("Value", bound=Sized)


@dataclass(slots=True)
class _Entry:
    value: Any
    nbytes: int
    was_used: bool = False


class Cache:
    """Drops the oldest entry that was not used since it last came up (CLOCK), so a hit takes no lock.

    Values never change, so two threads may both make the same one.
    """

    def __init__(self, budget: int) -> None:
        self._entries: dict[Hashable, _Entry] = {}
        self._queue = deque[Hashable]()
        self._lock = threading.Lock()
        self.budget = self._room = budget
        self._evicted = 0

    def resize(self, budget: int) -> None:
        """What no longer fits goes with the next `put`."""
        with self._lock:
            self._room, self.budget = self._room + budget - self.budget, budget

    def get(self, key: Hashable) -> Any:
        if entry := self._entries.get(key):
            entry.was_used = True
            return entry.value
        return None

    def put(self, key: Hashable, value: Value) -> Value:
        entry = _Entry(value, value.nbytes + _ENTRY_BYTES)
        with self._lock:
            if entry.nbytes <= self.budget and key not in self._entries:
                while self._room < entry.nbytes:
                    self._pass_oldest()
                self._entries[key], self._room = entry, self._room - entry.nbytes
                self._queue.append(key)
        if self._evicted > _MOST_FREED_BYTES:
            self._evicted = 0
            return_freed_memory()
        return value

    def drop(self, is_dead: Callable[[Any], bool]) -> None:
        """Drop the entries whose keys these are."""
        with self._lock:
            for key in filter(is_dead, self._queue):
                self._room += self._entries.pop(key).nbytes
            self._queue = deque(key for key in self._queue if key in self._entries)

    def _pass_oldest(self) -> None:
        entry = self._entries[key := self._queue.popleft()]
        if entry.was_used:
            entry.was_used = False
            self._queue.append(key)
        else:
            del self._entries[key]
            self._room, self._evicted = self._room + entry.nbytes, self._evicted + entry.nbytes


class SmallValues:
    """For values that are asked for by the dozen, where keeping an order of use would cost too much.

    It starts anew when it is full.
    """

    def __init__(self, budget: int) -> None:
        self._values: dict[int, bytes] = {}
        self._budget = self._room = budget

    def get_many(self, keys: Iterable[int]) -> list[bytes | None]:
        return list(map(self._values.get, keys))

    def put(self, key: int, value: bytes) -> bytes:
        self._room -= len(value) + _SMALL_ENTRY_BYTES
        if self._room < 0:
            self._values, self._room = {}, self._budget
        else:
            self._values[key] = value
        return value
