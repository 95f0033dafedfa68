import re

import pytest
from playwright.sync_api import expect

from app.demo import EXAMPLES

PAGES = [
    "/",
    "/collections/demo?q=deprem&ranker=lm",
    "/collections/demo?q=yokböylebirşey&normalizer=none",
    "/collections/demo/documents",
    "/collections/demo/documents/ornek-001",
    "/collections/demo/stats",
    "/collections/demo/help",
    "/collections/tuhaf?q=tuzak",
    "/sign-in",
    "/nowhere",
]


@pytest.fixture
def new_page(browser, site):
    yield lambda locale="en", **options: browser.new_page(base_url=site, locale=locale, **options)
    for context in browser.contexts:
        context.close()


def total(page):
    return int(page.locator("h1").inner_text().split()[0])


def test_searching_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    page.get_by_label("Query", exact=True).fill("işsizlik")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("q="))
    by_lemma = total(page)
    assert "işsizliğin" in page.locator("mark").all_inner_texts()

    page.get_by_label("Same root").check()
    page.get_by_text("Ranking: BM25").click()
    page.get_by_role("combobox", name="Ranking").select_option(label="tf-idf cosine")
    page.get_by_role("button", name="Find").click()
    page.wait_for_url(re.compile("normalizer=zemberek&ranker=tfidf"))
    assert total(page) > max(by_lemma, 10)

    page.get_by_role("link", name="Next").click()
    page.wait_for_url(re.compile("page=2"))
    expect(page.get_by_label("Same root")).to_be_checked()
    second_page, link = page.url, page.locator(".hits h2 a").first
    title = link.inner_text()
    link.click()
    expect(page.locator("article h1")).to_have_text(title)
    expect(page.locator("article mark").first).to_be_visible()
    page.get_by_role("link", name="Back to the results").click()
    expect(page).to_have_url(second_page)


def test_a_click_on_the_switch_searches_again(new_page):
    page = new_page()
    page.goto("/collections/demo?q=festival")
    before = total(page)
    page.get_by_label("Exact words").click()
    page.wait_for_url(re.compile("normalizer=none"))
    assert total(page) < before


def test_every_example_has_hits(new_page):
    page = new_page()
    for example in EXAMPLES:
        page.goto("/")
        page.get_by_role("link", name=example, exact=True).click()
        expect(page.locator(".hits mark").first).to_be_visible()


def test_the_language_follows_the_browser_and_then_the_link(new_page):
    page = new_page(locale="tr-TR")
    page.goto("/collections/demo?q=(kitap")
    expect(page.locator(".note")).to_contain_text("Parantez kapatılmamış")
    page.get_by_role("link", name="English").click()
    expect(page.locator(".note")).to_contain_text("A parenthesis was not closed")
    page.get_by_role("button", name="Find").click()
    page.wait_for_url(re.compile("normalizer"))
    page.get_by_role("link", name="Statistics").click()
    expect(page.locator("h1")).to_have_text("Statistics")


def test_text_from_documents_and_queries_stays_text(new_page):
    page = new_page()
    page.goto("/collections/tuhaf?q=tuzak <i>x</i>")
    assert page.locator("main script, main img, main b, main i").count() == 0
    assert [link.get_attribute("href") for link in page.locator("a.original").all()] == [
        "https://www.example.org/a?b=1&c=2"
    ]
    expect(page.locator("time")).to_have_text("August 20, 2007")
    page.get_by_role("link", name="<script>alert(1)</script> tuzak").click()
    expect(page.locator(".text")).to_have_text("tuzak <img src=x> {0}")
    page.locator("a.category").click()
    expect(page.locator("h1")).to_have_text("1 result")


@pytest.mark.parametrize(("scheme", "locale"), [("light", "tr"), ("dark", "en")])
def test_every_page_fits_a_phone_and_loads_nothing_foreign(new_page, site, scheme, locale):
    page = new_page(locale, color_scheme=scheme, viewport={"width": 360, "height": 740})
    asked, complaints = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    for path in PAGES:
        assert page.goto(path).status == (404 if path == "/nowhere" else 200)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        red = int(re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0])
        assert (red < 64) == (scheme == "dark")
    assert all(url.startswith(site) for url in asked)
    assert ["404" in complaint for complaint in complaints] == [True]  # None that a policy blocked something.
