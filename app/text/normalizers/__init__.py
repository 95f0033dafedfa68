"""The registry of normalizers. A new one is a module here and a line in `NORMALIZERS`."""

from collections.abc import Sequence

from app.errors import ChoiceError, InputError
from app.text.languages import Language
from app.text.normalizers.base import Normalizer
from app.text.normalizers.lemma import Lemma
from app.text.normalizers.none import NoStemming
from app.text.normalizers.prefix import Prefix
from app.text.normalizers.snowball import Snowball
from app.text.normalizers.zemberek import Zemberek

__all__ = ["NORMALIZERS", "Normalizer", "default_for_search", "defaults_for_import", "find_normalizer"]

# Best first: a search that names no normalizer takes the first that its collection has.
NORMALIZERS: list[type[Normalizer]] = [
    Lemma,
    Snowball,
    Prefix,
    Zemberek,
    NoStemming,
]


def find_normalizer(name: str, language: Language) -> Normalizer:
    for kind in NORMALIZERS:
        if kind.answers_to(name):
            if not kind.supports(language):
                raise InputError(f"the normalizer {name} does not know {language.name}")
            return kind(name, language)
    raise ChoiceError("normalizer", name, [kind.usage for kind in NORMALIZERS])


def defaults_for_import(language: Language) -> list[str]:
    if language.code == "tr":
        return ["none", "prefix5", "zemberek", "lemma"]
    return ["none", *(kind.usage for kind in (Snowball, Lemma) if kind.supports(language))]


def default_for_search(built: Sequence[str]) -> str:
    return next(name for kind in NORMALIZERS for name in built if kind.answers_to(name))
