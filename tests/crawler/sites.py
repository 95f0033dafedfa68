"""Local sites for the crawler to visit, each with a log of its requests."""

import hashlib
import random
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from xml.etree import ElementTree

SYLLABLES = "ka le mi şo ğu rı ne sa çe dü lar ben yor tan kır göz".split()


@dataclass
class Answer:
    body: object = b""
    """Text, bytes, or an iterable of bytes that is sent without a length."""
    status: int = 200
    headers: dict = field(default_factory=dict)
    kind: str = "text/html; charset=utf-8"
    pause: float = 0


class Request(NamedTuple):
    path: str
    headers: dict
    started: float
    answered: float
    status: int


def redirect(to, status=301):
    return Answer(status=status, headers={"Location": to})


def paragraphs(seed, count=4):
    draw = random.Random(str(seed))

    def sentence():
        return " ".join("".join(draw.choices(SYLLABLES, k=3)) for _ in range(12)).capitalize() + "."

    return [f"{sentence()} {sentence()}" for _ in range(count)]


def links(*paths):
    return "".join(
        f'<li><a href="{path}">Günün öne çıkan haberi {at}</a></li>' for at, path in enumerate(paths)
    )


def page(body, head="", title="Gazete"):
    return (
        f"<!doctype html><html><head><title>{title}</title>{head}</head><body>"
        f'<nav><a href="/">Ana sayfa</a></nav>{body}<footer>Her hakkı saklıdır.</footer></body></html>'
    )


def index(*paths, head=""):
    return page(f"<ul>{links(*paths)}</ul>", head)


def article(name, *paths, head="", text=None, date="20 Ağustos 2007", title=None):
    title = title or f"Haber {name}"
    text = "".join(f"<p>{one}</p>" for one in text or paragraphs(name))
    body = f"<article><h1>{title}</h1><div>{date}</div>{text}</article><aside>{links(*paths)}</aside>"
    return page(body, head, f"{title} - Gazete")


def sitemap(entries, kind="url"):
    """`entries` maps URLs to their lastmod, or to None."""
    root = {"url": "urlset", "sitemap": "sitemapindex"}[kind]
    items = "".join(
        f"<{kind}><loc>{url}</loc>{f'<lastmod>{day}</lastmod>' if day else ''}</{kind}>"
        for url, day in entries.items()
    )
    return Answer(
        f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{items}</{root}>', kind="text/xml"
    )


class Site(ThreadingHTTPServer):
    """`pages` maps a path to a text, an `Answer`, a list of those to give in turn, or a function of the request."""

    def __init__(self, pages, address="127.0.0.1", port=0, tls=None):
        super().__init__((address, port), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.pages, self.log = pages, []
        self.otherwise = lambda path: Answer(status=404)
        self.url = f"http://{address}:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)

    @property
    def paths(self):
        return [request.path for request in self.log]

    @property
    def pauses(self):
        """From each answer to the next request."""
        return [
            later.started - earlier.answered for earlier, later in zip(self.log, self.log[1:], strict=False)
        ]

    def pause_after(self, path):
        return self.pauses[self.paths.index(path)]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        started, found = (
            time.monotonic(),
            self.server.pages.get(self.path) or self.server.otherwise(self.path),
        )
        if isinstance(found, list):
            found = found.pop(0) if len(found) > 1 else found[0]
        found = found(self) if callable(found) else found
        answer = found if isinstance(found, Answer) else Answer(found)
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        status, headers = answer.status, {"Content-Type": answer.kind}
        if isinstance(body, bytes):
            headers["ETag"] = f'"{hashlib.sha1(body + repr(answer.headers).encode()).hexdigest()}"'
            if status == 200 and self.headers["If-None-Match"] == headers["ETag"]:
                status, body = 304, b""
            headers["Content-Length"], body = len(body), [body]
        time.sleep(answer.pause)
        self.server.log.append(Request(self.path, dict(self.headers), started, time.monotonic(), status))
        self.send_response(status)
        for name, value in (headers | answer.headers).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.close_connection = "Content-Length" not in headers
        for piece in body:
            self.wfile.write(piece)

    def log_message(self, *arguments):
        pass


def documents(folder):
    """By title. Reading them is also the test that they are well-formed."""
    found = [ElementTree.parse(path).getroot() for path in folder.glob("[0-9a-f]*/*.xml")]
    fields = [
        {one.tag: one.text for one in root} | {"TEXT": [p.text for p in root.find("TEXT")]} for root in found
    ]
    by_title = {one["TITLE"]: one for one in fields}
    assert len(by_title) == len(fields)
    return by_title


def names(folder):
    return sorted(title.removeprefix("Haber ") for title in documents(folder))
