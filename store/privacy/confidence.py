"""Whether a message asks that something go no further, or allows everyone to know it."""

import re
from collections.abc import Iterator
from functools import cache

from ..text.lexicon import frequencies
from ..text.patterns import EDGE, compiled, plain
from .languages import data

# A slip is mended only towards a word long enough to be recognised, and only if it is no everyday word itself.
_SHORTEST_MENDED = 4
_EVERYDAY = 3.6
_LOOK_BACK = 40


def asks_confidence(text: str) -> bool:
    """Whether the text asks that something stay in its chat."""
    return _asks(_spelled(text))


def permits_publishing(text: str) -> bool:
    """Whether the text plainly allows others to know. Any question, denial or reservation in it voids that."""
    said = _spelled(text)
    if "?" in said or _asks(said):
        return False
    granting = [language for language in _languages(said) if _pattern(language, "permits").search(said)]
    for language in granting:
        said = _pattern(language, "harmless").sub(" ", said)
    return bool(granting) and not any(_pattern(language, "hedges").search(said) for language in (*granting, "any"))


def besides_request(text: str) -> str:
    """What the text says apart from asking for confidence, in a plain spelling."""
    said = _spelled(text)
    rest = list(said)
    for start, end in _requests(said):
        rest[start:end] = " " * (end - start)
    return "".join(rest)


def _asks(said: str) -> bool:
    return any(_requests(said))


def _requests(said: str) -> Iterator[tuple[int, int]]:
    for language in _languages(said):
        waives = _pattern(language, "waives", r"\s?\Z")
        for match in _pattern(language, "asks").finditer(said):
            if not waives.search(said, max(0, match.start() - _LOOK_BACK), match.start()):
                yield match.span()


def _languages(said: str) -> Iterator[str]:
    """Every language whose script the text uses: a request is too short to tell more."""
    for language, lists in data("confidence").items():
        if compiled(lists.get("script", "[a-z]")).search(said):
            yield language


def _spelled(text: str) -> str:
    """Plain words with single spaces, no apostrophes or slips, and ` , ` or ` ? ` between clauses."""
    said = compiled(r"""['‘`´"“”«»*_] | (?<=\bb)/(?=[wt]\b)""").sub("", plain(text))
    said = compiled(r"(?<=\w)-(?=\w)").sub(" ", said)
    said = compiled(r"[?¿؟]+").sub(" ? ", said)
    said = compiled(r"(?: [^\w\s?\p{So}] | \n )+").sub(" , ", said)
    said = compiled(r"\p{So}").sub(r" , \g<0> , ", said)
    return " ".join(map(_mended, said.split()))


def _mended(word: str) -> str:
    if spelling := _spellings().get(word):
        return spelling
    if not _SHORTEST_MENDED - 1 <= len(word) < 20 or not word.isascii():
        return word
    meant = next(filter(None, map(_slips().get, (word, *_less_one(word)))), word)
    if meant != word and max(frequencies("LATIN").of(word).values(), default=0) >= _EVERYDAY:
        return word
    return meant


def _less_one(word: str) -> list[str]:
    return [word[:index] + word[index + 1 :] for index in range(len(word))]


@cache
def _spellings() -> dict[str, str]:
    return dict(pair.split("=") for pair in data("confidence")["en"]["spellings"].split())


@cache
def _slips() -> dict[str, str]:
    """Two spellings are one slip apart if they are alike once each has lost at most a letter."""
    keywords = data("confidence")["en"]["mended"].split()
    return {slip: word for word in keywords for slip in _less_one(word)} | {word: word for word in keywords}


@cache
def _pattern(language: str, heading: str, then: str = "") -> re.Pattern[str]:
    lists = data("confidence")[language]
    parts = data("confidence")["any"]["parts"] | lists.get("parts", {})

    def filled(pattern: str) -> str:
        return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{filled(parts[name[1]])})", pattern)

    options = lists.get(heading, "(?!)")
    body = plain(filled(options if isinstance(options, str) else "|".join(options)))
    return re.compile(f"{EDGE}(?:{body.replace('~', parts['gap'])}){EDGE}{then}")
