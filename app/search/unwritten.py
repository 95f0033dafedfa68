"""Words that the collection happens to lack. A typed one is no typo, and a typo may be one."""

from collections import Counter

from app.index.snapshot import Snapshot
from app.search.blend import DICTIONARIES
from app.search.lexicon import Lexicon, key_of
from app.text.normalizers import Normalizer

_ALPHABET_LETTERS, _FORMS_FOR_THE_ALPHABET = 36, 2000
_LONGEST_WORD = 30


def is_word(snapshot: Snapshot, form: str) -> bool:
    """By the dictionary, or as a name of the collection with another suffix."""
    name, apostrophe, _ = form.partition("'")
    if apostrophe:
        lexicon = Lexicon.of(snapshot)
        alike = lexicon.commonest(lexicon.starting(key_of(name)), 50)
        return any(other.partition("'")[0] == name for other, _ in alike)
    return form in snapshot.language.stop_words or any(
        one.knows([form])[0] for one in _dictionaries(snapshot)
    )


def words_near(snapshot: Snapshot, typed: str, *, by_dictionary: bool) -> list[str]:
    """One edit away: stop words, and the dictionary's words of which the collection has a form."""
    if len(typed) > _LONGEST_WORD:
        return []
    edited = sorted(_edited(typed, snapshot.kept("alphabet", lambda: _alphabet(Lexicon.of(snapshot)))))
    found = [word for word in edited if word in snapshot.language.stop_words]
    for dictionary in _dictionaries(snapshot) if by_dictionary else ():
        words = [word for word, is_known in zip(edited, dictionary.knows(edited), strict=True) if is_known]
        terms = snapshot.term_map(dictionary.name).terms
        found += [
            word
            for word, own in zip(words, dictionary.terms(words), strict=True)
            if any(terms.find(term) is not None for term in own)
        ]
    return found


def _dictionaries(snapshot: Snapshot) -> list[Normalizer]:
    """`zemberek` first, since it loads sooner."""
    return [
        snapshot.normalizer(name)
        for name in DICTIONARIES[::-1]
        if name in snapshot.collection.manifest.normalizers
    ]


def _edited(word: str, alphabet: str) -> set[str]:
    found = set()
    for start, rest in ((word[:at], word[at:]) for at in range(len(word) + 1)):
        found |= {start + rest[1:], start + rest[1::-1] + rest[2:]}
        found |= {start + letter + end for letter in alphabet for end in (rest, rest[1:])}
    return found - {word, ""}


def _alphabet(lexicon: Lexicon) -> str:
    common = "".join(form for form, _ in lexicon.commonest(lexicon.order, _FORMS_FOR_THE_ALPHABET))
    return "".join(
        letter for letter, _ in Counter(filter(str.isalpha, common)).most_common(_ALPHABET_LETTERS)
    )
