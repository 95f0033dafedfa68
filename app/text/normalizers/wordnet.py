"""`wordnet` and `synset`: lemmas that a wordnet confirms, and their synsets (Toman and others, 2006)."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from types import MappingProxyType

from app.errors import InputError
from app.formats.wordnets import read_wordnets
from app.parameters import Choice, Label
from app.progress import Progress
from app.text.languages import Language, find_language
from app.text.normalizers.base import WordNormalizer, has_digit_or_apostrophe
from app.text.normalizers.learner import Learner, Vocabulary
from app.text.normalizers.lemma import Lemma

Lexicons = dict[str, dict[str, list[str]]]
"""By language and lemma, the synsets."""

_SHORTEST_SHARED = 4
_LEAST_LIKENESS = 0.7
_CASES = str.lower, str.capitalize, str.upper


class Wordnet(WordNormalizer, Learner[Lexicons]):
    usage = "wordnet"
    label = "Wordnet's lemmas"
    summary = "Finds every inflected form of a word that the wordnet has."
    parameters = MappingProxyType(
        {"name": Label(), "fuzzy": Choice("off", "on"), "unknown": Choice("keep", "lemma", "drop")}
    )
    learns_from = "files"
    model_type = Lexicons
    libraries = Lemma.libraries

    @classmethod
    def supports(cls, language: Language) -> bool:
        return Lemma.supports(language)

    def learn(self, vocabulary: Vocabulary, progress: Progress) -> Lexicons:
        """Lemmas of several words are left out, since a normalizer sees one word at a time."""
        lexicons: Lexicons = {}
        for code, senses in read_wordnets(self.files).items():
            language, synsets = find_language(code), defaultdict(set)
            words = language.terms(language.forms([sense.lemma for sense in senses]))
            for word, sense in zip(words, senses, strict=True):
                if word.isalpha():
                    synsets[language.verb_lemma(word) if sense.is_verb else word].add(sense.synset)
            lexicons[language.code] = {word: sorted(own) for word, own in synsets.items()}
        if not lexicons.get(self.language.code):
            raise InputError(f"none of {self.family}'s files is a wordnet of {self.language.name}")
        return lexicons

    def knows(self, forms: Sequence[str]) -> list[bool]:
        words = self.language.bare_words(forms)
        return [one is not None for one in self._confirmed(words, _lemmas(words, self.language))]

    def terms_of_words(self, words: list[str]) -> list[tuple[str, ...]]:
        lemmas = _lemmas(words, self.language)
        found = zip(words, lemmas, self._confirmed(words, lemmas), strict=True)
        return [(one,) if one and len(one) > 1 else self._unknown(word, lemma) for word, lemma, one in found]

    def _confirmed(self, words: list[str], lemmas: list[str | None]) -> list[str | None]:
        lexicon, is_fuzzy = self.model[self.language.code], self.values["fuzzy"] == "on"
        return [
            lemma
            if lemma in lexicon
            else word
            if word in lexicon
            else self._nearest(word)
            if is_fuzzy
            else None
            for word, lemma in zip(words, lemmas, strict=True)
        ]

    def _unknown(self, word: str, lemma: str | None) -> tuple[str, ...]:
        if self.values["unknown"] == "drop":
            return ()
        return (lemma if self.values["unknown"] == "lemma" and lemma and len(lemma) > 1 else word,)

    def _nearest(self, word: str) -> str | None:
        """The lemma with the longest beginning in common, if at most its last letter is left over.

        Likeness is by Myers's measure, which the paper uses: the shared letters' share of both words.
        """
        for shared in range(0 if has_digit_or_apostrophe(word) else len(word), _SHORTEST_SHARED - 1, -1):
            if lemma := self._by_beginning.get(word[:shared]):
                return lemma if 2 * shared >= _LEAST_LIKENESS * (len(word) + len(lemma)) else None
        return None

    @cached_property
    def _by_beginning(self) -> dict[str, str]:
        lemmas = sorted(self.model[self.language.code], reverse=True)
        return {lemma[:-1]: lemma for lemma in lemmas} | {lemma: lemma for lemma in lemmas}


class Synset(Wordnet):
    """A word that its own language's wordnet lacks is sought in the others, in the alphabet's order."""

    usage = "synset"
    label = "Same meaning"
    summary = "Finds a word's synonyms too, in any language of the wordnet."
    parameters = MappingProxyType({**Wordnet.parameters, "unknown": Choice("lemma", "keep", "drop")})
    several_terms = "alternatives"

    def learn(self, vocabulary: Vocabulary, progress: Progress) -> Lexicons:
        lexicons = super().learn(vocabulary, progress)
        synsets = {
            code: {one for own in lexicon.values() for one in own} for code, lexicon in lexicons.items()
        }
        for code, own in synsets.items():
            if own.isdisjoint(synsets[self.language.code]):
                raise InputError(
                    f"the wordnets of {self.language.name} and {find_language(code).name} share no synset: "
                    "take both from the Open Multilingual Wordnet, or both with interlingual ids"
                )
        return lexicons

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """With those of the other languages, unless they are words of its own."""
        others = map(find_language, self.model.keys() - {self.language.code})
        typed = [case(word) for one in others for word in one.stop_words for case in _CASES]
        foreign = set(self.language.forms(typed))  # In Turkish, `In` gives `ın`.
        return self.language.stop_words | (foreign - self.model[self.language.code].keys())

    def terms_of_words(self, words: list[str]) -> list[tuple[str, ...]]:
        lemmas, lexicon = _lemmas(words, self.language), self.model[self.language.code]
        confirmed = self._confirmed(words, lemmas)
        synsets = {word: lexicon[one] for word, one in zip(words, confirmed, strict=True) if one}
        for code in sorted(self.model.keys() - {self.language.code}):
            synsets |= self._abroad([word for word in words if word not in synsets], find_language(code))
        return [
            tuple(synsets[word]) if word in synsets else self._unknown(word, lemma)
            for word, lemma in zip(words, lemmas, strict=True)
        ]

    def lemmas(self, forms: Sequence[str]) -> list[tuple[str, ...]]:
        return super().terms_of_words(self.language.bare_words(forms))

    def _abroad(self, words: list[str], language: Language) -> dict[str, list[str]]:
        # Turkish casing has made `ı` of a foreign `I`.
        spelled = language.terms(
            [word.replace("ı", "i") for word in words] if language.code != "tr" else words
        )
        lexicon, lemmas = self.model[language.code], _lemmas(spelled, language)
        found = (
            lexicon.get(lemma or "") or lexicon.get(one) for one, lemma in zip(spelled, lemmas, strict=True)
        )
        return {word: own for word, own in zip(words, found, strict=True) if own}


def _lemmas(words: list[str], language: Language) -> list[str | None]:
    """By the dictionary alone."""
    if not Lemma.supports(language):
        return [None] * len(words)
    found = Lemma("lemma", language).look_up(words, may_guess=False)
    return [one or None for one in language.terms([lemma or "" for lemma in found])]
