"""Folders that lie inside `app` in a wheel, and beside it in a checkout."""

from pathlib import Path
from typing import Literal


def folder(name: Literal["templates", "static", "migrations"]) -> Path:
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name
