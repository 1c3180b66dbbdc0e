"""Classification of single words as given names, everyday words or, in English, verbs."""

from functools import cache

from ..text.dates import weekday_names
from ..text.lexicon import frequencies
from ..text.patterns import compiled, plain
from .languages import LATIN, data
from .reading import Reading, Token

# Hardly any name is used more often than this.
_EVERYDAY_ZIPF = 4.9
# Outside English, a name this common is in the list of given names.
_COMMON_ZIPF = 4.3
# A name is about as common in English as in its own language, and a word is far more common in its own.
_NATIVE_ZIPF_MARGIN = 0.8
_SHORTEST_ROOT = 5
_NATIVE_WORD_ZIPF = 5.3


def forms(token: Token, language: str) -> list[str]:
    """Return the word, followed by the names that it may be an inflection of."""
    key = token.key
    if key in _names("given"):
        return [key]
    endings, bases, prefixes = _affixes(language)
    stems = [key[: -len(ending)] for ending in endings if key.endswith(ending) and len(key) > len(ending) + 1]
    found = [stem + base for stem in stems for base in ("", *bases)]
    return [key, *found, *(key[1:] for prefix in prefixes if key.startswith(prefix) and len(key) > 3)]


def is_given_name(token: Token, language: str) -> bool:
    """Return whether the word is a common given name and not an everyday word."""
    # Indonesian "tim" is a team.
    if (token.word.stop or (token.word.zipf >= _NATIVE_WORD_ZIPF and language in LATIN[1:])) and not token.capital:
        return False
    if token.key in _names("given"):
        return True
    # A frequent word is seldom the inflection of a name.
    rare = token.word.zipf < _COMMON_ZIPF or (token.capital and not token.first and language != "de")
    return rare and not _names("given").isdisjoint(forms(token, language))


def is_twofold(token: Token) -> bool:
    """Return whether the word is both a name and an ordinary word, like Will or Rose."""
    return token.key in _names("twofold")


def is_known_thing(token: Token, language: str) -> bool:
    """Return whether the word is listed as a thing, a time or a weekday."""
    return token.has("thing", "time") or token.key in _names("things") or token.key in _weekdays(language)


def is_ordinary(token: Token, language: str) -> bool:
    """Return whether it is a word of the language. Frequency lists hold names too, but not their inflections."""
    word = token.word
    if word.stop or token.kinds or is_twofold(token):
        return True
    if is_given_name(token, language) or compiled(data("names")["surname_ending"]).search(token.key):
        return False
    if language == "en" or (language not in LATIN and token.key.isascii()):
        return word.zipf >= _EVERYDAY_ZIPF or _has_english_inflection(token.key)
    if word.parts or word.zipf >= _COMMON_ZIPF:
        return True
    if language in data("names")["inflections_of_words"]:
        return _inflects(word.text, language)
    if language not in (*LATIN, "ru"):
        return word.zipf >= 3
    # Here names inflect like words. An unlisted word is usually a form of a listed one.
    table = frequencies("LATIN" if language in LATIN else "CYRILLIC")
    roots = (word.text[:size] for size in range(min(len(word.text), 30) - 1, _SHORTEST_ROOT - 1, -1))
    return any(
        zipfs.get(language, 0) - zipfs.get("en", 0) >= _NATIVE_ZIPF_MARGIN
        for zipfs in map(table.of, (word.text, *roots))
    )


def is_verb(reading: Reading, index: int) -> bool:
    """Return whether the word may be the verb of a singular subject that stands before it."""
    token = reading.tokens[index]
    if token.has("verb", "affair", "serves", "rule") and not token.has("plural"):
        return True
    # In "Yoga classes start at six" the verb is still to come.
    following = reading.after(index)
    if following and following.has("verb", "plural", "rule") and reading.language == "en":
        return False
    if token.has("does", "duty"):
        return True
    if reading.language != "en" or token.word.stop or token.capital or not token.key.isalpha():
        return False
    if following and following.has("article", "pronoun") and not following.has("generic"):
        return True
    return token.key.endswith(("ed", "ly")) or (token.key.endswith("s") and not token.key.endswith(("ss", "us")))


def _inflects(word: str, language: str) -> bool:
    """Return whether the language has the word in another form too, or it ends as no name does."""
    if compiled(data("names")["word_ending"]).search(plain(word)):
        return True
    pairs = [pair.split("/") for pair in data("names")["inflections_of_words"][language].split()]
    inflections = [
        word.removesuffix(old) + new for pair in pairs for old, new in (pair, pair[::-1]) if word.endswith(old)
    ]
    return any(language in frequencies("LATIN").of(each) and plain(each) not in _names("given") for each in inflections)


def _has_english_inflection(key: str) -> bool:
    if compiled(data("names")["word_ending"]).search(key):
        return True
    inflections = [key + "s", key + "es", key + "ed", key + "d", key + "ing", key[:-1] + "ies"] if len(key) > 2 else []
    inflections += [
        key.removesuffix(end) for end in ("s", "es", "ed", "ly") if key.endswith(end) and len(key) > len(end) + 2
    ]
    return any("en" in frequencies("LATIN").of(word) and word not in _names("given") for word in inflections)


@cache
def _names(heading: str) -> frozenset[str]:
    return frozenset(plain(data("names")[heading]).split())


@cache
def _weekdays(language: str) -> frozenset[str]:
    names = [plain(name).rstrip("*") for name, _ in weekday_names(language)]
    return frozenset(name + ending for name in names for ending in ("", "s", "en"))


@cache
def _affixes(language: str) -> tuple[list[str], ...]:
    lists = data("names")["inflection"].get(language, {})
    return tuple(plain(lists.get(heading, "")).split() for heading in ("endings", "bases", "prefixes"))
