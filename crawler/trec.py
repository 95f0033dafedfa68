"""The TREC XML writer: the format of Uzun's SET (Figure 1), with a URL and a TITLE."""

import datetime
import html
import re
from collections.abc import Iterable

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def format_document(
    docno: str,
    title: str,
    paragraphs: Iterable[str],
    *,
    date: datetime.date | None = None,
    category: str | None = None,
    url: str | None = None,
) -> str:
    """One well-formed DOC element. TITLE is always there, lest the first paragraph be taken for it."""
    optional = {"DATE": date and date.isoformat().replace("-", "/"), "CATEGORY": category, "URL": url}
    lines = [
        "<DOC>",
        _element("DOCNO", docno),
        *(_element(tag, value) for tag, value in optional.items() if value),
        _element("TITLE", title),
        "<TEXT>",
        *(_element("p", paragraph) for paragraph in paragraphs),
        "</TEXT>",
        "</DOC>\n",
    ]
    return "\n".join(lines)


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{html.escape(_NOT_IN_XML.sub(' ', text), quote=False)}</{tag}>"
