"""Whole stores, from the tables to an SQLite image and back. Row security forbids COPY."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from typing import Any

import msgpack

from ..files import WholeRecord
from ..sqlite import images
from .head import Head
from .schema import NOW
from .session import Session

_ROWS_A_STATEMENT = 200


def export(ask: Callable[[str], list[Any]], head: Head, what: str) -> bytes:
    """Return an open store as an image."""
    with images.blank(what) as image:
        image.rows("BEGIN")
        for name, value in head.meta.items():
            image.set_meta(name, value)
        for fact in ask("SELECT id, live, created, updated, body FROM bulkhead.facts WHERE store = %s ORDER BY id"):
            image.put_fact(*fact)
        for text in ask("SELECT digest, fact FROM bulkhead.texts WHERE store = %s"):
            image.add_text(*text)
        for block in ask("SELECT id, token, body FROM bulkhead.blocks WHERE store = %s"):
            image.put_block(*block)
        for record in ask("SELECT position, kind, key, owner, expires, body FROM bulkhead.records WHERE store = %s"):
            image.add_whole(WholeRecord(*record))
        for tie in ask("SELECT kind, key, fact FROM bulkhead.ties WHERE store = %s"):
            image.tie(*tie)
        image.skip_positions(head.last_position)
        image.rows("COMMIT")
        return image.export()


def install(session: Session, store: str, content: bytes) -> bool:
    """Add a store from an image, or return False if it exists."""
    with images.opened(content, "The store") as image, session.writing(store):
        records = list(image.all_records())
        meta = {name: value for name, value in image.meta.items() if name != "scrub"}
        expiry = min((each.expires for each in records if each.expires is not None), default=None)
        if not session.ask(
            store,
            f"INSERT INTO bulkhead.stores VALUES (%s, %s, NULL, %s, %s, %s, 0, 0, {NOW})"
            " ON CONFLICT DO NOTHING RETURNING 1",
            (store, msgpack.packb(meta), image.last_position(), sorted({each.kind for each in records}), expiry),
        ):
            return False
        tokens = image.block_tokens()
        facts = ((number, body, bool(live), *times) for number, body, live, *times in image.all_facts())
        _insert(session, store, "facts", "id, body, live, created, updated", facts)
        _insert(session, store, "texts", "digest, fact", image.all_texts())
        _insert(session, store, "blocks", "id, body, token", ((*each, tokens[each[0]]) for each in image.all_blocks()))
        _insert(session, store, "records", "position, kind, key, owner, expires, body", records)
        _insert(session, store, "ties", "kind, key, fact", image.all_ties())
        session.tell(store, "UPDATE bulkhead.stores SET size = bulkhead.measure(store) WHERE store = %s", (store,))
        return True


def _insert(session: Session, store: str, table: str, columns: str, rows: Iterable[Sequence[object]]) -> None:
    values, left = f"(%s{', %s' * len(columns.split())})", iter(rows)
    while some := [(store, *row) for row in islice(left, _ROWS_A_STATEMENT)]:
        sql = f"INSERT INTO bulkhead.{table} (store, {columns}) VALUES {', '.join([values] * len(some))}"
        session.tell(store, sql, list(chain.from_iterable(some)))
