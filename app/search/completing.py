"""Completion as one types, from the collection's own vocabulary."""

import re

from app.index.snapshot import Snapshot
from app.search.lexicon import Lexicon, key_of, plain
from app.search.restoring import keeps_accents
from app.text.tokenizer import tokenize

COMPLETIONS = 8


def complete(snapshot: Snapshot, text: str) -> list[str]:
    """The text with its last word finished in the commonest ways."""
    start = len(text) - len(re.split(r"""[\s("“-]""", text)[-1])
    tokens = tokenize(text[start:], snapshot.language)
    if len(tokens) != 1 or text[start + tokens[0].end :] not in ("", "'", "’"):
        return []
    typed, lexicon = tokens[0].form, Lexicon.of(snapshot)
    common = (form for form, _ in lexicon.commonest(lexicon.starting(key_of(typed)), 8 * COMPLETIONS))
    fitting = [form for form in common if plain(form).startswith(plain(typed)) and keeps_accents(typed, form)]
    fitting.sort(key=lambda form: form in snapshot.language.stop_words)
    return [text[:start] + form for form in fitting[:COMPLETIONS]]
