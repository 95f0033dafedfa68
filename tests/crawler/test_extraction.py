"""From a page to its article."""

import datetime
import json
import re
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from crawler.outcomes import Outcome
from crawler.reading.profile import Profile
from crawler.reading.reader import Reader
from tests.crawler.sites import (
    article,
    links,
    page,
    paragraphs,
    redirect,
)
from tests.support import ROOT, public_data

URL = "https://www.gazete.com.tr/spor/bir-haber"
HELP = [Path("/usr/share/libreoffice/help"), ROOT / "build/usr/share/libreoffice/help"]


def read(html, url=URL, kind="text/html; charset=utf-8", **profile):
    return Reader(Profile(**profile)).read(url, html if isinstance(html, bytes) else html.encode(), kind)


def token_f1(ours, theirs):
    ours, theirs = (Counter(re.findall(r"\w+", " ".join(one).lower())) for one in (ours, theirs))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


def test_five_real_pages(bulgu):
    folder, scores = public_data("html/tr-news"), []
    for truths in sorted(folder.glob("*.json")):
        pages = sorted(folder.glob(f"{truths.stem}_*.gz"))
        for file, truth in zip(pages, json.loads(truths.read_text()).values(), strict=True):
            ours = json.loads(bulgu("extract", file, "--json").out)["article"]
            assert ours["title"] == truth["title"].removesuffix(" - Güncel haberler")
            # The published truth has this page's day and month swapped.
            assert ours["date"] == truth["publishing_date"][:10].replace("2025-05-04", "2025-04-05")
            sections = (one["headline"] + one["paragraphs"] for one in truth["body"]["sections"])
            scores.append(token_f1(ours["paragraphs"], [*truth["body"]["summary"], *map(" ".join, sections)]))
    assert (len(scores), min(scores) >= 0.9, sum(scores) / 5 >= 0.95) == (5, True, True)


def test_libreoffices_help_is_crawled_and_searched(crawl, new_site, bulgu, out):
    if not (folder := next((one for one in HELP if (one / "tr").is_dir()), None)):
        pytest.skip("libreoffice-help-tr is not here")
    site = new_site({})
    site.RequestHandlerClass = partial(
        type("Quiet", (SimpleHTTPRequestHandler,), {"log_message": lambda *_: None}), directory=folder
    )
    summary = crawl(
        f"{site.url}/tr/text/swriter/main0000.html", "--collection", "help", "--normalizer", "lemma"
    )
    assert (summary.status, sum(summary.pages.values()) > 2200, summary.articles > 1900) == (0, True, True)
    result = json.loads(bulgu("search", "help", "dipnotların eklenmesi", "--json").out)
    assert f"{site.url}/tr/text/swriter/guide/footnote_usage.html" in [hit["url"] for hit in result["hits"]]
    imported = json.loads(bulgu("import", "again", out, "--normalizer", "none", "--json").out)
    assert (imported["documents"], imported["skipped"]) == (summary.articles, 0)


@pytest.mark.parametrize(
    ("encoding", "kind", "head"),
    [
        ("cp1254", "text/html; charset=iso-8859-9", ""),
        ("cp1254", "text/html", '<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-9">'),
        ("cp1254", "text/html", ""),
        ("cp1254", "", f"<script>{'var x = 1;' * 30_000}</script>"),
        ("utf-8", "text/html", ""),
        ("utf-8-sig", "text/html; charset=windows-1254", ""),
        ("utf-16", "text/html", ""),
    ],
    ids=range(7),
)
def test_encodings(encoding, kind, head):
    text = ["“Işığın” peşinde koşan İzmirli’nin öyküsü çok uzun sürdü.", *paragraphs(1)]
    assert read(article(1, text=text, head=head).encode(encoding), kind=kind).article.paragraphs == text


def test_a_broken_byte_spoils_only_itself():
    html = (
        article(1, head='<meta charset="utf-8"><meta name="description" content="kesik ?">')
        .encode()
        .replace(b"?", b"\xc5")
    )
    assert read(html, kind="text/html").article.paragraphs == paragraphs(1)


@pytest.mark.parametrize(
    "dateline",
    [
        "20 Ağustos 2007",
        "20.08.2007",
        "20 AĞUSTOS 2007 Pazartesi 14:05",
        "Giriş: 20/08/2007 | Güncelleme: 21/08/2007",
        "2007-08-20",
    ],
)
def test_the_date_beside_the_title_is_the_articles(dateline):
    html = article(1, date=dateline).replace("<nav>", "<div>Bugün 5 Ocak 2011</div><nav>")
    assert read(html).article.date == datetime.date(2007, 8, 20)


def test_other_dates_are_not():
    html = article(1, date="", text=["Toplantı 29 Ekim 1923 günü yapıldı.", *paragraphs(1)])
    assert read(html).article.date is None
    assert read(html, "https://example.org/haber-20070821").article.date is None
    assert read(html, "https://example.org/2007/08/20/x").article.date == datetime.date(2007, 8, 20)


