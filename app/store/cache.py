"""A cache with a budget in bytes."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar

import cachetools

_ENTRY_BYTES = 400  # Roughly, a key and the objects around the data.


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


Value = TypeVar("Value", bound=Sized)


class Cache:
    """Drops the least recently used. Values never change, so two threads may both make the same one."""

    def __init__(self, budget: int) -> None:
        self._entries = cachetools.LRUCache[Hashable, Any](budget, lambda value: value.nbytes + _ENTRY_BYTES)
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            return self._entries.get(key)

    def put(self, key: Hashable, value: Sized) -> None:
        if value.nbytes + _ENTRY_BYTES <= self._entries.maxsize:
            with self._lock:
                self._entries[key] = value

    def get_or_make(self, key: Hashable, make: Callable[[], Value]) -> Value:
        value: Value | None = self.get(key)
        if value is None:
            value = make()
            self.put(key, value)
        return value
