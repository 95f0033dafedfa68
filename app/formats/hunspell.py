"""The forms that a spelling dictionary allows, each with its headword. Compounding rules are not followed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from app.errors import FileError, InputError
from app.formats.files import Encoding, open_text
from app.formats.surrogates import first_surrogate

MOST_FORMS = 20_000_000
_LONGEST_CONDITION = 1000

_ENTRY = re.compile(r"((?:\\/|[^/\t]){1,200}?)(?:/(\S*+))?(?:\t.*|\s++\w\w:.*|\s*+)")
_FLAG_PATTERNS = {"long": "..", "num": r"\d+"}


class _Affix(NamedTuple):
    strip: str
    add: str
    fits: Callable[[str], object]
    flags: frozenset[str]
    """Of the affixes that may be added after it."""
    crosses: bool
    """Whether it combines with one at the word's other end."""


def read_hunspell(path: Path) -> Iterator[tuple[str, str]]:
    """`path` is either of the two files, which lie side by side."""
    words, rules = (path.with_suffix(s.upper() if path.suffix.isupper() else s) for s in (".dic", ".aff"))
    encoding = _encoding_of(rules)
    affixes, count = _Affixes(rules, encoding), 0
    for number, line in _lines(words, encoding):
        if (entry := _ENTRY.fullmatch(line)) and not (line[0] in "#\t" or line.strip().isdigit()):
            word = entry[1].replace("\\/", "/")
            for form in affixes.forms(word, affixes.flags(entry[2] or "", words, number)):
                if (count := count + 1) > MOST_FORMS:
                    raise FileError(words, number, f"a dictionary may have {MOST_FORMS:,} forms")
                if form is not None:
                    yield form, word


class _Affixes:
    def __init__(self, path: Path, encoding: Encoding) -> None:
        self._settings: dict[str, str] = {}
        self._aliases: list[str] = []
        self._prefixes, self._suffixes = (
            defaultdict[str, list[_Affix]](list),
            defaultdict[str, list[_Affix]](list),
        )
        crosses: dict[tuple[str, str], bool] = {}
        for number, line in _lines(path, encoding):
            match line.split():
                case ["PFX" | "SFX" as kind, flag, "Y" | "N" as cross, size, *_] if size.isdigit():
                    crosses[kind, flag] = cross == "Y"
                case ["PFX" | "SFX" as kind, flag, strip, addition, *rest] if (kind, flag) in crosses:
                    add, _, flags = addition.partition("/")
                    strip, add = ("" if one == "0" else one for one in (strip, add))
                    if len(strip + "".join(rest[:1])) > _LONGEST_CONDITION:
                        raise FileError(
                            path, number, f"a condition may have {_LONGEST_CONDITION:,} characters"
                        )
                    fits = _condition(kind, strip, rest[0] if rest else ".")
                    affix = _Affix(strip, add, fits, self.flags(flags, path, number), crosses[kind, flag])
                    (self._prefixes if kind == "PFX" else self._suffixes)[flag].append(affix)
                case ["PFX" | "SFX", *_]:
                    raise FileError(path, number, "the affix rule is incomplete, or has no heading")
                case ["flag", *_]:
                    raise FileError(
                        path, number, "is in Ispell's own syntax; convert it with ispellaff2myspell"
                    )
                case ["AF", flags, *_]:
                    self._aliases.append(flags)  # The first is their count, so they number from 1.
                case [name, value, *_]:
                    self._settings[name] = value
        self._unfinished = {self._settings.get(one) for one in ("NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND")}

    def flags(self, text: str, path: Path, line: int) -> frozenset[str]:
        if self._aliases and text:
            if not text.isdecimal() or not 0 < int(text[:9]) < len(self._aliases):
                raise FileError(path, line, f"{text!r} is not the number of an AF line")
            text = self._aliases[int(text)]
        return frozenset(re.findall(_FLAG_PATTERNS.get(self._settings.get("FLAG", ""), "."), text))

    def forms(self, word: str, flags: frozenset[str]) -> Iterator[str | None]:
        """With up to two suffixes and one prefix. One that needs another affix is None, and counts too."""
        if self._settings.get("FORBIDDENWORD") in flags:
            return
        for form, own, crosses in self._with_suffixes(word, flags):
            yield form if self._unfinished.isdisjoint(own) else None
            for flag in sorted(self._prefixes.keys() & (flags | own)) if crosses else ():
                for affix in self._prefixes[flag]:
                    if (affix.crosses or form is word) and affix.fits(form):
                        yield affix.add + form[len(affix.strip) :]

    def _with_suffixes(self, word: str, flags: frozenset[str]) -> Iterator[tuple[str, frozenset[str], bool]]:
        """Each form with its flags, and whether it takes a prefix."""
        yield word, flags, True
        for once, affix in self._suffixed(word, flags):
            yield once, affix.flags, affix.crosses
            for twice, one in self._suffixed(once, affix.flags):
                yield twice, one.flags, affix.crosses and one.crosses

    def _suffixed(self, word: str, flags: frozenset[str]) -> list[tuple[str, _Affix]]:
        return [
            (word[: len(word) - len(affix.strip)] + affix.add, affix)
            for flag in sorted(flags)
            for affix in self._suffixes.get(flag, ())
            if word.endswith(affix.strip) and affix.fits(word[::-1])
        ]


def _condition(kind: str, strip: str, condition: str) -> Callable[[str], object]:
    """A suffix's is for the word written backwards, so that both match at the start."""
    places = [
        "." if any_letter else f"[{negation}{re.escape(letters or letter)}]"
        for negation, letters, any_letter, letter in re.findall(r"\[(\^?)([^]]+)]|(\.)|(.)", condition)
    ]
    if kind == "SFX":
        places, strip = places[::-1], strip[::-1]
    return re.compile(f"(?={re.escape(strip)}.){''.join(places)}").match


def _encoding_of(rules: Path) -> Encoding:
    with open_text(rules, Encoding(named="latin-1")) as file:
        declared = re.search(r"(?m)^(?:ï»¿)?SET\s+(?:microsoft-)?(\S+)", file.head)
    try:
        return Encoding(named=declared[1] if declared else "latin-1")
    except InputError as error:
        raise FileError(rules, None, str(error)) from None


def _lines(path: Path, encoding: Encoding) -> Iterator[tuple[int, str]]:
    with open_text(path, encoding) as file:
        for number, line in enumerate(file.lines(), 1):
            if first_surrogate(line) and not line.startswith("#"):
                raise FileError(path, number, f"has bytes that are not {encoding.named}, which SET names")
            yield number, line.rstrip("\n")
