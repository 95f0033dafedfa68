"""How often the first suggestion restores a query that has one typo, and how often a right query gets one.

python -m benchmarks.typos SETS_DIR
"""

import random
import sys
from pathlib import Path

from app.cli.output import print_table
from app.index.snapshot import Snapshot
from app.search.lexer import forms_in
from app.search.lexicon import Lexicon
from app.search.suggesting import did_you_mean
from benchmarks.quality import SETS, open_sets, topics_of

LETTERS = "abcçdefgğhıijklmnoöprsştuüvyz"
SHORTEST_WORD = 4


def with_typo(word: str, draw: random.Random) -> str:
    """A letter added, dropped, changed or swapped, anywhere in the word."""
    while True:
        at, letter = draw.randrange(len(word)), draw.choice(LETTERS)
        start, rest = word[:at], word[at:]
        typed = start + draw.choice([letter + rest, rest[1:], letter + rest[1:], rest[1::-1] + rest[2:]])
        if typed != word:
            return typed


def measure(snapshot: Snapshot, texts: list[str]) -> list[float]:
    """The shares restored: of all, and of those whose word the collection has. Then that of needless ones."""
    draw, lexicon = random.Random(1), Lexicon.of(snapshot)
    restored, restored_known, needless = [], [], []
    for words in (list(forms_in(text, snapshot.language)) for text in texts):
        if places := [at for at, word in enumerate(words) if len(word) >= SHORTEST_WORD and word.isalpha()]:
            at, right = draw.choice(places), " ".join(words)
            typed = " ".join([*words[:at], with_typo(words[at], draw), *words[at + 1 :]])
            restored.append(did_you_mean(snapshot, typed)[:1] == [right])
            restored_known += restored[-1:] if lexicon.count(words[at]) else []
            needless.append(bool(did_you_mean(snapshot, right)))
    return [sum(one) / len(one) for one in (restored, restored_known, needless)]


def main(sets: Path) -> None:
    catalog = open_sets(sets)
    shares = [measure(catalog.snapshot(name), [one.title for one in topics_of(sets / name)]) for name in SETS]
    rows = ([name, *(f"{one:.1%}" for one in row)] for name, row in zip(SETS, shares, strict=True))
    print_table(
        ["", "restored", "if the word is in the collection", "suggestions for right queries"], rows, 1
    )


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
