"""Detection of requests to keep something confidential, and of permission to publish it."""

import re
from collections.abc import Iterator
from functools import cache

from ...scopes.forks import loaded_once
from ..text.lexicon import frequencies
from ..text.patterns import EDGE, compiled, plain
from .languages import data

# A typo is corrected only to a word long enough to be recognised, and only if it is not a common word itself.
_MIN_CORRECTED_LENGTH = 4
_COMMON_ZIPF = 3.6
_LOOK_BACK = 40


def asks_confidence(text: str) -> bool:
    """Return whether the text asks that something stay in its chat."""
    return _has_request(_normalise(text))


def permits_publishing(text: str) -> bool:
    """Return whether the text plainly allows others to know. Any question, denial or reservation in it voids that."""
    said = _normalise(text)
    if "?" in said or _has_request(said):
        return False
    granting = [language for language in _languages(said) if _pattern(language, "permits").search(said)]
    for language in granting:
        said = _pattern(language, "harmless").sub(" ", said)
    return bool(granting) and not any(_pattern(language, "hedges").search(said) for language in (*granting, "any"))


def besides_request(text: str) -> str:
    """Return the text in plain spelling, with requests for confidentiality blanked out."""
    said = _normalise(text)
    rest = list(said)
    for start, end in _find_requests(said):
        rest[start:end] = " " * (end - start)
    return "".join(rest)


def _has_request(said: str) -> bool:
    return any(_find_requests(said))


def _find_requests(said: str) -> Iterator[tuple[int, int]]:
    for language in _languages(said):
        waives = _pattern(language, "waives", r"\s?\Z")
        for match in _pattern(language, "asks").finditer(said):
            if not waives.search(said, max(0, match.start() - _LOOK_BACK), match.start()):
                yield match.span()


def _languages(said: str) -> Iterator[str]:
    """Yield every language whose script the text uses, since a request is too short to identify its language."""
    for language, lists in data("confidence").items():
        if compiled(lists.get("script", "[a-z]")).search(said):
            yield language


def _normalise(text: str) -> str:
    """Normalise a text: plain words with single spaces, no apostrophes or typos, and ` , ` or ` ? ` between clauses."""
    said = compiled(r"""['‘`´"“”«»*_] | (?<=\bb)/(?=[wt]\b)""").sub("", plain(text))
    said = compiled(r"(?<=\w)-(?=\w)").sub(" ", said)
    said = compiled(r"[?¿؟]+").sub(" ? ", said)
    said = compiled(r"(?: [^\w\s?\p{So}] | \n )+").sub(" , ", said)
    said = compiled(r"\p{So}").sub(r" , \g<0> , ", said)
    return " ".join(map(_correct_typo, said.split()))


def _correct_typo(word: str) -> str:
    if spelling := _spellings().get(word):
        return spelling
    if not _MIN_CORRECTED_LENGTH - 1 <= len(word) < 20 or not word.isascii():
        return word
    meant = next(filter(None, map(_typos().get, (word, *_single_deletions(word)))), word)
    if meant != word and max(frequencies("LATIN").of(word).values(), default=0) >= _COMMON_ZIPF:
        return word
    return meant


def _single_deletions(word: str) -> list[str]:
    return [word[:index] + word[index + 1 :] for index in range(len(word))]


@cache
def _spellings() -> dict[str, str]:
    return dict(pair.split("=") for pair in data("confidence")["en"]["spellings"].split())


@cache
def _typos() -> dict[str, str]:
    """Map misspellings to keywords.

    Two spellings are one typo apart if they are equal once each has lost at most a letter.
    """
    keywords = data("confidence")["en"]["correctable"].split()
    return {typo: word for word in keywords for typo in _single_deletions(word)} | {word: word for word in keywords}


@loaded_once
def _pattern(language: str, heading: str, then: str = "") -> re.Pattern[str]:
    lists = data("confidence")[language]
    parts = data("confidence")["any"]["parts"] | lists.get("parts", {})

    def filled(pattern: str) -> str:
        return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{filled(parts[name[1]])})", pattern)

    options = lists.get(heading, "(?!)")
    body = plain(filled(options if isinstance(options, str) else "|".join(options)))
    return re.compile(f"{EDGE}(?:{body.replace('~', parts['gap'])}){EDGE}{then}")
