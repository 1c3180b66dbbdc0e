"""Detection of yes and no in a message. A listed word counts only where it is used as an answer."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..digests.phrases import Phrases, entries, fold, unaccented
from ..text.memo import reusable
from ..text.patterns import compiled
from .languages import UNSPACED, data, language_of

_YES = ("yes", "yes_first", "yes_alone")
_NO = ("no", "no_first", "no_alone")
# Where one spelling has two meanings, the later heading wins.
_HEADINGS = ("glue", "courtesy", *_YES, *_NO, "neither")
_SYMBOL = r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f\u200d]"
# Quotation marks end no clause: a quoted yes is somebody else's.
_BREAK = rf"(?: [,;!?¡¿…\n。、，！？；،؟।~～—–)] | [.:](?!\d) | (?<!\S)-+(?!\S) | {_SYMBOL} )"
# In a script without spaces between words, a space separates clauses.
_PAUSE = rf"(?<={UNSPACED}) \x20 (?={UNSPACED})"
_OPENS = rf"(?<= (?: \A | {_BREAK} | {_PAUSE} ) [\s*_]{{0,40}} )"
_CLOSES = rf"[\s*_]{{0,40}}? (?: \Z | {_BREAK} | {_PAUSE} )"
_ASKED = r"[^\w\n]{0,8}? [?？؟❓❔]"
_MENTION = r"(?<![\w.]) @\w[\w.-]{0,60} | <@[!&]?\w{1,30}>"
_DRAWN_OUT = r"(?<!\p{L}) (?=\p{L}{0,30}? (\p{L})\1) [\p{Latin}\p{Cyrillic}\p{Arabic}]{2,60}+"
_LOOK_BACK = 80
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}


class Reply(NamedTuple):
    """The yes or no that a message contains, and the rest of its text."""

    yes: bool
    """It holds an assent."""
    no: bool
    """It holds a refusal that stands as an answer."""
    rest: str
    """The text with answers and courtesies blanked out. Every other character keeps its place."""
    bare: bool
    """Nothing but punctuation and emoji is left, and it is no question."""


class _Item(NamedTuple):
    start: int
    end: int
    heading: str
    languages: frozenset[str]


@reusable
def reply_in(text: str) -> Reply:
    """Return the answers in a message, and the rest of its text."""
    unaddressed = compiled(_MENTION).sub(lambda mention: " " * len(mention[0]), text)
    said, places = _shorten_repeats(fold(unaddressed.translate(_NARROW)))
    items = list(_items(said))
    language = language_of(_blank_out(said, [(item.start, item.end) for item in items])) if items else "en"
    counted = [item for chain in _chains(said, items) for item in _answer_part(said, chain, language)]
    if any(_listed("mocking", "any").find(said)):
        counted = [item for item in counted if item.heading not in _YES]
    counted += [item for item in items if item.heading == "courtesy" and _counts_in_language(item, language)]
    rest = _blank_out(unaddressed, [(places[item.start], places[item.end]) for item in counted])
    headings = {item.heading for item in counted}
    bare = not compiled(r"[\p{L}\p{N}?¿？؟❓❔]").search(rest)
    return Reply(not headings.isdisjoint(_YES), not headings.isdisjoint(_NO), rest, bare)


def is_go_ahead(text: str) -> bool:
    """Return whether the message is only a yes, in words that can answer "may I?". "That's true" cannot."""
    reply, folded = reply_in(text), fold(text)
    says_true = any(any(_listed("true", language).find(folded)) for language in data("replies"))
    return reply.yes and reply.bare and not (reply.no or says_true)


def _shorten_repeats(folded: str) -> tuple[str, list[int]]:
    """Shorten drawn-out words ("yeppp" to "yep").

    Return the text, and the original offset of each character and of the end.
    """
    pieces, places, done = [], list[int](), 0
    for match in compiled(_DRAWN_OUT).finditer(folded):
        word, drawn_out = match[0], compiled(r"(.)\1\1 | (.)\2$").search(match[0])
        if (
            drawn_out
            and word not in _vocabulary()
            and (short := _words_by_collapsed_form().get(_collapse_repeats(word)))
        ):
            short = short[: len(word)]
            pieces += [folded[done : match.start()], short]
            places += range(done, match.start() + len(short))
            done = match.end()
    return "".join([*pieces, folded[done:]]), [*places, *range(done, len(folded) + 1)]


def _items(said: str) -> Iterator[_Item]:
    for start, end, (heading, languages) in _answers().find(said):
        # "C++1", "+10", "+1 555 0100" and "no-one" hold no answer.
        glued = r"(?<=[\w+-]) [+-] | (?<=\w['/-]|\d) \p{Latin}"
        runs_on = r"(?<=\d) (?: \w | [\x20.,:(-]{1,2}\d ) | (?<=\p{L}) (?: \d | ['/-]\p{L} )"
        if not compiled(glued).match(said, start) and not compiled(runs_on).match(said, end):
            skin = compiled(r"[\p{Emoji_Modifier}\ufe0f]*").match(said, end)
            yield _Item(start, skin.end() if skin else end, heading, languages)


def _chains(said: str, items: list[_Item]) -> Iterator[list[_Item]]:
    """Yield the runs of listed phrases that follow one another within a clause."""
    chain: list[_Item] = []
    for item in items:
        if chain and (
            said[chain[-1].end : item.start].strip(" ")
            or compiled(_CLOSES).match(said, chain[-1].end)
            or compiled(_SYMBOL).match(said, chain[-1].start)
        ):
            yield chain
            chain = []
        chain.append(item)
    if chain:
        yield chain


def _answer_part(said: str, chain: list[_Item], language: str) -> list[_Item]:
    """Return the part of a chain that counts as an answer."""
    start, end = chain[0].start, chain[-1].end
    if any(item.heading == "neither" for item in chain) or compiled(_ASKED).match(said, end):
        return []
    if compiled(_SYMBOL).match(said, start):
        return chain
    opens, closes = compiled(_OPENS).match(said, start), compiled(_CLOSES).match(said, end)
    if opens and closes:
        # Beside a refusal, a yes is politeness or stress: "yeah no", "exactly wrong", "ไม่ใช่ครับ".
        refuses = any(item.heading in _NO for item in chain)
        return [item._replace(heading="glue") if refuses and item.heading in _YES else item for item in chain]
    if opens:
        leading = [index for index, item in enumerate(chain) if _may_lead(said, item, language)]
        return chain[: leading[-1] + 1] if leading else []
    if closes and not _is_negated_or_reported(said, start, language):
        return [item for item in chain if item.heading in ("yes", "no") and _counts_in_language(item, language)]
    return []


def _may_lead(said: str, item: _Item, language: str) -> bool:
    """Return whether it is an answer although its clause goes on."""
    if item.heading not in (*_YES, *_NO):
        return False
    if not item.heading.endswith("_alone"):
        return _counts_in_language(item, language)
    # "no its 10 now": a new clause begins where the comma was left out.
    return language in item.languages and bool(_listed("starter", language).at(said, item.end + 1))


def _is_negated_or_reported(said: str, start: int, language: str) -> bool:
    """Return whether the clause denies or reports the word that closes it: "I never said yes"."""
    clause = compiled(_BREAK).split(said[max(0, start - _LOOK_BACK) : start])[-1]
    return any(_listed("governs", language).find(clause))


def _counts_in_language(item: _Item, language: str) -> bool:
    """Return whether the item counts in this language.

    Polish "ja" is not a yes. English answers count in every language, unless another language has the word too.
    """
    return language in item.languages or item.languages <= {"en", "any"}


def _blank_out(text: str, spans: list[tuple[int, int]]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def _collapse_repeats(word: str) -> str:
    return compiled(r"(.)\1+").sub(r"\1", word)


@cache
def _meanings() -> dict[str, tuple[str, frozenset[str]]]:
    meanings: dict[str, tuple[str, frozenset[str]]] = {}
    for heading in _HEADINGS:
        for language, lists in data("replies").items():
            for phrase in entries(lists.get(heading, "")):
                for spelling in (phrase, phrase.replace("'", "")):
                    known, languages = meanings.get(spelling, ("", frozenset()))
                    meanings[spelling] = (heading, (languages if known == heading else frozenset()) | {language})
    return meanings


@cache
def _answers() -> Phrases[tuple[str, frozenset[str]]]:
    return Phrases(_meanings().items())


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(word for phrase in _meanings() for word in f"{phrase} {unaccented(phrase)}".split())


@cache
def _words_by_collapsed_form() -> dict[str, str]:
    return {_collapse_repeats(word): word for word in sorted(_vocabulary(), key=lambda word: (-len(word), word))}


@cache
def _listed(heading: str, language: str) -> Phrases[bool]:
    return Phrases((phrase, True) for phrase in entries(data("replies")[language].get(heading, "")))
