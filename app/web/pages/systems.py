"""The fields that choose systems, which the settings, the pool and experiments share."""

import re
from typing import Any, get_args

from app.evaluation.runs import TopicFields
from app.evaluation.systems import SWEEPS
from app.search.searcher import Match, StopWords, Switch
from app.web.pages.form import Form

OPTIONS = {
    "match": get_args(Match),
    "stop_words": get_args(StopWords),
    "fields": get_args(TopicFields),
    "synonyms": get_args(Switch),
}


def read_systems(form: Form) -> dict[str, Any]:
    options = {name: form.choice(name, choices) for name, choices in OPTIONS.items() if name in form}
    return {"normalizers": form.texts("normalizers"), "rankers": form.texts("rankers"), **options}


def read_sweep(form: Form) -> dict[str, list[str | float]]:
    sweep: dict[str, list[str | float]] = {}
    for name in SWEEPS:
        if name in OPTIONS:
            sweep[name] = list(OPTIONS[name]) if f"sweep_{name}" in form else []
        else:
            sweep[name] = list(
                form.words("sweep_prefix") if name == "prefix" else _decimals(form.text(f"sweep_{name}"))
            )
    return {name: values for name, values in sweep.items() if values}


def _decimals(text: str) -> list[str]:
    """`0.9, 1.2` and `0.9,1.2` are two numbers, and so is the Turkish `0,9 1,2`."""
    values = []
    for word in re.findall(r"[^\s;]+", text):
        is_decimal_comma = "." not in text and re.fullmatch(r"\d+,\d+,?", word)
        values += [word.rstrip(",").replace(",", ".")] if is_decimal_comma else re.findall("[^,]+", word)
    return values
