"""Capture without a model: requests to remember, and plainly stated preferences and decisions.

A wrong fact costs more than a missed one, so a sentence counts only if it opens (or, where the verb comes
last, ends) with a known form and makes sense without the conversation around it.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import regex

from ...store.text.patterns import compiled, expand, listed, read_data, without_piles
from ...store.text.screen import one_line, screen

_LONGEST_SENTENCE = 400
_LONGEST_NAME = 60
_CATEGORIES = {"preference": "user_pref", "decision": "project"}


@dataclass(frozen=True)
class Candidate:
    """A fact that a message states. The category is user_pref, project or general."""

    text: str
    category: str


def candidates(message: str, speaker: str | None) -> list[Candidate]:
    """Return the facts in a person's own words, once each. All of them pass the screen."""
    name = one_line(speaker or "", _LONGEST_NAME)
    found = (_candidate(sentence, name) for sentence in statements(message))
    return [each for each in dict.fromkeys(found) if each and not screen(each.text)]


def statements(message: str, longest: int = _LONGEST_SENTENCE) -> Iterator[str]:
    """Yield the speaker's own statements without their lead-in words, skipping questions, quotes and jokes."""
    message = unicodedata.normalize("NFC", without_piles(message)).replace("’", "'")
    if _pattern("not_in_earnest").search(message):
        return
    message = _pattern("lone_request").sub(r", \g<request>", _pattern("not_own").sub("\n", message))
    for match in _pattern("sentence").finditer(message):
        sentence = " ".join(match[0].split())
        if len(sentence) <= longest and not _pattern("question").search(sentence):
            yield _pattern("trimmings").sub("", sentence)


def _candidate(sentence: str, speaker: str) -> Candidate | None:
    for language in _data()["languages"]:
        if request := _pattern("request", language).match(sentence):
            fact = request["fact"].strip(" ,、，")
            if _pattern("no_fact", language).search(fact):
                return None
            return _attribute_to_speaker(fact, _category(fact, language) or "general", language, speaker)
    sentence = _pattern("remark").sub("", sentence)
    for language in _data()["languages"]:
        if category := _category(sentence, language):
            return _attribute_to_speaker(sentence, category, language, speaker)
    return None


def _category(sentence: str, language: str) -> str | None:
    for form, category in _CATEGORIES.items():
        if _pattern(form, language).match(sentence) and not _pattern("unsure", language).search(sentence):
            return category
    return None


def _attribute_to_speaker(fact: str, category: str, language: str, speaker: str) -> Candidate | None:
    is_personal = category == "user_pref" or _pattern("singular", language).search(fact)
    if speaker and (is_personal or _pattern("plural", language).search(fact)):
        rewritten = _in_third_person(fact, speaker) if language == "en" else None
        return Candidate(rewritten or f"{speaker}: {fact}", category)
    return None if is_personal else Candidate(fact, category)


def _in_third_person(sentence: str, speaker: str) -> str | None:
    """Rewrite an English sentence in the third person, or return None if more than its first words must change."""
    opening = _pattern("opening", "en").match(sentence)
    if not opening or _pattern("entangled", "en").search(sentence, opening.end()):
        return None
    rest = sentence[opening.end() :]
    if not opening["verb"]:
        return f"{speaker}'s{rest}"
    verb = _conjugate(opening["verb"].lower())
    return verb and f"{speaker} {(opening['adverbs'] or '').lstrip()}{verb}{rest}"


def _conjugate(verb: str) -> str | None:
    if verb in _data()["irregular"]:
        return str(_data()["irregular"][verb])
    if verb in listed(_data()["lists"]["present"]):
        return f"{verb}s"
    return verb if _pattern("unchanging", "en").fullmatch(verb) else None


@cache
def _pattern(name: str, language: str = "") -> regex.Pattern[str]:
    parts = _data()["parts"] | _data()["languages"].get(language, {})
    return compiled(expand(parts[name], parts, _data()["lists"]), regex.IGNORECASE)


def _data() -> Any:
    return read_data(Path(__file__).with_name("rules.yaml"))
