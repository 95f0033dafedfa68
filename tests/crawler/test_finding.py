"""Which pages a crawl reaches, and which of them it keeps."""

import datetime
import gzip
import re

import pytest

from crawler.errors import CrawlError
from crawler.seeds import make_seeds
from crawler.urls import key_of, normalize
from tests.crawler.sites import (
    Answer,
    article,
    documents,
    index,
    links,
    names,
    page,
    paragraphs,
    redirect,
    sitemap,
)


def test_every_way_to_a_page(crawl, new_site, out):
    site = new_site(
        {f"/h/{name}": article(name) for name in "link base open popup map gz news text rss atom".split()}
    )
    url = site.url
    news = (
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:n="http://www.google.com/schemas/sitemap-news/0.9"'
        f' xmlns:i="http://www.google.com/schemas/sitemap-image/1.1"><url><i:image><i:loc>{url}/resim</i:loc></i:image>'
        f"<loc>{url}/h/news</loc><n:news><n:publication_date>2007-08-20</n:publication_date></n:news></url></urlset>"
    )
    feeds = '<link rel="alternate" type="application/rss+xml" href="/rss"><link rel=alternate type="application/atom+xml" href="/atom">'
    scripts = (
        """<a href="javascript:openWindow('/h/open','x',600)">Aç</a><script>popup("/h/popup")</script>"""
    )
    site.pages |= {
        "/robots.txt": f"Sitemap: {url}/maps.xml",
        "/maps.xml": sitemap(
            dict.fromkeys(f"{url}/{name}" for name in ("a.xml", "b.xml.gz", "news.xml", "c.txt")), "sitemap"
        ),
        "/a.xml": sitemap({f"{url}/h/map": None, f"{url}/h?id=1&x=2": None}),
        "/h?id=1&x=2": article("ampersand"),
        "/b.xml.gz": Answer(
            gzip.compress(sitemap({f"{url}/h/gz": None}).body.encode()), kind="application/gzip"
        ),
        "/news.xml": Answer(news, kind="application/xml"),
        "/c.txt": Answer(f"{url}/h/text\r\n", kind="text/plain"),
        "/rss": Answer(
            f'\n<?xml version="1.0"?><rss><channel><item><link><![CDATA[{url}/h/rss]]></link></item></channel></rss>',
            kind="text/html",
        ),
        "/atom": Answer(
            '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link rel="edit" href="/edit"/><link href="/h/atom"/></entry></feed>',
            kind="application/atom+xml",
        ),
        "/": page(links("h/link", "/etiket/spor", "/foto.JPG", "mailto:a@example.org") + scripts, feeds),
        "/etiket/spor": article("of a tag", "base", head='<base href="/h/">'),
    }
    assert crawl(url).status == 0
    assert names(out) == sorted("link base open popup map gz news text rss atom ampersand".split())
    assert sorted(site.paths) == sorted(site.pages)
    assert documents(out)["Haber link"] == {
        "DOCNO": documents(out)["Haber link"]["DOCNO"],
        "DATE": "2007/08/20",
        "URL": f"{url}/h/link",
        "TITLE": "Haber link",
        "TEXT": paragraphs("link"),
    }


