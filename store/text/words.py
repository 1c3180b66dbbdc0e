"""Tokenising of text in any mix of scripts. The language is detected from word frequencies."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import regex

from .lexicon import UNLISTED, Lists, bare, frequencies, lists
from .segmentation import HAN, HIRAGANA, inner_words, segments, unspaced_stem
from .stems import COMPOUNDING, compound_parts, korean_parts, other_stems, stem

_CJK = r"\p{Han}\p{Hiragana}\p{Katakana}ー\uff70\uff9e\uff9f"
_THAI = r"[[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&[\p{L}\p{M}]]"
_FIRST = rf"[[\p{{L}}\p{{N}}]--[{_CJK}{_THAI}\p{{Hangul}}]]"
_PIECE = rf"{_FIRST}[{_FIRST}\p{{M}}\u00ad\u200c\u200d]*+"
_TOKEN = regex.compile(
    rf"(?<spaced>{_PIECE}(?:[-_.\u2010\u2011]{_PIECE})*+|\p{{Hangul}}++)"
    rf"|(?<cjk>[{_CJK}][{_CJK}\u3099\u309a]*+)|(?<thai>{_THAI}++)",
    regex.V1,
)
_PIECES = regex.compile(r"[^-_.\u2010\u2011]+")
_DIGIT = regex.compile(r"\d")
_RUNS = regex.compile(r"\d+|[^\d\-_.\u2010\u2011]+")
_BESIDE_LETTER = regex.compile(r"(?<=\D)[-_.\u2010\u2011]|[-_.\u2010\u2011](?=\D)")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_UNWRITTEN = regex.compile(r"[\u00ad\u200c\u200d\u0640\u064b-\u0652\ufe00-\ufe0f]|(?<=i)\u0307")
_APOSTROPHES = ("'", "’")
# Longer than any word: a hash or a blob, which only matches as a whole.
_MAX_WORD_LENGTH = 48
# In a language without word lists, words this common are function words.
_FUNCTION_WORD = 6.0
# A short text leaves little to go on, so a script's most used language starts ahead.
_HEAD_START = 0.7
_MAX_CACHED = 10_000
_NO_LISTS = Lists()
_UNSPACED = {"zh": "CJK", "ja": "KANA", "th": "THAI"}


class Word(NamedTuple):
    """One word of a text, with its stem, position and properties."""

    text: str
    """The surface form, with case and width folded."""
    stem: str
    """The same in every sentence."""
    stop: bool
    start: int
    end: int
    variants: tuple[str, ...] = ()
    """Other stems that stand for this word: as its sentence's language stems it, unstemmed, or unhyphenated."""
    parts: tuple[str, ...] = ()
    """The stems of a compound's or an identifier's parts."""
    zipf: float = UNLISTED
    """How common it is in its language: 3 is once in a million words, 6 once in a thousand."""
    me: bool = False
    """The first person singular."""
    asks: bool = False
    """A question word."""
    chat: bool = False
    """A word typical of small talk."""
    polite: bool = False
    """Small talk, except in a plain question."""
    language: str = ""
    """That of its sentence."""
    native: float = 0.0
    """How common it is in that language; 0 if it is not listed there."""


class _Entry(NamedTuple):
    """What is known about a spelling, independent of its sentence."""

    script: str
    zipfs: dict[str, float]
    language: str
    votes: tuple[float, ...]
    """For each language of the script, how far above an unlisted word it stands."""


class _Reading(NamedTuple):
    """The analysis of a spelling as a word of one language."""

    stem: str
    variants: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    zipf: float = UNLISTED
    stop: bool = False
    roles: tuple[bool, bool, bool, bool] = (False, False, False, False)


