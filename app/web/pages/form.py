"""The values of a posted form, or of a URL's query."""

import re
from collections.abc import Sequence
from typing import Any

from starlette.datastructures import ImmutableMultiDict, UploadFile

from app.errors import ChoiceError, InputError
from app.formats.files import Upload


class Form:
    def __init__(self, values: ImmutableMultiDict[str, Any]) -> None:
        self._values = values

    def __contains__(self, name: str) -> bool:
        return bool(self.text(name))

    def texts(self, name: str) -> list[str]:
        return [one.replace("\r\n", "\n") for one in self._values.getlist(name) if isinstance(one, str)]

    def text(self, name: str) -> str:
        return next(iter(self.texts(name)), "")

    def words(self, name: str) -> list[str]:
        """A list that was typed into one field."""
        return re.findall(r"[^\s,;]+", self.text(name))

    def number(self, name: str) -> int:
        if not re.fullmatch(r"-?[0-9]{1,18}", text := self.text(name).strip()):
            raise InputError("“{text}” is not a whole number", text=text[:30])
        return int(text)

    def choice(self, name: str, choices: Sequence[str]) -> Any:
        if self.text(name) not in choices:
            raise ChoiceError(name, self.text(name), choices)
        return self.text(name)

    def file(self, name: str) -> Upload:
        upload = self._values.get(name)
        if not isinstance(upload, UploadFile) or not upload.filename:
            raise InputError("choose a file")
        return Upload(upload.filename, upload.file.read())
