"""A search engine with no index, written from the definitions. Its documents' words are set off by spaces."""

import math
from collections import Counter
from functools import cache

from app.search.query import And, Category, Dates, Not, Or, Phrase, Prefix, Word


class Reference:
    def __init__(self, documents, normalizer):
        self.documents = list(documents)
        self.has_parts = normalizer.several_terms == "parts"
        self.terms = cache(lambda form: frozenset(normalizer.terms([form])[0]))
        self.words = {d.id: f"{d.title} {d.text}".split() for d in self.documents}
        self.frequencies = cache(self._frequencies)
        self.norms = cache(self._norms)

    def search(self, query, ranker):
        """The score of every hit, by id."""
        wanted = Counter(self._wanted(query))
        wanted = {slot: count for slot, count in wanted.items() if self.frequencies(slot)}
        family, *settings = ranker.split(":")
        scores = getattr(self, f"_{family}")(wanted, *(float(one.partition("=")[2]) for one in settings))
        return {d.id: scores[d.id] for d in self.documents if self._matches(query, d, False)}

    def _slots(self, form):
        """Each is a set of terms that score as one."""
        return [frozenset([term]) for term in self.terms(form)] if self.has_parts else [self.terms(form)]

    def _counts_as(self, form, slot):
        return form.startswith(slot) if isinstance(slot, str) else bool(self.terms(form) & slot)

    def _frequencies(self, slot):
        counts = {
            key: sum(self._counts_as(form, slot) for form in words) for key, words in self.words.items()
        }
        return {key: count for key, count in counts.items() if count}

    def _matches(self, query, document, whole):
        match query:
            case Word(form):
                slots = self._slots(form)
                return bool(slots) and (all if whole else any)(
                    document.id in self.frequencies(s) for s in slots
                )
            case Prefix(start):
                return document.id in self.frequencies(start)
            case Phrase(forms):
                return any(
                    self._has_phrase(field.split(), forms) for field in (document.title, document.text)
                )
            case Category(name):
                return document.category == name
            case Dates(first, last):
                return document.date is not None and first <= document.date <= last
            case Not(child):
                return not self._matches(child, document, True)
            case And(children):
                return all(self._matches(child, document, True) for child in children)
            case Or(children):
                return any(self._matches(child, document, whole) for child in children)

    def _has_phrase(self, words, forms):
        slots = [self._slots(form) for form in forms]
        return all(slots) and any(
            all(self._counts_as(words[start + at], slot) for at in range(len(forms)) for slot in slots[at])
            for start in range(len(words) - len(forms) + 1)
        )

    def _wanted(self, query):
        match query:
            case Word(form):
                return self._slots(form)
            case Prefix(start):
                return [start]
            case Phrase(forms):
                return [slot for form in forms for slot in self._slots(form)]
            case And(children) | Or(children):
                return [slot for child in children for slot in self._wanted(child)]
        return []

    def _bm25(self, wanted, k1=1.2, b=0.75):
        n, scores = len(self.words), Counter()
        for slot, count in wanted.items():
            df, mean_length = len(self.frequencies(slot)), sum(map(len, self.words.values())) / n
            for key, tf in self.frequencies(slot).items():
                saturation = tf / (tf + k1 * (1 - b + b * len(self.words[key]) / mean_length))
                scores[key] += count * math.log(1 + (n - df + 0.5) / (df + 0.5)) * saturation
        return scores

    def _lm(self, wanted, weight=0.5):
        scores = Counter()
        for slot, count in wanted.items():
            background = sum(self.frequencies(slot).values()) / sum(map(len, self.words.values()))
            for key, tf in self.frequencies(slot).items():
                likelihood = weight * tf / len(self.words[key]) + (1 - weight) * background
                scores[key] += count * (math.log(likelihood) - math.log((1 - weight) * background))
        return scores

    def _idf(self, slot):
        return math.log(len(self.words) / len(self.frequencies(slot)))

    def _norms(self):
        squares = Counter()
        for term in {term for words in self.words.values() for form in words for term in self.terms(form)}:
            slot = frozenset([term])
            for key, tf in self.frequencies(slot).items():
                squares[key] += (tf * self._idf(slot)) ** 2
        return {key: math.sqrt(square) for key, square in squares.items()}

    def _tfidf(self, wanted):
        query_norm = math.sqrt(sum((count * self._idf(slot)) ** 2 for slot, count in wanted.items()))
        scores = Counter()
        for slot, count in wanted.items():
            for key, tf in self.frequencies(slot).items():
                scores[key] += (
                    count * tf * self._idf(slot) ** 2 / (query_norm or 1) / (self.norms()[key] or 1)
                )
        return scores
