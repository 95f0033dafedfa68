"""A site profile: where a site's pages have their parts. What it leaves out is found automatically."""

import re
import tomllib
from pathlib import Path

import msgspec
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from crawler.errors import CrawlError
from crawler.scope import patterns

_SHIPPED = Path(__file__).parent.parent / "profiles"


class Profile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str = ""
    title: str = ""
    date: str = ""
    category: str = ""
    remove: str = ""
    """All five are CSS selectors."""
    start: str = ""
    end: str = ""
    """The comments between which the text stands."""
    script_links: tuple[str, ...] = ()
    """Regular expressions whose first group is a link."""
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


def load_profile(name: str | None) -> Profile:
    """From a TOML file, or one that ships with the crawler."""
    if name is None:
        return Profile()
    shipped = {path.stem: path for path in _SHIPPED.glob("*.toml")}
    if not (path := Path(name)).is_file() and name not in shipped:
        raise CrawlError(f"there is no profile {name!r}; name a TOML file, or {', '.join(shipped)}")
    try:
        values = tomllib.loads((path if path.is_file() else shipped[name]).read_text("utf-8-sig"))
        profile = msgspec.convert(
            {key.lower(): _as_declared(key.lower(), one) for key, one in values.items()}, Profile
        )
        _check(profile)
    except UnicodeError:
        raise CrawlError(f"{name}: a TOML file must be saved as UTF-8") from None
    except (ValueError, CrawlError) as error:
        keys = f"; the keys are {', '.join(Profile.__struct_fields__)}" * ("unknown field" in str(error))
        raise CrawlError(f"{name}: {error}{keys}") from None
    return profile


def _as_declared(key: str, value: object) -> object:
    """One pattern may stand for a list of them, and a list of selectors for one."""
    if isinstance(getattr(Profile(), key, None), tuple):
        return [value] if isinstance(value, str) else value
    return ", ".join(map(str, value)) if isinstance(value, list) else value


def _check(profile: Profile) -> None:
    if bool(profile.start) != bool(profile.end):
        raise CrawlError("`start` and `end` go together")
    for selector in filter(
        None, [profile.text, profile.title, profile.date, profile.category, profile.remove]
    ):
        try:
            LexborHTMLParser("").css(selector)
        except SelectolaxError:
            raise CrawlError(f"{selector!r} is not a CSS selector") from None
    patterns(profile.include + profile.exclude)
    if any(not pattern.groups for pattern in patterns(profile.script_links)):
        raise CrawlError("each of `script_links` needs a group in parentheses, for the link")


def comment_pattern(marker: str) -> str:
    """The marker may be given with or without its `<!--` and `-->`."""
    words = marker.strip().removeprefix("<!--").removesuffix("-->").split()
    return r"<!--\s*" + r"\s+".join(map(re.escape, words)) + r"\s*-->"
