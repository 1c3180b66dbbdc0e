"""Makes very many scopes in minutes, by copying the rows of one that Bulkhead wrote.

Each copy has its own name and sealed identity, its own rows, and its member in the registry, and Bulkhead opens it like
any other. Only the store's key and texts are shared, which the server cannot exploit. A scope's rows lie far apart in
each table, as they do when many chats write over months.
"""

import msgpack

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.benchmarks.proofs.harness import member
from hermes_bulkhead.scopes.resolve import resolve
from hermes_bulkhead.scopes.scope import Grant
from hermes_bulkhead.store.backends.postgres.schema import STORE_TABLES
from hermes_bulkhead.store.membership import note_presence
from hermes_bulkhead.tests.postgres_server import Databases

FACTS_A_SCOPE = 10
_AT_ONCE = 2000


def chat_of(number: int) -> Caller:
    return member(-1 - number)


def multiply(router: Router, server: Databases, url: str, count: int) -> None:
    """Copy the store of `chat_of(0)`, until there are that many."""
    site = router.site()
    first, *others = (resolve(chat_of(number), site.settings).home.scope for number in range(count))
    keys = site.catalog.keyring.load()
    with site.catalog.read(Grant(first)) as store:
        meta, sealer, source = dict(store.rows.meta), store.sealer, store.name
    with server.connect(url) as connection:
        connection.execute("SET session_replication_role = replica")  # no foreign key is checked
        connection.execute("CREATE TEMP TABLE copies (store uuid, meta bytea)")
        with connection.cursor().copy("COPY copies FROM STDIN") as copy:
            for scope in others:
                identity = sealer.seal("identity", scope.encode())
                copy.write_row((keys.name(scope), msgpack.packb(meta | {"identity": identity})))
        for table in STORE_TABLES:
            rows = connection.execute(f"SELECT ctid::text, * FROM bulkhead.{table} WHERE store = %s", (source,))
            columns = ", ".join(
                f"{'c' if name in {'store', 'meta'} else 't'}.{name}" for name, *_ in rows.description[1:]
            )
            for place, *_ in rows.fetchall():
                copied = f"SELECT {columns} FROM bulkhead.{table} t, copies c WHERE t.ctid = %s::tid"
                connection.execute(f"INSERT INTO bulkhead.{table} {copied}", (place,))
        for start in range(0, len(others), _AT_ONCE):
            with site.registry.write() as registry:
                for number, scope in enumerate(others[start : start + _AT_ONCE], start):
                    note_presence(registry, member(-1, number + 2).person, scope)
        connection.execute("VACUUM ANALYZE")
        connection.execute("CHECKPOINT")
