"""No judgment that the server acknowledged is lost."""

import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from app.study.history import read_history
from app.study.study import Study
from tests.support import ROOT, new_study, new_user
from tests.web.support import Client, serving

CLIENTS = 20
IMPORTED = 60_000


@pytest.fixture
def assessors(catalog):
    users = [new_user(catalog, f"a{number}") for number in range(CLIENTS)]
    new_study(catalog, {f"d{n}": f"kedi {n}" for n in range(200)}, ["kedi"] * 5, users, depth=200)
    return users


def judge(client, user, acknowledged, goes_on):
    """Half of the assessors use the pages, and half the API. Some send a verdict twice."""
    draw = random.Random(user.id)
    with client:
        while goes_on() and (tasks := client.ask("GET", "c/tasks")["tasks"]):
            pair = {"topic": tasks[0]["card"]["topic"]["id"], "document": tasks[0]["card"]["document"]}
            grade = draw.randrange(4)
            for _ in range(draw.choice([1, 1, 2])):
                if user.id % 2:
                    client.ask("POST", "c/judgments", pair | {"grade": grade})
                else:
                    assert client.submit("/collections/c/judge", **pair, verdict=grade).status_code == 303
            acknowledged.append((user.name, *pair.values(), grade))


def stored(catalog):
    return [(one.judge, one.topic, one.document, one.grade) for one in read_history(Study.open(catalog, "c"))]


def test_twenty_clients_judge_during_an_import_into_their_collection(catalog, database_url, assessors, write):
    draw, words = random.Random(1), [f"söz{number}" for number in range(50_000)]
    texts = [" ".join(draw.choices(words, k=250)) for _ in range(2000)]
    lines = (
        json.dumps({"id": f"n{n}", "text": draw.choice(texts)}, ensure_ascii=False) for n in range(IMPORTED)
    )
    command = [sys.executable, "-m", "app", "import", "c", write("news.jsonl", "\n".join(lines))]
    acknowledged = []
    with serving(database_url) as server, ThreadPoolExecutor(CLIENTS) as threads:
        clients = [Client.of(server.url, catalog, user) for user in assessors]
        importing = subprocess.Popen(command, cwd=ROOT)
        work = [
            threads.submit(judge, client, user, acknowledged, lambda: importing.poll() is None)
            for client, user in zip(clients, assessors, strict=True)
        ]
        assert importing.wait() == 0
        for one in work:
            one.result()
    assert catalog.collection("c").documents == IMPORTED + 200
    assert len({name for name, *_ in acknowledged}) == CLIENTS
    assert sorted(stored(catalog)) == sorted(acknowledged)


def test_killing_the_server_loses_nothing_that_it_acknowledged(catalog, database_url, assessors):
    acknowledged = []

    def judge_until_cut_off(client, user):
        with suppress(httpx.TransportError):
            judge(client, user, acknowledged, lambda: True)

    for kills in 1, 2, 3:
        with serving(database_url) as server, ThreadPoolExecutor(CLIENTS) as threads:
            clients = [Client.of(server.url, catalog, user) for user in assessors]
            work = [threads.submit(judge_until_cut_off, *one) for one in zip(clients, assessors, strict=True)]
            enough = len(acknowledged) + 37
            while len(acknowledged) < enough and not any(one.done() for one in work):
                time.sleep(0.001)
            server.process.kill()
            for one in work:
                one.result()
        found = stored(catalog)
        assert set(acknowledged) <= set(found)
        assert len(acknowledged) >= enough
        assert len({one[:3] for one in found}) == len(found) <= len(acknowledged) + kills * CLIENTS
