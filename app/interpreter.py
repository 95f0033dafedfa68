"""Python's own settings, for each of Bulgu's processes."""

import atexit
import ctypes
import gc
import platform
import sys

# A thread that returns from a kernel or from the database waits this long for the GIL while another runs.
_SWITCH_SECONDS = 0.0002
# Loading the libraries makes many objects that never die, and collecting took a fifth of a search.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_M_ARENA_MAX = -8  # From glibc's malloc.h.


def tune_interpreter() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Nor need they be collected at the end.


def share_one_heap() -> None:
    """glibc gives threads heaps of their own, and each of a server's would grow to its largest request."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
