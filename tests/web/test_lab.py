"""The lab in the API, and in Chromium without JavaScript."""

import io
import re
import zipfile
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from app.demo import load_demo
from app.index.catalog import Catalog
from app.settings import Settings
from tests.support import add, new_user
from tests.web.conftest import AWKWARD
from tests.web.support import API, Client, serving


@pytest.fixture(scope="module")
def admin(tmp_path_factory):
    catalog = Catalog(Settings(url := f"sqlite:///{tmp_path_factory.mktemp('lab')}/bulgu.db"))
    load_demo(catalog)
    add(catalog, [AWKWARD[0], replace(AWKWARD[1], category="plain")], name="tuhaf")
    add(catalog, {"a": "kedi"}, name="bare")
    with serving(url) as server, Client.of(server.url, catalog, new_user(catalog, "a", "admin")) as client:
        yield client
    catalog.database.close()


def test_the_api(admin):
    number = admin.ask("POST", "demo/lab/cluster", {"normalizers": ["none", "prefix4"], "name": "x"})["id"]
    place = f"demo/experiments/{number}"
    report = admin.ask("GET", f"{place}?baseline=prefix4")
    assert (report["view"]["baseline"], list(report["levels"])) == ("prefix4", ["liberal", "stringent"])
    root = admin.ask("GET", f"{place}/clusters?method=average&limit=1")
    (largest,) = root["clusters"]
    opened = admin.ask("GET", f"{place}/clusters?method=average&branch={largest['number']}")
    assert len(opened["documents"]) == largest["size"]
    files = zipfile.ZipFile(io.BytesIO(admin.get(f"{API}/collections/{place}/files/all.zip").content))
    assert {"dendrogram.svg", "clusters.csv", "neighbours-stringent.csv", "report.tex"} <= {*files.namelist()}
    admin.ask("PATCH", "demo/topics/1", {"title": "başka"})
    assert admin.ask("GET", "demo/experiments")[0]["changed"] == ["topics"]
    for path, status in (f"{place}/clusters?branch=999", 404), ("demo/experiments/1/clusters", 404):
        assert admin.get(f"{API}/collections/{path}").status_code == status
    for path, body in ("bare/lab/density", {}), ("demo/lab/classify", {"fold": 3}):
        assert admin.post(f"{API}/collections/{path}", json=body).status_code == 400


def test_pages_say_what_is_missing_and_keep_text_as_text(admin):
    assert admin.get("/collections/bare/study/lab").text.count("This needs") == 3
    mistaken = admin.submit("/collections/demo/study/lab/classify", folds="1", name="typed")
    assert "folds must be from 2 to 20" in mistaken.text
    assert 'value="typed"' in mistaken.text
    for kind, body, path in ("classify", {"folds": 2}, ""), ("cluster", {"min_documents": 1}, "/clusters"):
        number = admin.ask("POST", f"tuhaf/lab/{kind}", body)["id"]
        html = admin.get(f"/collections/tuhaf/study/experiments/{number}{path}").text
        assert "&lt;b&gt;&#34;{x}" in html
        assert "<script>alert" not in html


def test_from_the_form_to_a_clusters_documents(admin, browser):
    page = browser.new_page(base_url=str(admin.base_url), locale="en", java_script_enabled=False)
    page.context.add_cookies([{"name": "bulgu", "value": admin.cookies["bulgu"], "url": str(admin.base_url)}])
    page.goto("/collections/demo/study/lab")
    form = page.locator("#cluster")
    form.get_by_text("Parameters").click()
    form.get_by_label("Judge by").select_option("categories")
    form.get_by_label("Links cut").fill("10")
    form.get_by_role("button", name="Cluster").click()
    expect(page.get_by_role("heading", name="F-measure of the clusters")).to_be_visible()
    first = page.url
    page.get_by_role("button", name="Run again").click()
    page.wait_for_url(lambda url: url != first and bool(re.search(r"experiments/\d+$", url)))
    expect(page.locator(".guide")).to_contain_text("cut=10")
    cluster = page.locator(".dendrogram a:has(circle)").first
    size, words = cluster.locator("text").all_text_contents()
    cluster.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text(words.rstrip("…"))
    expect(page.locator(".members li")).to_have_count(int(size))
    page.locator(".members a").first.click()
    expect(page.locator("article h1")).to_be_visible()
    page.context.close()
