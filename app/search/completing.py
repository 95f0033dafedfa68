"""Completion as one types, from the collection's own vocabulary."""

from app.index.snapshot import Snapshot
from app.search.lexer import only_words
from app.search.lexicon import Lexicon, key_of, plain
from app.search.restoring import keeps_accents
from app.text.tokenizer import tokenize

COMPLETIONS = 8


def complete(snapshot: Snapshot, text: str) -> list[str]:
    """The text with its last word finished in the commonest ways."""
    tokens = tokenize(only_words(text), snapshot.language)
    if not tokens or text[tokens[-1].end :] not in ("", "'", "’"):
        return []
    start, typed, lexicon = tokens[-1].start, tokens[-1].form, Lexicon.of(snapshot)
    common = (form for form, _ in lexicon.commonest(lexicon.starting(key_of(typed)), 8 * COMPLETIONS))
    fitting = [form for form in common if plain(form).startswith(plain(typed)) and keeps_accents(typed, form)]
    fitting.sort(key=lambda form: form in snapshot.language.stop_words)
    return [text[:start] + form for form in fitting[:COMPLETIONS]]
