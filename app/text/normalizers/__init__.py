"""The registry of normalizers. A new one is a module here and a line in `NORMALIZERS`."""

from collections.abc import Iterable

from app.errors import ChoiceError, InputError
from app.parameters import family_of
from app.text.languages import Language
from app.text.normalizers.base import Normalizer
from app.text.normalizers.compound import Compound
from app.text.normalizers.learner import Learner
from app.text.normalizers.lemma import Lemma
from app.text.normalizers.lovins import IteratedLovins, Lovins
from app.text.normalizers.ngram import Ngram
from app.text.normalizers.none import NoStemming
from app.text.normalizers.paice import Paice
from app.text.normalizers.plugin import Plugin, installed_plugins
from app.text.normalizers.prefix import Prefix
from app.text.normalizers.snowball import Porter, Snowball
from app.text.normalizers.successor import SuccessorVariety
from app.text.normalizers.table import Table
from app.text.normalizers.trained import Trained
from app.text.normalizers.wordnet import Synset, Wordnet
from app.text.normalizers.zemberek import Zemberek

__all__ = ["NORMALIZERS", "Learner", "Normalizer", "best_first", "defaults_for_import", "find_normalizer"]

# Best first: what names no normalizer takes the first that its collection has.
NORMALIZERS: list[type[Normalizer]] = [
    Lemma,
    Snowball,
    Prefix,
    Zemberek,
    Trained,
    Porter,
    SuccessorVariety,
    Paice,
    Lovins,
    IteratedLovins,
    Wordnet,
    Compound,
    Ngram,
    Synset,
    Table,
    NoStemming,
]


def find_normalizer(name: str, language: Language, *, is_built: bool = False) -> Normalizer:
    """One that `is_built` is found even if its plug-in is gone, since its index still answers."""
    family = family_of(name)
    for kind in NORMALIZERS:
        if kind.answers_to(family):
            if not kind.supports(language):
                raise InputError(f"the normalizer {family} does not know {language.name}")
            return kind(name, language)
    if is_built or family in installed_plugins():
        return Plugin(name, language)
    raise ChoiceError("normalizer", family, [*(kind.usage for kind in NORMALIZERS), *installed_plugins()])


def defaults_for_import(language: Language) -> list[str]:
    if language.code == "tr":
        return ["none", "prefix5", "zemberek", "lemma"]
    return ["none", *(kind.usage for kind in (Snowball, Lemma) if kind.supports(language))]


def best_first(names: Iterable[str]) -> list[str]:
    def place(name: str) -> float:
        places = (at for at, kind in enumerate(NORMALIZERS) if kind.answers_to(family_of(name)))
        return next(places, NORMALIZERS.index(Table))

    return sorted(sorted(names), key=place)
