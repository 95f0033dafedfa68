"""The settings, each read from an environment variable."""

import os
import re
from dataclasses import dataclass, field

import platformdirs

from app.errors import InputError

LOCAL_URL = "http://127.0.0.1:8000"


def _default_database_url() -> str:
    return f"sqlite:///{platformdirs.user_data_path('bulgu') / 'bulgu.db'}"


@dataclass(frozen=True)
class Settings:
    database_url: str = field(
        default_factory=_default_database_url,
        metadata={
            "help": "`sqlite:///FILE` or `postgresql://USER:PASSWORD@HOST/NAME`. "
            "The default is `bulgu/bulgu.db` in the user's data directory."
        },
    )
    cache_mb: int = field(
        default=704,
        metadata={"help": "Megabytes a process may spend on cached pages and postings. The default is 704."},
    )
    public_url: str | None = field(
        default=None,
        metadata={
            "help": "Where users reach the site, such as `https://bulgu.example.org`. Invitation links start "
            "with it, and under `https` the sign-in cookie is sent over TLS only. Without it, pages use the "
            "address in the admin's browser, and commands `http://127.0.0.1:8000`."
        },
    )

    @classmethod
    def from_environment(cls) -> "Settings":
        cache_mb = os.environ.get("BULGU_CACHE_MB") or str(cls.cache_mb)
        if not cache_mb.isdecimal():
            raise InputError(f"BULGU_CACHE_MB must be a whole number of megabytes, not {cache_mb!r}")
        public_url = os.environ.get("BULGU_PUBLIC_URL", "").strip().rstrip("/").lower() or None
        if public_url and not re.fullmatch(r"https?://[^/?#@\s]+", public_url):
            raise InputError("BULGU_PUBLIC_URL must be like https://bulgu.example.org, without a path")
        return cls(os.environ.get("BULGU_DATABASE_URL") or _default_database_url(), int(cache_mb), public_url)
