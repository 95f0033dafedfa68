"""The `kernel` decorator, and the array types that kernels work on."""

import hashlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import numba
import numpy as np
import platformdirs
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Shorts = NDArray[np.uint16]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Bits = NDArray[np.uint64]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Flags = NDArray[np.bool_]

Function = TypeVar("Function", bound=Callable[..., object])

_BLAS = "scipy.linalg.cython_blas"


def _cache_folder() -> Path:
    """A folder of the user's, named for the sources of all kernels.

    Numba's own choice may not be writable, and it misses an edit to a kernel that another file inlines.
    """
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.parent.rglob("*.py")))
    digest = hashlib.sha256(b"".join(source for source in sources if b"app.jit" in source))
    return platformdirs.user_cache_path("bulgu") / "kernels" / digest.hexdigest()[:16]


os.environ["NUMBA_CACHE_DIR"] = str(_cache_folder())
numba.config.reload_config()

# Numba would load SciPy's linear algebra, which no kernel uses, and take a tenth of a command's time over it.
if _BLAS not in sys.modules:
    sys.modules[_BLAS] = None  # type: ignore[assignment]
    import numba.np.arraymath

    del sys.modules[_BLAS]


def kernel(function: Function) -> Function:
    """Compile a function at its first call, keep the machine code on disk, and run it without the GIL."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def brief(function: Function) -> Function:
    """A kernel of a few microseconds. It keeps the GIL, which a busy server is slow to give back."""
    return cast(Function, numba.njit(cache=True, error_model="numpy")(function))


def inline(function: Function) -> Function:
    """A step of a kernel's inner loop. It cannot allocate, and so counts no references to its arrays."""
    return cast(Function, numba.njit(forceinline=True, _nrt=False, error_model="numpy")(function))


def as_array(data: bytes) -> Bytes:
    return np.frombuffer(data, np.uint8)
