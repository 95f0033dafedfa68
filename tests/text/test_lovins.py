import re
import subprocess

import pytest

from tests.support import public_data
from tests.text.learned import ready

# The words that Lovins's paper and Porter's account of it give as meeting in one stem.
PUBLISHED = """
    nationally=nat sitting=sit rubbing=rub embedded=embed believe=belief induction=induc consumption=consum
    absorption=absorb recursive=recur administrate=administer parametric=parameter dissolved=dissolut
    angular=angl vibex=vibic index=indic indices=indic apex=apic cortex=cortic anthrax=anthrac
    matrix=matric matrices=matric persuade=persuas evade=evas decision=decis
    expand=expans defend=defens defensive=defens respond=respons collude=collus obtrude=obtrus
    adhere=adhes adhesion=adhes remit=remis remission=remis extent=extens extension=extens converted=convers
    parenthetic=parenthes analytic=analys analysis=analys analyzed=analys
    magnesia=magnes magnesite=magnes magnesium=magnes magnet=magnet magnetic=magnet magneto=magnet
    metal=metal metallic=metal metallurgy=metallurg
"""
# Four more are given as what a respelling is meant for, but a longer ending of the same paper comes first.
OVERTAKEN = "decide=dec elide=el deride=der cortical=cort"


def test_the_published_examples():
    expected = dict(one.split("=") for one in (PUBLISHED + OVERTAKEN).split())
    assert dict(zip(expected, ready("lovins").stems(list(expected)), strict=True)) == expected


def test_it_agrees_with_xapian_on_real_words():
    words = sorted(
        set(re.findall("[a-z]+", public_data("retrieval/cranfield/corpus.jsonl").read_text("utf-8")))
    )
    script = (
        "import sys, xapian; print(*(xapian.Stem('lovins')(w).decode() for w in sys.stdin.read().split()))"
    )
    try:
        theirs = subprocess.check_output(["/usr/bin/python3", "-c", script], input=" ".join(words), text=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("Debian's python3-xapian is not installed")
    assert ready("lovins").stems(words) == theirs.split()
