"""A cache with a budget in bytes."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Protocol, TypeVar

from app.memory import return_freed_memory

_MOST_FREED_BYTES = 128 << 20
_ENTRY_BYTES = 400  # Roughly, a key and the objects around the data.
_SMALL_ENTRY_BYTES = 120


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


Value = TypeVar("Value", bound=Sized)


class Cache:
    """Drops the least recently used. Values never change, so two threads may both make the same one."""

    def __init__(self, budget: int) -> None:
        self._entries = OrderedDict[
            Hashable, Any
        ]()  # A search asks a dozen times, so this must not be Python.
        self._lock = threading.Lock()
        self.budget = self._room = budget
        self._evicted = 0

    def resize(self, budget: int) -> None:
        """What no longer fits goes with the next `put`."""
        with self._lock:
            self._room, self.budget = self._room + budget - self.budget, budget

    def get(self, key: Hashable) -> Any:
        with self._lock:
            if (value := self._entries.get(key)) is not None:
                self._entries.move_to_end(key)
            return value

    def put(self, key: Hashable, value: Sized) -> None:
        with self._lock:
            if value.nbytes + _ENTRY_BYTES <= self.budget and key not in self._entries:
                self._entries[key] = value
                self._room -= value.nbytes + _ENTRY_BYTES
                while self._room < 0:
                    size = self._entries.popitem(last=False)[1].nbytes + _ENTRY_BYTES
                    self._room, self._evicted = self._room + size, self._evicted + size
        if self._evicted > _MOST_FREED_BYTES:
            self._evicted = 0
            return_freed_memory()

    def drop(self, is_dead: Callable[[Any], bool]) -> None:
        """Drop the entries whose keys these are."""
        with self._lock:
            for key in list(filter(is_dead, self._entries)):
                self._room += self._entries.pop(key).nbytes + _ENTRY_BYTES

    def get_or_make(self, key: Hashable, make: Callable[..., Value], *arguments: object) -> Value:
        value: Value | None = self.get(key)
        if value is None:
            value = make(*arguments)
            self.put(key, value)
        return value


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
