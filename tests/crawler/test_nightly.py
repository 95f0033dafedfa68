"""The same command, night after night."""

import datetime
import email.utils
import itertools
import sqlite3
import time
from types import SimpleNamespace

import pytest

from crawler import schedule
from crawler.dates import DAY
from tests.crawler.sites import (
    Answer,
    article,
    documents,
    index,
    names,
    page,
    paragraphs,
    redirect,
    sitemap,
)
from tests.support import found

TODAY = datetime.date.today()


def days_ago(days):
    return str(TODAY - datetime.timedelta(days))


def fresh(name, **options):
    return article(name, date=days_ago(0), **options)


def test_starts_come_first_and_then_the_newest(crawl, new_site):
    site = new_site(
        {
            "/": index(
                f"/{days_ago(3).replace('-', '/')}/x",
                head='<link rel=alternate type="application/rss+xml" href="/rss">',
            )
        }
    )
    site.pages["/sitemap.xml"] = sitemap({f"{site.url}/{days}": days_ago(days) for days in (400, 2, 30)})
    published = email.utils.formatdate(time.time())
    site.pages["/rss"] = Answer(
        f"<rss><item><link>{site.url}/0</link><pubDate>{published}</pubDate></item></rss>", kind="text/xml"
    )
    site.otherwise = lambda path: Answer(status=404) if "robots" in path else article(path)
    crawl(site.url)
    assert site.paths[:4] == ["/robots.txt", "/", "/sitemap.xml", "/rss"]
    assert site.paths[4:] == ["/0", "/2", f"/{days_ago(3).replace('-', '/')}/x", "/30", "/400"]


def test_a_collection_follows_the_site(crawl, new_site, out, catalog):
    kinds = "same edited rewritten gone410 gone404 hidden broken moved away".split()
    site = new_site(
        {f"/{name}": fresh(name) for name in kinds}
        | {"/": index("/spor"), "/spor": index(*(f"/{n}" for n in kinds))}
    )
    options = site.url, "--collection", "c", "--normalizer", "none"
    crawl(*options)
    before = documents(out)
    again = crawl(*options)
    assert (again.status, again.pages, documents(out)) == (0, {"unchanged": 11}, before)
    assert [one.status for one in site.log[-8:]] == [304] * 8

    site.pages |= {
        "/spor": index("/new"),
        "/new": fresh("new"),
        "/edited": fresh(
            "edited", text=[*paragraphs("edited"), "Bu haber sonradan düzeltildi, ve bir cümle eklendi."]
        ),
        "/rewritten": fresh("rewritten", text=paragraphs("anew")),
        "/gone410": Answer(status=410),
        "/gone404": Answer(status=404),
        "/hidden": fresh("hidden", head='<meta name="robots" content="noindex">'),
        "/broken": Answer(status=500),
        "/moved": redirect("/moved-here"),
        "/moved-here": fresh("moved"),
        "/away": redirect("/", 302),
    }
    assert crawl(*options).status == 0
    after = documents(out)
    assert names(out) == ["away", "broken", "edited", "moved", "new", "rewritten", "same"]
    assert after["Haber rewritten"]["TEXT"] == paragraphs("anew")
    assert all(one["DOCNO"] == before[title]["DOCNO"] for title, one in after.items() if title != "Haber new")
    assert after["Haber moved"]["URL"] == f"{site.url}/moved-here"
    assert found(catalog, "haber") == sorted(one["DOCNO"] for one in after.values())
    assert found(catalog, "düzeltildi") == [after["Haber edited"]["DOCNO"]]

    site.pages["/gone404"] = fresh("gone404")
    catalog.delete("c")
    crawl(*options)
    assert documents(out)["Haber gone404"] == before["Haber gone404"]
    assert catalog.collection("c").documents == 8


def test_articles_are_searchable_while_the_crawl_runs(crawl, new_site, catalog):
    def once_the_first_is_found(_):
        deadline = time.monotonic() + 25
        while not (catalog.find("c") and found(catalog, "haber")) and time.monotonic() < deadline:
            time.sleep(0.05)
        return article(len(found(catalog, "haber")))

    site = new_site({"/": index("/a"), "/a": article("a", "/b"), "/b": once_the_first_is_found})
    crawl(site.url, "--collection", "c", "--normalizer", "none", "--private")
    assert (len(found(catalog, "haber")), len(found(catalog, "1")), catalog.collection("c").private) == (
        2,
        1,
        True,
    )


def test_old_articles_wait_unless_a_sitemap_or_the_operator_says_otherwise(crawl, new_site):
    stamp = "Mon, 20 Aug 2007 10:00:00 GMT"
    site = new_site(
        {
            "/": index(),
            "/a": Answer(article("a"), headers={"ETag": None, "Last-Modified": stamp}),
            "/b": article("b"),
        }
    )

    def asked(*options, b="2007-08-20"):
        site.pages["/sitemap.xml"] = sitemap({f"{site.url}/a": "2007-08-20", f"{site.url}/b": b})
        site.log.clear()
        return crawl(site.url, *options).not_due, site.paths[3:]

    assert [asked(), asked(), asked(b="2008-01-01")] == [(0, ["/a", "/b"]), (2, []), (1, ["/b"])]
    assert asked("--recheck", b="2008-01-01") == (0, ["/b", "/a"])
    assert site.log[-1].headers["If-Modified-Since"] == stamp


