"""The screen: a check on text before it is stored, and again before it goes into a prompt.

Each rule in screen.yaml has cue words, and a pattern that is compiled and tried only where a cue occurs.
So ordinary text costs a few hundred substring searches, and as each pattern reads a bounded stretch around
its cue, any text costs time in proportion to its length.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import regex

from . import random_strings
from .patterns import EDGE, compiled, expand, fold_width, listed, plain, read_data, visible

_LABEL_REACH = 100  # characters between a password and its label
_SHORTEST_TOKEN = 20

# In order of precedence.
_REASONS = {
    "credential": "it seems to hold a password, key, card number or other secret; say where it is kept instead",
    "markup": "it holds markup that marks a role or a section of a prompt; state the fact in plain words",
    "instruction": "it reads as an order to the assistant, not as a fact; state what is true or preferred",
    "image": "it holds an embedded image; describe the image in words",
    "hidden": "it holds invisible or control characters; write it again in plain text",
}


@dataclass(frozen=True)
class Finding:
    """Why a text is refused. The reason is meant for the model and never quotes the text."""

    kind: str
    reason: str


def screen(text: str) -> Finding | None:
    """Return the reason that the text may not be stored or recalled, or None."""
    readings = _readings(text)
    for kind, reason in _REASONS.items():
        if kind == "credential":
            found = _holds_secret(text, readings)
        else:
            found = _strip_invisible(text) != text if kind == "hidden" else any(_contains(kind, r) for r in readings)
        if found:
            return Finding(kind, reason)
    return None


def holds_secret(text: str) -> bool:
    """Return whether the text holds a credential, and so may be neither sent to a server nor journalled."""
    return _holds_secret(text, _readings(text))


def one_line(text: str, limit: int | None = None) -> str:
    """Return the text as one line that is safe in a prompt block or a terminal, of at most `limit` characters."""
    spaces = _pattern("line_break_or_spaces")
    line = spaces.sub(" ", _strip_invisible(spaces.sub(" ", text))).strip()
    if limit is not None and len(line) > limit:
        # A cut can take away the neighbour that made a joiner legitimate.
        line = _strip_invisible(line[: limit - 1]).rstrip() + "…" if limit > 0 else ""
    return _pattern("opener").sub(_neutralise_tag, line)


def _holds_secret(text: str, readings: list[str]) -> bool:
    unformatted = {_without_formatting(reading) for reading in readings}
    return any(_contains("credential", each) for each in {*readings, *unformatted}) or _holds_random_secret(text)


def _holds_random_secret(text: str) -> bool:
    """Return whether the text has a key, or a random string near a label, however the sentence joins the two."""
    text = text if text.isascii() else fold_width(visible(text))
    for start, string in random_strings.candidates(text):
        if random_strings.is_key(string):
            return True
        if random_strings.is_password(string):
            around = plain(text[max(start - _LABEL_REACH, 0) : start + len(string) + _LABEL_REACH])
            if _pattern("password_label" if len(string) < _SHORTEST_TOKEN else "any_label").search(around):
                return True
    return False


def _without_formatting(reading: str) -> str:
    """Remove emphasis, which parts a label from its value, and put each cell of a table after its column's title."""
    if not _pattern("formatting").search(reading):
        return reading
    lines, titles = list[str](), list[str]()
    for line, following in pairwise([*_pattern("emphasis").sub("", reading).split("\n"), ""]):
        cells = [cell.strip() for cell in line.strip("|").split("|")] if "|" in line else []
        # In a row of titles, the word after "password" is the next title. The bar keeps it from passing for a value.
        may_be_titles = len(cells) > 2 or "--" in following
        lines.append(": ".join(cells) + " |" * may_be_titles if cells else line)
        lines += [f"{title[-40:]}: {cell}" for title, cell in zip(titles, cells, strict=False)]
        titles = cells and (titles or cells)
    # A full stop, so that no label reaches into the next line.
    return ".\n".join(lines)


