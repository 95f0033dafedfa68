"""Completion, facets and the pages behind a search, in Chromium; and every page under axe-core."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from app.accounts.credentials import start_login
from app.accounts.invitations import invite
from app.demo import load_demo
from app.index.catalog import Catalog
from app.lab.designs import ClassifyDesign, ClusterDesign, DensityDesign
from app.reports.lab.experiments import conduct_and_save
from app.settings import Settings
from app.study import judging
from app.study.study import Study
from tests.support import ROOT, new_study, new_user
from tests.web.support import Client, serving

AXE = ROOT / "build/node_modules/axe-core/axe.min.js"
DEMO = "/collections/demo"


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    catalog = Catalog(Settings(url := f"sqlite:///{tmp_path_factory.mktemp('aids')}/bulgu.db"))
    load_demo(catalog)
    for design in (
        ClusterDesign(["none", "lemma"], methods=["ward"]),
        ClassifyDesign(),
        DensityDesign(samples=2),
    ):
        conduct_and_save(Study.open(catalog, "demo"), "", design)
    with serving(url) as server:
        yield catalog, server.url
    catalog.database.close()


@pytest.fixture
def page(browser, place):
    page = browser.new_page(base_url=place[1], locale="en")
    yield page
    page.context.close()


def test_completion_by_keyboard_and_a_suggestion(page):
    page.goto(DEMO)
    expect(page.get_by_label("Query")).to_be_focused()
    page.keyboard.type("yeni sark")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_have_text("yeni şarkı")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Escape")
    expect(page.get_by_label("Query")).to_have_value("yeni sark")
    page.keyboard.type("i")
    expect(page.get_by_role("listbox")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("q=yeni\\+%C5%9Fark%C4%B1"))
    page.goto(f"{DEMO}?q=festviali")
    page.locator(".meant a").click()
    expect(page.get_by_label("Query")).to_have_value("festivali")


def test_from_a_search_to_its_facets_reasons_and_comparison(page):
    page.goto(f"{DEMO}?q=deprem okul")
    facet = page.get_by_label("Categories").get_by_role("link").first
    count = facet.locator("small").inner_text()
    facet.click()
    expect(page.locator("h1")).to_have_text(f"{count} results")
    page.get_by_role("link", name="Oldest first").click()
    page.wait_for_url(re.compile("sort=oldest"))
    dates = [one.get_attribute("datetime") for one in page.locator("time").all()]
    assert dates == sorted(dates) != dates[::-1]

    why = page.get_by_role("link", name="Why").first
    score = re.search(r"[\d.]+", why.inner_text())[0]
    why.click()
    expect(page.locator("tfoot")).to_contain_text(score)
    parts = page.locator(".part td:last-child").all_inner_texts()
    assert sum(map(float, parts)) == pytest.approx(float(score), abs=0.005 * (len(parts) + 1))
    page.get_by_role("link", name="Back to the results").click()
    page.get_by_role("link", name="Rank by SET's tf-idf").click()
    page.wait_for_url(re.compile("ranker=tfidf"))
    page.get_by_role("link", name="Compare the ways").click()
    expect(page.locator(".compared section")).to_have_count(5)
    page.get_by_role("link", name="Word by word").click()
    expect(page.locator("tbody th")).to_have_text(["deprem", "okul"])


def test_links_to_single_normalizers_keep_the_restored_letters(page):
    for name in "Rank by SET's tf-idf", "Compare the ways":
        page.goto(f"{DEMO}?q=Sarki AND yarisma")
        page.get_by_role("link", name=name).click()
        expect(page.get_by_label("Query")).to_have_value("şarkı AND yarışma")


def test_the_page_number_and_the_synonym_switch_are_carried_on(page):
    page.goto(f"{DEMO}?q=bir&page=2")
    page.get_by_role("link", name="Why").first.click()
    page.get_by_role("link", name="Back to the results").click()
    page.wait_for_url(re.compile("demo\\?.*page=2"))
    page.goto(f"{DEMO}/compare?q=bir&synonyms=off")
    page.get_by_role("button", name="Compare").click()
    page.wait_for_url(re.compile("with=.*synonyms=off"))


def test_opensearch(place):
    with Client(place[1]) as client:
        address = re.search(r'rel="search".*href="(.*?)"', client.get(DEMO).text)[1]
        description = ElementTree.fromstring(client.get(address).content)
        urls = {one.get("type"): one.get("template") for one in description.iterfind("{*}Url")}
        assert "<mark>" in client.get(urls["text/html"].format(searchTerms="deprem")).text
        typed, completions = client.get(
            urls["application/x-suggestions+json"].format(searchTerms="depr")
        ).json()
        assert (typed, completions[0]) == ("depr", "deprem")


def test_the_search_box_of_the_docs_works_on_another_site(page, place):
    snippet = re.search("```html\n(.*?)```", (ROOT / "docs/search.md").read_text("utf-8"), re.DOTALL)[1]
    snippet = snippet.replace("https://bulgu.example.org/collections/haberler", place[1] + DEMO)
    page.set_content(snippet)
    page.get_by_role("searchbox").fill("şarkı")
    page.keyboard.press("Enter")
    expect(page.locator(".hits mark").first).to_contain_text("şarkı", ignore_case=True)


def missed_by_tab(page):
    """The controls that Tab does not reach with a visible outline. A radio group is one stop.

    The focus goes from a stop before the page to one after it. Past the end it would go to the browser, which
    hands it back in its own time, perhaps between a key's release and the next press.
    """
    count = page.evaluate("""() => {
        window.left = new Set([...document.querySelectorAll("a, button, input, select, textarea, summary")]
            .filter(one => one.checkVisibility() && !one.disabled && one.tabIndex >= 0));
        const [first, last] = [0, 0].map(tabIndex => Object.assign(document.createElement("i"), {tabIndex}));
        document.body.prepend(first);
        document.body.append(last);
        last.addEventListener("keydown", event => event.preventDefault());
        first.focus();
        addEventListener("keyup", () => {
            const reached = document.activeElement;
            const isPlain = one => (s => s.outlineStyle + s.boxShadow)(getComputedStyle(one)) == "nonenone";
            if (isPlain(reached) && isPlain(reached.parentElement)) return;
            for (const one of left) {
                if (one == reached || one.type == "radio" && one.name == reached.name) left.delete(one);
            }
        });
        return left.size;
    }""")
    for _ in range(count + 12):
        page.keyboard.press("Tab")
    return page.evaluate("[...left].map(one => one.outerHTML.slice(0, 100))")


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed")
@pytest.mark.parametrize(("scheme", "width"), [("light", 1100), ("dark", 360)])
def test_every_page_passes_axe_and_fits(browser, place, scheme, width):
    catalog, url = place
    users = [new_user(catalog, f"{scheme}{role}", role) for role in ("admin", "assessor")]
    study = new_study(catalog, {"a": "kedi", "b": "kedi kuş"}, ["kedi"], users, scheme)
    for user, grade in zip(users, (0, 3), strict=True):
        judging.save(study, user, judging.Verdict("1", "a", grade))
    page = browser.new_page(base_url=url, color_scheme=scheme, viewport={"width": width, "height": 740})
    page.context.add_cookies(
        [{"name": "bulgu", "value": start_login(catalog.database, users[0]), "url": url}]
    )
    searching = [
        *("", "?q=deprem+okul", "?q=festviali&category=x", "/documents", "/documents/ornek-001", "/stats"),
        *("/help", "/why?id=ornek-006&q=kitap", "/similar?id=ornek-001", "/compare?q=işsizlik"),
        *("/words?text=Kitabı", "/study", "/study/experiments/1", "/study/experiments/1/topic?id=1"),
        *("/study/lab", "/study/experiments/2", "/study/experiments/3", "/study/experiments/4"),
        *("/study/experiments/2/clusters", "/study/experiments/2/clusters?branch=0"),
    ]
    studying = "settings topics topics/new pool team agreement agreement/settle experiments lab search"
    paths = [
        *(
            "/work",
            "/admin",
            "/account",
            "/users",
            "/sign-in",
            "/nowhere",
            invite(catalog.database, "", "admin"),
        ),
        *(DEMO + one for one in searching),
        *(
            f"/collections/{scheme}/{one}"
            for one in ["judge", "judge/mine", *(f"study/{one}" for one in studying.split())]
        ),
    ]
    page.goto(f"/collections/{scheme}/study/pool")
    page.locator("input[type=file]").set_input_files(
        {"name": "r", "mimeType": "text/plain", "buffer": b"no run"}
    )
    page.locator("form:has([type=file]) [name=name]").fill("broken")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("/jobs/"))
    expect(page.get_by_role("alert")).to_be_visible(timeout=30_000)
    paths.append(page.url)
    faults = []
    for path in paths:
        assert page.goto(path).status == (404 if path == "/nowhere" else 200)
        page.evaluate(AXE.read_text("utf-8"))
        faults += [
            (path, one["id"], one["nodes"][0]["html"][:120])
            for one in page.evaluate("axe.run()")["violations"]
        ]
        faults += [(path, "too wide")] * (page.evaluate("document.documentElement.scrollWidth") > width)
        if width > 360:
            faults += [(path, "out of the keyboard's reach", one) for one in missed_by_tab(page)]
    page.context.close()
    assert not faults, "\n".join(map(str, faults))
