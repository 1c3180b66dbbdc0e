"""The statements behind `Rows`, which says what each method does."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from ..rows import RecordRow, RowCounts, Rows
from ..where import Where
from . import transfer
from .statements import OpenStore

_MOST_KEPT = 2000  # facts
_BLOCKS_A_TRIP = 64

_RECORDS = "FROM bulkhead.records WHERE store = %s"
_UNEXPIRED = "(expires IS NULL OR expires > %s)"


class PostgresRows(OpenStore, Rows):
    """Reads and writes the rows of one store."""

    # What `prefetch_blocks` found
    _tokens: dict[int, bytes] | None = None
    _live: int | None = None

    @cached_property
    def _blocks(self) -> dict[int, bytes]:
        return {}

    @cached_property
    def _facts(self) -> dict[int, bytes | None]:
        """Return the bodies that this transaction has lately read or written."""
        return {}

    def tally(self, since: int, now: float, kinds: Collection[str]) -> RowCounts:
        [(facts, new, expired, held)] = self._ask(
            "WITH own (store) AS NOT MATERIALIZED (SELECT %s::uuid)"
            " SELECT count(*), count(*) FILTER (WHERE created >= %s),"
            " EXISTS (SELECT FROM bulkhead.records JOIN own USING (store) WHERE expires <= %s),"
            " ARRAY(SELECT each FROM unnest(%s::text[]) each"
            "   WHERE EXISTS (SELECT FROM bulkhead.records JOIN own USING (store) WHERE kind = each OFFSET 0))"
            " FROM bulkhead.facts JOIN own USING (store) WHERE live",
            (since, now, list(kinds)),
        )
        return RowCounts(facts, new, frozenset(held), expired)

    def export(self) -> bytes:
        return transfer.export(self._ask, self._head, self.what)

    def prefetch_facts(self, fact_ids: Iterable[int]) -> None:
        self.get_facts(list(fact_ids)[:_MOST_KEPT])

    def get_facts(self, fact_ids: Iterable[int]) -> dict[int, bytes]:
        bodies = {each: self._facts.get(each) for each in fact_ids}
        if unknown := [each for each in bodies if each not in self._facts]:
            sql = "SELECT id, body FROM bulkhead.facts WHERE store = %s AND id = ANY(%s::bigint[])"
            found = dict.fromkeys(unknown) | dict(self._ask(sql, (unknown,)))
            bodies |= found
            self._keep(found)
        return {each: body for each, body in bodies.items() if body is not None}

    def scan_facts(self, after: int, limit: int, *, closed: bool, idle_since: float | None) -> list[tuple[int, bytes]]:
        rows = self._ask(
            "SELECT id, body FROM bulkhead.facts WHERE store = %s AND id > %s AND (live OR %s)"
            " AND coalesce(updated < %s::float8, true) ORDER BY id LIMIT %s",
            (after, closed, idle_since, limit),
        )
        self._keep(dict(rows))
        return rows

    def count_facts(self, *, closed: bool = False) -> int:
        if self._live is not None and not closed:
            return self._live
        return int(self._ask("SELECT count(*) FROM bulkhead.facts WHERE store = %s AND (live OR %s)", (closed,))[0][0])

    def last_closed(self, limit: int) -> list[int]:
        sql = "SELECT id FROM bulkhead.facts WHERE store = %s AND NOT live ORDER BY created DESC, id DESC LIMIT %s"
        return [row[0] for row in self._ask(sql, (limit,))]

    def put_fact(self, fact_id: int, live: bool, created: int, updated: int, body: bytes) -> None:
        self._tell(
            "INSERT INTO bulkhead.facts VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT (store, id) DO UPDATE"
            " SET (created, updated, live, body) = (excluded.created, excluded.updated, excluded.live, excluded.body)",
            (fact_id, created, updated, bool(live), body),
            len(body),
        )
        self._keep({fact_id: body})

    def delete_fact(self, fact_id: int) -> None:
        self._tell("DELETE FROM bulkhead.facts WHERE store = %s AND id = %s", (fact_id,))
        self._keep({fact_id: None})

    def facts_with(self, digest: bytes) -> list[int]:
        sql = "SELECT fact FROM bulkhead.texts WHERE store = %s AND digest = %s ORDER BY fact"
        return [row[0] for row in self._ask(sql, (digest,))]

    def add_text(self, digest: bytes, fact_id: int) -> None:
        self._tell("INSERT INTO bulkhead.texts VALUES (%s, %s, %s) ON CONFLICT DO NOTHING", (fact_id, digest))

    def drop_text(self, digest: bytes, fact_id: int) -> None:
        self._tell("DELETE FROM bulkhead.texts WHERE store = %s AND digest = %s AND fact = %s", (digest, fact_id))

    def prefetch_blocks(self, known: Mapping[int, bytes]) -> None:
        if self._write:  # what it kept would go stale
            return
        rows = self._ask(
            "WITH own (store) AS NOT MATERIALIZED (SELECT %s::uuid)"
            " SELECT id, token, CASE WHEN token <> ALL(%s::bytea[]) THEN body END,"
            " CASE WHEN %s THEN (SELECT count(*) FROM bulkhead.facts JOIN own USING (store) WHERE live) END"
            " FROM bulkhead.blocks JOIN own USING (store)",
            (list(known.values()), not known),
        )
        self._tokens = {number: token for number, token, _, _ in rows}
        self._blocks.update((number, body) for number, _, body, _ in rows if body is not None)
        self._live = rows[0][3] if rows else None

    def block_tokens(self) -> dict[int, bytes]:
        if self._tokens is not None:
            return dict(self._tokens)
        return dict(self._ask("SELECT id, token FROM bulkhead.blocks WHERE store = %s"))

    def get_blocks(self, numbers: Iterable[int]) -> Iterator[tuple[int, bytes]]:
        wanted = []
        for number in numbers:
            if number in self._blocks:
                yield number, self._blocks.pop(number)
            elif self._tokens is None or number in self._tokens:
                wanted.append(number)
        for start in range(0, len(wanted), _BLOCKS_A_TRIP):
            sql = "SELECT id, body FROM bulkhead.blocks WHERE store = %s AND id = ANY(%s::bigint[])"
            yield from self._ask(sql, (wanted[start : start + _BLOCKS_A_TRIP],))

    def put_block(self, number: int, token: bytes, body: bytes) -> None:
        self._tell(
            "INSERT INTO bulkhead.blocks VALUES (%s, %s, %s, %s)"
            " ON CONFLICT (store, id) DO UPDATE SET token = excluded.token, body = excluded.body",
            (number, token, body),
            len(body),
        )

    def delete_blocks(self, numbers: Iterable[int] | None = None) -> None:
        if numbers is None:
            self._tell("DELETE FROM bulkhead.blocks WHERE store = %s")
        else:
            self._tell("DELETE FROM bulkhead.blocks WHERE store = %s AND id = ANY(%s::bigint[])", (list(numbers),))

    def put_record(
        self, kind: str, key: bytes, body: bytes, *, owner: bytes | None, expires: float | None, facts: Iterable[int]
    ) -> None:
        head = self._head
        self._tell(
            "INSERT INTO bulkhead.records VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT (store, kind, key)"
            " DO UPDATE SET (expires, owner, body) = (excluded.expires, excluded.owner, excluded.body)",
            (head.last_position + 1, expires, kind, key, owner, body),
            len(body),
        )
        self._tell("DELETE FROM bulkhead.ties WHERE store = %s AND kind = %s AND key = %s", (kind, key))
        if tied := list(set(facts)):
            self._tell("INSERT INTO bulkhead.ties SELECT %s, unnest(%s::bigint[]), %s, %s", (tied, kind, key))
        head.last_position += 1
        head.kinds.add(kind)
        if expires is not None:
            head.expiry = expires if head.expiry is None else min(head.expiry, expires)

    def update_record(self, kind: str, key: bytes, body: bytes) -> None:
        self._tell(
            "UPDATE bulkhead.records r SET body = new.body FROM (SELECT %s::uuid, %s) new (store, body)"
            " WHERE r.store = new.store AND kind = %s AND key = %s",
            (body, kind, key),
            len(body),
        )

    def tie(self, kind: str, key: bytes, fact_id: int) -> None:
        self._tell(
            f"WITH tied AS (SELECT store, kind, key {_RECORDS} AND kind = %s AND key = %s)"
            " INSERT INTO bulkhead.ties SELECT store, %s, kind, key FROM tied ON CONFLICT DO NOTHING",
            (kind, key, fact_id),
        )

    def ties(self, kind: str, key: bytes) -> list[int]:
        sql = "SELECT fact FROM bulkhead.ties WHERE store = %s AND kind = %s AND key = %s ORDER BY fact"
        return [row[0] for row in self._ask(sql, (kind, key))]

    def select_records(
        self,
        kind: str,
        now: float,
        *,
        key: bytes | None = None,
        keys: Collection[bytes] | None = None,
        after: int | None = None,
        newest: int | None = None,
        fact: int | None = None,
        owners: Collection[bytes] | None = None,
        limit: int | None = None,
    ) -> list[RecordRow]:
        if kind not in self._head.kinds:
            return []
        where = Where(f"{_RECORDS} AND kind = %s", kind)
        where.add(_UNEXPIRED, now)
        if key is not None:
            where.add("key = %s", key)
        if keys is not None:
            where.add("key = ANY(%s::bytea[])", list(keys))
        if after is not None:
            where.add("position > %s", after)
        if newest is not None:
            where.add(f"position > coalesce(({_NTH_LAST}), 0)", self._store, kind, newest)
        if fact is not None:
            tied = "SELECT key FROM bulkhead.ties WHERE store = %s AND fact = %s"
            where.add(f"key = ANY(ARRAY({tied} AND kind || '' = %s))", self._store, fact, kind)
        if owners is not None:
            owned = f"SELECT key {_RECORDS} AND owner = ANY(%s::bytea[])"
            where.add(f"key = ANY(ARRAY({owned})) AND owner = ANY(%s::bytea[])", self._store, *[list(owners)] * 2)
        # Sorting the few that are found by key must not look dearer than walking the index of positions.
        order = "position" if (key, keys, fact, owners) == (None,) * 4 else "position + 0"
        sql = f"SELECT position, key, body, expires {where.sql} ORDER BY {order} LIMIT %s"
        return self._ask(sql, (*where.arguments, limit))

    def count_records(self, kind: str, now: float, after: int = 0) -> int:
        sql = f"SELECT count(*) {_RECORDS} AND kind = %s AND position > %s AND {_UNEXPIRED}"
        return int(self._ask(sql, (kind, after, now))[0][0]) if kind in self._head.kinds else 0

    def has_expiring(self, kind: str, before: float) -> bool:
        return bool(self._ask(f"SELECT 1 {_RECORDS} AND kind = %s AND expires < %s LIMIT 1", (kind, before)))

    def delete_records(self, kind: str, *, key: bytes | None = None, expiring_before: float | None = None) -> int:
        if kind not in self._head.kinds:
            return 0
        where = Where(f"{_RECORDS} AND kind = %s", kind)
        if key is not None:
            where.add("key = %s", key)
        if expiring_before is not None:
            where.add("expires < %s", expiring_before)
        return self._delete(where.sql, *where.arguments)

    def trim_records(self, kind: str, keep: int) -> None:
        if kind in self._head.kinds:
            self._tell(
                f"DELETE {_RECORDS} AND kind = %s AND position <= ({_NTH_LAST})", (kind, self._store, kind, keep)
            )

    def delete_expired(self, now: float) -> None:
        if self._head.expiry is not None and self._head.expiry <= now:
            self._delete(f"{_RECORDS} AND expires <= %s", now)
            [(self._head.expiry,)] = self._ask(f"SELECT min(expires) {_RECORDS}")
            self._note_change()

    def delete_tied(self, fact_id: int, sparing: str = "") -> None:
        self._thinned = True
        self._tell(
            "DELETE FROM bulkhead.records WHERE ctid = ANY(ARRAY("
            " SELECT (SELECT ctid FROM bulkhead.records r WHERE (r.store, r.kind, r.key) = (t.store, t.kind, t.key))"
            " FROM bulkhead.ties t WHERE store = %s AND fact = %s AND kind <> %s))",
            (fact_id, sparing),
        )

    def delete_owned(self, owners: Collection[bytes]) -> None:
        self._thinned = True
        self._tell(f"DELETE {_RECORDS} AND owner = ANY(%s::bytea[])", (list(owners),))

    def _delete(self, records: str, *arguments: object) -> int:
        self._ensure_writable()
        gone = f"WITH gone AS (DELETE {records} RETURNING octet_length(body) AS size)"
        [(count, size)] = self._ask(f"{gone} SELECT count(*), sum(size) FROM gone", arguments)
        if count:
            self._changed = self._thinned = True
            self._head.unmeasured += size
        return int(count)

    def _keep(self, bodies: dict[int, bytes | None]) -> None:
        if len(self._facts) + len(bodies) > _MOST_KEPT:
            self._facts.clear()
        self._facts.update(bodies)


_NTH_LAST = f"SELECT position {_RECORDS} AND kind = %s ORDER BY position DESC LIMIT 1 OFFSET %s"