def words(text: str) -> list[Word]:
    """Split a text into words, in order and in linear time."""
    tokens = list(_tokens(text))
    entries = [None if language else _entry(form) for form, language, *_ in tokens]
    languages = _detect_languages([entry for entry in entries if entry])
    shouted = text.isupper()
    found = []
    for (form, language, start, end, joined), entry in zip(tokens, entries, strict=True):
        if entry:
            language = languages.get(entry.script, entry.language)
        root, variants, parts, zipf, stop, roles = _reading(form, language)
        if stop and not shouted and _is_name(text, start, end, language):
            stop = False
        elif not stop:
            stop = _is_inflection(text, start, end, language)
        if joined:
            variants = (*variants, _reading(joined, language).stem)
        native = entry.zipfs.get(language, 0.0) if entry else zipf
        found.append(
            Word(form.replace("ı", "i"), root, stop, start, end, variants, parts, zipf, *roles, language, native)
        )
    return found


def _tokens(text: str) -> Iterator[tuple[str, str, int, int, str]]:
    """Yield each word's spelling, its language if the script decides it, its span, and its hyphenated whole."""
    han = "ja" if _KANA.search(text) else "zh"
    for match in _TOKEN.finditer(text):
        token, (start, end) = match[0], match.span()
        if match.lastgroup != "spaced":
            language = han if match.lastgroup == "cjk" else "th"
            for form, first, last in segments(token, language):
                yield form, language, start + first, start + last, ""
        elif token.isalpha() or _DIGIT.search(token):
            yield _fold(token), "", start, end, ""
        else:
            pieces = [(_fold(piece[0]), *piece.span()) for piece in _PIECES.finditer(token)]
            joined = "".join(piece[0] for piece in pieces) if 1 < len(pieces) < 5 else ""
            for form, first, last in pieces:
                yield form, "", start + first, start + last, joined


def _fold(token: str) -> str:
    if token.isascii():
        return token.lower()
    folded = _UNWRITTEN.sub("", unicodedata.normalize("NFKC", token).casefold()) or token
    return _DIGIT.sub(lambda digit: str(unicodedata.digit(digit[0], 0)), folded)


def _detect_languages(entries: list[_Entry]) -> dict[str, str]:
    """Map each script of a text to the language in which its words are likeliest."""
    votes_by_script: dict[str, list[tuple[float, ...]]] = {}
    for entry in entries:
        if entry.zipfs:
            votes_by_script.setdefault(entry.script, []).append(entry.votes)
    found = {}
    for script, votes in votes_by_script.items():
        totals = [sum(column, 0.0) for column in zip(*votes, strict=True)]
        totals[0] += _HEAD_START
        found[script] = frequencies(script).languages[totals.index(max(totals))]
    return found


def _is_inflection(text: str, start: int, end: int, language: str) -> bool:
    """Return whether the token is only grammar: the "won" of "won't", the "da" of "Ankara'da", the べた of 食べた."""
    if language == "ja":
        return bool(end - start < 3 and HAN.match(text[start - 1 : start]) and HIRAGANA.fullmatch(text, start, end))
    if language == "tr":
        return start > 1 and text[start - 1] in _APOSTROPHES and text[start - 2].isalnum()
    return text[end : end + 1] in _APOSTROPHES and text[end - 1 : end + 2 : 2].lower() == "nt"


def _is_name(text: str, start: int, end: int, language: str) -> bool:
    """Return whether capitals make a name of a function word, as with Will, May and IT in mid-sentence."""
    if end - start < 2 or not text[start].isupper() or start < 2 or text[start - 1] != " ":
        return False
    return text[start - 2].isalnum() and (language == "en" or text[start:end].isupper())


# Only listed words are cached, so that no name, number or secret outlives the fact that held it.
_ENTRIES: dict[str, _Entry] = {}
_READINGS: dict[tuple[str, str], _Reading] = {}
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


def _entry(form: str) -> _Entry:
    if entry := _ENTRIES.get(form):
        return entry
    entry = _look_up(form)
    if entry.zipfs:
        _cache_put(_ENTRIES, form, entry)
    return entry


def _reading(form: str, language: str) -> _Reading:
    if reading := _READINGS.get((form, language)):
        return reading
    if len(form) > _MAX_WORD_LENGTH:
        return _Reading(form)
    if _DIGIT.search(form):
        return _analyse_identifier(form)
    reading = _analyse_unspaced(form, language) if language in _UNSPACED else _analyse_spaced(form, language)
    if reading.zipf != UNLISTED:
        _cache_put(_READINGS, (form, language), reading)
    return reading


