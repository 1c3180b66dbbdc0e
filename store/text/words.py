"""The words of a text in any mix of scripts. Nobody names the language: word frequencies reveal it."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import regex

from .lexicon import UNLISTED, Lists, bare, frequencies, lists
from .stems import compound_parts, snowball_stem, stem
from .unspaced import HIRAGANA, inner_words, segments, unspaced_stem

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
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_UNWRITTEN = regex.compile(r"[\u00ad\u200c\u200d\u0640\u064b-\u0652\ufe00-\ufe0f]|(?<=i)\u0307")
_APOSTROPHES = ("'", "’")
# Longer than any word: a hash or a blob, which only matches as a whole.
_LONGEST = 48
# In a language without word lists, words this common are function words.
_FUNCTION_WORD = 6.0
_NO_LISTS = Lists()


@dataclass(frozen=True)
class Word:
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
    chat: bool = False
    """Whether it is the stuff of small talk."""
    me: bool = False
    """Whether it is the first person singular."""


class _Entry(NamedTuple):
    """What a spelling says about itself, whatever its sentence."""

    script: str
    zipfs: dict[str, float]
    language: str


class _Reading(NamedTuple):
    """A spelling as a word of one language."""

    stem: str
    variants: tuple[str, ...]
    parts: tuple[str, ...]
    zipf: float
    stop: bool
    chat: bool
    me: bool


def words(text: str) -> list[Word]:
    """Split a text into words, in order and in linear time."""
    tokens = list(_tokens(text))
    entries = [_entry(form) if not language else None for form, language, *_ in tokens]
    languages = _languages([entry for entry in entries if entry])
    shouted = text.isupper()
    found = []
    for (form, language, start, end, joined), entry in zip(tokens, entries, strict=True):
        if entry:
            language = languages.get(entry.script, entry.language)
        reading = _reading(form, language)
        stop = reading.stop
        if entry and entry.script == "LATIN":
            stop = _is_clitic(text, start, end, language) or (
                stop and (shouted or not _is_name(text, start, end, language))
            )
        variants = (*reading.variants, stem(joined, language)) if joined else reading.variants
        text_form = form.replace("ı", "i")
        found.append(
            Word(
                text_form,
                reading.stem,
                stop,
                start,
                end,
                variants,
                reading.parts,
                reading.zipf,
                reading.chat,
                reading.me,
            )
        )
    return found


def _tokens(text: str) -> Iterator[tuple[str, str, int, int, str]]:
    """Each word's spelling, its language where the script settles it, its span, and its hyphenated whole."""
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


def _languages(entries: list[_Entry]) -> dict[str, str]:
    """For each script of a text, the language in which its words are likeliest."""
    votes: dict[str, dict[str, float]] = {}
    for script, zipfs, _ in entries:
        if zipfs:
            # English turns up in every language's list, and a short text leaves little to go on.
            tally = votes.setdefault(script, {"en": 0.7} if script == "LATIN" else {})
            for language, zipf in zipfs.items():
                tally[language] = tally.get(language, 0.0) + zipf - UNLISTED
    return {script: max(tally, key=tally.__getitem__) for script, tally in votes.items()}


def _is_clitic(text: str, start: int, end: int, language: str) -> bool:
    """The "won" of "won't", and the "da" of "Ankara'da"."""
    if language == "tr":
        return start > 1 and text[start - 1] in _APOSTROPHES and text[start - 2].isalnum()
    return text[end : end + 1] in _APOSTROPHES and text[end - 1 : end + 3 : 2].lower() == "nt"


def _is_name(text: str, start: int, end: int, language: str) -> bool:
    """Will, May and IT are not function words in the middle of a sentence."""
    if end - start < 2 or not text[start].isupper() or start < 2 or text[start - 1] != " ":
        return False
    return text[start - 2].isalnum() and (language == "en" or text[start:end].isupper())


def _entry(form: str) -> _Entry:
    return _cached_entry(form) if _is_plain(form) else _cached_entry.__wrapped__(form)


def _reading(form: str, language: str) -> _Reading:
    return _cached_reading(form, language) if _is_plain(form) else _cached_reading.__wrapped__(form, language)


