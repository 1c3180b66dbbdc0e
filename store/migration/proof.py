"""A hash of all that a store says, which is the same whichever key seals it and whichever back end keeps it."""

import hashlib
from collections.abc import Iterator

from ..copies import Copy
from ..resealing import META_PLACES, place_of

_OF_ONE_COPY = {"key", "scrub", "reseal"}


def digest_of(copy: Copy) -> bytes:
    """Hash every column of every row, with each body decrypted."""
    digest = hashlib.sha256()
    for row in _rows(copy):
        digest.update(repr(row).encode())
    return digest.digest()


def _rows(copy: Copy) -> Iterator[tuple[object, ...]]:
    rows, unseal = copy.rows, copy.sealer.unseal
    yield "hashes", copy.sealer.digest("lineage", "")
    for name in sorted(rows.meta.keys() - _OF_ONE_COPY):
        yield "meta", name, unseal(META_PLACES[name], rows.meta[name]) if name in META_PLACES else rows.meta[name]
    for fact_id, body, *columns in sorted(rows.all_facts()):
        yield "fact", fact_id, *columns, unseal(f"fact {fact_id}", body)
    tokens = rows.block_tokens()
    for number, body in sorted(rows.all_blocks()):
        yield "block", number, tokens[number], unseal(f"block {number}", body)
    for record in sorted(rows.all_records()):
        yield "record", *record._replace(body=unseal(place_of(record), record.body))
    yield from (("text", *row) for row in sorted(rows.all_texts()))
    yield from (("tie", *row) for row in sorted(rows.all_ties()))
    yield "last position", rows.last_position()