def test_one_article_under_many_urls_is_one_document(crawl, new_site, out):
    elsewhere = new_site({})
    text, canonical = paragraphs("a", 8), '<link rel="canonical" href="{}">'.format
    spellings = "/a?utm_source=x", "/a;jsessionid=1F", "/a#top", "/x/../%61"
    pages = {
        "/a": article("a", text=text),
        "/print/a": article("a", text=text[:2], head=canonical("/a")),
        "/copy-of-a": article("a", text=text, title="Başka bir başlık"),
        "/edited-a": article("a", text=[*text, "Bir cümle daha eklendi."]),
        "/moved": redirect("/a"),
        "/half-a": article("half", text=text[:4] + paragraphs("half")),
        "/agency": article("agency", head=canonical(f"{elsewhere.url}/original")),
        "/names-the-front": article("front", head=canonical("/")),
        "/names-nothing": article("nothing", head=canonical("/missing")),
    }
    site = new_site(pages | {"/": index(*list(pages)[:0:-1], *spellings)})
    summary = crawl(site.url)
    assert names(out) == ["a", "agency", "front", "half", "nothing"]
    assert documents(out)["Haber a"]["URL"] == f"{site.url}/a"
    assert (summary.pages["new"], summary.pages["duplicate"], site.paths.count("/a"), elsewhere.log) == (
        5,
        2,
        1,
        [],
    )


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--depth", 1], ["e1", "s1"]),
        (["--include", "/spor/"], ["s1", "s2"]),
        (["--exclude", "ekonomi", "--exclude", "ş"], ["s1", "s2"]),
        (["--max-pages", 2], ["s1"]),
    ],
)
def test_narrowing_a_crawl_and_widening_it_again(crawl, new_site, out, options, expected):
    site = new_site(
        {
            "/": index("/spor/1", "/ekonomi/1"),
            "/spor/1": article("s1", "/spor/2"),
            "/spor/2": article("s2", "/şiir/1"),
            "/%C5%9Fiir/1": article("ş1"),
            "/ekonomi/1": article("e1"),
        }
    )
    assert (crawl(site.url, *options).status, names(out)) == (0, expected)
    assert (crawl(site.url).status, names(out)) == (0, ["e1", "s1", "s2", "ş1"])


def test_a_time_limit_leaves_the_rest_waiting(crawl, new_site):
    site = new_site({"/": index(*(f"/h/{n}" for n in range(50)))})
    site.otherwise = lambda path: article(path) if path.startswith("/h/") else Answer(status=404)
    summary = crawl(site.url, "--delay", 0.5, "--max-time", "6s")
    assert (summary.ending, summary.articles + summary.waiting) == ("time limit", 50)
    assert summary.waiting > 30


def test_traps_end_and_long_archives_do_not(crawl, new_site, out):
    def answer(path):
        if month := re.fullmatch(r"/takvim\?ay=(-?\d+)", path):
            return index(*(f"/takvim?ay={int(month[1]) + step}" for step in (-1, 1)), "/h/1")
        if path.startswith("/a/"):
            return index("a/")
        if number := re.fullmatch(r"/arsiv/(\d+)", path):
            more = [f"/arsiv/{int(number[1]) + 1}"] if int(number[1]) < 130 else []
            return index(*more, f"/2007/08/20/{number[1]}")
        return article(path) if re.match("/h/|/2007/", path) else Answer(status=404)

    site = new_site({"/": index("/takvim?ay=0", "/a/", "/arsiv/1")})
    site.otherwise = answer
    summary = crawl(site.url)
    assert (summary.status, summary.articles) == (0, 131)
    assert sum("takvim" in path for path in site.paths) <= 210
    assert sum(path.startswith("/a/") for path in site.paths) == 3
    assert summary.links["trap"] >= 2


def test_milliyets_archive_by_its_profile(crawl, new_site, out):
    def old_page(title):
        text = "<br><br>".join(paragraphs(title, 2))
        return (
            "<html><head><title>Milliyet</title></head><body><table><tr><td>Bugün 5 Ocak 2011 Çarşamba<td>"
            f"<!-- PRINT BASLADI --><b>{title}</b></td></tr><tr><td>{text}<script>reklam()</script><!--PRINT BİTTİ -->Reklam</table>"
        ).encode("cp1254")

    site = new_site(
        {
            "/2007/08/20/": """<a href="#" onclick="openWindow('spor/spo01.html')">1</a><a href="/2011/01/05/x.html">2</a>""",
            "/2007/08/22/": """<a href="javascript:popup('/2007/08/22/ekonomi/eko01.html')">1</a>""",
            "/2007/08/20/spor/spo01.html": Answer(old_page("12 Dev Adam’da rota İzmir"), kind="text/html"),
            "/2007/08/22/ekonomi/eko01.html": Answer(
                old_page("Borsa “şaşırttı”"), kind="text/html; charset=iso-8859-9"
            ),
        }
    )
    summary = crawl(
        site.url + "/{date:%Y/%m/%d}/", "--dates", "20.08.2007..2007-08-22", "--profile", "milliyet"
    )
    assert (summary.status, summary.pages["gone"]) == (0, 1)
    assert {title: (one["DATE"], one["CATEGORY"], one["TEXT"]) for title, one in documents(out).items()} == {
        "12 Dev Adam’da rota İzmir": ("2007/08/20", "spor", paragraphs("12 Dev Adam’da rota İzmir", 2)),
        "Borsa “şaşırttı”": ("2007/08/22", "ekonomi", paragraphs("Borsa “şaşırttı”", 2)),
    }


