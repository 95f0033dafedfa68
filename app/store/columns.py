"""Column types that behave alike on SQLite and Postgres."""

import datetime
import re

import sqlalchemy as sa

from app.errors import InputError

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


class Text(sa.TypeDecorator[str]):
    """Postgres cannot store a NUL, and neither database half of a surrogate pair."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        if value and _UNSTORABLE.search(value):
            raise InputError("a text has a character that cannot be stored, such as NUL")
        return value


class Moment(sa.TypeDecorator[datetime.datetime]):
    """In UTC. SQLite forgets the time zone, and Postgres answers in the server's."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_result_value(
        self, value: datetime.datetime | None, dialect: sa.Dialect
    ) -> datetime.datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or datetime.UTC).astimezone(datetime.UTC)
