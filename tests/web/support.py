"""A real server, and clients of it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

import httpx

from app.accounts.credentials import create_token, start_login
from app.accounts.secrets import hash_secret
from tests.support import ROOT

API = "/api/v1"


class Server(NamedTuple):
    url: str
    process: subprocess.Popen


@contextmanager
def serving(database_url, port=0, options=(), **settings):
    command = [sys.executable, "-m", "app", "serve", "--port", str(port), *options]
    environment = os.environ | {"BULGU_DATABASE_URL": database_url} | settings
    with subprocess.Popen(command, env=environment, cwd=ROOT, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Server(re.search(r"http://[^/]+", process.stderr.readline())[0], process)
        finally:
            process.terminate()
            print(log := process.stderr.read())  # It ends only when the server's worker has ended too.
    assert "Traceback" not in log


class Client(httpx.Client):
    """It sends a cookie as a browser does, and a token as a program does."""

    def __init__(self, url, cookie=None, token=None):
        headers = {"Accept-Language": "en"} | ({"Authorization": f"Bearer {token}"} if token else {})
        super().__init__(base_url=url, headers=headers, timeout=120, trust_env=False, verify=False)
        if cookie:
            self.cookies.set("bulgu", cookie, domain="127.0.0.1")

    @classmethod
    def of(cls, url, catalog, user):
        token = create_token(catalog.database, user, "", False, None)
        return cls(url, start_login(catalog.database, user), token)

    def submit(self, path, files=None, **fields):
        csrf = hash_secret(f"csrf {self.cookies.get('bulgu')}")
        return self.post(path, data=fields | {"csrf": csrf}, files=files)

    def ask(self, method, path, body=None, **options):
        """The API's answer, or for long work its result."""
        response = self.request(method, f"{API}/collections/{path}", json=body, **options)
        assert response.is_success, response.text
        if response.status_code != 202:
            return response.json() if response.content else None
        job = self.ask("GET", f"{path.partition('/')[0]}/jobs/{response.json()['id']}?wait=60")
        assert job["state"] == "done", job
        return job["result"]
