"""What every ranker is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from app.errors import ChoiceError, check_range
from app.index.snapshot import Postings, Snapshot
from app.jit import Doubles


class Parameter(NamedTuple):
    default: float
    least: float
    most: float


class Ranker(ABC):
    """A document scores the sum of weight × boost over the query's terms. Neither is ever negative."""

    family: ClassVar[str]
    label: ClassVar[str]
    parameters: ClassVar[Mapping[str, Parameter]] = {}

    def __init__(self, given: Mapping[str, float]) -> None:
        for name, value in given.items():
            if name not in self.parameters:
                raise ChoiceError(f"parameter of {self.family}", name, self.parameters or ["none at all"])
            check_range(name, value, self.parameters[name].least, self.parameters[name].most)
        # Weights are cached under the name, so a value has no more digits than the name shows.
        self.values = {n: float(f"{given.get(n, one.default):g}") for n, one in self.parameters.items()}
        changed = (
            f"{n}={value:g}" for n, value in self.values.items() if value != self.parameters[n].default
        )
        self.name = ":".join([self.family, *changed])

    @abstractmethod
    def weights(self, postings: Postings, snapshot: Snapshot, normalizer: str) -> Doubles:
        """A term's weight in each document that has it. At least one does."""

    def boosts(self, terms: Sequence[tuple[float, int]], documents: int) -> list[float]:
        """Each term's weight in the query, from its frequency there and its document frequency."""
        return [frequency for frequency, _ in terms]
