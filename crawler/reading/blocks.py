"""A page's text as a browser would set it: in blocks."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

BREAK = "\u2029"

_LINK_START, _LINK_END = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use.
_LINKED = re.compile(f"{_LINK_START}([^{_LINK_END}]*)")
_UNSEEN = ["script", "style", "template", "noscript", "svg", "iframe", "select", "button", "textarea"]
_BLOCKS = (
    "p, div, br, hr, li, dt, dd, tr, td, th, h1, h2, h3, h4, h5, h6, pre, blockquote, figcaption, caption, "
    "section, article, header, footer, aside, nav, main, table, ul, ol, center"
)


class Block(NamedTuple):
    text: str
    is_link: bool
    """Whether most of it is."""


def drop_unseen(tree: LexborHTMLParser) -> None:
    tree.strip_tags(_UNSEEN, recursive=True)


def drop(tree: LexborHTMLParser, selector: str) -> None:
    for node in outermost(tree.css(selector)):
        if node.tag not in ("html", "body"):
            node.decompose()


def outermost(nodes: Iterable[LexborNode]) -> list[LexborNode]:
    """Of nodes in document order: each once, and none that lies in another."""
    kept: dict[int, LexborNode] = {}
    for node in nodes:
        above = node.parent
        while above is not None and above.mem_id not in kept:
            above = above.parent
        if above is None:
            kept[node.mem_id] = node
    return list(kept.values())


def split(text: str) -> list[str]:
    return [paragraph for part in text.split(BREAK) if (paragraph := " ".join(part.split()))]


def paragraphs_of(node: LexborNode) -> list[str]:
    """It leaves marks in the node."""
    is_plain = node.first_child is None or (node.first_child.is_text_node and node.first_child.next is None)
    for block in () if is_plain else node.css(_BLOCKS):
        block.insert_before(BREAK)
        block.insert_after(BREAK)
    return split(node.text())


def blocks_of(node: LexborNode) -> list[Block]:
    """It leaves marks in the node."""
    for link in node.css("a[href]"):
        link.insert_before(_LINK_START)
        link.insert_after(_LINK_END)
    blocks, is_open = [], False
    for marked in paragraphs_of(node):
        marked = _LINK_START * is_open + marked  # A link may hold whole blocks.
        is_open = marked.rfind(_LINK_START) > marked.rfind(_LINK_END)
        if text := marked.replace(_LINK_START, "").replace(_LINK_END, "").strip():
            blocks.append(Block(text, 2 * sum(map(len, _LINKED.findall(marked))) > len(text)))
    return blocks
