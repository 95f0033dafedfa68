import json
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.store import tables
from tests.support import add
from tests.web.support import API

SEARCH = f"{API}/collections/demo/search"


def test_the_api_and_the_cli_give_the_same_json(client, bulgu, site_database, monkeypatch):
    monkeypatch.setenv("BULGU_DATABASE_URL", site_database)
    options = {"normalizer": "zemberek", "ranker": "lm", "limit": 3, "offset": 1}
    answer = client.get(SEARCH, params={"q": "işsizlik sorunu"} | options).json()
    assert answer == json.loads(
        bulgu("search", "demo", "işsizlik sorunu", "--json", *(f"--{k}={v}" for k, v in options.items())).out
    )
    assert answer["total"] > len(answer["hits"]) == 3
    for path, command in [
        ("collections", ["collections"]),
        ("collections/demo/stats", ["stats", "demo"]),
        ("collections/demo/documents", ["documents", "demo"]),
        ("collections/demo/analyze?text=Kitabı", ["analyze", "Kitabı"]),
    ]:
        assert client.get(f"{API}/{path}").json() == json.loads(bulgu(*command, "--json").out)


def test_empty_parameters_mean_the_defaults(client):
    assert (
        client.get(f"{SEARCH}?q=kitap&normalizer=&ranker=&limit=&offset=").json()
        == client.get(f"{SEARCH}?q=kitap").json()
    )


def test_a_document_with_an_awkward_id(client):
    document = client.get(f"{API}/collections/tuhaf/documents/{quote('a/b ?#%', safe='')}").json()
    assert document.keys() == {"id", "title", "text", "url", "date", "category"}
    assert document["id"] == "a/b ?#%"


@pytest.mark.parametrize(
    ("method", "path", "status", "cause"),
    [
        ("GET", "collections/none/search?q=a", 404, "no collection"),
        ("GET", "collections/%00/search", 404, "no collection"),
        ("GET", "collections/demo/documents/x", 404, "no document"),
        ("GET", "elsewhere", 404, "Not Found"),
        ("PUT", "collections", 405, "Not Allowed"),
        ("GET", "collections/demo/search?limit=-1", 400, "limit"),
        ("GET", "collections/demo/search?match=some", 400, "match"),
        ("GET", "collections/demo/search?normalizer=x", 400, "choose from"),
        ("GET", f"collections/demo/search?offset={10**30}", 400, "first 100,000"),
        pytest.param("GET", f"collections/demo/search?q={'ş' * 10_001}", 400, "10,000 characters", id="long"),
    ],
)
def test_errors_have_one_shape(client, method, path, status, cause):
    response = client.request(method, f"{API}/{path}")
    error = response.json()["error"]
    assert (response.status_code, error["status"], error.keys()) == (
        status,
        status,
        {"status", "code", "message"},
    )
    assert cause in error["message"]


@given(
    query=st.text()
    | st.text('ab "“()*-:. ANDORT')
    | st.sampled_from(['kara"kartal', "(maç", "maç AND", "park.", "*"])
)
def test_any_query_gets_an_answer(client, query):
    answer = client.get(f"{API}/collections/tuhaf/search", params={"q": query}).json()
    assert answer["read_as"] or answer["notes"]
    assert client.get("/collections/tuhaf", params={"q": query}).status_code == 200


def test_other_sites_may_read_the_api_without_cookies(client):
    origin = {"Origin": "https://example.org"}
    for response in client.get(SEARCH, headers=origin), client.get(f"{API}/nothing", headers=origin):
        assert response.headers["access-control-allow-origin"] == "*"
        assert "access-control-allow-credentials" not in response.headers
    assert (
        client.options(SEARCH, headers=origin | {"Access-Control-Request-Method": "DELETE"}).status_code
        == 400
    )
    assert "access-control-allow-origin" not in client.get("/", headers=origin).headers


def test_openapi_describes_the_answers(client):
    description = client.get(f"{API}/openapi.json").json()
    schemas, answer = description["components"]["schemas"], client.get(f"{SEARCH}?q=kitap").json()
    assert schemas["SearchResult"]["properties"].keys() == answer.keys()
    assert schemas["Hit"]["properties"].keys() == answer["hits"][0].keys()
    for operation in (one for path in description["paths"].values() for one in path.values()):
        success, *errors = sorted(operation["responses"])
        assert (success[0], errors) == ("2", ["4XX", "5XX"])


def test_the_server_follows_other_processes(client, site_catalog):
    def answer():
        return client.get(f"{API}/collections/canli/search?q=haber")

    for total in 1, 2:
        add(site_catalog, {str(total): "haber"}, name="canli")
        assert answer().json()["total"] == total
    add(site_catalog, {"3": "haber"}, name="canli")
    page = site_catalog.collection("canli").manifest.segments[-1].text.first_page
    with site_catalog.database.write() as connection:
        connection.execute(tables.pages.delete().where(tables.pages.c.id == page))
    assert answer().json()["error"]["code"] == "service_unavailable"
    site_catalog.delete("canli")
    assert answer().status_code == 404
