"""Holographic's files of each generation, built from the description of its format."""

import json
import sqlite3
from contextlib import closing

from hermes_bulkhead.router.admin.selectors import scope_named
from hermes_bulkhead.scopes.scope import Grant

KEY = "000102030405060708090a0b0c0d0e0f"
PARIS = "76823ae07314a4a1fa256a073c2a158d7cab544426979788127fccfbe5ce6d40"  # of "Alice  lives in PARIS."
AT = "2026-03-01 10:00:00"
LATER = "2026-04-02 10:00:00"
GENERATIONS = {
    1: """
        CREATE TABLE facts (fact_id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL UNIQUE, category, tags,
            trust_score, retrieval_count, helpful_count, created_at, updated_at, hrr_vector BLOB, "Other Tool's");
        CREATE TABLE entities (entity_id INTEGER PRIMARY KEY, name, entity_type, aliases, created_at);
        CREATE TABLE fact_entities (fact_id, entity_id);""",
    4: """
        CREATE TABLE meta (key PRIMARY KEY, value); INSERT INTO meta VALUES ('schema_version', '2');
        ALTER TABLE entities ADD name_key; CREATE TABLE entity_aliases (alias_key, entity_id, alias);""",
    8: f"""
        CREATE TABLE fact_versions (version_id INTEGER PRIMARY KEY, fact_id, seq, content, category, tags, valid_from,
            valid_to, valid_to_exact DEFAULT 1, status, recorded_at, recorded_on, closed_at, supersedes, superseded_by,
            trust_score, src_via, src_platform, src_chat_type, src_chat_id, src_thread_id, src_session_id,
            src_user_id, src_user_name);
        CREATE TABLE forgotten (fact_id INTEGER PRIMARY KEY, forgotten_at, digests);
        INSERT INTO meta VALUES ('history_schema', '1'), ('tombstone_key', '{KEY}');""",
    15: """
        ALTER TABLE fact_versions ADD src_origin;
        CREATE TABLE fact_confirmations (fact_id, confirmed_at, session_id, user_id, via);""",
    16: "ALTER TABLE entity_aliases ADD source; CREATE TABLE entity_tombstones (digest, created_at);",
    19: "CREATE TABLE fact_merges (from_fact_id, into_fact_id, into_version_id, merged_at);",
    22: "CREATE TABLE version_names (version_id, name, name_key, closed_by, d_key, d_fold, d_old);",
}


def said(chat="-100", user="1", platform="telegram", kind="group", **more):
    fields = {"platform": platform, "chat_id": chat, "chat_type": kind, "user_id": user, "via": "tool", **more}
    return {f"src_{name}": value for name, value in fields.items()}


class OldFile:
    def __init__(self, path, generation=22):
        self.path, self.generation = path, generation
        path.parent.mkdir(parents=True, exist_ok=True)
        self.run("".join(script for since, script in GENERATIONS.items() if since <= generation))

    def _connect(self):
        connection = sqlite3.connect(self.path, isolation_level=None)
        connection.execute("PRAGMA synchronous = OFF")
        return closing(connection)

    def run(self, script):
        with self._connect() as connection:
            connection.executescript(script)

    def insert(self, table, **row):
        with self._connect() as connection:
            sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
            return connection.execute(sql, list(row.values())).lastrowid

    def row(self, fact_id, text, **more):
        fields = {"trust_score": 0.5, "created_at": AT, "updated_at": AT, **more}
        self.insert("facts", fact_id=fact_id, content=text, **fields)

    def version(self, fact_id, text, seq=1, status="current", **more):
        fields = {"recorded_at": AT, "recorded_on": AT[:10], **more}
        return self.insert("fact_versions", fact_id=fact_id, seq=seq, content=text, status=status, **fields)

    def fact(self, fact_id, text, source=None, **more):
        self.row(fact_id, text, **more)
        if self.generation >= 8:
            self.version(fact_id, text, **(source or {}))
        return self

    def entity(self, name, *facts, **more):
        entity_id = self.insert("entities", name=name, **more)
        for fact_id in facts:
            self.insert("fact_entities", fact_id=fact_id, entity_id=entity_id)
        return entity_id

    def forget(self, fact_id, *digests):
        self.insert("forgotten", fact_id=fact_id, forgotten_at=AT, digests=json.dumps(digests))


def facts_in(world, selector):
    with world.site.catalog.read(Grant(scope_named(world.site, selector))) as store:
        return {fact.id: fact for fact in store.facts(closed=True)}


def live(world, selector):
    return [fact.text for fact in facts_in(world, selector).values() if fact.live]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
