"""Every error that Bulgu reports to a user. Anything else that is raised is a bug."""

from collections.abc import Iterable


class BulguError(Exception):
    """Its message is one line that names the cause. Values that are given apart let a page translate it."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message.format(**values) if values else message)
        self.template, self.values = message, values


class InputError(BulguError):
    """An argument, a query or a file cannot be used as it is."""


class FileError(InputError):
    """A file, or one record in it, cannot be read."""

    def __init__(self, file: object, line: int | None, cause: str) -> None:
        super().__init__(f"{file}:{line}: {cause}" if line else f"{file}: {cause}")


class ImportOptionError(InputError):
    """An option of an import would mend it. Where there are no such options, `cause` alone is told."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause}, or {remedy}")
        self.cause = cause


class ChoiceError(InputError):
    """A name that is not among the valid ones, which the message lists."""

    def __init__(self, kind: str, name: str, choices: Iterable[str]) -> None:
        super().__init__(
            "unknown {kind} {name}; choose from {choices}",
            kind=kind,
            name=repr(name),
            choices=", ".join(choices),
        )


class NotFoundError(BulguError):
    """No such thing, or none that the asker may know of."""


class SignInError(BulguError):
    """Nobody is signed in, or the password or token is wrong."""


class ForbiddenError(BulguError):
    """Somebody is signed in, and may not do this."""


class ThrottledError(BulguError):
    """Too many attempts, or too much work waiting. The same request may succeed later."""


class StorageError(BulguError):
    """The database cannot be reached, or what it holds is damaged."""


def check_length(text: str, longest: int) -> None:
    if len(text) > longest:
        raise InputError(
            "the text “{start}…” is longer than {longest} characters", start=text[:30], longest=longest
        )


def check_range(name: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise InputError("{name} must be from {least} to {most}", name=name, least=least, most=most)
