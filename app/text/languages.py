"""What differs between languages: casing, apostrophes, stop words and the Windows code page.

The methods take many words at once and work on them joined by line breaks, which no word contains.
On a whole vocabulary that is several times faster than a call for each word.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.errors import ChoiceError
from app.text.characters import APOSTROPHES, INVISIBLE
from app.text.stop_words import STOP_WORDS

MAX_FORM_LENGTH = 100

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_OTHER_APOSTROPHES = re.compile(f"[{APOSTROPHES[1:]}]")


def _at_once(change: Callable[[str], str], words: Sequence[str]) -> list[str]:
    return change("\n".join(words)).split("\n") if words else []


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    code_page: str

    @property
    def stop_words(self) -> frozenset[str]:
        return STOP_WORDS.get(self.code, frozenset())

    def forms(self, words: Sequence[str]) -> list[str]:
        """Words as written, lower-cased and in one Unicode spelling."""
        return [form[:MAX_FORM_LENGTH] for form in _at_once(self._spell, words)]

    def bare_words(self, forms: Sequence[str]) -> list[str]:
        """What a stemmer should see of each form: no affix that an apostrophe sets off."""
        return _at_once(lambda text: self.fold(self._cut_at_apostrophes(text)), forms)

    def terms(self, stems: Sequence[str]) -> list[str]:
        """A stemmer's answers, spelled as terms are."""
        return _at_once(lambda text: self.fold(self.lower(text)).replace("'", ""), stems)

    def lower(self, text: str) -> str:
        # str.lower() turns İ into i and a combining dot, and some sources have been through it already.
        return text.lower().replace("i\u0307", "i")

    def fold(self, text: str) -> str:
        """Drop the accents that writers of the language put or leave as they please."""
        return text

    def spellings(self, word: str) -> list[str]:
        """The word with and without the accents that `fold` drops."""
        return [word]

    def may_be_suffixes(self, letters: str) -> bool:
        return len(letters) <= 3

    def verb_lemma(self, headword: str) -> str:
        """A verb's lemma, from the form under which dictionaries list it."""
        return headword

    def _spell(self, text: str) -> str:
        text = _OTHER_APOSTROPHES.sub("'", _INVISIBLE.sub("", text))
        return self.lower(unicodedata.normalize("NFKC", text))

    def _cut_at_apostrophes(self, text: str) -> str:
        return text


class English(Language):
    def _cut_at_apostrophes(self, text: str) -> str:
        return re.sub(r"(?m)'s$", "", text)


class Eliding(Language):
    """A language that joins an article or a preposition to the next word: `l'eau`, `dell'arte`."""

    def _cut_at_apostrophes(self, text: str) -> str:
        return re.sub(r"(?m)^(?:[cdjlmnst]|\w*qu|(?:a|co|da|de|ne|su)ll|un)'", "", text)


class Turkish(Language):
    _WORD_WITH_APOSTROPHE = re.compile(r"(?m)^([^'\n]+)'(.+)$")
    # In these loans from Arabic the apostrophe is a letter.
    _LOAN = re.compile(r"kur'[aâ]|san'at|mes'u[ldt]|kıt'a|şer'[iî]|cüz'[iî]|kat'[iî]|mel'un|meş'um|vak'a")
    _SUFFIXES = re.compile(
        r"(?:l[ae]r|[ny]?[ıiuü][mnz]?|[ny]?[ae]|n?[dt][ae]n?|[nsy][ıiuü][nz]?|y?l[ae]|l[ıiuü]k?"
        r"|y?[dt][ıiuü]r?|y?m[ıiuü]ş|[cç][aeıiuü]|ki){1,5}"
    )

    def lower(self, text: str) -> str:
        return super().lower(text.replace("I", "ı").replace("İ", "i"))

    def fold(self, text: str) -> str:
        return text.replace("â", "a").replace("î", "i").replace("û", "u")

    def spellings(self, word: str) -> list[str]:
        plain = self.fold(word)
        # Each spelling costs a pass over the vocabulary, and hardly a word has two circumflexes.
        accented = (
            plain[:at] + "âîû"["aiu".index(c)] + plain[at + 1 :]
            for at, c in enumerate(plain[:16])
            if c in "aiu"
        )
        return list(dict.fromkeys([word, plain, *accented]))

    def may_be_suffixes(self, letters: str) -> bool:
        return not letters or self._SUFFIXES.fullmatch(letters) is not None

    def verb_lemma(self, headword: str) -> str:
        return re.sub(r"(?<=..)m[ae]k$", "", headword)

    def _cut_at_apostrophes(self, text: str) -> str:
        return self._WORD_WITH_APOSTROPHE.sub(self._without_suffix, text)

    def _without_suffix(self, word: re.Match[str]) -> str:
        head, tail = word[1], word[2].partition("'")[0]
        # After one letter comes either a suffix (`B'de`, `O'nun`) or the rest of a name (`O'Neill`).
        is_name = len(head) == 1 and head.isalpha() and not self._SUFFIXES.fullmatch(tail)
        return f"{head}'{tail}" if is_name or self._LOAN.match(word[0]) else head


_KINDS = {"tr": Turkish, "en": English, "ca": Eliding, "fr": Eliding, "it": Eliding}
_BY_CODE_PAGE = {
    "cp1250": "cs:Czech hu:Hungarian pl:Polish ro:Romanian sk:Slovak sl:Slovene sq:Albanian",
    "cp1251": "bg:Bulgarian mk:Macedonian ru:Russian sr:Serbian uk:Ukrainian",
    "cp1252": "ca:Catalan cy:Welsh da:Danish de:German en:English eo:Esperanto es:Spanish eu:Basque "
    "fi:Finnish fr:French ga:Irish gl:Galician id:Indonesian is:Icelandic it:Italian la:Latin ms:Malay "
    "nb:Norwegian nl:Dutch pt:Portuguese st:Sesotho sv:Swedish sw:Swahili tl:Tagalog",
    "cp1253": "el:Greek",
    "cp1254": "tr:Turkish",
    "cp1255": "he:Hebrew yi:Yiddish",
    "cp1256": "ar:Arabic fa:Persian",
    "cp1257": "et:Estonian lt:Lithuanian lv:Latvian",
    "utf-8": "hi:Hindi hy:Armenian ka:Georgian ne:Nepali ta:Tamil",
}
LANGUAGES = {
    code: _KINDS.get(code, Language)(code, name, code_page)
    for code_page, entries in _BY_CODE_PAGE.items()
    for code, name in (entry.split(":") for entry in entries.split())
}


def find_language(name: str) -> Language:
    """The language with this ISO 639-1 code or English name."""
    for language in LANGUAGES.values():
        if name.lower() in (language.code, language.name.lower()):
            return language
    raise ChoiceError("language", name, sorted(LANGUAGES))
