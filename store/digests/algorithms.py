"""The digest algorithms. Each one lists the spellings of a text that are hashed."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from . import lists, signs
from .dates import unpin
from .key import Piece, key_of, pieces, plain
from .normalise import normalise, normalise_as_holographic
from .phrases import Phrases, fold

Spell = Callable[[str], list[str]]

_ACCENT = re.compile("(?<=[A-Za-z])[\u0300-\u036f]+")
_STROKED = str.maketrans("łŁı", "lLi")


class Algorithm(NamedTuple):
    """A digest algorithm: the spellings to store for a text, and the spellings to look up."""

    stored: Spell
    """The spellings that are hashed to block a text."""
    sought: Spell
    """The spellings that are hashed to check whether a text is blocked."""
    keys: Spell = lambda text: []
    """The text's keys, whose parts are sought to find a blocked text inside it."""
    part: str = ""
    """What such a part is spelt with, before its words."""


def _holographic(text: str) -> list[str]:
    return [normalise_as_holographic(form) for form in dict.fromkeys((text, unpin(text)))]


def _first(text: str) -> list[str]:
    text = unpin(text)
    key = key_of(pieces(text))
    return [f"text {normalise(text)}", *([f"claim {key}"] if key else [])]


def _second(text: str, sought: bool) -> list[str]:
    """Return spellings like `_first`, with signs, symbols and meaningful accents in the key.

    Emoji and modal verbs are details, which a rewording may add or leave out but not exchange: "can swim" meets
    "swims", and not "must swim". So a detail is stored as itself and as "some", and sought as itself and as "none".
    """
    text = unpin(text)
    folded, found = fold(plain(text)), pieces(text, _signs, _currencies)
    keys, telling = _keys(text, found), " ".join(signs.accented(folded))
    links = {piece.end for piece in found if piece.key is None and folded[piece.start].isalpha()}
    details = (
        "".join(emoji for _, emoji in signs.emoji(folded, links)),
        " ".join(modal for _, _, modal in _modals().find(folded)),
    )
    given, lacking = ("none", ["none", "some"]) if sought else ("some", ["none"])
    choices = [[detail, given] if detail else lacking for detail in details]
    claims = ["\n".join(("claim", *parts)) for parts in product(keys, [telling], *choices)]
    # No spelling of another algorithm begins like this, so all can share a key.
    return [f"2\n{spelling}" for spelling in (f"text\n{normalise(text)}", *claims)]


def _keys(text: str, found: list[Piece]) -> list[str]:
    """Return the text's key, and its key without accents, since a word without them may stem differently."""
    bare = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text))).translate(_STROKED)
    hasty = found if bare == text else pieces(bare, _signs, _currencies)
    # A negating ending may go unrecognised without its accents.
    if sum(piece.negates for piece in hasty) != sum(piece.negates for piece in found):
        hasty = found
    return [key for key in dict.fromkeys(map(key_of, (found, hasty))) if key]


def _second_keys(text: str) -> list[str]:
    text = unpin(text)
    return _keys(text, pieces(text, _signs, _currencies))


def _signs(rest: str) -> Iterator[Piece]:
    yield from (Piece(*match.span(), signs.signed(match[0])) for match in signs.SIGNED_WORD.finditer(rest))
    yield from (Piece(*match.span(), "-") for match in signs.MINUS.finditer(rest))
    yield from (Piece(*symbol) for symbol in signs.symbols(rest))


def _currencies(rest: str) -> Iterator[Piece]:
    """Find the currency symbols that the language does not list beside their names."""
    return (Piece(*match.span(), match[0]) for match in signs.CURRENCY.finditer(rest))


@cache
def _modals() -> Phrases[str]:
    return lists.by_heading(lists.read("second")["modals"])


ALGORITHMS = {
    "holographic": Algorithm(_holographic, _holographic),
    "bulkhead": Algorithm(_first, _first, lambda text: [key_of(pieces(unpin(text)))], "claim "),
    "bulkhead-2": Algorithm(
        lambda text: _second(text, sought=False), lambda text: _second(text, sought=True), _second_keys, "2\npart\n"
    ),
}
# The algorithms that a file may have used with its own key. New digests use the first.
OWN = ("bulkhead-2", "bulkhead")