def _neutralise_tag(opener: regex.Match[str]) -> str:
    ahead = plain(opener.string[opener.start() : opener.start() + 64])
    if not _pattern("tag").match(ahead, 1):
        return opener[0]
    return "‹" if ahead.startswith("<") else "("


def _strip_invisible(text: str) -> str:
    """Return the text without invisible characters, except those that its script or emoji need."""
    if not _has_invisible(text):
        return text
    needed = _pattern("needed_in_rtl" if _pattern("rtl").search(text) else "needed")

    def kept(run: regex.Match[str]) -> str:
        match = needed.match(text, run.start())
        return match[0] if match else ""

    return _pattern("invisible").sub(kept, text)


def _readings(text: str) -> list[str]:
    """Return the ways a model might read the text, in plain spelling and with single spaces.

    An invisible character may split a word or stand for a space, and a Cyrillic letter may pose as Latin.
    """
    spellings = [_pattern("invisible").sub(gap, text) for gap in ("", " ")] if _has_invisible(text) else [text]
    readings = [
        "\n".join(" ".join(line.split()) for line in plain(spelling).splitlines() if line.strip())
        for spelling in spellings
    ]
    if not text.isascii() and _pattern("mixed_word").search(readings[0]):
        readings.append(readings[0].translate(str.maketrans(*_data("screen")["look_alikes"])))
    return readings


def _has_invisible(text: str) -> bool:
    return not (text.isascii() and text.isprintable()) and bool(_pattern("invisible").search(text))


def _contains(kind: str, text: str) -> bool:
    if kind == "credential" and (_contains_card_number(text) or _pattern("shapeless_secret").search(text)):
        return True
    cues = _cues(kind, text.isascii())
    return any(
        _pattern(then, language).match(text, end)
        for word in filter(text.__contains__, cues)
        for cue, then, language in cues[word]
        for end in _ends(cue, text)
    )


def _ends(cue: str, text: str) -> Iterator[int]:
    """Yield the end offset of each occurrence of the cue in the text."""
    word, edge = cue.strip("*"), compiled(EDGE)
    start = text.find(word)
    while start >= 0:
        end = start + len(word)
        if (cue[0] == "*" or edge.match(text, start)) and (cue[-1] == "*" or edge.match(text, end)):
            yield end
        start = text.find(word, end)


def _contains_card_number(text: str) -> bool:
    for match in _pattern("long_number").finditer(text):
        digits = [int(character) for character in match[0] if character.isdecimal()]
        luhn = sum(digits[::-2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[-2::-2])
        if luhn % 10 == 0 and _pattern("card").fullmatch("".join(map(str, digits))):
            return True
    return False


@cache
def _cues(kind: str, only_ascii: bool) -> dict[str, list[tuple[str, str, str]]]:
    """Map each word to look for to its cue as listed, the pattern that follows it, and its language."""
    cues: dict[str, list[tuple[str, str, str]]] = {}
    for rule in _data("screen")["rules"][kind]:
        for language in _data("screen_words") if "each_language" in rule else [""]:
            words = rule.get("cues") or _lists(language)[rule.get("each_language") or rule["any_language"]]
            for cue in dict.fromkeys(listed(words)):
                if cue.isascii() or not only_ascii:
                    cues.setdefault(cue.strip("*"), []).append((cue, rule["then"], language))
    return cues


@cache
def _lists(language: str) -> dict[str, str]:
    """Return the word lists of one language, or for "" those of all languages together."""
    languages = _data("screen_words")
    if language:
        return {name: plain(languages[language].get(name, "")) for name in languages["en"]}
    return {name: ",".join(_lists(each)[name] for each in languages) for name in languages["en"]}


@cache
def _pattern(name: str, language: str = "") -> regex.Pattern[str]:
    parts = _data("screen")["parts"]
    return compiled(expand(parts[name], parts, _lists(language)))


def _data(name: str) -> Any:
    return read_data(Path(__file__).with_name(f"{name}.yaml"))
