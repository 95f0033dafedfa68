"""Politeness, as the server's own log shows it."""

import email.utils
import time

import pytest

from crawler.network.robots import Robots, directives
from tests.crawler.sites import (
    Answer,
    article,
    index,
    links,
    names,
    page,
    redirect,
)


def news(*letters):
    return {"/": index(*(f"/{one}" for one in letters))} | {f"/{one}": article(one) for one in letters}


def test_by_default_each_site_is_asked_once_a_second_and_sites_in_parallel(bulgu, new_site, out):
    sites = [new_site(news(f"{number}"), f"127.0.0.{number}") for number in range(1, 7)]
    assert (
        bulgu("crawl", *(site.url for site in sites), "--out", out, "--contact", "a@example.org").status == 0
    )
    for site in sites:
        assert (site.paths[0], len(site.log)) == ("/robots.txt", 4)
        assert min(site.pauses) >= 1
        assert {one.headers["User-Agent"] for one in site.log} == {"Bulgu/0.1.0 (crawler; +a@example.org)"}
    assert max(site.log[1].started for site in sites) < min(site.log[-1].started for site in sites)


def test_without_a_delay_requests_still_never_overlap(crawl, new_site):
    site = new_site({path: Answer(text, pause=0.02) for path, text in news(*"abcdefgh").items()})
    assert crawl(site.url, f"{site.url}/a").articles == 8
    assert min(site.pauses) >= 0


def test_robots_txt_is_obeyed_also_at_redirects(crawl, new_site, out):
    other = new_site(news("x"))
    rules = "\ufeffUser-agent: *\nDisallow: /gizli\nAllow: /gizli/acik\nCrawl-delay: 0.3\n"
    pages = news("gizli/a", "gizli/acik", "in", "out") | {
        "/in": redirect("/gizli/b"),
        "/out": redirect(f"{other.url}/x"),
    }
    site = new_site(
        pages | {"/robots.txt": redirect("/rules.txt"), "/rules.txt": Answer(rules, kind="text/plain")}
    )
    summary = crawl(site.url)
    assert [path for path in site.paths if "gizli" in path] == ["/gizli/acik"]
    assert (summary.pages["disallowed"], summary.pages["elsewhere"], other.log) == (2, 1, [])
    assert min(site.pauses[1:]) >= 0.3


@pytest.mark.parametrize("robots", [Answer(status=500), Answer(pause=0.6), Answer(status=429)])
def test_nothing_is_fetched_without_an_answer_from_robots_txt(crawl, new_site, robots):
    site = new_site(news("a") | {"/robots.txt": robots})
    summary = crawl(site.url, "--timeout", 0.3)
    assert (summary.status, set(site.paths)) == (1, {"/robots.txt"})
    assert "robots.txt cannot be read" in summary.err


@pytest.mark.parametrize(
    ("rules", "is_allowed"),
    [
        ("User-agent: *\nDisallow: /\n\nUser-agent: BULGU\nDisallow: /other", True),
        ("User-agent: Bulgu/1.0\nDisallow: /", False),
        ("User-agent: bul\nAllow: /\n\nUser-agent: *\nDisallow: /", False),
        ("User-agent: bulgubot\nDisallow: /", True),
        ("User-agent: a\rUser-agent: bulgu\rDisallow: /haber", False),
        ("User-agent: bulgu\nDisallow: /x\n\nUser-agent: bulgu\nDisallow: /haber", False),
        ("User-agent: *\nDisallow: /*?id=*1$", False),
        ("User-agent: *\nDisallow: /haber/ş", False),
        ("User-agent: *\nDisallow: /haber\nAllow: /haber", True),
        ("User-agent: * # everybody\nDisallow: /Haber", True),
        ("User-agent: *\nDisallow:", True),
    ],
)
def test_rfc_9309(rules, is_allowed):
    assert Robots(rules.encode()).allows("https://example.org/haber/%C5%9F?id=21") == is_allowed


@pytest.mark.parametrize(
    ("status", "header"),
    [(429, lambda: "7"), (503, lambda: email.utils.formatdate(time.time() + 4, usegmt=True))],
)
def test_retry_after_holds_the_whole_site(crawl, new_site, out, status, header):
    site = new_site(news("a", "b"))
    site.pages["/a"] = [lambda _: Answer(status=status, headers={"Retry-After": header()}), article("a")]
    assert (crawl(site.url).status, names(out)) == (0, ["a", "b"])
    assert site.pause_after("/a") >= (7 if status == 429 else 3)


def test_a_long_retry_after_holds_the_next_run_too(crawl, new_site):
    site = new_site(news("a", "b") | {"/a": Answer(status=503, headers={"Retry-After": "3600"})})
    for _ in range(2):
        assert "asks for no requests until" in crawl(site.url).err
    assert site.paths == ["/robots.txt", "/", "/sitemap.xml", "/a"]


def test_a_slow_site_gets_longer_pauses(crawl, new_site):
    site = new_site(news("a", "b") | {"/a": Answer(article("a"), pause=0.5)})
    crawl(site.url)
    assert site.pause_after("/a") >= 1


def test_noindex_and_nofollow(crawl, new_site, out):
    def meta(name, content):
        return f'<meta name="{name}" content="{content}">'

    pages = {
        "/a": article("a", "/from-a", head=meta("ROBOTS", "NOINDEX, follow")),
        "/b": article("b", "/from-b", head=meta("bulgu", "nofollow")),
        "/c": Answer(article("c", "/from-c"), headers={"X-Robots-Tag": "none"}),
        "/d": Answer(
            article("d", "/from-d", head=meta("otherbot", "none")),
            headers={"X-Robots-Tag": "otherbot: noindex, nofollow"},
        ),
    }
    site = new_site(pages | {"/": page(links(*pages) + '<a rel="ugc NoFollow" href="/from-link">x</a>')})
    crawl(site.url)
    assert names(out) == ["b", "d"]
    assert sorted(path for path in site.paths if "from" in path) == ["/from-a", "/from-d"]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("max-image-preview: none, noindex", {"noindex"}),
        ("a: noindex, Bulgu: nofollow", {"nofollow"}),
        ("noindex nofollow", {"noindex", "nofollow"}),
    ],
)
def test_directives(value, expected):
    assert directives([value]) == expected
