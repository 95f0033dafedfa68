"""Run Schemathesis on a server of the sample collection, as its admin. Exits with 1 on any server error.

python -m benchmarks.api_fuzz
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from app.accounts.credentials import create_token
from app.accounts.users import insert_user
from app.demo import NAME, load_demo
from app.index.catalog import Catalog
from app.settings import Settings

# Without these, nearly every request would end at a collection that does not exist.
_CONFIGURATION = f"""
[parameters]
"path.collection" = "{NAME}"
"path.number" = 1
"query.wait" = 0
"query.confirm" = "no"
"""


def main(folder: str) -> int:
    catalog = Catalog(Settings(url := f"sqlite:///{folder}/bulgu.db"))
    load_demo(catalog)
    with catalog.database.write() as connection:
        admin = insert_user(connection, "admin", "admin", "none")
    token = create_token(catalog.database, admin, "", False, None)
    Path(folder, "schemathesis.toml").write_text(_CONFIGURATION)
    command, environment = (
        [sys.executable, "-m", "app", "serve", "--port=0"],
        os.environ | {"BULGU_DATABASE_URL": url},
    )
    with (
        subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server,
        ThreadPoolExecutor(1) as thread,
    ):
        assert server.stderr
        site = re.findall(r"http://[^/]+", server.stderr.readline())[0]
        log = thread.submit(server.stderr.read)
        options = "--checks=not_a_server_error --phases=coverage,fuzzing --seed=1 --max-examples=50"
        fuzzer = [
            str(Path(sys.executable).with_name("st")),
            "run",
            f"{site}/api/v1/openapi.json",
            *options.split(),
        ]
        status = subprocess.call([*fuzzer, f"--header=Authorization: Bearer {token}"], cwd=folder)
        server.terminate()
    print(log.result(), file=sys.stderr)
    return int(bool(status) or "Traceback" in log.result())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(scratch))