def _is_plain(form: str) -> bool:
    """Numbers, codes and blobs can be a whole secret, so no cache keeps them."""
    return len(form) <= 24 and (form.isalpha() or not _DIGIT.search(form))


@lru_cache(maxsize=8192)
def _cached_entry(form: str) -> _Entry:
    script = unicodedata.name(form[0], "").partition(" ")[0]
    table = frequencies(script)
    zipfs = table.of(form)
    # An unlisted word is usually an inflection or a compound of a listed one.
    starts = (table.of(form[:size]) for size in range(min(len(form), _LONGEST) - 1, 3, -1))
    evidence = zipfs or next(filter(None, starts), {})
    likeliest = max(evidence, key=lambda name: evidence[name] + 0.7 * (name == "en"), default="")
    return _Entry(script, zipfs, likeliest or next(iter(table.languages), ""))


@lru_cache(maxsize=8192)
def _cached_reading(form: str, language: str) -> _Reading:
    if len(form) > _LONGEST:
        return _Reading(form, (), (), UNLISTED, False, False, False)
    if _DIGIT.search(form):
        return _identifier(form)
    if language in ("zh", "ja", "th"):
        return _unspaced(form, language)
    _, zipfs, own = _entry(form)
    # A word that its sentence's language lacks is a visitor from its own.
    if zipfs and language not in zipfs and language in lists() and own in lists():
        own_lists = lists()[own]
        language = own if form in own_lists.stop or form in own_lists.chat else language
    root, plain = stem(form, own), bare(form)
    listed = lists().get(language, _NO_LISTS)
    zipf = zipfs.get(language) or max(zipfs.values(), default=UNLISTED)
    if language == "ko":
        plain, zipf = root, _entry(root).zipfs.get("ko", UNLISTED)
    spellings = {form, plain} if language in ("ko", "ar", "hi", "ru") or not zipfs else {form}
    stop = not listed.stop.isdisjoint(spellings) or (listed is _NO_LISTS and zipf >= _FUNCTION_WORD)
    chat = not listed.chat.isdisjoint(spellings) or form in lists()["en"].chat
    parts = compound_parts(form, language) or (
        compound_parts(form, own) if own != language and language != "en" else ()
    )
    return _Reading(
        root,
        tuple(
            sorted(
                {stem(form, language), snowball_stem(form, language) if language != "ko" else root, plain}
                - {root}
            )
        ),
        tuple(stem(part, language if language in ("de", "nl") else own) for part in parts),
        zipf,
        stop,
        chat,
        not listed.me.isdisjoint(spellings),
    )


def _identifier(form: str) -> _Reading:
    """pve-01, pve_01 and pve01 are one word, but 1.5 is not 15."""
    runs = _RUNS.findall(form)
    if len(runs) == 1:
        # Short numbers are about as common as everyday words.
        return _Reading(form, (), (), max(6.0 - 0.7 * len(form), 3.0), False, False, False)
    whole = regex.sub(r"(?<=\D)[-_.\u2010\u2011]|[-_.\u2010\u2011](?=\D)", "", form)
    parts = tuple(run if run.isdigit() else stem(run, _entry(run).language) for run in runs)
    return _Reading(bare(whole), (), parts, UNLISTED, False, False, False)


def _unspaced(form: str, language: str) -> _Reading:
    listed, script = lists()[language], {"zh": "CJK", "ja": "KANA", "th": "THAI"}[language]
    # Nothing lists Thai frequencies; its longer words are its rarer ones.
    default = max(6.0 - 0.35 * len(form), 3.0) if language == "th" else UNLISTED
    zipf = frequencies(script).of(form).get(language, default)
    # Short or common hiragana is grammar.
    grammar = bool(HIRAGANA.fullmatch(form)) and (
        len(form) == 1 or zipf >= 4.6 or (len(form) == 2 and zipf == UNLISTED)
    )
    root = unspaced_stem(form)
    parts = tuple(part for part in map(unspaced_stem, inner_words(form, script)) if part != root)
    stop = form in listed.stop or grammar
    return _Reading(root, (), parts, zipf, stop, form in listed.chat, form in listed.me)
