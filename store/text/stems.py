"""Stemming and compound splitting, for scripts that put spaces between words."""

from functools import cache

from ..digests import snowball
from .lexicon import bare, frequencies, lists

# The languages that are stemmed by their lists of affixes.
_SHORTEST_STEM = {"ar": 2, "bn": 3, "tr": 4}
COMPOUNDING = ("de", "nl")
_LINKS = ("", "s", "n", "en", "e", "es")
# A compound this common is a word of its own: a Hochzeit is not a kind of Zeit.
_LEXICALISED = 4.3


def stem(word: str, language: str) -> str:
    """Stem a lower-case word, read as a word of this language."""
    word = _irregular_bases(language).get(word, word)
    if language == "ko":
        return _stem_korean(word)
    if language not in _SHORTEST_STEM:
        # Stems of one or two letters would make unrelated words collide.
        return bare(snowball.stem(word, language, 1 if language in ("en", "hi") else 3))
    word, shortest = bare(word), _SHORTEST_STEM[language]
    starts = (size for size in range(len(word) - 2, 1, -1) if word[:size] in lists()[language].beginnings)
    word = word[next(starts, 0) :]
    while (shorter := _without_ending(word, language, shortest)) != word:
        word = shorter
    return word


def other_stems(word: str, language: str, script: str) -> set[str]:
    """Return the word's possible stems in this language, for search to try besides its main stem."""
    found = {stem(word, language), bare(word), bare(snowball.stem(word, language, 2))}
    for rule in lists()[language].persons if language in lists() else ():
        old, new = rule.split("/")
        if word.startswith(old[:-1]) if old.endswith("-") else word.endswith(old[1:]):
            other = new[:-1] + word[len(old) - 1 :] if old.endswith("-") else word[: 1 - len(old)] + new[1:]
            if len(word) > 2 and language in frequencies(script).of(other):
                found.add(stem(other, language))
    return found


def compound_parts(word: str, language: str) -> tuple[str, ...]:
    """Return the parts of a German or Dutch compound, or an empty tuple for any other word."""
    if language not in COMPOUNDING or len(word) < 7:
        return ()
    known = frequencies("LATIN").of
    whole = known(word).get(language, 0.0)
    # Short words turn up inside others by chance, so they count only in a word that is rare.
    shortest = 5 if whole >= _LEXICALISED else 3
    best, parts = max(whole, 3.0), list[str]()
    for cut in range(shortest, len(word) - shortest + 1):
        head = word[cut:]
        head_zipf = known(head).get(language, 0.0)
        if not head_zipf or head in lists()[language].stop:
            continue
        for first in (word[:cut].removesuffix(link) for link in _LINKS if word[:cut].endswith(link)):
            if len(first) < shortest or first in lists()[language].stop:
                continue
            # An unlisted first part may be a compound itself.
            first_zipf = known(first).get(language, 0.0) or (3.0 if len(first) > 7 and len(head) > 3 else 0.0)
            score = (first_zipf + head_zipf) / 2 - 0.4 * (min(len(first), len(head)) == 3)
            if first_zipf and score > best:
                best, parts = score, [first, head]
    return (*parts, *compound_parts(parts[0], language)) if parts and not known(parts[0]) else tuple(parts)


def related(root: str) -> tuple[str, ...]:
    """Return the stems of related words that may match this one, as "cat" does "pet"."""
    return _relations().get(root, ())


def korean_parts(root: str) -> tuple[str, ...]:
    """Return the known words inside an unlisted one, since Korean may write a series of nouns without spaces."""
    known, parts, at = frequencies("HANGUL").of, [], 0
    while at < len(root) - 1 and not known(root):
        ends = (end for end in range(min(at + 6, len(root)), at + 1, -1) if known(root[at:end]))
        end = next(ends, at + 1)
        if end - at > 1 and root[at:end] not in lists()["ko"].endings:
            parts.append(root[at:end])
        at = end
    return tuple(parts)


def _stem_korean(word: str) -> str:
    """Return the longest known word that is followed only by particles and endings."""
    known, endings = frequencies("HANGUL").of, lists()["ko"].endings
    cuts = {len(word)}
    for _ in range(3):
        cuts |= {cut for end in cuts for cut in range(1, end) if word[cut:end] in endings}
    for cut in sorted(cuts, reverse=True):
        if zipf := known(word[:cut]).get("ko"):
            # The list also holds some words with their particle, which are rarer than the word alone.
            shorter = _without_ending(word[:cut], "ko", 2)
            return shorter if known(shorter).get("ko", 0.0) > zipf + 0.7 else word[:cut]
    return word[: min((cut for cut in cuts if cut > 1), default=len(word))]


def _without_ending(word: str, language: str, shortest: int) -> str:
    endings = lists()[language].endings
    return next((word[:cut] for cut in range(shortest, len(word)) if word[cut:] in endings), word)


@cache
def _irregular_bases(language: str) -> dict[str, str]:
    groups = [group.split("/") for group in lists()[language].irregular] if language in lists() else []
    return {form: base for base, *forms in groups for form in forms}


@cache
def _relations() -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for language, listed in lists().items():
        for group in sorted(listed.related):
            first, *others = (stem(word, language) for word in group.split("/"))
            found[first] = (*found.get(first, ()), *others)
            found |= {other: (*found.get(other, ()), first) for other in others}
    return found
