"""The compiled tables and their kernel, against the direct search."""

import lzma
import random
from collections import defaultdict

from app.text.languages import LANGUAGES
from app.text.normalizers.zemberek.facts import (
    MORE_LETTERS,
    Facts,
    Pattern,
    cases,
    stem_traits,
    suffix_traits,
)
from app.text.normalizers.zemberek.roots import roots
from app.text.normalizers.zemberek.zeyrek_repairs import frequent_forms, load_lexicon, may_end
from tests.support import public_data
from tests.text.zemberek_reference import extended, reference_root, start


def assert_agree(words, least_with_root):
    expected = {word: reference_root(word) for word in words}
    assert dict(zip(words, roots(words), strict=True)) == expected
    assert sum(root is not None for root in expected.values()) >= least_with_root


def random_paths(chance, count, obeys):
    """Each comes as a list of its beginnings. All kinds of stem are as likely, or pronouns would be rare."""
    kinds = defaultdict(list)
    for stem in load_lexicon().stems:
        kinds[stem.to_].append(stem)
    for stems in chance.choices(list(kinds.values()), k=count):
        paths = [start(chance.choice(stems), "x" * 999)]
        for _ in range(chance.randrange(20)):
            path = paths[-1]
            if ways := [one for one in path.current_state.outgoing if one.can_pass(path) or not obeys()]:
                paths.append(extended(path, chance.choice(ways)))
        yield paths


def spelled(path):
    return "".join(step.surface for step in path.transitions)


def test_words_of_a_treebank():
    with lzma.open(public_data("treebanks/tr_boun-ud-test.conllu.xz"), "rt", encoding="utf-8") as lines:
        written = [line.split("\t")[1] for line in lines if line[0].isdigit()]
    turkish = LANGUAGES["tr"]
    words = sorted(set(turkish.bare_words(turkish.forms(written))))
    assert_agree(random.Random(1).sample(words, 3000), least_with_root=2500)


def test_words_made_by_the_graph_now_and_then_against_its_conditions():
    chance = random.Random(2)
    words = [
        spelled(path)
        for paths in random_paths(chance, 2000, obeys=lambda: chance.random() < 0.8)
        for path in paths
        if may_end(path.current_state, path.phonetic_attributes)
    ]
    assert_agree(sorted(set(words)), least_with_root=1000)


def test_random_strings():
    chance = random.Random(3)
    pieces = [*"abcçdefgğhıijklmnoöprsştuüvyz", *"aeıinm" * 5, *"\0\n'-â本🙂\ud800", "ler", "lar", "ki", "dı"]
    beginnings = [*frequent_forms()[:1000], *[""] * 300]
    words = [
        chance.choice(beginnings) + "".join(chance.choices(pieces, k=chance.randrange(4)))
        for _ in range(3000)
    ]
    assert_agree(words, least_with_root=500)


def test_facts_answer_as_zeyreks_conditions_do():
    walks = list(random_paths(random.Random(4), 2000, obeys=lambda: True))
    states = {path.current_state for paths in walks for path in paths}
    allowed = {id(one): cases(one.condition)[0] for state in states for one in state.outgoing}
    facts = Facts(case for some in allowed.values() for case in some)

    def holds(case, bits, path):
        required, forbidden = facts.tested(case)
        present = {MORE_LETTERS, *path.phonetic_attributes}
        return (
            (bits & required, bits & forbidden) == (required, 0)
            and present.issuperset(member for member in case.required if not isinstance(member, Pattern))
            and present.isdisjoint(case.forbidden)
        )

    for paths in walks:
        bits = 0
        for path in paths:
            step = path.last_transition
            is_stem = path is paths[0]
            traits = (
                stem_traits(path.stem_transition)
                if is_stem
                else suffix_traits(step.state, bool(step.surface))
            )
            sets, clears = facts.changed(traits)
            bits = bits & ~clears | (bits << 1 | facts.first_links) & sets
            for one in path.current_state.outgoing:
                assert sum(holds(case, bits, path) for case in allowed[id(one)]) == one.can_pass(path), path
