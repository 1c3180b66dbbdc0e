"""The stored form of the index: for each run of fact ids, a table of facts and their hashed terms.

A block is a count, that many `FACT` rows in id order, and then each fact's sorted terms.
"""

import hashlib
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cache
from importlib.metadata import PackageNotFoundError, version

import numpy as np
import regex
from numpy.typing import NDArray

from ..digests.phrases import fold
from ..privacy.speaker import is_about_author
from ..text.dates import find_dates
from ..text.lexicon import LISTS
from ..text.words import Word, words
from .days import days_told
from .terms import FIRST_PERSON, Kind, calendar_days, grams, pairs, search_words, spellings, term

BLOCK_FACTS = 64

# Raise with any change to the layout, or to the code that turns a text into terms.
_REVISION = 6
_LIBRARIES = ("icu4py", "jieba", "opencc", "pystemmer", "snowballstemmer", "wordfreq")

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
_TERM = np.dtype("<u4")
_COUNT_BYTES = 8
_MID_SENTENCE = regex.compile(r"(?<=[\p{L}\p{N},]\s)")


@dataclass(frozen=True)
class Document:
    """A fact as the index sees it."""

    id: int
    text: str
    keywords: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    """Display names and aliases, searchable as words."""
    labels: tuple[str, ...] = ()
    """Opaque strings that match exactly, and never a query's words."""
    author: str = ""
    session: str = ""
    at: float = 0.0
    trust: float = 0.5
    author_name: str = ""
    """With `author_id`, it finds a fact that calls its author "I" or "the user"."""
    author_id: str = ""
    day: date | None = None
    """The local day of `at`, from which "next Friday" counts."""


@cache
def fingerprint() -> str:
    """Return a hash that identifies the text analysis and the layout.

    Blocks with another fingerprint must be rebuilt.
    """
    made_with = (_REVISION, BLOCK_FACTS, unicodedata.unidata_version, *map(_installed_version, _LIBRARIES))
    return hashlib.sha256(repr(made_with).encode() + LISTS.read_text(encoding="utf-8").encode()).hexdigest()[:16]


def _installed_version(library: str) -> str:
    try:
        return version(library)
    except PackageNotFoundError:  # PyStemmer only adds speed, and may be left out.
        return ""


def patch(block: bytes | None, put: Sequence[Document], drop: Collection[int] = ()) -> bytes | None:
    """Return the block without the facts in `drop` and with those in `put`; None if that leaves it empty."""
    kept: dict[int, tuple[bytes, bytes]] = {}
    if block:
        facts, terms = unpack(block)
        table, end = facts.tobytes(), 0
        for row, (fact_id, count) in enumerate(zip(facts["id"].tolist(), facts["terms"].tolist(), strict=True)):
            end += count
            if fact_id not in drop:
                own = table[row * FACT.itemsize : (row + 1) * FACT.itemsize]
                kept[fact_id] = own, terms[end - count : end].tobytes()
    kept |= {document.id: _encode(document) for document in put}
    if not kept:
        return None
    rows, term_lists = zip(*(kept[fact_id] for fact_id in sorted(kept)), strict=True)
    return b"".join((len(rows).to_bytes(_COUNT_BYTES, "little"), *rows, *term_lists))


def unpack(block: bytes) -> tuple[NDArray[np.void], NDArray[np.uint32]]:
    """Return a block's facts, and all their terms one fact after another."""
    facts = np.frombuffer(block, FACT, int.from_bytes(block[:_COUNT_BYTES], "little"), _COUNT_BYTES)
    return facts, np.frombuffer(block, _TERM, offset=_COUNT_BYTES + facts.nbytes)


def identity(opaque: str) -> int:
    """Return the hash of an author or session as the table stores it, or 0 when unknown."""
    return term(Kind.MARK, opaque) if opaque else 0


def _encode(document: Document) -> tuple[bytes, bytes]:
    text = document.text
    found = search_words(text)
    content = [word for word in found if not word.stop]
    stems = {word.stem for word in content}
    # A capitalised function word may be a name, as in "Will likes tea".
    capitals = {word.stem for word in found if word.stop and text[word.start].isupper() and len(word.text) > 1}
    keywords, entities = (
        [word for tag in tags for word in search_words(tag)] for tags in (document.keywords, document.entities)
    )
    author, about_author = words(document.author_name), is_about_author(text, found)
    names_author = bool(author) and author[0].stem in stems
    if about_author:
        entities += [word for word in author if not word.stop or len(author) == 1]
    names, capitalised = _capitals(text, content, entities)
    day = document.day or datetime.fromtimestamp(document.at, UTC).date()
    spellings_by_kind = {
        Kind.STEM: stems,
        Kind.VARIANT: {spelling for word in content for spelling in spellings(word)}.union(capitals) - stems,
        Kind.KEYWORD: [spelling for word in keywords for spelling in spellings(word)],
        Kind.ENTITY: [spelling for word in entities for spelling in spellings(word)],
        Kind.SUBJECT: [word.stem for word in content[:1]],
        Kind.GRAM: [gram for word in (*content, *keywords) if not word.stop for gram in grams(word)],
        Kind.PAIR: pairs(content),
        Kind.DATE: calendar_days(find_dates(fold(text)), whole_months=True),
        Kind.LABEL: document.labels,
        Kind.MARK: [FIRST_PERSON] if about_author else [],
        Kind.DAY: days_told(text, day),
        Kind.ACCOUNT: [document.author_id] if document.author_id and (about_author or names_author) else [],
        Kind.NAME: names,
        Kind.CAPITAL: capitalised,
    }
    terms = sorted({term(kind, spelling) for kind, listed in spellings_by_kind.items() for spelling in listed})
    who = identity(document.author), identity(document.session)
    row = (document.id, document.at, document.trust, *who, len(stems), len(terms))
    return np.array([row], FACT).tobytes(), np.array(terms, _TERM).tobytes()


def _capitals(text: str, content: Sequence[Word], entities: Sequence[Word]) -> tuple[set[str], set[str]]:
    """Return the stems that are names, and those that may be. No typo is corrected into a name."""
    capitals = [word for word in content if text[word.start].isupper()]
    # German gives every noun a capital.
    names = {word.stem for word in capitals if word.language != "de" and _MID_SENTENCE.match(text, word.start)}
    names |= {word.stem for word in entities} - {word.stem for word in content if text[word.start].islower()}
    return names, {word.stem for word in capitals} - names
