"""Bulkhead and its peers behind one small interface, for the recall benchmarks.

Each has `add(text)`, which gives an id, and `search(text)` and `recall(text)`, which give up to five ids.
"""

import json
import logging
import os
import re
import sqlite3
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest import mock

from plugins.memory.holographic import HolographicMemoryProvider, holographic

from hermes_bulkhead.router.hermes.provider import BulkheadProvider

# The benchmarks ask unrelated questions in one session, and write faster than a chat may.
SETTINGS = {"prefetch_repeat_turns": 0, "limits": {"writes_per_hour": 0}}


class Refused(Exception):
    pass


class Provider:
    """A Hermes memory provider with holographic's `fact_store` tool."""

    def tool(self, **arguments):
        reply = json.loads(self.provider.handle_tool_call("fact_store", arguments))
        if "error" in reply:
            raise (Refused if reply.get("error_code") == "screened" else RuntimeError)(reply["error"])
        return reply

    def add(self, text):
        return self.tool(action="add", content=text)["fact_id"]

    def search(self, text):
        return [fact["fact_id"] for fact in self.tool(action="search", query=text, limit=5)["results"]]

    def prefetch(self, text):
        return self.provider.prefetch(text)

    def disk_bytes(self):
        return sum(path.stat().st_size for path in self.home.rglob("*") if path.is_file())


class Bulkhead(Provider):
    name = "Bulkhead"

    def __init__(self, home):
        self.home = enter(home)
        config = {"memory": {"provider": "bulkhead", "bulkhead": SETTINGS}}
        (home / "config.yaml").write_text(json.dumps(config))
        self.provider = BulkheadProvider()
        self.provider.initialize("benchmark", hermes_home=str(home), platform="cli")

    def recall(self, text):
        block = self.prefetch(text)
        if block.startswith("Bulkhead:"):
            raise RuntimeError(block)
        return [int(number) for number in re.findall(r"^- #(\d+) ", block, re.MULTILINE)]


class Holographic(Provider):
    """The provider that Hermes bundles."""

    name = "holographic"

    def __init__(self, home):
        self.home = enter(home)
        logging.getLogger(holographic.__name__).setLevel(logging.ERROR)  # it warns on each add to a large store
        self.provider = HolographicMemoryProvider({"db_path": str(home / "memory_store.db")})
        self.provider.initialize("benchmark")

    def recall(self, text):
        """Its prefetch prints the top five of its search, without their ids."""
        return self.search(text)

    def disk_bytes(self):
        self.provider._store._conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return super().disk_bytes()


class Fts5:
    """Any of the question's words, stemmed by Porter and ranked by bm25."""

    name = "FTS5"

    def __init__(self, home):
        self.home = home
        home.mkdir(parents=True, exist_ok=True)
        self.database = sqlite3.connect(home / "facts.db")
        self.database.execute("CREATE VIRTUAL TABLE facts USING fts5(text, tokenize='porter unicode61')")

    def add(self, text):
        with self.database:
            return self.database.execute("INSERT INTO facts VALUES (?)", (text,)).lastrowid

    def fill(self, texts):
        with self.database:
            self.database.executemany("INSERT INTO facts VALUES (?)", ((text,) for text in texts))

    def search(self, text):
        either = " OR ".join(f'"{word}"' for word in dict.fromkeys(re.findall(r"[^\s\"'?.,!]+", text))) or '""'
        found = "SELECT rowid, text FROM facts WHERE facts MATCH ? ORDER BY bm25(facts) LIMIT 5"
        return [number for number, _ in self.database.execute(found, (either,))]

    recall = prefetch = search
    disk_bytes = Provider.disk_bytes


@contextmanager
def holographic_hurried():
    """For untimed work: skip what only its probes use, and remember its word vectors. Its answers are the same."""
    with (
        mock.patch("plugins.memory.holographic.store.MemoryStore._rebuild_bank", lambda *_: None),
        mock.patch.object(holographic, "encode_atom", cache(holographic.encode_atom)),
    ):
        yield


def enter(home: Path):
    """Make a home, and keep Hermes away from the real one."""
    home.mkdir(parents=True, exist_ok=True)
    os.environ["HERMES_HOME"] = str(home)
    return home


def rows(path: Path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


class Table:
    """Prints rows as they come, and remembers whether a target was missed."""

    def __init__(self, *columns):
        self.missed = False
        self.row("", "target", *columns)

    def row(self, name, target, *cells, met=True):
        self.missed |= not met
        print(f"{name:<58}{target:>9}", *(f"{cell:>12}" for cell in cells), "" if met else "MISSED", flush=True)
