"""Servers that misbehave, names that lead to the wrong place, and crawls that are killed."""

import asyncio
import gzip
import itertools
import os
import random
import signal
import ssl
import subprocess
import sys
import time
import tracemalloc

import pytest
import trustme

from crawler.crawl import crawl as run_crawl
from crawler.network import addresses, client
from crawler.outcomes import Outcome
from crawler.plan import Plan
from crawler.reading import workers
from crawler.seeds import Seed
from tests.crawler.sites import (
    Answer,
    article,
    documents,
    index,
    names,
    paragraphs,
    redirect,
)
from tests.support import ROOT


def drip():
    for _ in range(100):
        time.sleep(0.05)
        yield b"<p>damla</p>"


def test_a_site_with_every_fault(crawl, new_site, out):
    bomb = gzip.compress(bytes(200 << 20), 1)
    zipped = {"Content-Encoding": "gzip"}
    faults = {
        "/drips": lambda _: Answer(drip()),
        "/always-500": Answer(status=500),
        "/breaks-off": Answer(iter([b"<html><p>yar"]), headers={"Content-Length": 5000}),
        "/bad-gzip": Answer(gzip.compress(article("x").encode())[:-40], headers=zipped),
        "/bomb": Answer(bomb, headers=zipped),
        "/endless": lambda _: Answer(itertools.repeat(bytes(1 << 16))),
        "/video": lambda _: Answer(itertools.repeat(bytes(1 << 16)), kind="video/mp4"),
        "/binary": Answer(bytes(range(256)), kind="application/octet-stream"),
        "/loop": redirect("/loop-back"),
        "/chain/0": redirect("/chain/1"),
        "/to-a-file": redirect("file:///etc/hostname"),
        "/forbidden": Answer(status=403),
        "/empty": Answer(b""),
    }
    good = {
        "/flaky": [Answer(status=502), Answer(status=500), article("flaky")],
        "/zipped": Answer(gzip.compress(article("zipped").encode()), headers=zipped),
        "/controls": article(
            "controls", text=[*paragraphs(1), "a\x0c\x1b&#1; &lt;/p&gt; ]]> &amp; \uffff b " * 5]
        ),
    }
    entity = '<!DOCTYPE urlset [<!ENTITY a "aaaaaaaaaa"><!ENTITY b "&a;&a;&a;&a;">]><urlset><url><loc>&b;</loc></url></urlset>'
    site = new_site(faults | good | {"/": index(*faults, *good), "/loop-back": redirect("/loop")})
    site.pages |= {
        "/robots.txt": "Sitemap: /bomb.gz\nSitemap: /e.xml",
        "/bomb.gz": Answer(bomb, kind="application/gzip"),
        "/e.xml": entity,
    }
    site.otherwise = lambda path: (
        redirect(f"/chain/{int(path[7:]) + 1}") if "chain" in path else Answer(status=404)
    )
    tracemalloc.start()
    summary = crawl(site.url, "--timeout", 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 << 20
    assert (summary.status, names(out)) == (0, ["controls", "flaky", "zipped"])
    expected = {
        "failed": 4,
        "too_large": 3,
        "not_html": 2,
        "redirect_loop": 2,
        "elsewhere": 1,
        "refused": 1,
        "no_text": 1,
    }
    assert {name: summary.pages.get(name) for name in expected} == expected
    assert (site.paths.count("/always-500"), site.paths.count("/forbidden")) == (3, 1)
    assert sum("chain" in path for path in site.paths) == 11
    assert not any("aaaa" in path for path in site.paths)


def test_a_page_that_hangs_the_parser_costs_only_itself(crawl, new_site, out, write, monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_FOR_A_PAGE", 4)
    profile = write("slow.toml", "text = 'article p'\nscript_links = '(x+x+)+y'")
    site = new_site({"/": index("/a", "/b"), "/a": article("a", text=["x" * 100]), "/b": article("b")})
    assert crawl(site.url, "--profile", profile).pages["unreadable"] == 1
    assert names(out) == ["b"]


def crawl_with(answers, seed, out):
    async def resolver(hostname):
        found = answers[hostname]
        return [found.pop(0) if len(found) > 1 else found[0]]

    return asyncio.run(run_crawl(Plan([Seed(seed)], delay=0, resolver=resolver), out))


@pytest.mark.parametrize("way", ["www", "robots", "port", "rebinding"])
def test_no_page_leads_to_another_private_address(new_site, out, monkeypatch, way):
    site = new_site({"/": index("/a"), "/a": article("a")})
    port = site.server_port
    inner = new_site({}, "127.0.0.1") if way == "port" else new_site({}, "127.0.0.2", port)
    answers = {"gazete.test": ["127.0.0.1"], "www.gazete.test": ["127.0.0.2"], "127.0.0.2": ["127.0.0.2"]}
    if way == "www":
        site.pages["/a"] = redirect(f"http://www.gazete.test:{port}/a")
    elif way == "rebinding":
        monkeypatch.setattr(addresses, "CACHE_SECONDS", 0)
        answers["gazete.test"] = ["127.0.0.1", "127.0.0.1", "127.0.0.2"]
    else:
        target = inner.url if way == "robots" else f"http://gazete.test:{inner.server_port}"
        site.pages["/robots.txt"] = redirect(f"{target}/robots.txt")
    summary = crawl_with(answers, f"http://gazete.test:{port}/", out)
    assert (inner.log, site.log[0].headers["Host"]) == ([], f"gazete.test:{port}")
    assert summary.pages.counts[Outcome.PRIVATE] or "private address" in summary.errors[0]


@pytest.mark.parametrize(
    "address",
    "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 0.0.0.0 224.0.0.1 :: ::1 fe80::1 fc00::1 fec0::1 "
    "::ffff:10.0.0.1 64:ff9b::7f00:1 2002:a00:1:: ::7f00:1".split(),
)
def test_addresses_that_are_not_public(address):
    assert not addresses.is_public(address)


def test_addresses_that_are_public():
    assert all(map(addresses.is_public, ["93.184.216.34", "2a00:1450::1", "64:ff9b::5db8:d822"]))


@pytest.mark.parametrize("certified", ["www.gazete.test", "other.test"])
def test_tls_is_checked_against_the_name_and_www_is_learnt(new_site, out, monkeypatch, certified):
    authority, served, trusted = (
        trustme.CA(),
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER),
        ssl.create_default_context(),
    )
    authority.issue_cert("gazete.test", certified).configure_cert(served)
    authority.configure_trust(trusted)
    monkeypatch.setattr(client, "_tls", lambda: trusted)
    site = new_site({}, tls=served)
    bare, www = (f"https://{name}:{site.server_port}" for name in ("gazete.test", "www.gazete.test"))
    for path, text in {"/": index(f"{bare}/a", "/b"), "/a": article("a"), "/b": article("b")}.items():
        site.pages[path] = lambda request, text=text: (
            text if "www" in request.headers["Host"] else redirect(www + request.path)
        )
    summary = crawl_with({"gazete.test": ["127.0.0.1"], "www.gazete.test": ["127.0.0.1"]}, f"{bare}/", out)
    if certified == "other.test":
        assert "CERTIFICATE_VERIFY_FAILED" in summary.errors[0]
    else:
        assert sorted(one["URL"] for one in documents(out).values()) == [f"{www}/a", f"{www}/b"]
        assert [one.status for one in site.log].count(301) == 1


def command(site, out, *options):
    return [sys.executable, "-m", "app", "crawl", site.url, "--out", out, *map(str, options)]


def wait_for_requests(site, count, process):
    while len(site.log) < count and process.poll() is None:
        time.sleep(0.001)


def test_killed_twenty_times_it_ends_with_the_same_documents(new_site, tmp_path, write, bulgu):
    draw, count = random.Random(1), 500
    pages = {"/": index("/h/0", "/h/1")}
    for number in range(count):
        onward = [
            f"/h/{one}" for one in (2 * number + 2, 2 * number + 3, draw.randrange(count)) if one < count
        ]
        pages[f"/h/{number}"] = Answer(
            article(number, *onward, f"/copy/{draw.randrange(33) * 15}"), pause=0.008
        )
        pages[f"/copy/{number}"] = [redirect(f"/h/{number}"), article(number)][number % 2]
    site = new_site(pages)
    options = (
        "--delay",
        0,
        "--profile",
        write("p.toml", 'text = "article p"'),
        "--normalizer",
        "none",
        "--collection",
    )
    assert bulgu(*command(site, tmp_path / "whole", *options, "whole")[3:]).status == 0

    for _ in range(20):
        with subprocess.Popen(command(site, tmp_path / "cut", *options, "cut"), cwd=ROOT) as process:
            wait_for_requests(site, len(site.log) + draw.randint(1, 50), process)
            time.sleep(draw.random() / 100)
            process.kill()
        assert process.returncode == -signal.SIGKILL
        documents(tmp_path / "cut")
    assert 0 < len(documents(tmp_path / "cut")) < count
    assert bulgu(*command(site, tmp_path / "cut", *options, "cut")[3:]).status == 0
    assert documents(tmp_path / "cut") == documents(tmp_path / "whole")
    assert len(documents(tmp_path / "cut")) == count
    assert sorted(bulgu("export", "cut").out.splitlines()) == sorted(
        bulgu("export", "whole").out.splitlines()
    )


def test_ctrl_c_and_a_second_crawl(new_site, out, crawl):
    site = new_site(
        {"/": index(*(f"/h/{n}" for n in range(30)))} | {f"/h/{n}": article(n) for n in range(30)}
    )
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen(command(site, out, "--delay", 0.3, "-v"), cwd=ROOT, **options) as process:
        while not process.stderr.readline().startswith("new article"):
            assert process.poll() is None
        second = crawl(site.url)
        os.killpg(process.pid, signal.SIGINT)
        summary, log = process.communicate()
    assert (second.status, "another crawl is running" in second.err) == (1, True)
    assert (process.returncode, "Traceback" in log, "\x1b" in log) == (130, False, False)
    assert "The same command goes on with" in summary
    assert (crawl(site.url).articles, site.paths.count("/"), site.paths.count("/h/0")) == (30, 1, 1)
