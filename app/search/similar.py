"""More like this: a search for a document's most telling words."""

import math
from collections import Counter

import numpy as np

from app.index.vocabulary import BREAK
from app.search import bitmaps
from app.search.lexicon import Lexicon
from app.search.parser import ParsedQuery
from app.search.query import Or, Word, combine
from app.search.ranking import Hits
from app.search.searcher import Searcher, SearchResult

WORDS = 25

_CANDIDATES = 100


def more_like(searcher: Searcher, document_id: str, limit: int = 10, offset: int = 0) -> SearchResult:
    """Its words have no order, so `auto` does not rescore. The document itself is no hit."""
    snapshot = searcher.snapshot
    number = snapshot.find(document_id)
    query = combine(Or, _telling_words(searcher, number))
    matcher = searcher.matcher()
    others = matcher.matches(query) & ~bitmaps.of([number], snapshot.size)
    hits = Hits(snapshot, others, matcher.scoring_terms(query), rescores=False)
    return searcher.result("", ParsedQuery(query, []), hits, limit, offset)


def _telling_words(searcher: Searcher, number: int) -> list[Word]:
    """By tf-idf. The forms' own counts narrow the choice first, since a term's documents must be decoded."""
    snapshot, terms = searcher.snapshot, searcher.terms()
    lexicon = Lexicon.of(snapshot)
    forms, counts = np.unique(snapshot.streams([number]), return_counts=True)
    guesses = {
        snapshot.forms[form]: (count * math.log(snapshot.total_length / lexicon.counts[form]), count)
        for form, count in zip(forms.tolist(), counts.tolist(), strict=True)
        if form != BREAK
    }
    words = [
        one
        for one in guesses
        if len(one) > 2 and one[0].isalpha() and one not in snapshot.language.stop_words
    ]
    frequencies, spelled = Counter[object](), dict[object, Word]()
    for form in sorted(words, key=lambda one: (-guesses[one][0], one))[:_CANDIDATES]:
        frequencies[slots := tuple(terms.slots(Word(form)))] += guesses[form][1]
        spelled.setdefault(slots, Word(form))
    matcher, merits = searcher.matcher(), {}
    for key, word in spelled.items():
        if (documents := bitmaps.count(matcher.matches(word))) > 1:
            merits[word] = (1 + math.log(frequencies[key])) * math.log(1 + snapshot.live_count / documents)
    return sorted(merits, key=lambda word: -merits[word])[:WORDS]
