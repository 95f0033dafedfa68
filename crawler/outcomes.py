"""What became of a URL. The names are stored, and the values are for people."""

import enum


class Outcome(enum.StrEnum):
    NEW = "new article"
    EDITED = "edited article"
    UNCHANGED = "unchanged"
    REMOVED = "removed article"

    LISTING = "sitemap or feed"
    INDEX = "index page"
    NO_TEXT = "no article text"
    DUPLICATE = "duplicate"
    ALIAS = "has another canonical URL"
    NOINDEX = "marked noindex"
    REDIRECT = "redirect"

    DISALLOWED = "disallowed by robots.txt"
    ELSEWHERE = "redirect out of scope"
    REDIRECT_LOOP = "too many redirects"
    PRIVATE = "private address"
    NOT_HTML = "not HTML"
    TOO_LARGE = "too large"
    UNREADABLE = "unreadable"
    GONE = "not found"
    REFUSED = "refused by the server"
    FAILED = "failed"

    OTHER_SITE = "on another site"
    EXCLUDED = "excluded by a pattern"
    TOO_DEEP = "past the depth limit"
    FILE = "a picture or other file"
    TRAP = "looks like a trap"


FAILURES = frozenset(
    {
        Outcome.DISALLOWED,
        Outcome.ELSEWHERE,
        Outcome.REDIRECT_LOOP,
        Outcome.PRIVATE,
        Outcome.NOT_HTML,
        Outcome.TOO_LARGE,
        Outcome.UNREADABLE,
        Outcome.GONE,
        Outcome.REFUSED,
        Outcome.FAILED,
    }
)
"""The page could not be read, which for a seed is an error."""
