"""The stored form of the index: for each run of fact ids, a table of facts and their hashed terms."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .terms import stems, term

BLOCK_FACTS = 64

FACT = np.dtype(
    [
        ("id", "<i8"),
        ("at", "<f8"),
        ("trust", "<f8"),
        ("author", "<u4"),
        ("session", "<u4"),
        ("length", "<u4"),
        ("terms", "<u4"),
    ]
)


@dataclass(frozen=True)
class Document:
    id: int
    text: str
    keywords: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    author: str = ""
    session: str = ""
    at: float = 0.0
    trust: float = 0.5


def fingerprint() -> str:
    return "0"


def patch(block: bytes | None, put: Sequence[Document], drop: Collection[int] = ()) -> bytes | None:
    rows: dict[int, tuple[bytes, bytes]] = {}
    if block:
        facts, terms = unpack(block)
        for fact, own in zip(facts, np.split(terms, np.cumsum(facts["terms"])[:-1]), strict=True):
            if int(fact["id"]) not in drop:
                rows[int(fact["id"])] = fact.tobytes(), own.tobytes()
    for d in put:
        found = stems(" ".join((d.text, *d.keywords, *d.entities)))
        held = sorted(found | {term("l", label) for label in d.labels})
        row = (d.id, d.at, d.trust, term("a", d.author), term("a", d.session), len(found), len(held))
        rows[d.id] = np.array([row], FACT).tobytes(), np.array(held, "<u4").tobytes()
    if not rows:
        return None
    kept = [rows[key] for key in sorted(rows)]
    return b"".join([len(kept).to_bytes(4, "little"), *(r[0] for r in kept), *(r[1] for r in kept)])


def unpack(block: bytes) -> tuple[NDArray[np.void], NDArray[np.uint32]]:
    facts = np.frombuffer(block, FACT, int.from_bytes(block[:4], "little"), 4)
    return facts, np.frombuffer(block, "<u4", offset=4 + facts.nbytes)
