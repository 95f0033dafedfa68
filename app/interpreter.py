"""Python's own settings, for each of Bulgu's processes."""

import atexit
import gc
import sys

# A thread that returns from a kernel or from the database waits this long for the GIL while another runs.
_SWITCH_SECONDS = 0.0002
# Loading the libraries makes many objects that never die, and collecting took a fifth of a search.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def tune_interpreter() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Nor need they be collected at the end.
