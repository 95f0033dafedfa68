"""Refusing a sample that is too large, before any work is spent on it."""

import bisect
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from app.errors import InputError

_USABLE_SHARE = 0.8
_CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"


def free_bytes() -> int:
    """What Linux says is available, within a container's limit. Elsewhere, all that the machine has."""
    bounds = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    with suppress(OSError):
        found = re.findall(r"MemAvailable:\s*(\d+) kB", Path("/proc/meminfo").read_text())
        bounds += [1024 * int(kilobytes) for kilobytes in found]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # No limit is written as "max".
            bounds.append(int(Path(path).read_text()))
    return min(bounds)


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
