"""Seeded samples and folds. Copies of one text always go together."""

import hashlib
from collections import Counter
from dataclasses import dataclass

import numpy as np

from app.errors import InputError
from app.index.snapshot import Snapshot
from app.index.vocabulary import BREAK
from app.jit import Flags, Ints, Longs
from app.lab.matrix import document_streams
from app.search.query import Category

_MOST_CATEGORIES = 500


@dataclass(frozen=True)
class Categorized:
    """The live documents that have a category, in the order of their ids."""

    numbers: Ints
    labels: Longs
    """Each one's place in `names`."""
    names: list[str]


def categorized(snapshot: Snapshot) -> Categorized:
    """As in a search, spellings that differ only in case or accents are one category."""
    written = [
        reader.category_names[one] for reader in snapshot.readers for one in reader.columns["categories"]
    ]
    numbers = [number for number in snapshot.by_id.tolist() if written[number]]
    commonest: dict[str, str] = {}
    spellings = Counter(written[number] for number in numbers).most_common()
    name_of = {one: commonest.setdefault(Category.named(one).key, one) for one, _ in spellings}
    if not 2 <= len(commonest) <= _MOST_CATEGORIES:
        raise InputError(
            "this experiment needs documents of 2 to {most} categories, and {name} has {count}; "
            "import documents with a category field",
            most=_MOST_CATEGORIES,
            name=snapshot.collection.name,
            count=len(commonest),
        )
    places = {name: place for place, name in enumerate(sorted(commonest.values()))}
    labels = np.array([places[name_of[written[number]]] for number in numbers])
    return Categorized(np.array(numbers, np.int32), labels, list(places))


def text_groups(snapshot: Snapshot, numbers: Ints) -> Longs:
    """The same number for documents whose texts have the same forms. Without a text, the title counts."""
    digests = np.empty(len(numbers), "S16")
    for place, stream in document_streams(snapshot, numbers):
        title_end = int((stream == BREAK).argmax())
        text = stream[title_end + 1 : -1]
        words = text if len(text) else stream[:title_end]
        digests[place] = hashlib.blake2b(words.tobytes(), digest_size=16).digest()
    # Numbered by first place and not by digest, since form ids depend on the order of importing.
    _, firsts, groups = np.unique(digests, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(firsts))[groups]


def draw(groups: Longs, size: int, seed: list[int], first: Flags | None = None) -> Longs:
    """The ascending places of up to `size` documents: whole groups at random, those in `first` before all."""
    sizes = np.bincount(groups)
    order = np.random.default_rng(seed).permutation(len(sizes))
    if first is not None:
        order = order[np.argsort(np.bincount(groups, first)[order] == 0, kind="stable")]
    taken, room = np.zeros(len(sizes), np.bool_), size
    for group in order:
        if sizes[group] <= room:
            taken[group], room = True, room - sizes[group]
            if not room:
                break
    return np.flatnonzero(taken[groups])


def draw_several(groups: Longs, size: int, seed: int, samples: int) -> list[Longs]:
    """Only one if it takes everything, since the others would be the same."""
    return [draw(groups, size, [seed, at]) for at in range(samples if size < len(groups) else 1)]


def check_texts(groups: Longs, least: int) -> None:
    if (count := len(np.unique(groups))) < least:
        raise InputError(
            "this experiment needs {least} different texts, and its sample has {count}",
            least=least,
            count=count,
        )


def deal_folds(groups: Longs, labels: Longs, folds: int, seed: int) -> Longs:
    """Each document's fold. Groups are dealt in turn, a category at a time and the largest first.

    scikit-learn's StratifiedGroupKFold would take longer than the classification itself.
    """
    _, firsts, places, sizes = np.unique(groups, return_index=True, return_inverse=True, return_counts=True)
    order = np.lexsort((np.random.default_rng(seed).random(len(sizes)), -sizes, labels[firsts]))
    return (np.argsort(order) % folds)[places]
