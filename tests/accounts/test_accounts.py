import datetime
import io
import json

import pytest
import sqlalchemy as sa

from app.accounts import credentials, invitations, throttle, users
from app.errors import InputError, NotFoundError, ThrottledError
from app.store import tables
from app.store.columns import now
from tests.support import PASSWORD, new_user


@pytest.fixture
def database(catalog):
    return catalog.database


def secret_of(link):
    return link.strip().rpartition("/")[2]


def age(database, column, **time):
    with database.write() as connection:
        connection.execute(column.table.update().values({column: now() - datetime.timedelta(**time)}))


def test_only_hashes_are_stored(database):
    link = secret_of(invitations.invite(database, "", "admin"))
    user = users.add_user(database, "a", "admin", PASSWORD)
    secrets = (
        link,
        PASSWORD,
        credentials.start_login(database, user),
        credentials.create_token(database, user, "", False, None),
    )
    with pytest.raises(InputError):
        credentials.check_password(database, PASSWORD, "a", "here")
    with database.read() as connection:
        stored = str(
            [connection.execute(sa.select(table)).all() for table in tables.metadata.tables.values()]
        )
    assert "$argon2id$" in stored
    assert not any(secret in stored for secret in secrets)


def test_a_link_works_once_and_for_a_week(database):
    first, second = (secret_of(invitations.invite(database, "", "assessor")) for _ in range(2))
    with pytest.raises(InputError, match="10 to"):
        invitations.accept(database, first, "Işık", "short")
    assert invitations.accept(database, first, " Işık ", PASSWORD).role == "assessor"
    with pytest.raises(InputError, match="taken"):
        invitations.accept(database, second, "IŞIK", PASSWORD)
    age(database, tables.invitations.c.expires_at, seconds=1)
    for used in first, second:
        with pytest.raises(NotFoundError):
            invitations.accept(database, used, "other", PASSWORD)


def test_the_first_admins_link_ends_when_there_is_an_admin(catalog, database):
    older, newer = (secret_of(invitations.invite_first_admin(database, "")) for _ in range(2))
    with pytest.raises(NotFoundError):
        invitations.find_invitation(database, older)
    assert invitations.find_invitation(database, newer).purpose == "first admin"
    admin = new_user(catalog, "a", "admin")
    with pytest.raises(NotFoundError):
        invitations.accept(database, newer, "b", PASSWORD)
    assert invitations.invite_first_admin(database, "") is None
    for change in {"role": "assessor"}, {"disabled": True}:
        with pytest.raises(InputError, match="only admin"):
            users.change_user(database, admin, **change)


def test_what_ends_a_login_or_a_token(catalog, database):
    user = new_user(catalog, "a")
    token = credentials.create_token(database, user, "", False, None)
    assert credentials.identify(database, "login", token) is None
    reset = secret_of(invitations.invite_to_new_password(database, "", user))
    for end, token_survives in [
        (lambda login: credentials.end_login(database, login), True),
        (lambda _: age(database, tables.credentials.c.created_at, days=31), True),
        (lambda _: invitations.accept(database, reset, "", PASSWORD * 2), True),
        (lambda _: [users.change_user(database, user, disabled=one) for one in (True, False)], False),
    ]:
        login = credentials.start_login(database, user)
        assert credentials.identify(database, "login", login).user == user
        end(login)
        assert credentials.identify(database, "login", login) is None
        assert bool(credentials.identify(database, "token", token)) == token_survives


def test_guessing_is_throttled_without_locking_the_user_out(catalog, database):
    user = new_user(catalog, "a")
    for _ in range(throttle.PER_NAME_AND_ADDRESS):
        with pytest.raises(InputError):
            credentials.check_password(database, "A", "wrong", "there")
    with pytest.raises(ThrottledError):
        credentials.check_password(database, "a", PASSWORD, "there")
    assert credentials.check_password(database, "a", PASSWORD, "here") == user
    age(database, tables.sign_in_attempts.c.created_at, minutes=16)
    assert credentials.check_password(database, "a", PASSWORD, "there") == user


@pytest.mark.parametrize(
    ("limit", "attempt"),
    [(throttle.PER_NAME, lambda n: ("a", str(n))), (throttle.PER_ADDRESS, lambda n: (str(n), "x"))],
)
def test_so_is_guessing_from_many_addresses_or_at_many_names(database, limit, attempt):
    for number in range(limit):
        throttle.count_attempt(database, *attempt(number))
    with pytest.raises(ThrottledError):
        throttle.count_attempt(database, *attempt(limit))


def test_users_and_tokens_by_commands(bulgu, database, monkeypatch):
    monkeypatch.setenv("BULGU_PUBLIC_URL", "https://bulgu.example.org/")
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{PASSWORD}\n"))
    bulgu("users", "add", "a")
    bulgu("users", "set", "a", "--role", "admin")
    assert credentials.check_password(database, "a", PASSWORD, "").role == "admin"
    link = bulgu("users", "invite").out
    assert link.startswith("https://bulgu.example.org/join/")
    invitations.accept(database, secret_of(link), "b", PASSWORD)
    assert [one["name"] for one in json.loads(bulgu("users", "list", "--json").out)] == ["a", "b"]
    token = bulgu("tokens", "create", "b", "--read-only").out.strip()
    assert credentials.identify(database, "token", token).read_only
    bulgu("tokens", "revoke", json.loads(bulgu("tokens", "list", "--json").out)[0]["id"])
    assert credentials.identify(database, "token", token) is None
