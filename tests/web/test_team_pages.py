"""Forms, sign-ins, jobs and the API of a study, through a real server."""

import html
import json
import re

import pytest
from starlette.datastructures import FormData

from app.demo import load_demo
from app.index.catalog import Catalog
from app.settings import Settings
from app.web.pages.form import Form
from app.web.pages.systems import read_sweep
from tests.support import PASSWORD, new_user
from tests.web.support import API, Client, serving

STUDY = "/collections/demo/study"


@pytest.fixture(scope="module")
def place(new_database):
    catalog = Catalog(Settings(url := new_database()))
    load_demo(catalog)
    user = new_user(catalog, "admin", "admin")
    with serving(url) as server:
        yield catalog, server.url, user
    catalog.database.close()


@pytest.fixture
def admin(place):
    catalog, url, user = place
    with Client.of(url, catalog, user) as client:
        yield client


@pytest.fixture
def stranger(place):
    with Client(place[1]) as client:
        client.get("/sign-in")
        yield client


def alert(response):
    return html.unescape(re.search(r'role="alert">(.*?)<', response.text)[1])


def test_a_form_needs_its_token_and_its_own_site(admin, stranger):
    token = re.search(r'name="csrf" value="(\w+)"', admin.get("/account").text)[1]
    others = re.search(r'name="csrf" value="(\w+)"', stranger.get("/sign-in").text)[1]
    for csrf, site, status in (
        ("", "", 403),
        (others, "", 403),
        ("ş", "", 403),
        (token, "same-site", 403),
        (token, "", 200),
    ):
        form = {"csrf": csrf, "role": "assessor"}
        assert admin.post("/users/invite", data=form, headers={"Sec-Fetch-Site": site}).status_code == status
    stranger.cookies.clear()
    assert stranger.submit("/sign-in", name="admin", password=PASSWORD).status_code == 403


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        (STUDY, STUDY),
        ("//example.org", "/work"),
        ("/\\example.org", "/work"),
        ("https://example.org", "/work"),
        ("/%09/example.org", "/work"),
    ],
)
def test_signing_in_leads_only_to_this_site(stranger, wanted, reached):
    before = stranger.cookies["bulgu"]
    response = stranger.submit(f"/sign-in?next={wanted}", name="ADMIN", password=PASSWORD)
    assert response.headers["location"] == reached
    assert stranger.cookies["bulgu"] != before
    assert re.search("HttpOnly.*SameSite=lax", response.headers["set-cookie"])
    assert stranger.get(reached).headers["cache-control"] == "no-store"


def test_guessing_meets_a_429(stranger):
    statuses = [stranger.submit("/sign-in", name="nobody", password="x").status_code for _ in range(6)]
    assert statuses == [400] * 5 + [429]


def test_links_and_cookies_follow_the_public_url(database_url):
    with (
        serving(database_url, BULGU_PUBLIC_URL="https://bulgu.example.org") as server,
        Client(server.url) as client,
    ):
        path = re.search(r"https://bulgu.example.org(/join/\S+)", server.process.stderr.readline())[1]
        assert re.match("__Host-bulgu=.*Secure", client.get(path).headers["set-cookie"])


def test_a_mistake_keeps_what_was_typed_and_is_told_in_turkish(admin):
    response = admin.submit(
        f"{STUDY}/topics/new?lang=tr", id="1", title='"><b>yeni', narrative="uzun bir anlatı"
    )
    assert (response.status_code, alert(response)) == (400, "bu numarada bir konu zaten var: 1")
    assert 'value="&#34;&gt;&lt;b&gt;yeni"' in response.text
    assert ">uzun bir anlatı</textarea>" in response.text


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("POST", "judgments", {"topic": "1", "document": "a", "grde": 1}, 400, "grde"),
        ("POST", "judgments", {"topic": "1", "document": "a", "grade": 10**30}, 400, "from 0 to 3"),
        ("POST", "judgments", {"topic": "1", "document": "a", "grade": 1}, 404, "not among yours"),
        ("POST", "topics", {"title": "a\0"}, 400, "NUL"),
        ("POST", "topics", {"title": "x" * (1 << 20)}, 413, "1 MB"),
        ("POST", "pool", {"depth": 0}, 400, "depth must be"),
        ("POST", "experiments", {"sweep": {"k1": [-1]}}, 400, "k1 must be"),
        ("POST", "experiments", {"runs": ["none"]}, 404, "no uploaded run"),
        ("POST", "pool", {"runs": ["none"]}, 404, "no uploaded run"),
        ("POST", "freeze", {"name": "a/b"}, 400, "cannot name"),
        ("GET", f"experiments/{10**30}", None, 404, "no experiment"),
        ("GET", "experiments/1?baseline=x", None, 400, "choose from"),
        ("GET", "experiments/1/files/x", None, 404, "all.zip"),
    ],
)
def test_bad_requests(admin, method, path, body, status, cause):
    error = admin.request(method, f"{API}/collections/demo/{path}", json=body).json()["error"]
    assert error["status"] == status
    assert cause in error["message"]


