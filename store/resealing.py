"""Encrypting all of a store's rows again, so that their earlier key can be destroyed."""

import math
from contextlib import nullcontext, suppress

from ..scopes.errors import StoreError
from .backends.files import WholeRecord
from .backends.rows import Rows
from .backends.sqlite import images
from .sealer import Sealer

META_PLACES = {"identity": "identity", "state": "state "}


def reseal(rows: Rows, old: Sealer, new: Sealer) -> float:
    """Move every row from one sealer to another, and return the earliest expiry among them, or infinity.

    Ids, positions and the index's tokens stay, so caches and cursors hold. A row that does not open stays as it is,
    for `doctor`: it would otherwise keep the old master key alive for every store.
    """

    def again(place: str, sealed: bytes) -> bytes:
        with suppress(StoreError):
            return new.seal(place, old.unseal(place, sealed))
        return sealed

    first_expiry = math.inf
    with nullcontext(rows) if isinstance(rows, images.Image) else images.opened(rows.export(), rows.what) as whole:
        for fact_id, body, live, created, updated in whole.all_facts():
            rows.put_fact(fact_id, bool(live), created, updated, again(f"fact {fact_id}", body))
        tokens = whole.block_tokens()
        for number, body in whole.all_blocks():
            rows.put_block(number, tokens[number], again(f"block {number}", body))
        for record in whole.all_records():
            rows.update_record(record.kind, record.key or b"", again(place_of(record), record.body))
            if record.expires is not None:
                first_expiry = min(first_expiry, record.expires)
    for name, place in META_PLACES.items():
        if name in rows.meta:
            rows.set_meta(name, again(place, rows.meta[name]))
    return first_expiry


def place_of(record: WholeRecord) -> str:
    """Return the place that a record's body is sealed for."""
    return f"{record.kind} {(record.key or b'').hex()}"
