"""The pages' two languages. Templates are written in English, and locales/tr.po has the Turkish."""

import re
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

LOCALES = {"tr": "Türkçe", "en": "English"}
_DEFAULT = "tr"
_SOURCE = "en"


def choose_locale(asked: str, accept_language: str) -> str:
    """The one in the URL, or else the first that the browser names. Browsers list their best first."""
    named = re.findall(r"(?:^|,)\s*([a-z]+)", accept_language.lower())
    return next((code for code in [asked, *named] if code in LOCALES), _DEFAULT)


def translate(locale: str, message: str, /, **values: object) -> str:
    translated = messages(locale).get(message, message)
    return translated.format(**values) if values else translated


@cache
def messages(locale: str) -> dict[str, str]:
    if locale == _SOURCE:
        return {}
    with (Path(__file__).parent / "locales" / f"{locale}.po").open("rb") as file:
        return {str(message.id): str(message.string) for message in read_po(file) if message.id}
