"""The sample home, in a database behind a relay, which can be put back as it was."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlsplit

from hermes_bulkhead import Router
from hermes_bulkhead.benchmarks.proofs import sample
from hermes_bulkhead.benchmarks.proofs.entry_points import save_tokens
from hermes_bulkhead.benchmarks.proofs.harness import member
from hermes_bulkhead.benchmarks.proofs.relay import Relay
from hermes_bulkhead.scopes.scope import Grant
from hermes_bulkhead.tests.postgres_server import PostgresServer, changed

VARIABLE = "BULKHEAD_DATABASE_URL"
State = frozenset[tuple]  # each fact by its store, text and number of versions, and each promoted line


class SharedSample:
    def __init__(self, folder: Path, server: PostgresServer) -> None:
        self.server, self.url = server, server.create_database()
        self.base, self.home = folder / "base", folder / "home"
        with using(self.url):
            sample.build(self.home)
            sample.command(self.home, "export", "--scope", "telegram:-2", "-o", self.home / "export.jsonl")
            save_tokens(Router.open(self.home))
        sample.copy(self.home, self.base)
        tables = [name for (name,) in self.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'bulkhead'")]
        self._tables = tables
        self.sql("".join(f"CREATE TABLE public.{name} AS TABLE bulkhead.{name};" for name in tables))
        self._reset = "SET session_replication_role = replica;" + "".join(  # so that no foreign key is checked
            f"DELETE FROM bulkhead.{name}; INSERT INTO bulkhead.{name} TABLE public.{name};" for name in tables
        )

    def sql(self, statement: str) -> list:
        return self.server.sql(statement, url=self.url)

    def reset(self) -> None:
        self.sql(self._reset)
        sample.copy(self.base, self.home)

    def let_leases_run_out(self) -> None:
        self.sql("UPDATE bulkhead.leases SET expires = now() - interval '1 s'")

    def rows(self) -> dict[str, set[str]]:
        """All tables but that in which nodes announce themselves."""
        kept = (name for name in self._tables if name != "nodes")
        return {name: set(map(repr, self.sql(f"TABLE bulkhead.{name}"))) for name in kept}

    def state(self) -> State:
        router = Router.open(self.home)
        catalog, found = router.site().catalog, []
        for summary in map(catalog.summary, catalog.names()):
            with catalog.read(Grant(summary.scope)) as store:
                found += [(summary.scope.encode(), fact.text, len(fact.versions)) for fact in store.facts()]
        found += [(line,) for line in router.session(member("-9")).system_prompt().splitlines() if line[:2] == "- "]
        return frozenset((*each, found.count(each)) for each in found)


@contextmanager
def relayed(url: str) -> Iterator[Relay]:
    """Have every home in this process reach the database through a new relay."""
    with Relay(urlsplit(url).port) as relay, using(changed(url, port=relay.port)):
        yield relay


def using(url: str) -> patch:
    return patch.dict(os.environ, {VARIABLE: url})
