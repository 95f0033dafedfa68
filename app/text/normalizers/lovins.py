"""`lovins`: J. B. Lovins, "Development of a stemming algorithm" (1968), from the paper's three appendices.

The longest ending whose condition holds is removed, and the end of what is left is then respelled.
"""

import re

from app.text.normalizers.base import Stemmer, has_digit_or_apostrophe

# Appendices A and B: each condition, as a pattern for the stem's end, with its endings. A stem keeps two
# letters under all of them. The two endings with an apostrophe are the tokenizer's business.
_ENDINGS = {
    "..": """
        arizability antialness arisations arizations entialness antaneous antiality arisation arization
        ativeness entations entiality entialize entiation ionalness istically itousness izability izational
        ableness arizable entation entially eousness ibleness icalness ionalism ionality ionalize iousness
        izations lessness ability aically alities aristic arizing ateness atingly atively ativism encible
        entally entials entiate entness fulness ibility icalism icalist icality icalize icianry ination
        ingness ionally isation ishness istical iteness iveness ivistic ivities izement oidally ousness
        aceous alness ancial ancies ariser arized arizer atable atives efully encies encing ential entist
        eously ialist iality ialize ically icance icians icists ifully ionals ioning ionist iously istics
        lessly nesses oidism acies acity aical alist ality alize arial aries arily arize aroid ately ative
        ators atory ehood eless elity ement enced ences ental ently fully ially icant ician icide icism icist
        icity iedly ihood inate iness ional ioned ished istic ities itous ively ivity oidal oides otide ously
        able ably aric ates ator eful eity ence ency eous hood ials ians ible ibly ical iers iful ious ists
        less lily ness ogen ward wise yish acy aic ata ate ese ful ial ian ics ied ier ily ist ity ium ive
        oid ous ae ia ic is a e i o
    """,
    "...": """
        alistically izationally ationally alistic ational acious ancing ations aging alism anced ances arity
        ation ingly ages ally ance ancy ants atic ions isms ying age ant ism as ly y
    """,
    "....": "allically enting antic ented ent ish",
    ".....": "ionate",
    "[^e]": "eableness ariness elihood izable ature eness ening edly ened enly ely ene ery ed es",
    "..[^e]": "ization izers izing ized izer ary ize en",
    "..f": "ication action",
    "t|ll": "itic",
    "[^oe]": "ating idine ated",
    "[^ae]": "inism",
    "..[li]|u.e": "arly",
    "[^uxs]|os": "ides ide",
    "[^acem]": "ines ine",
    "[^s]..|....": "ings ing",
    "[li]": "ars",
    "[^c]": "ies",
    "..[^ln]": "ion",
    "[nr]": "one yl",
    "dr|[^t]t": "on",
    "s|[^o]t": "or",
    "[lmnr]": "um",
    "c": "us",
    "[^su]": "s",
    "[li]|u.e": "ar",
    "in": "early ealy eal ear",
    "[^f]": "eature",
    "[dflt]|ph|th|er|or|es": "ite",
    "...(?<!met)(?<!ryst)": "allic als al",
    "l": "inity",
}

# Appendix C. Its rule for `ent` is misprinted there as one for `end`.
_RESPELLINGS = """
    iev:ief uct:uc umpt:um rpt:rb urs:ur istr:ister metr:meter olv:olut ul:l bex:bic dex:dic pex:pic tex:tic
    ax:ac ex:ec ix:ic lux:luc uad:uas vad:vas cid:cis lid:lis erid:eris pand:pans end:ens ond:ons lud:lus
    rud:rus her:hes mit:mis ent:ens ert:ers et:es yt:ys yz:ys
"""
_NOT_RESPELLED = "aul", "oul", "iul", "send", "pher", "ther", "ment", "net"
_DOUBLES = tuple(2 * letter for letter in "bdglmnprst")

_CONDITION_OF = {
    ending: re.compile(f"(?:{pattern})$").search
    for pattern, endings in _ENDINGS.items()
    for ending in endings.split()
}
_LONGEST_ENDING = max(map(len, _CONDITION_OF))
_RESPELLED = dict(rule.split(":") for rule in _RESPELLINGS.split())


class Lovins(Stemmer):
    usage = "lovins"
    label = "Lovins's stems"
    summary = "Cuts the longest of some 300 English endings."
    languages = ("en",)
    is_quick = True

    def stems(self, words: list[str]) -> list[str]:
        return [word if has_digit_or_apostrophe(word) else self.stem(word) for word in words]

    def stem(self, word: str) -> str:
        return _respelled(_without_ending(word))


class IteratedLovins(Lovins):
    usage = "lovins-iterated"
    label = "Lovins's stems, repeated"
    summary = "Cuts English endings by Lovins's rules until no more will go."

    def stem(self, word: str) -> str:
        """It ends when a stem comes again, since respelling can undo a cut."""
        met = set()
        while word not in met and len(word) > 2:
            met.add(word)
            word = super().stem(word)
        return word


def _without_ending(word: str) -> str:
    for cut in range(max(len(word) - _LONGEST_ENDING, 2), len(word)):
        if (holds := _CONDITION_OF.get(word[cut:])) and holds(word, max(cut - 5, 0), cut):
            return word[:cut]
    return word


def _respelled(stem: str) -> str:
    if stem.endswith(_DOUBLES):
        stem = stem[:-1]
    for end in stem[-4:], stem[-3:], stem[-2:]:
        if end in _RESPELLED:
            return stem if stem.endswith(_NOT_RESPELLED) else stem.removesuffix(end) + _RESPELLED[end]
    return stem
