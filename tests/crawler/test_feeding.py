"""A collection that is fed from crawls' folders."""

from app.index.feeding import Feed
from tests.crawler.sites import article, index


def test_a_file_that_goes_before_it_is_indexed_is_passed_over(crawl, new_site, out, catalog):
    crawl(new_site({"/": index("/a"), "/a": article("a")}).url)
    feed = Feed(catalog, "c", None, ["none"], private=False)
    feed.take([out / "gone.xml"], [])
    feed.take([out / "gone.xml", *out.glob("*/*.xml")], [])
    assert catalog.collection("c").documents == 1


def test_two_folders_refill_a_collection_that_was_deleted(bulgu, new_site, tmp_path, catalog):
    sites = {name: new_site({"/": index("/a"), "/a": article(name)}) for name in "ab"}
    options = "--delay", 0, "--collection", "c", "--normalizer", "none"
    for _ in range(2):
        for name, site in sites.items():
            bulgu("crawl", site.url, "--out", tmp_path / name, *options)
        assert catalog.collection("c").documents == 2
        catalog.delete("c")
