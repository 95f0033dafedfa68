"""The slow, direct search: it lists every analysis, and asks zeyrek's own conditions."""

import math
from collections import defaultdict
from functools import cache

from app.text.normalizers.zemberek import prices
from app.text.normalizers.zemberek.zeyrek_repairs import (
    entry_of,
    frequent_forms,
    load_lexicon,
    may_end,
    morphotactics,
    spell,
)


def reference_root(word):
    preferences = [_preference(path) for path in _analyses(word)]
    return min(preferences)[-1] if preferences else None


def start(stem, ending):
    return morphotactics.SearchPath.initial(stem, ending)


def extended(path, transition):
    letters, sounds = spell(transition.surface_template, frozenset(path.phonetic_attributes))
    return path.copy(morphotactics.SurfaceTransition(letters, transition), sounds)


@cache
def _stems_by_letters():
    stems = defaultdict(list)
    for stem in load_lexicon().stems:
        stems[stem.surface].append(stem)
    return dict(stems)


def _analyses(word):
    stems = _stems_by_letters()
    paths = [start(stem, word[end:]) for end in range(len(word) + 1) for stem in stems.get(word[:end], [])]
    while paths:
        path = paths.pop()
        sounds = frozenset(path.phonetic_attributes)
        if not path.tail and may_end(path.current_state, sounds):
            yield path
        for transition in path.current_state.outgoing:
            template = transition.surface_template
            fits = path.tail.startswith(spell(template, sounds)[0]) and (path.tail or not template)
            if fits and transition.can_pass(path):
                paths.append(extended(path, transition))


@cache
def _ranks():
    return {form: rank for rank, form in reversed(list(enumerate(frequent_forms(), start=1)))}


def _preference(path):
    entry, steps = entry_of(path.stem_transition), path.transitions[1:]
    suffixes = [step for step in steps if step.surface]
    rank = max(_ranks().get(entry.headword, prices.UNLISTED_RANK), prices.BEST_RANK)
    if entry.headword in load_lexicon().function_words and not entry.is_function_word:
        rank = prices.UNLISTED_RANK
    cost = math.log2(rank) + (
        prices.SUFFIX_BITS * len(suffixes)
        + prices.DERIVATION_BITS * sum(step.is_derivative for step in suffixes)
        + prices.NAME_BITS * entry.is_name
        + prices.RARE_MORPHEME_BITS * any(step.morpheme.id_ in prices.RARE_MORPHEMES for step in steps)
    )
    return entry.is_name and bool(suffixes), cost, -len(entry.root), entry.root