@pytest.mark.parametrize(
    ("dates", "first", "last", "count"),
    [
        ("-7d..today", "2024-03-05", "2024-02-27", 8),
        ("-1d..", "2024-03-05", "2024-03-04", 2),
        ("today", "2024-03-05", "2024-03-05", 1),
        ("2004..2007", "2007-12-31", "2004-01-01", 1461),
        ("2024-02", "2024-02-29", "2024-02-01", 29),
        ("1 Mart 2024..Yesterday", "2024-03-04", "2024-03-01", 4),
    ],
)
def test_date_ranges(dates, first, last, count):
    urls = [seed.url for seed in make_seeds(["example.org/{date}"], dates, datetime.date(2024, 3, 5))]
    assert (urls[0], urls[-1], len(urls)) == (
        f"https://example.org/{first}",
        f"https://example.org/{last}",
        count,
    )


@pytest.mark.parametrize(
    ("url", "dates", "cause"),
    [
        ("example.org/{date}", None, "goes with"),
        ("example.org/", "2007", "goes with"),
        ("example.org/{date}", "2008..2007", "forwards"),
        ("example.org/{date}", "dün", "cannot read"),
        ("example.org/{tarih}", None, "not an http"),
        ("ftp://example.org/", None, "not an http"),
        ("https://a:b@example.org/", None, "without a password"),
    ],
)
def test_wrong_seeds(url, dates, cause):
    with pytest.raises(CrawlError, match=cause):
        make_seeds([url], dates, datetime.date(2024, 3, 5))


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("../c?b=1&utm_medium=x&a=%7e%c5%9f#z", "https://example.org/c?b=1&a=~%C5%9F"),
        ("//EXAMPLE.org:443/ş ı", "https://example.org/%C5%9F%20%C4%B1"),
        (" http://örnek.com\n", "http://xn--rnek-4qa.com/"),
        ("?PHPSESSID=1", "https://example.org/a/b"),
        ("/a%2fb", "https://example.org/a%2Fb"),
        ("http://0x7f.1/", "http://127.0.0.1/"),
        ("javascript:void(0)", None),
        ("http://[", None),
        ("https://example.org@other.example/", None),
    ],
)
def test_normalizing(reference, expected):
    assert normalize(reference, "https://example.org/a/b?q=1") == expected


def test_urls_that_are_one_page():
    assert key_of("http://www.example.org/a?x=1&y=2") == key_of("https://example.org/a?y=2&x=1")
    assert len({key_of(f"https://example.org{one}") for one in ("/a", "/A", "/a/", "/a?x=1", ":8080/a")}) == 5


def test_the_usual_sitemap_is_tried_if_robots_txt_names_only_anothers(crawl, new_site, out):
    other = new_site({})
    site = new_site({"/": index(), "/a": article("a"), "/robots.txt": f"Sitemap: {other.url}/map.xml"})
    site.pages["/sitemap.xml"] = sitemap({f"{site.url}/a": None})
    assert (crawl(site.url).status, names(out), other.log) == (0, ["a"], [])
