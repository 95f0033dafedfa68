"""The characters that the tokenizer and the languages both treat specially."""

APOSTROPHES = "'’‘ʼ´`′"

INVISIBLE = "".join(
    chr(code)
    for first, last in [
        (0x00AD, 0x00AD),  # soft hyphen
        (0x034F, 0x034F),  # grapheme joiner
        (0x200B, 0x200F),  # zero-width space, joiners, direction marks
        (0x202A, 0x202E),  # direction embeddings
        (0x2060, 0x2069),  # word joiner, invisible operators, direction isolates
        (0xFE00, 0xFE0F),  # variation selectors
        (0xFEFF, 0xFEFF),  # byte-order mark
    ]
    for code in range(first, last + 1)
)
