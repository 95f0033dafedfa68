"""Refusing a sample that is too large, before any work is spent on it."""

import bisect
from collections.abc import Callable

from app.errors import InputError
from app.memory import free_bytes

_USABLE_SHARE = 0.8


def check_fits(size: int, bytes_for: Callable[[int], float]) -> None:
    """`bytes_for` estimates the peak for a sample of any size, and grows with it."""
    usable = _USABLE_SHARE * free_bytes()
    if bytes_for(size) > usable:
        fits = max(bisect.bisect_right(range(size), usable, key=bytes_for) - 1, 0)
        raise InputError(
            "a sample of {size} documents needs {needed} MB of memory, and {usable} MB can be had; "
            "a sample of {fits} fits",
            size=size,
            needed=round(bytes_for(size) / 1e6),
            usable=round(usable / 1e6),
            # Two digits, so that it still fits when a little less is free.
            fits=fits - fits % 10 ** max(len(str(fits)) - 2, 0),
        )
