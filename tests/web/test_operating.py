"""A server as it is deployed: managed through the API and the admin page, with workers, behind nginx."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import httpx
import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from app.demo import load_demo
from app.errors import ThrottledError
from app.formats.document import Document
from app.index.catalog import Catalog
from app.settings import Settings
from app.store import tables
from app.study.study import Study
from app.web import changes
from app.web.jobs import SILENT_SECONDS
from tests.support import PASSWORD, ROOT, add, found, new_study, new_user
from tests.web.support import API, Client, serving


@pytest.fixture(scope="module")
def place(new_database):
    catalog = Catalog(Settings(url := new_database()))
    admin = new_user(catalog, "admin", "admin")
    with (
        serving(url) as server,
        Client.of(server.url, catalog, admin) as client,
        Client(server.url) as visitor,
    ):
        yield catalog, client, visitor
    catalog.database.close()


def test_a_collection_through_the_api(place):
    catalog, admin, visitor = place

    def hits(query, **options):
        return [one["id"] for one in visitor.ask("GET", "c/search", params={"q": query, **options})["hits"]]

    assert admin.post(f"{API}/collections", json={"name": "c", "normalizers": ["prefix5"]}).status_code == 201
    assert hits("kedi") == []
    assert all(
        visitor.get(f"/collections/c{one}").is_success for one in ("", "?q=kedi", "/stats", "/documents")
    )
    admin.ask(
        "POST",
        "c/documents",
        [{"id": "a/1", "text": "kedi", "date": "20.08.2007"}, {"id": "b", "title": "kuş"}],
    )
    assert admin.ask("PUT", "c/documents/b", {"text": "kediler"})["replaced"] == 1
    assert (hits("kedi date:2007"), hits("kuş")) == (["a/1"], [])
    wrong = admin.post(f"{API}/collections/c/documents", json=[{"id": "x", "text": "at"}, {"id": "y"}])
    assert ("document 'y'" in wrong.json()["error"]["message"], hits("at")) == (True, [])
    upload = admin.ask(
        "POST", "c/uploads/documents?filename=../t.csv", content="id;text\nz;köpek\n;yok".encode("cp1254")
    )
    assert (upload["imported"], upload["faults"], hits("köpek")) == (
        1,
        ["_t.csv:3: the record has no id"],
        ["z"],
    )
    assert admin.ask("POST", "c/normalizers", {"normalizers": ["prefix4"]})["normalizers"] == [
        "prefix5",
        "prefix4",
    ]
    admin.ask("DELETE", "c/documents/a/1")
    assert hits("kedi", normalizer="prefix4") == ["b"]
    refused = admin.post(
        f"{API}/collections/c/normalizers", json={"normalizers": [f"table:file={ROOT}/LICENSE"]}
    )
    assert "`bulgu index`" in refused.json()["error"]["message"]
    admin.ask("DELETE", "c")
    assert catalog.find("c") is None


def test_a_wrong_body_is_told_in_the_apis_own_terms(place):
    catalog, admin, _ = place
    add(catalog, {"a": "kedi"}, name="w")

    def refusal(body, method="POST", path="documents", kind="application/json"):
        url = f"{API}/collections/w/{path}"
        error = admin.request(method, url, content=body, headers={"Content-Type": kind}).json()["error"]
        assert error["status"] == 400
        return error["message"]

    half = "which is half of a surrogate pair; was an emoji cut in two?"
    assert refusal(r'[{"id": "1", "text": "\ud83d"}]') == rf"document '1': the text has \ud83d, {half}"
    assert refusal(r'[{"id": "1", "title": "\udc80"}]') == rf"document '1': the title has \udc80, {half}"
    assert refusal(r'{"text": "a, b\ud83d"}', "PUT", "synonyms") == rf"a synonym has \ud83d, {half}"
    for date, cause in (
        ("01/02/2024", "the date '01/02/2024' is ambiguous"),
        ("x", "cannot read the date 'x'"),
    ):
        body = f'[{{"id": "1", "text": "", "date": "{date}"}}]'
        assert refusal(body) == f"document '1': {cause}; write it as 2007-08-20"
    assert refusal('[{"id": "1"}, {"id": 2}]') == "[1].id: Input should be a valid string"
    assert refusal(str([{}] * 12)).endswith("; [9].id: Field required; and 2 more")
    assert refusal('[{"id" 1}]') == "the body is not JSON at character 8: Expecting ':' delimiter"
    assert "Content-Type: application/json" in refusal("[]", kind="application/x-www-form-urlencoded")


def test_judgments_are_deleted_only_on_confirmation(place):
    catalog, admin, _ = place
    load_demo(catalog)
    assert "judgments" in admin.delete(f"{API}/collections/demo").json()["error"]["message"]
    assert admin.submit("/admin/demo/delete", confirm="dmeo").status_code == 400
    assert admin.submit("/admin/demo/delete", confirm="demo").status_code == 303
    assert catalog.find("demo") is None


def test_visitors_see_only_snippets_where_that_is_set(place):
    catalog, admin, visitor = place
    text = "kedi " + "dolgu " * 200 + "sonsöz"
    add(catalog, [Document("a", "", text, "https://example.org/a")], name="s")
    assert "sonsöz" in visitor.get("/collections/s/documents/a").text
    admin.ask("PATCH", "s", {"snippets_only": True})
    admin.ask("POST", "s/freeze", {"name": "t"})
    for name in "st":
        page = visitor.get(f"/collections/{name}/documents/a?q=kedi").text
        assert ("<mark>kedi" in page, "sonsöz" in page, 'href="https://example.org/a"' in page) == (
            True,
            False,
            True,
        )
        assert visitor.get(f"{API}/collections/{name}/documents/a").status_code == 403
        assert admin.ask("GET", f"{name}/documents/a")["text"] == text


def test_a_change_gives_up_while_another_writer_stays(place, monkeypatch):
    add(catalog := place[0], {"a": "kedi"}, name="busy")
    monkeypatch.setattr(changes, "LONGEST_WAIT_SECONDS", 0)
    with catalog.lock("busy"), pytest.raises(ThrottledError):
        changes.delete_documents(Study.open(catalog, "busy"), ["a"])
    assert found(catalog, "kedi", name="busy") == ["a"]


@pytest.mark.parametrize(
    ("method", "headers", "status"),
    [
        ("GET", {"Host": "localhost:1"}, 200),
        ("GET", {"Host": "[::1]:80"}, 200),
        ("GET", {"Host": "rebound.example"}, 400),
        ("GET", {"Host": "127.0.0.1.example"}, 400),
        ("GET", {"Origin": "https://other.example"}, 200),
        ("POST", {"Origin": "https://other.example"}, 403),
        ("POST", {"Origin": "null"}, 403),
        ("POST", {"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ("POST", {"Host": "localhost:1", "Origin": "http://localhost:1"}, 201),
    ],
)
def test_host_and_origin(place, method, headers, status):
    body = {"name": "o", "normalizers": ["none"]} if method == "POST" else None
    assert place[1].request(method, f"{API}/collections", headers=headers, json=body).status_code == status


def test_any_server_tells_of_a_job_and_cancels_it(place):
    catalog, admin, _ = place
    add(catalog, {"a": "kedi"}, name="j")
    with serving(catalog.settings.database_url) as other, Client(other.url) as second:
        second.headers.update(admin.headers)
        with catalog.lock("j"):
            job = admin.post(f"{API}/collections/j/normalizers", json={"normalizers": ["prefix3"]}).json()[
                "id"
            ]
            assert second.ask("GET", f"j/jobs/{job}?wait=0.3")["state"] == "running"
            second.ask("DELETE", f"j/jobs/{job}")
            assert admin.ask("POST", "j/freeze", {"name": "k"})["documents"] == 1  # The queue has moved on.
            assert "cancelled" in admin.ask("GET", f"j/jobs/{job}")["error"]["message"]
            job = second.post(f"{API}/collections/j/normalizers", json={"normalizers": ["prefix3"]}).json()[
                "id"
            ]
            other.process.kill()
            other.process.wait()
    with catalog.database.write() as connection:
        connection.execute(sa.update(tables.jobs).values(seen_at=tables.jobs.c.seen_at - SILENT_SECONDS - 1))
    assert "cut off" in admin.ask("GET", f"j/jobs/{job}")["error"]["message"]


@contextmanager
def nginx(folder, port, upstream):
    """With the `location` of the manual."""
    program = shutil.which("nginx", path="/usr/sbin:/usr/bin:/usr/local/bin") or pytest.skip(
        "nginx is not installed"
    )
    location = re.search("```nginx\n(.*?)```", (ROOT / "docs/operating.md").read_text("utf-8"), re.DOTALL)[1]
    temporary = " ".join(
        f"{one}_temp_path {folder};" for one in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    server = f"server {{ listen 127.0.0.1:{port}; {location.replace('http://127.0.0.1:8000', upstream)} }}"
    http = f"http {{ access_log off; {temporary} {server} }}"
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} {http}"
    )
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            while not (folder / "pid").exists() and process.poll() is None:
                time.sleep(0.02)
            yield
        finally:
            process.terminate()


def test_two_workers_behind_nginx_under_a_prefix(browser, tmp_path, capfd):
    catalog = Catalog(Settings(url := f"sqlite:///{tmp_path}/b.db"))
    new_study(catalog, {"a": "kedi", "b": "kedi kuş"}, ["kedi"], [new_user(catalog, "ayşe", "admin")])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site, strays = f"http://localhost:{port}/bulgu", []
    (tmp_path / "yeni.csv").write_text("id,text\nn,yeni köpek\n", "utf-8")
    options = "--workers=2", "--log-requests"
    with serving(url, 0, options, BULGU_PUBLIC_URL=site) as server, nginx(tmp_path, port, server.url):
        page = browser.new_page(locale="en")
        page.on(
            "response",
            lambda one: strays.extend([one.url] * (one.status >= 400 or not one.url.startswith(site))),
        )
        page.goto(f"{site}/admin")
        page.get_by_label("Name").fill("ayşe")
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.get_by_label("Documents").set_input_files(tmp_path / "yeni.csv")
        page.get_by_role("button", name="Import").click()
        expect(page.get_by_role("status")).to_have_text("Documents imported: 1.", timeout=60_000)
        page.get_by_label("Another normalizer").fill("prefix3")
        page.keyboard.press("Enter")
        expect(page.locator("td code")).to_have_text(["none", "prefix3"], timeout=60_000)
        page.get_by_role("link", name="c", exact=True).click()
        page.get_by_label("Query").press_sequentially("kop")
        expect(page.get_by_role("option", name="köpek")).to_be_visible()
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        page.locator(".hits h2 a").click()
        expect(page.locator("article")).to_contain_text("yeni köpek")
        page.goto(f"{site}/collections/c/judge")
        page.keyboard.press("3")
        expect(page.locator(".desk-top")).to_contain_text("1 / 2")
        for path in "", "/work", "/admin", "/users", "/collections/c/study", "/collections/c?q=kedi":
            page.goto(site + path)
            links = page.evaluate(
                "[...document.querySelectorAll('[href], [action]')].map(one => one.href ?? one.action)"
            )
            strays += [one for one in links if not str(one).startswith(site)]
        page.context.close()
        with httpx.Client(trust_env=False) as client:
            assert (
                client.get(f"{site}/health").json()
                == client.get(f"{server.url}/health").json()
                == {"status": "ok"}
            )
            assert client.get(f"{site}{API}/openapi.json").json()["servers"] == [{"url": "/bulgu"}]
            assert f"{site}/collections/c?q=" in client.get(f"{site}/collections/c/opensearch.xml").text
            client.get(f"{site}/join/gizli?q=gizli")
    log = capfd.readouterr().out
    assert (strays, "POST /bulgu/sign-in 303" in log, "/join/..." in log) == ([], True, True)
    assert not re.search(f"gizli|{PASSWORD}|kedi", log)
    catalog.database.close()
