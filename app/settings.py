"""The settings, each read from an environment variable."""

import os
from dataclasses import dataclass, field

import platformdirs

from app.errors import InputError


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
        default=512,
        metadata={"help": "Megabytes a process may spend on cached pages and postings. The default is 512."},
    )

    @classmethod
    def from_environment(cls) -> "Settings":
        cache_mb = os.environ.get("BULGU_CACHE_MB") or str(cls.cache_mb)
        if not cache_mb.isdecimal():
            raise InputError(f"BULGU_CACHE_MB must be a whole number of megabytes, not {cache_mb!r}")
        return cls(os.environ.get("BULGU_DATABASE_URL") or _default_database_url(), int(cache_mb))
