"""The settings, each read from an environment variable."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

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
    cache_mb: int | None = field(
        default=None,
        metadata={
            "help": "Megabytes a process may spend on cached pages, postings and documents. The default is "
            "704 for up to 80 million words in the collections that it has opened, and then grows with them, "
            "up to a quarter of the machine's memory, which a server's workers share."
        },
    )
    public_url: str | None = field(
        default=None,
        metadata={
            "help": "Where users reach the site, such as `https://example.org/bulgu`. The server answers to "
            "its host name and under its path, invitation links start with it, and under `https` the sign-in "
            "cookie is sent over TLS only. Without it, pages use the address in the admin's browser, and "
            "commands `http://127.0.0.1:8000`."
        },
    )
    proxies: str = field(
        default="127.0.0.1,::1",
        metadata={
            "help": "The addresses or networks of reverse proxies, with commas between. Only their "
            "`X-Forwarded-For` and `X-Forwarded-Proto` are believed. The default is this machine."
        },
    )

    @property
    def path_prefix(self) -> str:
        return urlsplit(self.public_url or "").path

    @classmethod
    def from_environment(cls) -> "Settings":
        cache_mb = os.environ.get("BULGU_CACHE_MB")
        if cache_mb and not cache_mb.isdecimal():
            raise InputError(f"BULGU_CACHE_MB must be a whole number of megabytes, not {cache_mb!r}")
        public_url = os.environ.get("BULGU_PUBLIC_URL", "").strip().rstrip("/") or None
        if public_url:
            if not (parts := re.fullmatch(r"(?ai)(https?://[\w.:\[\]-]+)((?:/\w[\w.~-]*)*)", public_url)):
                raise InputError(
                    "BULGU_PUBLIC_URL must be like https://example.org or https://example.org/bulgu"
                )
            public_url = parts[1].lower() + parts[2]
        database_url = os.environ.get("BULGU_DATABASE_URL") or _default_database_url()
        proxies = os.environ.get("BULGU_PROXIES") or cls.proxies
        return cls(database_url, int(cache_mb) if cache_mb else None, public_url, proxies)
