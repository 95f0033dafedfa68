"""Lone surrogates, which UTF-8 cannot store. They come from a file's stray bytes, or from JSON's escapes."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def surrogate_fault(subject: str, text: str, *, is_from_file: bool) -> str | None:
    if text.isascii() or not (found := _SURROGATE.search(text)):
        return None
    if is_from_file and _STRAY_BYTE.match(found[0]):
        return f"{subject} has bytes that are not in the file's encoding; save it as UTF-8, or use --encoding"
    return f"{subject} has \\u{ord(found[0]):x}, which is half of a surrogate pair; was an emoji cut in two?"
