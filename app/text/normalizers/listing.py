"""The normalizers that can be chosen, as the command and the API list them."""

from dataclasses import dataclass

from app.parameters import Choice, Number, Parameter
from app.text.languages import Language
from app.text.normalizers import NORMALIZERS, Normalizer
from app.text.normalizers.plugin import Plugin, installed_plugins


@dataclass(frozen=True)
class Listed:
    name: str
    summary: str
    parameters: dict[str, str]
    """What each may be, with the default first."""


def list_normalizers(language: Language) -> list[Listed]:
    own = [_listed(kind.usage, kind) for kind in NORMALIZERS if kind.supports(language)]
    return own + [_listed(name, Plugin) for name in installed_plugins()]


def _listed(name: str, kind: type[Normalizer]) -> Listed:
    files = {"file": "PATH"} if kind.learns_from == "files" else {}
    parameters = {name: _values(one) for name, one in kind.parameters.items()}
    return Listed(name, kind.summary.format(length="N"), files | parameters)


def _values(parameter: Parameter) -> str:
    if isinstance(parameter, Number):
        return f"{parameter.default:g}|{parameter.least:g}..{parameter.most:g}"
    return "|".join(parameter.choices) if isinstance(parameter, Choice) else "LABEL"
