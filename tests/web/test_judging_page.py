"""The judging page in Chromium, also when things go wrong."""

import re

import pytest
from playwright.sync_api import expect

from app.accounts.credentials import end_login, start_login
from app.index.catalog import Catalog
from app.settings import Settings
from app.study import judging
from app.study.history import read_history
from app.study.qrels import combined_qrels
from tests.support import PASSWORD, new_study, new_user
from tests.web.support import serving


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('judging')}/bulgu.db"
    catalog = Catalog(Settings(url))
    with serving(url) as server:
        yield catalog, server.url
    catalog.database.close()


class Desk:
    def __init__(self, browser, catalog, url, name, **options):
        self.user = new_user(catalog, name)
        texts = {f"d{number}": f"kedi <i>{number}</i> " + "uzun metin " * 200 for number in range(20)}
        self.study = new_study(catalog, texts, ["kedi <b>x</b>"], [self.user], name)
        self.login = start_login(catalog.database, self.user)
        self.page = browser.new_page(base_url=url, **{"locale": "en"} | options)
        self.page.context.add_cookies([{"name": "bulgu", "value": self.login, "url": url}])
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(f"/collections/{name}/judge")
        if options.get("java_script_enabled", True):
            expect(self.page.locator(".card")).to_have_count(12)

    @property
    def shown(self):
        return self.page.locator(".card:visible [name=document]").input_value()

    def press(self, key):
        shown = self.shown
        self.page.keyboard.press(key)
        return shown

    def saved(self):
        expect(self.page.get_by_role("status")).to_have_text("Saved.")
        return combined_qrels(self.study).get("1", {})


@pytest.fixture
def open_desk(browser, place, request):
    yield lambda **options: Desk(browser, *place, re.sub(r"\W", "", request.node.name)[5:60], **options)
    for context in browser.contexts:
        context.close()


def test_keys_grade_skip_note_and_undo(open_desk):
    desk = open_desk()
    page = desk.page
    assert page.locator("main i, main b").count() == 0
    first, skipped = desk.press("3"), desk.press("s")
    page.keyboard.press("n")
    page.keyboard.type("2 kez okudum")
    page.keyboard.press("Enter")
    noted, undone = desk.press("1"), desk.press("0")
    desk.press("u")
    assert (desk.shown, desk.saved()) == (undone, {first: 3, noted: 1})
    expect(page.locator(".progress")).to_contain_text("2 / 20")

    page.reload()
    with page.expect_navigation():
        desk.press("u")
    assert desk.shown == noted
    expect(page.get_by_role("textbox", name="Note")).to_have_value("2 kez okudum")
    desk.press("2")
    assert desk.saved() == {first: 3, noted: 2}

    page.get_by_role("link", name="My judgments").click()
    expect(page.locator(".entries .grade")).to_have_text(["Fair", "Skipped", "High"])
    page.locator(".entries a").last.click()
    expect(page.locator(".grades [aria-current]")).to_contain_text("High")
    page.wait_for_load_state()
    desk.press("0")
    expect(page.locator(".entries .grade")).to_have_text(["Irrelevant", "Fair", "Skipped"])

    page.get_by_role("link", name="Judge", exact=True).click()
    page.wait_for_load_state()
    assert skipped not in [desk.press("1") for _ in range(17)]
    page.get_by_role("button", name="Judge the skipped (1)").click()
    assert desk.shown == skipped


def test_a_double_click_and_a_held_key_count_once(open_desk):
    desk = open_desk()
    desk.page.wait_for_timeout(400)
    desk.page.get_by_role("button", name="High").dblclick()
    for _ in range(3):
        desk.page.keyboard.down("1")
    assert sorted(desk.saved().values()) == [1, 3]


def test_a_failed_save_is_shown_and_kept_until_it_succeeds(open_desk):
    desk = open_desk()
    page, alert = desk.page, desk.page.locator("#trouble")
    page.route(
        "**/judge", lambda route: route.abort() if route.request.method == "POST" else route.continue_()
    )
    given = {desk.press("2"): 2, desk.press("0"): 0}
    expect(alert).to_contain_text("Not saved yet: 2.")
    expect(alert).to_contain_text("The server cannot be reached.")
    expect(page.get_by_role("status")).not_to_have_text("Saved.")
    page.reload()
    expect(alert).to_contain_text("Not saved yet: 2.")
    assert combined_qrels(desk.study) == {}

    # The server gets it, and its answer is lost.
    page.unroute_all()
    page.route("**/judge", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_role("button", name="Try again").click()
    assert desk.saved() == given
    expect(alert).to_be_hidden()
    assert len(read_history(desk.study)) == 2
    assert desk.shown not in given


def test_a_judgment_waits_for_a_new_sign_in(open_desk):
    desk = open_desk()
    end_login(desk.study.database, desk.login)
    document = desk.press("3")
    desk.page.locator("#trouble").get_by_role("link", name="Sign in").click()
    desk.page.get_by_label("Name").fill(desk.user.name)
    desk.page.get_by_label("Password").fill(PASSWORD)
    desk.page.keyboard.press("Enter")
    assert desk.saved() == {document: 3}


def test_on_a_phone_without_javascript(open_desk):
    desk = open_desk(java_script_enabled=False, viewport={"width": 320, "height": 600}, has_touch=True)
    first = desk.shown
    for button in desk.page.locator(".verdicts button").all():
        expect(button).to_be_in_viewport(ratio=1)
    desk.page.get_by_role("button", name="Fair").tap()
    assert (desk.saved(), desk.shown != first) == ({first: 2}, True)
    desk.page.get_by_role("button", name="Undo").tap()
    desk.page.wait_for_url(re.compile("document="))
    assert (desk.shown, combined_qrels(desk.study)) == (first, {})


def test_a_tab_that_is_returned_to_drops_what_was_judged_elsewhere(open_desk):
    desk = open_desk()
    documents = [task.card.document for task in judging.next_tasks(desk.study, desk.user, 3)]
    for document in documents[:2]:
        judging.save(desk.study, desk.user, judging.Verdict("1", document, 3))
    desk.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(desk.page.locator(".progress")).to_contain_text("2 / 20")
    desk.press("0")
    assert desk.saved() == dict(zip(documents, [3, 3, 0], strict=True))


def test_saving_does_not_move_the_document_on_a_narrow_phone(open_desk):
    page = open_desk(locale="tr", viewport={"width": 320, "height": 600}).page
    before = page.locator(".desk-top").bounding_box()
    page.keyboard.press("1")
    expect(page.get_by_role("status")).to_have_text("Kaydedildi.")
    assert page.locator(".desk-top").bounding_box() == before
    assert page.evaluate("document.documentElement.scrollWidth") == 320
