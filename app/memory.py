"""How much memory there is, and giving back what has been freed."""

import ctypes
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

_CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"


def total_bytes() -> int:
    """All that the machine has, within a container's limit."""
    bounds = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # No limit is written as "max".
            bounds.append(int(Path(path).read_text()))
    return min(bounds)


def free_bytes() -> int:
    """Of that, what Linux says is available."""
    bounds = [total_bytes()]
    with suppress(OSError):
        found = re.findall(r"MemAvailable:\s*(\d+) kB", Path("/proc/meminfo").read_text())
        bounds += [1024 * int(kilobytes) for kilobytes in found]
    return min(bounds)


def return_freed_memory() -> None:
    """glibc gives each thread a heap, and would keep every one of them as large as it has ever been."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # musl has no need of it.
            ctypes.CDLL(None).malloc_trim(0)
