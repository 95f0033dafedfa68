"""What a user may set. Parameters of normalizers and rankers follow the name, as in `bm25:k1=0.9:b=0.4`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from app.errors import ChoiceError, InputError, check_range


class Number(NamedTuple):
    default: float
    least: float
    most: float
    is_whole: bool = False

    def read(self, name: str, text: str) -> float:
        try:
            # Things are cached and stored under the name, so a value has no more digits than that shows.
            value = float(f"{float(text):g}")
        except ValueError:
            raise InputError("{name} must be a number, not {text}", name=name, text=repr(text)) from None
        check_range(name, value, self.least, self.most)
        if self.is_whole and not value.is_integer():
            raise InputError("{name} must be a whole number", name=name)
        return int(value) if self.is_whole else value


class Choice:
    def __init__(self, default: str, *others: str) -> None:
        self.default, self.choices = default, (default, *others)

    def read(self, name: str, text: str) -> str:
        if text.lower() not in self.choices:
            raise ChoiceError(name, text, self.choices)
        return text.lower()


class Label:
    default = ""

    def read(self, name: str, text: str) -> str:
        if not re.fullmatch(r"[\w.-]{1,40}", text):
            raise InputError("{name} may have up to 40 letters, digits, dots and dashes", name=name)
        return text


Parameter = Number | Choice | Label


def only_given(**values: Any) -> dict[str, Any]:
    """An option or a JSON key that was left out is None."""
    return {name: value for name, value in values.items() if value is not None}


def family_of(name: str) -> str:
    return name.partition(":")[0]


def given_in(name: str) -> list[tuple[str, str]]:
    """Each parameter with its text, which may have colons of its own, as a Windows path does."""
    family, *parts = re.split(r":(\w+)=", name)
    if ":" in family:
        raise InputError("write parameters as in bm25:k1=0.9:b=0.4, not {name}", name=repr(name))
    return list(zip(parts[::2], parts[1::2], strict=True))


def settle(
    family: str, declared: Mapping[str, Parameter], given: Iterable[tuple[str, str]]
) -> tuple[str, dict[str, Any]]:
    """The one name that all spellings of these parameters get, and the values of all."""
    values: dict[str, Any] = {name: parameter.default for name, parameter in declared.items()}
    for name, text in given:
        if name not in declared:
            raise ChoiceError(f"parameter of {family}", name, declared or ["none at all"])
        values[name] = declared[name].read(name, text)
    changed = (
        f"{name}={value if isinstance(value, str) else format(value, 'g')}"
        for name, value in values.items()
        if value != declared[name].default
    )
    return ":".join([family, *changed]), values
