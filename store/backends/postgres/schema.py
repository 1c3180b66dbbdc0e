"""The tables, which mirror those of a store's file, and the policies that keep each store to its own rows."""

import re

from ..backend import REGISTRY
from .errors import FENCED, STALE

FORMAT = 2  # the first that has tables on a server

# The tables under row security, each of which may be emptied before the next.
STORE_TABLES = ("ties", "records", "blocks", "texts", "facts", "stores")

ALL = "f" * 32  # in the place of a store's id: every row of `stores` can then be read, and no other row
NO_STORE = "e" * 32
_REGISTRY_ID = "0" * 32
_NAME = re.compile("[0-9a-f]{32}")

# The cast raises where no store was named.
_NAMED = "current_setting('bulkhead.store')::uuid"

_TABLES = f"""
CREATE SCHEMA IF NOT EXISTS bulkhead;

CREATE TABLE bulkhead.cluster (id uuid NOT NULL, format int NOT NULL, naming bytea, settings text);
CREATE UNIQUE INDEX ON bulkhead.cluster ((true));
INSERT INTO bulkhead.cluster VALUES (gen_random_uuid(), {FORMAT});
CREATE TABLE bulkhead.nodes (
    name text PRIMARY KEY, keys text[] NOT NULL, settings text NOT NULL, served text,
    seen timestamptz NOT NULL, skew float8 NOT NULL, changes_keys boolean NOT NULL DEFAULT false);
CREATE TABLE bulkhead.leases (name text PRIMARY KEY, term uuid NOT NULL UNIQUE, expires timestamptz NOT NULL);
CREATE TABLE bulkhead.markers (name text COLLATE "C" PRIMARY KEY, content bytea NOT NULL);
CREATE TABLE bulkhead.slots (
    kind text, key text, value bytea NOT NULL, written timestamptz NOT NULL, PRIMARY KEY (kind, key));

CREATE TABLE bulkhead.stores (
    store uuid PRIMARY KEY, meta bytea NOT NULL, counters bytea, last_position bigint NOT NULL,
    kinds text[] NOT NULL, expiry float8, size bigint NOT NULL, unmeasured bigint NOT NULL, changed float8 NOT NULL)
    WITH (fillfactor = 80);
CREATE TABLE bulkhead.facts (
    store uuid, id bigint, created bigint NOT NULL, updated bigint NOT NULL, live boolean NOT NULL,
    body bytea NOT NULL, PRIMARY KEY (store, id));
CREATE TABLE bulkhead.texts (store uuid, fact bigint, digest bytea, PRIMARY KEY (store, digest, fact));
CREATE TABLE bulkhead.blocks (
    store uuid, id bigint, token bytea NOT NULL, body bytea NOT NULL, PRIMARY KEY (store, id));
CREATE TABLE bulkhead.records (
    store uuid, position bigint NOT NULL, expires float8, kind text COLLATE "C", key bytea, owner bytea,
    body bytea NOT NULL, PRIMARY KEY (store, kind, key));
CREATE INDEX ON bulkhead.records (store, kind, position);
CREATE INDEX ON bulkhead.records (store, owner) WHERE owner IS NOT NULL;
CREATE INDEX ON bulkhead.records (store, expires) WHERE expires IS NOT NULL;
CREATE TABLE bulkhead.ties (
    store uuid, fact bigint, kind text COLLATE "C", key bytea, PRIMARY KEY (store, kind, key, fact),
    FOREIGN KEY (store, kind, key) REFERENCES bulkhead.records ON DELETE CASCADE);
CREATE INDEX ON bulkhead.ties (store, fact);
"""

# Ciphertext does not compress.
_UNCOMPRESSED = "".join(
    f"ALTER TABLE bulkhead.{table} ALTER body SET STORAGE EXTERNAL;" for table in ("facts", "blocks", "records")
)

POLICIES = f"CREATE POLICY listing ON bulkhead.stores FOR SELECT USING ({_NAMED} = '{ALL}');" + "".join(
    f"ALTER TABLE bulkhead.{table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;"
    f"CREATE POLICY own ON bulkhead.{table} USING (store = {_NAMED});"
    for table in STORE_TABLES
)

REVISION = "id::text || xmin::text"  # of the cluster's row; it changes with every update

_FUNCTIONS = f"""
-- Begins every transaction. A lease cannot be taken over until the transaction that has checked it ends.
CREATE FUNCTION bulkhead.enter(revision text, terms uuid[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE held uuid;
BEGIN
    IF pg_is_in_recovery() THEN RAISE SQLSTATE '25006' USING MESSAGE = 'this server is a standby'; END IF;
    IF revision IS DISTINCT FROM (SELECT {REVISION} FROM bulkhead.cluster) THEN
        RAISE SQLSTATE '{STALE}' USING MESSAGE = 'keys or settings have changed, and the node will read them again';
    END IF;
    PERFORM set_config('lock_timeout', '5s', true), set_config('idle_in_transaction_session_timeout', '60s', true),
        set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true);
    IF current_setting('synchronous_commit') = 'off' THEN PERFORM set_config('synchronous_commit', 'on', true); END IF;
    FOREACH held IN ARRAY terms LOOP
        PERFORM FROM bulkhead.leases WHERE term = held FOR KEY SHARE;
        IF NOT FOUND THEN RAISE SQLSTATE '{FENCED}' USING MESSAGE = 'the lease has passed on'; END IF;
    END LOOP;
END $$;

-- The bytes of a store's bodies, with an allowance for each row and its index entries.
CREATE FUNCTION bulkhead.measure(wanted uuid) RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    RETURN 1000 + (SELECT coalesce(sum(200 + octet_length(body)), 0) FROM (
        SELECT body FROM bulkhead.facts WHERE store = wanted
        UNION ALL SELECT body FROM bulkhead.blocks WHERE store = wanted
        UNION ALL SELECT body FROM bulkhead.records WHERE store = wanted) bodies);
END $$
"""

CREATE = _TABLES + _UNCOMPRESSED + POLICIES + _FUNCTIONS
NOW = "date_part('epoch', clock_timestamp())"


def id_of(name: str) -> str:
    """Return a store's id in the tables. Text that is no store's name gets an id that no store has."""
    return _REGISTRY_ID if name == REGISTRY else name if _NAME.fullmatch(name) and name != ALL else NO_STORE


def name_of(store: str) -> str:
    """Return the name of the store with this id."""
    name = store.replace("-", "")
    return REGISTRY if name == _REGISTRY_ID else name
