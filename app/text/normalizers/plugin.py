"""A user's own normalizer: a function in any installed package, named by an entry point."""

import re
import threading
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

from app.errors import InputError
from app.parameters import Choice
from app.text.languages import MAX_FORM_LENGTH, Language
from app.text.normalizers.base import MissingError, WordNormalizer

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "bulgu.normalizers"
MOST_TERMS = 200

_calling = threading.Lock()  # The function need not be thread-safe.


@cache
def installed_plugins() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {one.name: one for one in entry_points(group=GROUP) if re.fullmatch(r"(?!auto$)[\w.-]+", one.name)}


class Plugin(WordNormalizer):
    usage = "PLUGIN"
    label = "{family}"
    summary = "A normalizer that was installed beside Bulgu."
    parameters = MappingProxyType({"several": Choice("alternatives", "parts")})

    def __init__(self, name: str, language: Language) -> None:
        super().__init__(name, language)
        self.several_terms = self.values["several"]

    @property
    def version(self) -> str:
        package = self._entry_point().dist
        return f"{package.name} {package.version}" if package else "unknown"

    def terms_of_words(self, words: list[str]) -> list[tuple[str, ...]]:
        with _calling:
            return self.spelled(words, [self._answer(word) for word in words])

    def _answer(self, word: str) -> Sequence[str]:
        function = self._function
        try:
            answer = function(word, self.language.code)
            terms = [word] if answer is None else [answer] if isinstance(answer, str) else list(answer)
            "".join(terms).encode()
        except Exception as error:
            raise InputError(f"the plug-in {self.family} failed on {word!r}: {error!r}") from None
        if len(terms) > MOST_TERMS or any("\n" in one or len(one) > 2 * MAX_FORM_LENGTH for one in terms):
            raise InputError(
                f"the plug-in {self.family} may give {MOST_TERMS} terms of one line and "
                f"{2 * MAX_FORM_LENGTH} characters each, and did not for {word!r}"
            )
        return terms

    @cached_property
    def _function(self) -> Callable[[str, str], str | Sequence[str] | None]:
        entry_point = self._entry_point()
        try:
            return entry_point.load()  # type: ignore[no-any-return]
        except Exception as error:
            raise InputError(f"the plug-in {self.family} cannot be loaded: {error!r}") from None

    def _entry_point(self) -> "EntryPoint":
        if self.family not in installed_plugins():
            raise MissingError(
                f"the plug-in {self.family} is not installed: `pip install` its package beside Bulgu, "
                f"or remove its index with `bulgu index COLLECTION --drop {self.name}`"
            )
        return installed_plugins()[self.family]
