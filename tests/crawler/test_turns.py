"""Every page gets its turn, and none takes the turns of the news."""

from types import SimpleNamespace

import pytest

from crawler import discovery, schedule, traps
from crawler.dates import DAY
from tests.crawler.sites import Answer, article, index, names, sitemap


def announcing(feed):
    return f'<link rel="alternate" type="application/rss+xml" href="{feed}">'


@pytest.mark.parametrize("status", [500, 403])
def test_old_pages_that_failed_are_tried_in_the_next_run(crawl, new_site, out, status):
    pages = {"/2007/08/20/": index("a"), "/2007/08/21/": index("b")}
    pages |= {"/2007/08/20/a": article("a"), "/2007/08/21/b": article("b")}
    site = new_site(pages | dict.fromkeys(["/2007/08/20/a", "/2007/08/21/"], Answer(status=status)))
    command = site.url + "/{date:%Y/%m/%d}/", "--dates", "2007-08-20..2007-08-21"
    assert crawl(*command).status == 1
    site.pages |= pages
    assert (crawl(*command).status, names(out)) == (0, ["a", "b"])


def test_a_page_that_keeps_failing_is_tried_ever_less_often():
    def days_after(runs):
        entry = SimpleNamespace(key=0, role=2, depth=3, dated=None, outcome="FAILED", changed=DAY)
        entry.failures = 3 * runs
        return schedule.next_check(entry, 5000 * DAY) / DAY - 5000

    assert [days_after(runs) for runs in (1, 2, 3, 4, 5000)] == [0, 1, 3, 7, 180]


def test_an_articles_own_feed_is_not_read(crawl, new_site):
    site = new_site({"/": index("/a/", "/?p=2")})
    site.pages["/a/"] = article("a", head=announcing("/a/feed/") + announcing("/spor.rss"))
    site.pages["/?p=2"] = article("b", head=announcing("/?feed=rss2&p=2"))
    crawl(site.url)
    assert [path for path in site.paths if "feed" in path or "rss" in path] == ["/spor.rss"]


def test_old_sitemaps_and_far_feeds_come_after_the_news_every_night(crawl, new_site, monkeypatch):
    monkeypatch.setattr(discovery, "SITEMAPS_READ_FIRST", 1)
    site = new_site({"/": index("/a"), "/a": article("a", "/etiket/x"), "/b": article("b")})
    site.pages |= {
        "/sitemap.xml": sitemap({f"{site.url}/1.xml": None, f"{site.url}/2.xml": None}, "sitemap"),
        "/etiket/x": index(head=announcing("/x.rss")),
    } | dict.fromkeys(["/1.xml", "/2.xml", "/x.rss"], sitemap({}))
    crawl(site.url)
    site.pages["/"] = index("/b")
    site.log.clear()
    crawl(site.url)
    assert site.paths[:5] == ["/robots.txt", "/", "/sitemap.xml", "/1.xml", "/b"]
    assert {"/2.xml", "/x.rss"} < set(site.paths)


def test_a_list_that_the_front_page_once_linked_to_ages_too():
    entry = SimpleNamespace(key=0, role=2, depth=1, dated=None, outcome="INDEX", changed=DAY, failures=0)
    assert [schedule.next_check(entry, day * DAY) / DAY - day for day in (21, 101)] == [0, 25]


def test_runs_with_a_small_page_limit_get_on(crawl, new_site, out):
    sections = {f"/kategori/{name}": index(f"/{name}") for name in "abcd"}
    site = new_site({"/": index(*sections)} | sections | {f"/{name}": article(name) for name in "abcd"})
    for _ in range(4):
        crawl(site.url, "--max-pages", 5)
    assert names(out) == list("abcd")


def test_a_site_that_puts_a_new_session_into_every_link_ends(crawl, new_site, out, monkeypatch):
    monkeypatch.setattr(traps, "BARREN_PAGES", 5)
    monkeypatch.setattr(traps, "BARREN_PAGES_AMONG_ARTICLES", 10)
    site = new_site({"/robots.txt": Answer(status=404)})
    site.otherwise = lambda path: (
        article("a") if "/h/" in path else index(f"/spor?o={len(site.log)}", f"/h/a?o={len(site.log)}")
    )
    assert (crawl(site.url, "--max-pages", 150).ending, names(out)) == ("finished", ["a"])


@pytest.mark.parametrize("status", [500, 403])
def test_a_broken_section_does_not_keep_the_rest_waiting(crawl, new_site, out, monkeypatch, status):
    monkeypatch.setattr("crawler.network.site.FAILURES_IN_A_ROW", 2)
    monkeypatch.setattr("crawler.network.site._LEAST_BACKOFF", 0)
    broken = {f"/galeri/{number}": Answer(status=status) for number in range(5)}
    site = new_site({"/": index(*broken, "/a"), "/a": article("a")} | broken)
    assert (crawl(site.url).status, names(out)) == (0, ["a"])


def test_a_site_that_begins_to_refuse_everything_is_left_alone(crawl, new_site):
    refusal = Answer(status=403)
    site = new_site({"/": [index(*(f"/h/{number}" for number in range(50))), refusal]})
    site.otherwise = lambda path: refusal if path.startswith("/h/") else Answer(status=404)
    summary = crawl(site.url)
    assert (summary.status, summary.pages["refused"], summary.waiting) == (1, 10, 40)
