"""Every route, asked by every kind of visitor."""

import json
from contextlib import ExitStack

import pytest
import sqlalchemy as sa
from fastapi.routing import iter_route_contexts

from app.accounts import credentials, invitations
from app.evaluation.experiment import Design
from app.formats.document import Document
from app.formats.files import Upload
from app.lab.designs import ClusterDesign
from app.reports.experiments import conduct_and_save
from app.reports.lab import experiments as lab_experiments
from app.store import tables
from app.study import judging, qrels, team, uploaded_runs
from app.web import api, pages
from tests.support import add, new_study, new_user
from tests.web.routes import LAST_ROUTES, ROUTES, RUN
from tests.web.support import Client, serving

SECRET_WORD = "saklambaç"

# What each visitor is on the pages, and what in the API.
NOBODY, USER = {"anyone"}, {"anyone", "user"}
MEMBER = USER | {"member"}
ADMIN = MEMBER | {"admin", "admin of all"}
VISITORS = {
    "assessor": (MEMBER, MEMBER),
    "admin": (ADMIN, ADMIN),
    "nobody": (NOBODY, NOBODY),
    "outsider": (USER, USER),
    "left out": (USER, USER),
    "admin's cookie": (ADMIN, NOBODY),
    "read-only token": (NOBODY, ADMIN),
    "token of this collection": (NOBODY, ADMIN - {"admin of all"}),
    "token of another collection": (NOBODY, NOBODY),
}


def test_the_list_has_every_route():
    served = iter_route_contexts([*api.router.routes, *pages.router.routes])
    found = {(method, route.path_format) for route in served for method in route.methods}
    listed = {(method, path.partition("?")[0]) for _, method, path, *_ in ROUTES + LAST_ROUTES}
    assert listed == found | {("GET", "/api/v1/openapi.json")}


class World:
    """A study that has something for every route to show or to change."""

    def __init__(self, catalog, url, is_private):
        self.database = database = catalog.database
        users = {name: new_user(catalog, name) for name in ("assessor", "outsider", "left out", "spare")}
        users["admin"] = admin = new_user(catalog, "admin", "admin")
        texts = {"a": f"kedi {SECRET_WORD}", "b": "kedi kuş", "c": "kedi"}
        judges = [users[name] for name in ("assessor", "left out", "admin")]
        documents = [Document(key, text=text, category=key) for key, text in texts.items()]
        study = new_study(catalog, documents, [f"kedi {SECRET_WORD}"], judges, "bilmece", ["none", "prefix5"])
        add(catalog, {"x": "açık"}, name="other")
        catalog.set_private(study.snapshot.collection, is_private)
        team.leave_out(study, "left out")
        qrels.import_qrels(study, {"1": {"b": 3}}, "earlier")
        judging.save(study, admin, judging.Verdict("1", "a", 3))
        for name in "spare", "other":
            uploaded_runs.add_run(study, name, Upload("run", RUN))
        for name in "one", "two":
            conduct_and_save(study, name, Design())
        lab_experiments.conduct_and_save(study, "three", ClusterDesign(min_documents=1))

        def token(user=admin, read_only=False, collection_id=None):
            return credentials.create_token(database, user, "", read_only, collection_id)

        self.clients = {name: Client.of(url, catalog, user) for name, user in users.items()} | {
            "nobody": Client(url, "none"),
            "admin's cookie": Client(url, credentials.start_login(database, admin)),
            "read-only token": Client(url, "none", token(read_only=True)),
            "token of this collection": Client(url, "none", token(collection_id=study.id)),
            "token of another collection": Client(
                url, "none", token(collection_id=catalog.collection("other").id)
            ),
        }
        token(users["assessor"])
        invitations.invite(database, "", "admin")
        self.values = {
            "private": "yes" if is_private else "no",
            "invitation": invitations.list_invitations(database)[0].id,
            "secret": invitations.invite(database, "", "assessor").removeprefix("/join/"),
            "token": credentials.list_tokens(database, users["spare"])[0].id,
            "own_token": credentials.list_tokens(database, users["assessor"])[-1].id,
        }
        self.job = self.finish_jobs()

    def finish_jobs(self):
        """They run in turn, so that all have ended when a new one has."""
        job = self.clients["admin"].post("/api/v1/collections/bilmece/pool", json={}).json()["id"]
        assert self.clients["admin"].ask("GET", f"bilmece/jobs/{job}?wait=60")["state"] == "done"
        return job

    def ask(self, visitor, collection, method, path, body=None):
        client, is_api = self.clients[visitor], path.startswith("/api/")
        own_id = self.job if "/jobs/" in path else "a" if "/documents/" in path else "1"
        name = "all.zip" if "/files/" in path else "other" if "/runs/" in path else "left out"
        number = 3 if path.endswith("/clusters") else 1 + is_api
        values = self.values | {"collection": collection, "id": own_id, "name": name, "number": number}
        path = path.format(**values)
        if isinstance(body, list):
            return client.request(method, path, json=body)
        if not isinstance(body, dict):
            return client.request(method, path, content=body)
        body = {key: one.format(**values) if isinstance(one, str) else one for key, one in body.items()}
        if is_api:
            return client.request(method, path, json=body)
        return client.submit(
            path, {"file": ("file.txt", body.pop("file"))} if "file" in body else None, **body
        )

    def contents(self):
        with self.database.read() as connection:
            stored = (table for table in tables.metadata.tables.values() if table is not tables.pages)
            return [connection.execute(sa.select(t).order_by(*t.primary_key)).all() for t in stored]