def _cache_put(kept: dict[_Key, _Value], key: _Key, value: _Value) -> None:
    if len(kept) >= _MAX_CACHED:
        kept.clear()
    kept[key] = value


def _look_up(form: str) -> _Entry:
    script = unicodedata.name(form[0], "").partition(" ")[0]
    table = frequencies(script)
    zipfs = table.of(form)
    # An unlisted word is usually an inflection or a compound of a listed one.
    starts = (table.of(form[:size]) for size in range(min(len(form), _MAX_WORD_LENGTH) - 1, 3, -1))
    evidence = zipfs or next(filter(None, starts), {})
    supported = [name for name in evidence if name in lists()] or evidence
    likeliest = max(supported, key=lambda name: evidence[name] + _HEAD_START * (name == table.languages[0]), default="")
    votes = tuple(zipfs[name] - UNLISTED if name in zipfs else 0.0 for name in table.languages) if zipfs else ()
    return _Entry(script, zipfs, likeliest or next(iter(table.languages), ""), votes)


def _analyse_spaced(form: str, language: str) -> _Reading:
    script, zipfs, own, _ = _entry(form)
    root, plain = stem(form, own), bare(form)
    if zipfs and language not in zipfs and own in lists():
        language = own  # a foreign word in this sentence
    if language == "ko":
        plain, zipfs = root, _entry(root).zipfs
    zipf = zipfs.get(language) or max(zipfs.values(), default=UNLISTED)
    listed = lists().get(language, _NO_LISTS)
    # In Latin script an accent can tell two listed words apart.
    forms = {form} if script == "LATIN" else {form, plain}
    stop = bool(forms & listed.stop) or (listed is _NO_LISTS and zipf >= _FUNCTION_WORD)
    variants = other_stems(form, language, script)
    # Do not look for German compounds in an English sentence.
    splitter = language if language in (*COMPOUNDING, "en") else own
    parts = tuple(stem(part, _entry(part).language) for part in compound_parts(form, splitter))
    if language == "ko":
        variants, parts = set(), korean_parts(root)
    return _Reading(root, tuple(sorted(variants - {root})), parts, zipf, stop, _roles(forms, listed))


def _analyse_unspaced(form: str, language: str) -> _Reading:
    listed, script, root = lists()[language], _UNSPACED[language], unspaced_stem(form)
    # Nothing lists Thai frequencies; its longer words are its rarer ones.
    default = max(6.0 - 0.35 * len(form), 3.0) if language == "th" else UNLISTED
    zipf = frequencies(script).of(form).get(language, default)
    # Hiragana that is common, or too short to be a word, is grammar.
    grammar = HIRAGANA.fullmatch(form) and (len(form) == 1 or zipf >= 4.6 or (len(form) == 2 and zipf == UNLISTED))
    parts = tuple(part for part in map(unspaced_stem, inner_words(form, script)) if part != root)
    return _Reading(root, (), parts, zipf, form in listed.stop or bool(grammar), _roles({form}, listed))


def _analyse_identifier(form: str) -> _Reading:
    """Analyse a word that contains digits. pve-01, pve_01 and pve01 are one word, but 1.5 is not 15."""
    runs = _RUNS.findall(form)
    if len(runs) == 1:
        # Short numbers are about as common as everyday words.
        return _Reading(form, zipf=max(6.0 - 0.7 * len(form), 3.0))
    parts = tuple(run if run.isdigit() else stem(run, _entry(run).language) for run in runs)
    return _Reading(bare(_BESIDE_LETTER.sub("", form)), parts=parts)


def _roles(forms: set[str], listed: Lists) -> tuple[bool, bool, bool, bool]:
    # English greetings count in every language.
    chat = forms & listed.chat or forms & lists()["en"].chat
    return bool(forms & listed.me), bool(forms & listed.ask), bool(chat), bool(forms & listed.polite)
