"""Nodes behind a real PgBouncer in transaction mode, which has fewer connections than they have threads."""

import re
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

import psycopg

from hermes_bulkhead import BulkheadError, Router
from hermes_bulkhead.benchmarks.proofs.entry_points import ENTRIES
from hermes_bulkhead.benchmarks.proofs.harness import Outcome
from hermes_bulkhead.benchmarks.proofs.pooler import pooled
from hermes_bulkhead.benchmarks.proofs.shared_sample import SharedSample, using
from hermes_bulkhead.benchmarks.proofs.witnesses import crowd
from hermes_bulkhead.store.backends.postgres import connection
from hermes_bulkhead.tests.postgres_server import PostgresServer


def through_pooler(
    folder: Path, server: PostgresServer, size: int, processes: int = 3, threads: int = 6, writes: int = 30
) -> Outcome:
    """No call may fail. Another client of the same pool, which names no store, must never be shown a row."""
    with pooled(server.create_database(), size) as url, ThreadPoolExecutor(1) as thread:
        with crowd(folder, url, processes, threads) as nodes, psycopg.connect(url, autocommit=True) as other:
            nodes.wait_for(1)
            busy = thread.submit(nodes.wait_for, writes)
            while not busy.done():
                try:
                    if other.execute("SELECT FROM bulkhead.records LIMIT 1", prepare=False).rowcount:
                        nodes.outcome.failures.append("a store's name outlived its transaction")
                except (psycopg.DataError, psycopg.errors.UndefinedObject):
                    nodes.outcome.counts["queries without a store refused"] += 1
                time.sleep(0.05)
        return nodes.outcome


def one_connection(site: SharedSample, names: Iterable[str] = ENTRIES) -> Outcome:
    """Each entry point, on a node that has just started, through a pool of one, which never grants a second."""
    outcome = Outcome()
    with pooled(site.url, 1) as url, using(url), patch.object(connection, "LONGEST_SILENCE", 10):
        for name in names:
            site.reset()
            try:
                answer = ENTRIES[name](Router.open(site.home))
            except BulkheadError as error:
                answer = error
            outcome.counts["entry points tried with one connection"] += 1
            outcome.failures += [f"{name} gave {answer}"] * bool(
                re.search("cannot be reached|is disabled", str(answer))
            )
    return outcome
