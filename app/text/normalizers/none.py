"""`none`: the baseline, NS in Uzun's SET."""

from collections.abc import Sequence

from app.progress import Progress, silent
from app.text.normalizers.base import Normalizer


class NoStemming(Normalizer):
    usage = "none"
    label = "Exact words"
    summary = "Finds a word only as you typed it, in any letter case."
    is_quick = True

    def spellings(self, prefix: str) -> list[str]:
        return [prefix]

    def terms(self, forms: Sequence[str], progress: Progress = silent) -> list[tuple[str, ...]]:
        return [(form,) for form in forms]
