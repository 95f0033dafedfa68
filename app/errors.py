"""Every error that Bulgu reports to a user. Anything else that is raised is a bug."""

from collections.abc import Iterable


class BulguError(Exception):
    """Its message is one line that names the cause."""


class InputError(BulguError):
    """An argument, a query or a file cannot be used as it is."""


class FileError(InputError):
    """A file, or one record in it, cannot be read."""

    def __init__(self, file: object, line: int | None, cause: str) -> None:
        super().__init__(f"{file}:{line}: {cause}" if line else f"{file}: {cause}")


class ChoiceError(InputError):
    """A name that is not among the valid ones, which the message lists."""

    def __init__(self, kind: str, name: str, choices: Iterable[str]) -> None:
        super().__init__(f"unknown {kind} {name!r}; choose from {', '.join(choices)}")


class NotFoundError(BulguError):
    """No such collection or document."""


class StorageError(BulguError):
    """The database cannot be reached, or what it holds is damaged."""
