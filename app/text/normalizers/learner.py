"""Normalizers that learn a model. It is stored with the index, so a query always meets the same one."""

from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, cast

import msgspec
import zstandard

from app.errors import InputError
from app.progress import Progress, silent
from app.text.normalizers.base import Normalizer

Model = TypeVar("Model")

Vocabulary = Callable[[], list[str]]
"""Gives a collection's distinct forms."""


class Learner(Normalizer, Generic[Model]):
    """Either `train` it, or set `stored`."""

    model_type: ClassVar[Any]
    stored: Callable[[], bytes] | None = None

    @abstractmethod
    def learn(self, vocabulary: Vocabulary, progress: Progress) -> Model: ...

    def train(self, vocabulary: Vocabulary = list, progress: Progress = silent) -> bytes:
        """Learn, unless it has, and return the model to store. The same input gives the same bytes."""
        if self.stored is None:
            if self.learns_from == "files" and not self.files:
                raise InputError(f"{self.family} learns from a file: name it as in {self.name}:file=PATH")
            self.model = self.learn(vocabulary, progress)
            packed = zstandard.compress(msgspec.msgpack.encode(self.model, order="deterministic"))
            self.stored = lambda: packed
        return self.stored()

    @cached_property
    def model(self) -> Model:
        assert self.stored is not None
        return cast(Model, msgspec.msgpack.decode(zstandard.decompress(self.stored()), type=self.model_type))
