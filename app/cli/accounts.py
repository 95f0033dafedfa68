"""`users` and `tokens`. Whoever can run these has the database, and so needs no sign-in."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from app.cli import options
from app.cli.options import open_catalog
from app.cli.output import print_json, print_table, say
from app.parameters import only_given

if TYPE_CHECKING:
    from app.index.catalog import Catalog

users = typer.Typer(help="Admins and assessors.", no_args_is_help=True)
tokens = typer.Typer(help="Tokens for the REST API.", no_args_is_help=True)

Name = Annotated[str, Argument(metavar="USER", help="The user's name.")]
Role = Annotated[Literal["assessor", "admin"], Option(help="An assessor only judges.")]


@users.command("list")
def list_users(as_json: options.Json = False) -> None:
    """List the users."""
    from app.accounts.users import list_users

    with open_catalog() as catalog:
        found = list_users(catalog.database)
    if as_json:
        return print_json(found)
    return print_table(
        ["name", "role"], ([one.name, one.role + " (disabled)" * one.disabled] for one in found)
    )


@users.command()
def invite(role: Role = "assessor") -> None:
    """Print a link by which one person makes an account, within a week."""
    from app.accounts import invitations

    with open_catalog() as catalog:
        print(invitations.invite(catalog.database, _site(catalog), role))


@users.command()
def add(name: Name, role: Role = "assessor") -> None:
    """Make an account. The password is asked for, or read from standard input."""
    from app.accounts.users import add_user

    if sys.stdin.isatty():
        password = typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    else:
        password = sys.stdin.readline().rstrip("\r\n")
    with open_catalog() as catalog:
        say(f"Added the {role} {add_user(catalog.database, name, role, password).name}.")


@users.command()
def reset(name: Name) -> None:
    """Print a link by which a user chooses a new password."""
    from app.accounts.invitations import invite_to_new_password
    from app.accounts.users import find_user

    with open_catalog() as catalog:
        print(invite_to_new_password(catalog.database, _site(catalog), find_user(catalog.database, name)))


@users.command("set")
def set_(
    name: Name,
    role: Annotated[Literal["assessor", "admin"] | None, Option(help="An assessor only judges.")] = None,
    disabled: Annotated[
        bool | None,
        Option("--disable/--enable", help="A disabled user cannot sign in. Their judgments stay."),
    ] = None,
) -> None:
    """Change a user's role, or disable them."""
    from app.accounts.users import change_user, find_user

    with open_catalog() as catalog:
        user = find_user(catalog.database, name)
        if changes := only_given(role=role, disabled=disabled):
            user = change_user(catalog.database, user, **changes)
    say(f"{user.name} is an {user.role}{', and disabled' * user.disabled}.")


@tokens.command("list")
def list_tokens(as_json: options.Json = False) -> None:
    """List everybody's tokens."""
    from app.accounts.credentials import list_tokens

    with open_catalog() as catalog:
        found = list_tokens(catalog.database)
    if as_json:
        return print_json(found)
    rows = (
        [
            str(t.id),
            t.user,
            t.label,
            "read" if t.read_only else "read, write",
            t.collection or "all",
            f"{t.created_at:%Y-%m-%d}",
        ]
        for t in found
    )
    return print_table(["id", "user", "label", "may", "collection", "made"], rows)


@tokens.command()
def create(
    name: Name,
    label: Annotated[str, Option(metavar="TEXT", help="What it is for.")] = "",
    read_only: Annotated[bool, Option("--read-only", help="Let it change nothing.")] = False,
    collection: Annotated[str | None, Option(metavar="NAME", help="Limit it to this collection.")] = None,
) -> None:
    """Print a new token that acts as a user. It cannot be shown again."""
    from app.accounts.credentials import create_token
    from app.accounts.users import find_user

    with open_catalog() as catalog:
        limit = None if collection is None else catalog.collection(collection).id
        print(create_token(catalog.database, find_user(catalog.database, name), label, read_only, limit))


@tokens.command()
def revoke(number: Annotated[int, Argument(metavar="ID", help="As `bulgu tokens list` shows it.")]) -> None:
    """End a token."""
    from app.accounts.credentials import revoke_token

    with open_catalog() as catalog:
        revoke_token(catalog.database, number)
    say(f"Revoked token {number}.")


def _site(catalog: "Catalog") -> str:
    from app.settings import LOCAL_URL

    if not catalog.settings.public_url:
        say(f"If the site is not at {LOCAL_URL}, set BULGU_PUBLIC_URL.")
    return catalog.settings.public_url or LOCAL_URL
