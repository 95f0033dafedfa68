"""Lone surrogates, which UTF-8 cannot store. They come from a file's stray bytes, or from JSON's escapes."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def first_surrogate(text: str) -> str | None:
    return found[0] if not text.isascii() and (found := _SURROGATE.search(text)) else None


def surrogate_fault(subject: str, text: str, *, is_from_file: bool) -> str | None:
    if not (found := first_surrogate(text)):
        return None
    if is_from_file and _STRAY_BYTE.match(found):
        return f"{subject} has bytes that are not in the file's encoding; save it as UTF-8, or use --encoding"
    return f"{subject} has \\u{ord(found):x}, which is half of a surrogate pair; was an emoji cut in two?"