def test_only_an_admin_may_send_much(admin, stranger):
    run = "".join(f"1 Q0 ornek-{number:03} 1 {-number} other\n" for number in range(1, 50_000)).encode()
    assert admin.ask("POST", "demo/uploads/runs?name=large", content=run)["topics"] == 1
    assert stranger.post(f"{API}/collections/demo/topics", content=iter([run])).status_code == 413
    assert stranger.post("/sign-in", data={"name": run.decode()}).status_code == 413


def test_the_report_is_the_same_in_the_pages_the_api_and_the_cli(admin, place, bulgu, monkeypatch):
    monkeypatch.setenv("BULGU_DATABASE_URL", place[0].settings.database_url)
    number = admin.ask("POST", "demo/experiments", {"name": "x", "sweep": {"lambda": [0.2, 0.8]}})["id"]
    view, options = (
        "scale=stringent&measure=P_10&baseline=lemma",
        ["--scale=stringent", "--compare=P_10", "--baseline=lemma"],
    )
    report = admin.ask("GET", f"demo/experiments/{number}?{view}")
    assert report == json.loads(bulgu("report", "demo", number, *options, "--json").out)
    page = admin.get(f"{STUDY}/experiments/{number}?{view}").text
    for table in "systems", "stringent", "comparisons", "sweep-lm", "groups":
        shown = re.search(rf'id="{table}">.*?</thead>(.*?)</table>', page, re.DOTALL)[1]
        printed = bulgu("report", "demo", number, *options, "--table", table, "--format", "markdown").out
        figures = re.findall(r"\d\.\d{4}", shown)
        assert figures
        assert figures == re.findall(r"\d\.\d{4}", printed)


def test_a_job_shows_progress_can_be_cancelled_and_tells_its_failure(admin):
    sweep = {"k1": [n / 10 for n in range(1, 9)], "b": [0, 0.25, 0.5, 1]}
    jobs = [
        admin.post(f"{API}/collections/demo/experiments", json={"sweep": sweep}).json()["id"]
        for _ in range(3)
    ]
    assert admin.get(f"{STUDY}/jobs/{jobs[2]}").headers["refresh"] == "1"
    for job in reversed(jobs):
        admin.ask("DELETE", f"demo/jobs/{job}")
    assert admin.ask("GET", f"demo/jobs/{jobs[2]}")["error"]["message"] == "the work was cancelled"

    page = admin.submit(f"{STUDY}/runs", {"file": ("mine.run", b"1 Q0 a 1 1 t\n1 Q0 a 2 1 t")}).headers[
        "location"
    ]
    admin.ask("GET", f"demo/jobs/{page.rpartition('/')[2]}?wait=60")
    assert alert(admin.get(page)) == "mine.run:2: document a is listed twice for topic 1"


def test_a_flagged_system_links_to_its_pool(admin):
    admin.ask("POST", "demo/freeze", {"name": "copy"})
    admin.submit("/collections/copy/study/qrels/retract", source="model-labelled")
    admin.ask("POST", "copy/uploads/qrels", content=b"1 0 ornek-001 1")
    number = admin.ask(
        "POST",
        "copy/experiments",
        {"normalizers": [], "rankers": ["lm:lambda=0.2"], "sweep": {"prefix": [4]}},
    )["id"]
    link = re.search(
        r'class="flag" href="(.*?)"', admin.get(f"/collections/copy/study/experiments/{number}").text
    )[1]
    assert re.findall(r'value="(\S+)" checked', admin.get(html.unescape(link)).text) == [
        "prefix4",
        "lm:lambda=0.2",
    ]


@pytest.mark.parametrize("typed", ["0.9 1.2", "0.9,1.2", "0.9, 1.2", "0,9 1,2", "0,9; 1,2", "0,9, 1,2"])
def test_a_sweep_as_people_type_it(typed):
    assert read_sweep(Form(FormData(sweep_k1=typed, sweep_prefix="4,5"))) == {
        "prefix": ["4", "5"],
        "k1": ["0.9", "1.2"],
    }


@pytest.mark.parametrize(("scheme", "locale"), [("light", "tr"), ("dark", "en")])
def test_every_page_fits_a_phone(browser, admin, place, scheme, locale):
    page = browser.new_page(locale=locale, color_scheme=scheme, viewport={"width": 360, "height": 740})
    page.context.add_cookies([{"name": "bulgu", "value": admin.cookies["bulgu"], "url": place[1]}])
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    parts = (
        "settings topics topics/new pool team agreement experiments experiments/1 experiments/1/topic?id=1"
    )
    for path in "/work", "/account", "/users", STUDY, *(f"{STUDY}/{part}" for part in parts.split()):
        assert page.goto(place[1] + path).status == 200
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
    page.context.close()
    assert complaints == []
