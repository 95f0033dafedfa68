"""The manual keeps up with the registries. `python -m tests.test_docs` rewrites docs/cli.md."""

import dataclasses
import re

import pytest
import typer
from fastapi.routing import iter_route_contexts

from app.cli import cli
from app.evaluation.measures import MEASURES
from app.search.rankers import RANKERS
from app.settings import Settings
from app.text.normalizers import NORMALIZERS
from app.web import api
from tests.support import ROOT

INTRODUCTION = """# Command line

Results go to standard output, progress and messages to standard error. The exit status is 0 for success,
1 for an error, 2 for wrong usage, and 3 when an import skipped some records.
This page is generated from the commands' own help.
"""


def cli_reference():
    lines = [INTRODUCTION, "## Settings\n", "| Variable | Meaning |", "| --- | --- |"]
    lines += [
        f"| `BULGU_{one.name.upper()}` | {one.metadata['help']} |" for one in dataclasses.fields(Settings)
    ]
    for name, command in commands(typer.main.get_command(cli)):
        context = command.context_class(command, info_name=f"bulgu {name}", terminal_width=100)
        lines.append(f"\n## {name}\n\n```text\n{command.get_help(context)}\n```")
    return "\n".join(lines) + "\n"


def commands(group, prefix=""):
    for name, command in group.commands.items():
        is_group = hasattr(command, "commands")
        yield from commands(command, f"{name} ") if is_group else [(prefix + name, command)]


def api_routes():
    """As api.md lists them: below the collection, where they are."""
    for route in iter_route_contexts(api.router.routes):
        path = re.sub(r"^/api/v1(/collections/{collection}(?=/))?", "", route.path_format)
        yield from (f"{method} {path}" for method in route.methods)


def test_the_cli_reference_is_current():
    assert (ROOT / "docs/cli.md").read_text("utf-8") == cli_reference()


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("normalizers.md", [kind.usage for kind in NORMALIZERS]),
        ("search.md", RANKERS),
        ("evaluation.md", [name + "_N" * bool(measure.cutoffs) for name, measure in MEASURES.items()]),
        ("api.md", list(api_routes())),
    ],
)
def test_all_that_is_registered_is_documented(page, names):
    text = (ROOT / "docs" / page).read_text("utf-8")
    assert [name for name in names if f"`{name}`" not in text] == []


def test_links_between_pages_lead_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    links = [
        page.parent / link
        for page in pages
        for link in re.findall(r"\]\(([^):#]+)[#)]", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


if __name__ == "__main__":
    (ROOT / "docs/cli.md").write_text(cli_reference(), "utf-8")