@pytest.mark.parametrize(
    ("title", "heading", "expected"),
    [
        ("Deprem! - Son Dakika Türkiye Haberleri | Gazete", "<h1>Deprem!</h1>", "Deprem!"),
        ("Gazete - Kar geliyor", "<h1>Gazete</h1>", "Kar geliyor"),
        ("Beşiktaş - Fenerbahçe maçı ertelendi - Gazete", "", "Beşiktaş - Fenerbahçe maçı ertelendi"),
        ("Beşiktaş - Fenerbahçe maçı ertelendi", "", "Beşiktaş - Fenerbahçe maçı ertelendi"),
        ("Kar geliyor | Hava | Gazete", '<h1><a href="/">Türkiye’nin sesi</a></h1>', "Kar geliyor"),
    ],
)
def test_titles(title, heading, expected):
    text = "".join(f"<p>{one}</p>" for one in paragraphs(1))
    assert read(page(f"{heading}<article>{text}</article>", title=title)).article.title == expected


def teasers(count):
    return "".join(
        f'<div><h3><a href="/h/{n}">Bu bir haberin başlığı {n}</a></h3><p>{paragraphs(n)[0]}</p></div>'
        for n in range(count)
    )


@pytest.mark.parametrize(
    ("body", "head", "is_article"),
    [
        (teasers(3), "", False),
        (teasers(20), '<meta property="og:type" content="article">', False),
        (f"<h1>Spor</h1><p>{' '.join(paragraphs(0, 4))}</p>{teasers(12)}", "", False),
        (f"<h1>Spor</h1><p>{paragraphs(0)[0]}</p>{links(*'abcdefghijkl')}", "", False),
        (
            "".join(f'<a href="/{n}"><h3>Başlık</h3><p>{paragraphs(n)[0]}</p></a>' for n in range(9)),
            "",
            False,
        ),
        (f"<h1>Kısa haber</h1><p>{paragraphs(0)[0]}</p>", "", True),
        (f"<h1>Kısa haber</h1>20.08.2007<p>{paragraphs(0)[0]}</p>{links(*'abcdefghijkl')}", "", True),
        (f"<h1>Uzun haber</h1>20.08.2007<p>{'</p><p>'.join(paragraphs(0, 6))}</p>{teasers(12)}", "", True),
    ],
    ids=range(8),
)
def test_lists_are_told_from_articles(body, head, is_article):
    assert read(page(body, head)).outcome == (None if is_article else Outcome.INDEX)


def test_a_profile_on_a_url_and_on_a_saved_page(bulgu, new_site, write):
    html = page(
        '<b class="b">Başlık &amp; devamı</b><time datetime="2007-08-20">dün</time><i id="k">Spor</i>'
        '<div class="m">Bir<br>İki <em>üç</em>tür<div class="m reklam">Reklam</div><div class="m">Dört</div></div>'
        "<script>git('/sonraki')</script>"
    )
    rules = 'Title = "b.b"\r\ndate = "time"\r\ncategory = "#k"\r\ntext = ".m"\r\nremove = [".reklam", "aside"]\r\n'
    profile = write("p.toml", rules + r"""script_links = ["git\\('(.*?)'"]""", "utf-8-sig")
    site = new_site({"/old": redirect("/a"), "/a": html})
    shown = bulgu("extract", f"{site.url}/old", "--profile", profile).out
    assert (
        shown == bulgu("extract", write("a.html", html), "--url", f"{site.url}/a", "--profile", profile).out
    )
    assert re.sub("<DOCNO>[0-9a-f]{16}</DOCNO>\n", "", shown) == (
        f"<DOC>\n<DATE>2007/08/20</DATE>\n<CATEGORY>Spor</CATEGORY>\n<URL>{site.url}/a</URL>\n"
        "<TITLE>Başlık &amp; devamı</TITLE>\n<TEXT>\n<p>Bir</p>\n<p>İki üçtür</p>\n<p>Dört</p>\n</TEXT>\n</DOC>\n"
    )
    assert f"{site.url}/sonraki" in bulgu("extract", f"{site.url}/a", "--profile", profile, "--json").out
    assert (
        "nothing would be saved: no article text"
        in bulgu("extract", f"{site.url}/a", "--profile", "milliyet").err
    )


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('body = "p"', "the keys are text, title"),
        ('text = "p["', "not a CSS selector"),
        ('start = "A"', "go together"),
        ("text = 3", "Expected `str`"),
        ("text = p", "line 1"),
        ("script_links = 'x'", "needs a group"),
        ('start = "İ"'.encode("cp1254"), "UTF-8"),
    ],
)
def test_wrong_profiles(bulgu, write, toml, cause):
    outcome = bulgu("extract", write("a.html", "<p>x"), "--profile", write("p.toml", toml))
    assert (outcome.status, cause in outcome.err) == (1, True)
