"""A news site on loopback, made of real articles. It serves from memory, to leave the crawlers the cores.

python -m benchmarks.news_site CORPUS.jsonl.xz ARTICLES
python -m benchmarks.news_site --waiting URLS

The first line of its output is its URL. With `--waiting`, it has only sitemaps, which name so many pages.
"""

import asyncio
import html
import json
import lzma
import random
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

PER_INDEX = 50
PER_SITEMAP = 50_000

_SCRIPT = (
    "<script>"
    + "window.dataLayer.push({event: 'view', slot: 'reklam-300x250', lazy: true});" * 100
    + "</script>"
)

Pages = dict[bytes, bytes]


def real_articles(corpus: Path) -> Iterator[dict[str, str]]:
    """Without the repeated ones, which Bulgu would keep once and Scrapy twice."""
    seen: set[str] = set()
    with lzma.open(corpus, "rt", encoding="utf-8") as lines:
        for article in map(json.loads, lines):
            marks = {article["title"], article["text"][:80], article["text"][-80:]}
            if article["title"] and len(article["text"]) > 400 and not marks & seen:
                seen |= marks
                yield article


def news(corpus: Path, count: int) -> Pages:
    """A page has 60 links in its menus and 20 to other articles, and about 15 kB."""
    articles, draw = list(islice(real_articles(corpus), count)), random.Random(1)
    teasers = [
        f'<li class="teaser"><a href="/{one["category"]}/haber-{number}">{html.escape(one["title"])}</a></li>'
        for number, one in enumerate(articles)
    ]
    indexes = range(-(-len(articles) // PER_INDEX))
    menu = "".join(f'<li><a href="/sayfa/{n % len(indexes)}">Bölüm {n}</a></li>' for n in range(30))

    def page(head: str, body: str) -> bytes:
        return _answer(
            f'<!doctype html><html lang="tr"><head><meta charset="utf-8">{head}{_SCRIPT}</head><body><header>'
            f"<nav><ul>{menu}</ul></nav></header><main>{body}</main><footer><ul>{menu}</ul></footer></body></html>"
        )

    pages = {b"/": page("<title>Gazete</title>", "")}
    for n in indexes:
        older = f'<a href="/sayfa/{(n + 1) % len(indexes)}">Sonraki</a>'
        pages[b"/sayfa/%d" % n] = page(
            "<title>Gazete</title>", "".join(teasers[n * PER_INDEX :][:PER_INDEX]) + older
        )
    for number, one in enumerate(articles):
        title, day = html.escape(one["title"]), f"2013-{number % 12 + 1:02}-{number % 28 + 1:02}"
        text = "".join(f"<p>{html.escape(line)}</p>" for line in one["text"].splitlines())
        pages[f"/{one['category']}/haber-{number}".encode()] = page(
            f'<title>{title} - Gazete</title><meta property="article:published_time" content="{day}">',
            f'<article><span class="category">{one["category"]}</span><h1>{title}</h1><time datetime="{day}">'
            f'{day}</time><div class="text">{text}</div></article>'
            f"<aside><ul>{''.join(draw.sample(teasers, 20))}</ul></aside>",
        )
    return pages


def sitemaps(site: str, count: int) -> Pages:
    starts = range(0, count, PER_SITEMAP)
    pages = {b"/robots.txt": _answer("".join(f"Sitemap: {site}/{start}.xml\n" for start in starts))}
    for start in starts:
        urls = (
            f"<url><loc>{site}/gundem/bir-haberin-basligi-{n}</loc></url>"
            for n in range(start, start + PER_SITEMAP)
        )
        pages[b"/%d.xml" % start] = _answer(f"<urlset>{''.join(urls)}</urlset>")
    return pages | {b"/": _answer("<html></html>")}


def _answer(text: str, status: str = "200 OK") -> bytes:
    body = text.encode()
    head = (
        f"HTTP/1.1 {status}\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body


async def serve(source: str, count: int) -> None:
    async def converse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(asyncio.IncompleteReadError, ConnectionError):
            while request := await reader.readuntil(b"\r\n\r\n"):
                writer.write(pages.get(request.split(b" ", 2)[1]) or _answer("", "404 Not Found"))

    server = await asyncio.start_server(converse, "127.0.0.1", 0)
    site = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    pages = sitemaps(site, count) if source == "--waiting" else news(Path(source), count)
    print(site, flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(sys.argv[1], int(sys.argv[2]))) if len(sys.argv) == 3 else sys.exit(__doc__)
