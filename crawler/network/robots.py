"""What a site asks of crawlers: robots.txt (RFC 9309), and noindex and nofollow."""

import re
from collections.abc import Iterable
from importlib.metadata import version

from protego import Protego

from crawler.errors import CrawlError

PRODUCT = "bulgu"
MOST_BYTES = 512 << 10

_AGENT_LINE = re.compile(r"(?im)^([ \t]*user-?agent[ \t]*:)[ \t]*([\w*-]*)[^\r\n]*")
_FOR_AGENT = re.compile(r"\s*(?!max-|unavailable_after)([\w-]+)\s*:(.*)")


def user_agent(contact: str | None) -> str:
    if contact and not re.fullmatch(r"[ -'*-~]{1,200}", contact):
        raise CrawlError("the contact must be a URL or an e-mail address, in ASCII and without parentheses")
    return f"Bulgu/{version('bulgu')} (crawler{f'; +{contact}' if contact else ''})"


class Robots:
    def __init__(self, body: bytes = b"") -> None:
        text = body.decode("utf-8-sig", errors="replace")
        if len(body) >= MOST_BYTES:  # Half a rule may allow more than the whole one.
            text = text.rpartition("\n")[0]
        self._rules = Protego.parse(_AGENT_LINE.sub(_exact_agent, text))
        self.delay = self._rules.crawl_delay(PRODUCT) or 0.0
        self.sitemaps = list(self._rules.sitemaps)

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, PRODUCT)


def directives(values: Iterable[str]) -> set[str]:
    """Those of X-Robots-Tag headers, or of robots meta tags, that are meant for this crawler."""
    found: set[str] = set()
    for value in values:
        is_ours = True
        for part in value.lower().split(","):
            if named := _FOR_AGENT.match(part):
                is_ours, part = named[1] == PRODUCT, named[2]
            if is_ours and ":" not in part:  # `max-image-preview: none` is not `none`.
                found.update(part.replace(";", " ").split())
    return found | {"noindex", "nofollow"} if "none" in found else found


def _exact_agent(line: re.Match[str]) -> str:
    """Protego would take a group for `bul` as ours, and not one for `Bulgu/1.0`."""
    return f"{line[1]} {line[2] if line[2].lower() in (PRODUCT, '*') else 'another'}"
