"""How long work tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with a task's name, the amount done and the whole amount, from any thread."""


def silent(task: str, done: int, total: int) -> None:
    """The progress of work that nobody watches."""
