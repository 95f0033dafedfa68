"""Articles whose URLs change between two nights."""

from tests.crawler.sites import Answer, article, documents, index, names, redirect


def test_articles_that_redirect_to_a_list_not_seen_before_leave(crawl, new_site, out):
    site = new_site({"/": index("/a", "/b", "/c")} | {f"/{name}": article(name) for name in "abc"})
    crawl(site.url)
    site.pages |= {"/a": redirect("/spor"), "/b": redirect("/spor"), "/spor": index("/c")}
    crawl(site.url, "--recheck")
    assert names(out) == ["c"]


def test_articles_merged_into_a_page_that_fails_at_first_are_one_document(crawl, new_site, out):
    site = new_site({"/": index("/a", "/b"), "/a": article("a"), "/b": article("b")})
    crawl(site.url)
    site.pages |= {"/a": redirect("/c"), "/b": redirect("/c"), "/c": [Answer(status=500), article("c")]}
    crawl(site.url, "--recheck")
    assert names(out) == ["c"]


def test_an_article_keeps_its_docno_when_it_moves_to_a_known_url(crawl, new_site, out):
    """The new places were an alias, a dead link and a redirect the other way. Only the old ones are due."""
    site = new_site({"/": index("/a2", "/b2", "/c2")} | {f"/{name}": article(name) for name in "abc"})
    site.pages |= {"/a2": article("a", head='<link rel="canonical" href="/a">'), "/c2": redirect("/c")}
    site.pages["/b2"] = Answer(status=404)
    seeds = [site.url + path for path in ("/", "/a", "/b", "/c")]
    crawl(*seeds)
    before = documents(out)
    for name in "abc":
        site.pages |= {f"/{name}": redirect(f"/{name}2"), f"/{name}2": article(name)}
    assert crawl(*seeds).status == 0
    assert documents(out) == {title: one | {"URL": one["URL"] + "2"} for title, one in before.items()}
