"""Comparison of letter case where it matters: in links, paths, codes and identifiers, but not in ordinary words."""

import re
import unicodedata

from ..digests.normalise import normalise
from .lexicon import frequencies

_TERM = re.compile(r"`[^`\n]{1,200}`|[\w~/\\.:@%?=&#+-]+")
_HOST = re.compile(r"(?:[a-z]+://|www\.)[^/?#]*|[^@/]+@[^@/]+$", re.IGNORECASE)
_PATH = re.compile(r"`|[~.]{0,2}/\w|--?[a-z]|.*[_\\]|[^/]*\.[a-z]+/|.*/[^/]*\.[a-z]", re.IGNORECASE)
# "7pm", "4b" and "mp3" are written either way.
_CASE_INSENSITIVE = re.compile(r"[\d.:-]+[a-z]{0,3}|[a-z]{1,2}\d\d?", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]+")


def same_text(one: str, other: str) -> bool:
    """Return whether two texts differ at most in spacing, final punctuation and the case of ordinary words."""
    return normalise(one) == normalise(other) and not differ_in_case(one, other)


def differ_in_case(one: str, other: str) -> bool:
    """Return whether both have some term whose case matters, and write it differently."""
    ours, theirs = _terms(one), _terms(other)
    shouted = one.isupper() or other.isupper()
    return any(
        _case_matters(a, b, shouted)
        for term in ours.keys() & theirs.keys()
        for a, b in zip(ours[term], theirs[term], strict=False)
        if a != b
    )


def address(written: str) -> str:
    """Return the canonical spelling of a link or email address. Only what follows the host keeps its case."""
    host = _HOST.match(written)
    return host[0].lower() + written[host.end() :] if host else written


def _terms(text: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for match in _TERM.finditer(unicodedata.normalize("NFKC", text)):
        term = match[0].rstrip(".:?")
        found.setdefault(term.casefold(), []).append(term)
    return found


def _case_matters(a: str, b: str, shouted: bool) -> bool:
    if _HOST.match(a):
        return address(a) != address(b)
    if _PATH.match(a):
        return True
    if _CASE_INSENSITIVE.fullmatch(a):
        return False
    if any(char.isdigit() for char in a):
        # A capital at the start of a part may be the sentence's or a title's: "Pve-01", "3-Bedroom".
        return _is_mixed_case(a) or _is_mixed_case(b) or (not shouted and a.isupper() != b.isupper())
    # An iPhone is an iphone, but getUser is not getuser.
    return (_is_mixed_case(a) and _is_mixed_case(b)) or ((_is_mixed_case(a) or _is_mixed_case(b)) and not _is_word(a))


def _is_mixed_case(term: str) -> bool:
    """Return whether the term has a capital that neither a name nor all-caps writing explains."""
    runs = _LETTERS.findall(term)
    within = any(run not in (run.lower(), run.upper(), run.capitalize()) for run in runs)
    pieces = (piece for piece in re.split("[-/.]", term) if not piece.isalpha())
    return within or any(piece not in (piece.lower(), piece.upper(), piece.capitalize()) for piece in pieces)


def _is_word(term: str) -> bool:
    return all(frequencies("LATIN").of(run) for run in _LETTERS.findall(term.lower()))
