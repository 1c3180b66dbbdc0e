import pytest

psycopg = pytest.importorskip("psycopg")

from hermes_bulkhead.store.backends.postgres.connection import Connection, statement  # noqa: E402

BYTES = [b"a" + bytes([code]) * 2 + b"b" for code in range(256)]
TEXTS = ["", "NULL", "%s", "é會", *(f"a{chr(code) * 2}b" for code in range(1, 128))]


@pytest.mark.parametrize(("kind", "values"), [("bytea", BYTES), ("text", TEXTS)])
def test_every_argument_arrives_as_it_is_alone_and_in_a_list(postgres, kind, values):
    connection = Connection(postgres.admin_url)
    for value in values:
        asked = statement(f"SELECT %s::{kind}, %s::{kind}[], %s::{kind}[]", (value, [value, values[0]], []))
        assert connection.run([asked]) == [(value, [value, values[0]], [])]
