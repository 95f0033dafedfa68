"""What every ranker is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from app.index.snapshot import Postings, Snapshot
from app.jit import Doubles
from app.parameters import Number, given_in, settle


class Ranker(ABC):
    """A document scores the sum of weight × boost over the query's terms. Neither is ever negative."""

    family: ClassVar[str]
    label: ClassVar[str]
    parameters: ClassVar[Mapping[str, Number]] = {}

    def __init__(self, name: str) -> None:
        self.values: dict[str, float]
        self.name, self.values = settle(self.family, self.parameters, given_in(name))

    @abstractmethod
    def weights(self, postings: Postings, snapshot: Snapshot, normalizer: str) -> Doubles:
        """A term's weight in each document that has it. At least one does."""

    def boosts(self, terms: Sequence[tuple[float, int]], documents: int) -> list[float]:
        """Each term's weight in the query, from its frequency there and its document frequency."""
        return [frequency for frequency, _ in terms]