def test_rechecks_grow_rarer_with_age():
    entry = SimpleNamespace(key=0, role=2, depth=3, dated=None, outcome="NEW", changed=DAY)
    nights, due = [], 0
    for night in range(1, 3000):
        if due <= night * DAY:
            nights.append(night)
            due = schedule.next_check(entry, night * DAY)
    gaps = [later - earlier for earlier, later in itertools.pairwise(nights)]
    assert (gaps[:4], gaps[-1], gaps == sorted(gaps)) == ([1, 1, 1, 1], 180, True)


def test_a_duplicate_takes_over_when_its_original_goes(crawl, new_site, out):
    site = new_site({"/": index("/original"), "/original": fresh("a"), "/c": fresh("a")})
    crawl(site.url)
    site.pages["/"] = index("/c")
    crawl(site.url)
    assert documents(out)["Haber a"]["URL"] == f"{site.url}/original"
    del site.pages["/original"]
    crawl(site.url)
    assert documents(out)["Haber a"]["URL"] == f"{site.url}/c"


@pytest.mark.parametrize("redesign", ["old pages", "new pages", "a banner"])
def test_a_collapse_of_extraction_fails_the_run_and_keeps_the_articles(crawl, new_site, out, redesign):
    old, new = ([f"/h/{letter}{number}" for number in range(8)] for letter in "ab")
    make = article if redesign == "new pages" else fresh
    site = new_site({"/": index(*old)} | {path: make(path) for path in old})
    crawl(site.url)
    before = documents(out)
    empty = page('<div id="root"></div>')
    if redesign == "new pages":
        site.pages |= {"/": index(*new)} | dict.fromkeys(new, empty)
    else:
        site.pages |= dict.fromkeys(old, empty if redesign == "old pages" else fresh("paywall"))
    summary = crawl(site.url)
    assert (summary.status, "extraction has collapsed" in summary.err) == (1, True)
    assert documents(out) == before


def test_new_pages_that_all_give_one_text_are_a_collapse(crawl, new_site):
    old, new = ([f"/h/{letter}{number}" for number in range(8)] for letter in "ab")
    site = new_site({"/": index(*old)} | {path: article(path) for path in old})
    crawl(site.url)
    site.pages |= {"/": index(*new)} | {path: article(path, text=paragraphs("paywall")) for path in new}
    assert "extraction has collapsed" in crawl(site.url).err


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ({}, "failed: not found: HTTP 404"),
        ({"/": Answer(status=500)}, "failed: HTTP 500"),
        ({"/": redirect("/x"), "/x": Answer(status=403)}, "refused by the server"),
        ({"/": redirect("https://example.org/")}, "to https://example.org/, on another site"),
        ({"/robots.txt": "User-agent: *\nDisallow: /"}, "disallowed by robots.txt"),
        ({"/": index("/a"), "/a": page("<div id=root></div>")}, "try `bulgu extract`"),
        ({"/": index("https://m.example.org/a", "https://m.example.org/b")}, "add that site as a seed"),
    ],
)
def test_a_crawl_that_saves_nothing_says_why(crawl, new_site, pages, cause):
    summary = crawl(new_site(pages).url)
    assert summary.status == 1
    assert cause in summary.err


def test_a_failing_seed_fails_the_run_and_spares_the_others(crawl, new_site):
    good, down = new_site({"/": index("/a"), "/a": article("a")}), new_site({})
    down.shutdown()
    down.server_close()
    summary = crawl(down.url, good.url)
    assert (summary.status, summary.articles, len(summary.errors)) == (1, 1, 1)


def test_mistakes_are_found_before_any_request(crawl, new_site, out, bulgu, write):
    site = new_site({})
    bulgu("import", "c", write("a.txt", "kedi"), "--normalizer", "none")
    bulgu("freeze", "c", "frozen")
    for options, cause in [
        (["--collection", "frozen"], "frozen"),
        (["--collection", "c", "--language", "en"], "one language"),
        (["--collection", "new", "--normalizer", "x"], "unknown normalizer"),
        (["--include", "("], "not a regular expression"),
        (["--exclude", "a{99999999999}"], "not a regular expression"),
        (["--max-time", "soon"], "30m"),
        (["--delay", "nan"], "--delay must be"),
        (["--contact", "a\r\nb: c"], "the contact"),
    ]:
        summary = crawl(site.url, *options)
        assert (summary.status, cause in summary.err, summary.err.count("\n")) == (1, True, 1)
    (out / ".crawl").mkdir(parents=True)
    sqlite3.connect(out / ".crawl/state.db").execute("PRAGMA user_version = 99").connection.close()
    assert "newer Bulgu" in crawl(site.url).err
    assert site.log == []
