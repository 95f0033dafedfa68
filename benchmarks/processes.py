"""Timing a whole process."""

import subprocess
import sys

# A child starts with its parent's peak memory on record, so a small process stands between.
_MEASURE = """
import os, subprocess, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - started, usage.ru_maxrss)
"""


def run_process(*arguments: object, status: int = 0) -> tuple[float, float]:
    """The seconds that a Python module takes, and the peak megabytes of its largest process."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, "-m", *map(str, arguments)]
    ending, seconds, peak = map(float, subprocess.check_output(command).split())
    if ending != status:
        sys.exit(f"{arguments[0]} failed")
    return seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6
