"""Names of people, places and things: normalising, guessing and finding them in text of any script."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import regex

from .patterns import compiled, expand, listed, plain, read_data, without_piles

_EDGES = " ,;:!?'\"«»“”„‘’"
_MAX_WORDS = 5
_MAX_CHARACTERS = 60
_PROBE_LENGTH = 4


def name_key(name: str) -> str:
    """Return the normalised spelling under which a name is stored.

    Tombstones are made from it: never change its results.
    """
    key = unicodedata.normalize("NFKC", name).casefold()
    key = " ".join(key.replace("-", " ").replace("_", " ").replace("ё", "е").split())
    key = key.lstrip(_EDGES).rstrip(_EDGES + ".")
    is_dotted_name = key.startswith(".") and key[1:2].isalnum()
    return key if is_dotted_name else key.lstrip(_EDGES + ".")


def guess_names(text: str) -> list[str]:
    """Return the likely names in a text, once each and in order of appearance."""
    text = _strip_non_prose(text)
    found = [
        (match.start(), name)
        for match in _pattern("capitalised").finditer(text)
        if " " in (name := _without_opener(match, 0))
    ]
    for kind in ("quoted", "honoured"):
        found += [(match.start(), match["name"].strip(" ,.")) for match in _pattern(kind).finditer(text)]
    names: dict[str, str] = {}
    for _, name in sorted(found):
        if _could_be_name(name):
            names.setdefault(name_key(name), name)
    return list(names.values())


def guess_aliases(text: str) -> list[tuple[str, str]]:
    """Return (name, alias) pairs from "X aka Y" and its equivalents."""
    text = _strip_non_prose(text)
    pairs = []
    for link in _pattern("alias_link").finditer(text):
        before = _pattern("name_before").search(text, max(0, link.start() - _MAX_CHARACTERS), link.start())
        after = _pattern("name_after").match(text, link.end())
        if before and after:
            pairs.append((_without_opener(before, "name"), after["name"]))
    return [
        (name, alias)
        for name, alias in dict.fromkeys(pairs)
        if _could_be_name(name) and _could_be_name(alias) and name_key(name) != name_key(alias)
    ]


def names_in(text: str, name: str) -> bool:
    """Return whether the text contains the name as whole words, ignoring case, accents and inflection."""
    wanted = _name_tokens(name)
    if not wanted:
        return False
    if _pattern("one_character").fullmatch("".join(wanted)):
        # One Chinese character is part of too many words to count inside any.
        return wanted[0] in _pattern("han_run").findall(plain(text))
    readings = _base_forms_by_word(text)
    return any(
        all(word in readings[start + offset] for offset, word in enumerate(wanted))
        for start in range(len(readings) - len(wanted) + 1)
        if wanted[0] in readings[start]
    )


def name_probes(text: str) -> set[str]:
    """Return a small set of look-up keys that includes the `name_probe` of every name in the text."""
    return {word[:_PROBE_LENGTH] for reading in _base_forms_by_word(text) for word in reading}


def name_probe(name: str) -> str:
    """Return the look-up key that `name_probes` gives for any text that contains this name."""
    return "".join(_name_tokens(name)[:1])[:_PROBE_LENGTH]


def _name_tokens(name: str) -> list[str]:
    return _pattern("token").findall(plain(name).strip(_EDGES).rstrip(_EDGES + "."))


def _base_forms_by_word(text: str) -> list[set[str]]:
    """Return the possible base forms of each word of the text."""
    languages = tuple(
        language for language in _data()["inflection"] if _pattern(language, regex.IGNORECASE).search(text)
    )
    tokens = _pattern("token").findall(plain(text))
    if not languages:
        return [{token} for token in tokens]
    endings, prefixes = _affixes(languages)
    return [_base_forms(token, endings, prefixes) for token in tokens]


def _base_forms(word: str, endings: dict[str, list[str]], prefixes: dict[str, list[str]]) -> set[str]:
    bases = {word}
    for size in range(1, 7):
        bases.update(word[:-size] + base for base in endings.get(word[-size:], ()) if len(word) > size + 1)
        bases.update(base + word[size:] for base in prefixes.get(word[:size], ()) if len(word) > size + 2)
    return bases


@cache
def _affixes(languages: tuple[str, ...]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Return two tables that map each ending, and each prefix, to what it may have replaced."""
    tables: dict[str, dict[str, list[str]]] = {"endings": {}, "prefixes": {}}
    for language in languages:
        for side, paradigms in _data()["inflection"][language].items():
            for base, forms in paradigms.items():
                for form in listed(plain(forms)):
                    tables[side].setdefault(form, []).append(plain(base))
    return tables["endings"], tables["prefixes"]


def _strip_non_prose(text: str) -> str:
    """Return the text without code and addresses, whose capitals and quotes mark no names."""
    return _pattern("not_prose").sub("\n", unicodedata.normalize("NFC", without_piles(text)))


def _without_opener(match: regex.Match[str], group: int | str) -> str:
    """Return the matched words, without those that are capitalised only because they start a sentence."""
    words = match[group].split()
    if _pattern("sentence_start").match(match.string, match.start(group)):
        while words and words[0].casefold() in _openers():
            del words[0]
    return " ".join(words)


def _could_be_name(name: str) -> bool:
    return (
        1 < len(name) <= _MAX_CHARACTERS
        and len(name.split()) <= _MAX_WORDS
        and name.casefold() not in _openers()
        and not _pattern("no_name").search(name)
    )


@cache
def _openers() -> frozenset[str]:
    return frozenset(" ".join(_data()["openers"].values()).casefold().split())


@cache
def _pattern(name: str, flags: int = 0) -> regex.Pattern[str]:
    return compiled(expand(_data()["parts"][name], _data()["parts"], _data()["lists"]), flags)


def _data() -> Any:
    return read_data(Path(__file__).with_name("names.yaml"))
