"""A real server is killed, fails over or loses its standby, while nodes use it."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from hermes_bulkhead import BulkheadError
from hermes_bulkhead.benchmarks.proofs.harness import Outcome, member
from hermes_bulkhead.benchmarks.proofs.nodes import node
from hermes_bulkhead.benchmarks.proofs.relay import Relay
from hermes_bulkhead.benchmarks.proofs.witnesses import MISSING, RETURNED, crowd
from hermes_bulkhead.tests.postgres_server import PostgresServer, changed

OUTAGE = frozenset({"database_unreachable", "outcome_unknown", "lease_lost"})
KEPT, DOOMED = "The ladder is in the shed", "The safe is behind the painting"


def kills(folder: Path, times: int, processes: int = 2, threads: int = 4, writes: int = 20) -> Outcome:
    """Every process of the server gets SIGKILL. By default it would commit without waiting for its log."""
    with PostgresServer(synchronous_commit="off", wal_writer_delay="10s") as server:
        with crowd(folder, server.create_database(), processes, threads, OUTAGE) as nodes:
            for _ in range(times):
                nodes.wait_for(writes)
                server.kill()
                server.start()
                nodes.outcome.counts["kills of the server"] += 1
            nodes.wait_for(writes)
        return nodes.outcome


def failover(
    folder: Path, *, multi_host: bool, synchronous: bool = True, processes: int = 2, threads: int = 4, writes: int = 20
) -> Outcome:
    """The URL names both servers, the standby first; or one address, which is then pointed at the standby.

    The standby applies nothing until it is promoted, so whoever read from it would miss their own facts.
    """
    with _pair(synchronous=synchronous) as (primary, standby, url, stream), Relay(primary.port) as address:
        both = f"127.0.0.1:{standby.port},127.0.0.1:{primary.port}"
        url = url.replace(f"127.0.0.1:{primary.port}", both if multi_host else f"127.0.0.1:{address.port}")
        with crowd(folder, url, processes, threads, OUTAGE) as nodes:
            nodes.wait_for(writes)
            standby.sql("SELECT pg_wal_replay_pause()")
            stream.mode = "open" if synchronous else "refusing"
            nodes.wait_for(writes)
            primary.kill()
            address.target = standby.port
            for options in ("", "?target_session_attrs=any"):
                said = _code(node(folder / "early", url + options).session(member("-1")).facts)
                nodes.outcome.failures += [f"a standby gave {said}"] * (said != "database_unreachable")
            standby.promote()
            nodes.wait_for(writes)
            nodes.outcome.counts["failovers"] += 1
        return nodes.outcome


def lagging_failover(folder: Path, **size: int) -> Outcome:
    """The control: it fails unless the check notices both harms that such a failover does."""
    outcome, found = Outcome(), failover(folder, multi_host=False, synchronous=False, **size).failures
    for harm in (MISSING, RETURNED):
        outcome.counts[f"noticed: {harm}"] = noticed = sum(harm in each for each in found)
        outcome.failures += [f"it went unnoticed that {harm}"] * (not noticed)
    return outcome


def cancelled_commits(folder: Path) -> Outcome:
    """The standby is cut off, and each commit's wait for it is cancelled. The primary has made those changes.

    A retry finds its work done there, and still must not be acknowledged before the standby has it.
    """
    outcome = Outcome()
    with _pair(synchronous=True) as (primary, standby, url, stream), ThreadPoolExecutor(1) as thread:
        chat = node(folder / "node", url).session(member("-2"))
        doomed = chat.add(DOOMED)
        calls = {"add": lambda: chat.add(KEPT), "forget": lambda: chat.forget(doomed)}
        stream.mode = "silent"
        for name, call in [*calls.items()] * 2:
            answer = thread.submit(_code, call)
            while not answer.done():
                primary.sql("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'")
            outcome.counts[f"cancelled commits: {answer.result()}"] += 1
            outcome.failures += [f"a cancelled {name} gave {answer.result()}"] * (answer.result() != "outcome_unknown")
        stream.mode = "open"
        outcome.failures += [f"a retry gave {said}" for said in map(_code, calls.values()) if said != "done"]
        primary.kill()
        standby.promote()
        held = node(folder / "node", standby.address_of(url)).session(member("-2")).facts()
        outcome.failures += [f"after the retries the chat has {held}"] * ([fact.text for fact in held] != [KEPT])
    return outcome


@contextmanager
def _pair(*, synchronous: bool) -> Iterator[tuple[PostgresServer, PostgresServer, str, Relay]]:
    """A primary, its standby, a database's URL on the primary, and the relay that the log streams through."""
    with PostgresServer() as primary, Relay(primary.port) as stream:
        url = primary.create_database()
        source = changed(primary.admin_url, port=stream.port)
        standby = PostgresServer(standby_of=primary)
        with (standby.data / "postgresql.auto.conf").open("a") as settings:
            settings.write(f"primary_conninfo = '{source}'\n")
        with standby:
            primary.sql(f"ALTER SYSTEM SET synchronous_standby_names = '{'*' * synchronous}'")
            primary.sql("SELECT pg_reload_conf()")
            while primary.sql("SELECT sync_state FROM pg_stat_replication") != [("sync" if synchronous else "async",)]:
                time.sleep(0.02)
            yield primary, standby, url, stream


def _code(call: Callable[[], object]) -> str:
    try:
        call()
    except BulkheadError as error:
        return error.code
    return "done"