def may_use(visitor, who, method, path, is_private):
    standing = VISITORS[visitor][path.startswith("/api/")]
    if visitor == "read-only token" and method != "GET" and path.startswith("/api/"):
        return False
    return ("member" if is_private else "anyone") in standing if who == "reader" else who in standing


def is_refusal(response):
    to_sign_in = response.headers.get("location", "").startswith("/sign-in")
    return to_sign_in or response.status_code in (401, 403) or "there is no collection" in response.text


@pytest.mark.parametrize("is_private", [False, True])
def test_who_may_use_each_route(catalog, database_url, is_private):
    with serving(database_url) as server, ExitStack() as stack:
        world = World(catalog, server.url, is_private)
        for client in world.clients.values():
            stack.callback(client.close)
        for who, method, path, *body in LAST_ROUTES + ROUTES:
            allowed = [one for one in VISITORS if may_use(one, who, method, path, is_private)]
            before = method == "GET" or world.contents()
            for visitor in VISITORS.keys() - allowed:
                response = world.ask(visitor, "bilmece", method, path, *body)
                assert is_refusal(response), (visitor, method, path)
                if is_private and "member" not in VISITORS[visitor][path.startswith("/api/")]:
                    absent = world.ask(visitor, "yoktur", method, path, *body)
                    assert seen(response, "bilmece") == seen(absent, "yoktur"), (visitor, method, path)
            assert method == "GET" or world.contents() == before, (method, path)
            if (who, method, path, *body) in LAST_ROUTES:
                continue

            for visitor in allowed[:1] if who in ("anyone", "user") and method == "POST" else allowed:
                response = world.ask(visitor, "bilmece", method, path, *body)
                assert response.status_code < 500, (visitor, method, path)
                assert not is_refusal(response), (visitor, method, path)
                # A change may be possible only once, and the preset never where there are four grades.
                if method == "GET" or (visitor == allowed[0] and not path.endswith("preset")):
                    assert response.status_code < 400, (visitor, method, path, response.text)
                if is_private and "member" not in VISITORS[visitor][path.startswith("/api/")]:
                    assert "bilmece" not in response.text, (visitor, method, path)
                    assert SECRET_WORD not in response.text, (visitor, method, path)
                if response.status_code == 202 or "/jobs/" in response.headers.get("location", ""):
                    world.finish_jobs()
            if path == "/sign-out":
                world.clients["assessor"].get("/sign-in")
        assert [one.private for one in catalog.collections()] == [is_private] * 3 + [True, True, False]


def seen(response, name):
    headers = {key: value for key, value in response.headers.items() if key not in ("date", "content-length")}
    return response.status_code, json.dumps([headers, response.text]).replace(name, "")
