"""What a chat message holds besides its question: commands, mentions, a form of address, a reliance on context."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import Path

import regex

from ..digests.phrases import fold
from ..text.lexicon import bare
from ..text.patterns import read_data
from ..text.words import Word, words
from .clauses import QUESTION_MARKS
from .days import time_spans
from .terms import EMOJI
from .typos import with_question_words

_BOT = r"@\w*bot\b"
_COMMAND = r"[/!]\p{L}[\w-]{0,31}(?:@\w+)?(?=\s)"
_MENTION = r"<[@#!][^<>\s]{1,80}>|(?<![\w.@/])@\w[\w.:-]{0,80}"
# These only call the bot, so they are not searched for.
_CALL = regex.compile(
    rf"\A(?:\s*+(?:{_COMMAND}|(?:\p{{L}}{{2,5}},? )?{_BOT}[,:]?)){{1,3}}|(?<=\s){_BOT}(?=\s*+\Z)", regex.IGNORECASE
)
_MENTIONS = regex.compile(_MENTION)
_ACCOUNT = regex.compile(r"<?@!?(\w+)")
_VOCATIVE_END = regex.compile(r"\s?[,:，、،]|\s[-–—]\s")
_NAME_ZIPF = 4.0
_FILLER_ZIPF = 5.0
_LONGEST_VOCATIVE = 2
# A follow-up is short, and what it adds is an everyday word or two.
_LONGEST_FOLLOW_UP, _MOST_ADDED, _EVERYDAY_ZIPF = 160, 2, 4.7
_CLOCK = regex.compile(r"\bwhat (?:time|day|date) is it\b|\bwie (?:spät|viel uhr) ist es\b|\bqu[eé] hora es\b")


class Reliance(Enum):
    """How much a message needs the one before it."""

    NONE = "none"
    SOME = "some"
    """It has a topic of its own, which the context narrows: "is it wheelchair accessible?"."""
    FULL = "full"
    """It asks about the context's topic: "and where?"."""


@dataclass(frozen=True)
class _Lists:
    pronouns: frozenset[str] = frozenset()
    pointing: frozenset[str] = frozenset()
    linking: frozenset[str] = frozenset()
    aspects: frozenset[str] = frozenset()
    social: frozenset[str] = frozenset()
    agenda: frozenset[str] = frozenset()
    weekend: frozenset[str] = frozenset()


def without_calls(text: str) -> str:
    """Return the text without a leading command, and without a bot's name at either end, unless that is all of it."""
    if "@" not in text and text.lstrip()[:1] not in ("/", "!"):
        return text
    return _CALL.sub("", text).strip() or text


def own_words(text: str, found: Sequence[Word]) -> list[Word]:
    """Return the words without mentions, forms of address and emoji, which may or may not be the topic."""
    addressed, plain = _addressing(text, found), text.isascii()
    return [word for word in found if word.start not in addressed and (plain or not EMOJI.match(word.text))]


def without_aspects(own: list[Word]) -> list[Word]:
    """Return a short question without words such as "cost" and "day", for which its answer has a number or a name."""
    content = [word for word in own if not word.stop and not word.chat]
    aspects = [word for word in content if _is(word, "aspects")] if len(content) <= _MOST_ADDED + 1 else []
    return [word for word in own if word not in aspects] if len(content) > len(aspects) > 0 else own


def topic_words(context: list[Word]) -> list[Word]:
    """Return a statement's words without its everyday ones, such as the "come" of "come to the beginners session!"."""
    kept = [word for word in context if word.stop or (word.zipf < _FILLER_ZIPF and not word.chat)]
    return kept if not any(word.asks for word in context) and any(not word.stop for word in kept) else context


def _addressing(text: str, found: Sequence[Word]) -> set[int]:
    """Return the starts of the words that mention or address somebody."""
    spans = [mention.span() for mention in _MENTIONS.finditer(text)] if "@" in text or "<" in text else []
    starts = (
        {word.start for word in found if any(start <= word.start < end for start, end in spans)} if spans else set()
    )
    rest = [word for word in found if word.start not in starts]
    opening = next((at for at, word in enumerate(rest) if not word.chat), len(rest))
    for last in range(opening, min(opening + _LONGEST_VOCATIVE, len(rest) - 1)):
        word = rest[last]
        # After a greeting any word may be a name: "hey bot, when is it?".
        greeted = last == opening > 0 and not word.stop and _VOCATIVE_END.match(text, word.end)
        if not (greeted or _may_be_name(text, word)):
            break
        # "Jarvis, when is it?", and in English "jarvis when is it".
        if _VOCATIVE_END.match(text, word.end) or (rest[last + 1].asks and rest[last + 1].language == "en"):
            starts.update(name.start for name in rest[opening : last + 1])
            break
    if len(rest) > 2 and text[rest[-2].end : rest[-1].start].strip() in (",", "?") and _may_be_name(text, rest[-1]):
        starts.add(rest[-1].start)
    return starts


def accounts(text: str) -> dict[int, str]:
    """Return the ids that the text mentions as `<@id>` or `@id`, by where each starts."""
    return {mention.start(1): mention[1] for mention in _ACCOUNT.finditer(text)} if "@" in text else {}


def reliance(message: str) -> Reliance:
    """Return how much the message needs its context. Only a short question needs any."""
    text = without_calls(message) if len(message) <= _LONGEST_FOLLOW_UP else ""
    found = words(text)
    if len(found) <= _MOST_ADDED + 1 and (mended := with_question_words(text, found)) != text:
        text, found = mended, words(mended)
    own = own_words(text, found)
    # "ok thanks, and where?"
    own = own[next((at for at, word in enumerate(own) if not word.chat or _is(word, "linking")), len(own)) :]
    if not (own and _is_question(text, own)) or _CLOCK.search(fold(text)):
        return Reliance.NONE
    added = [word for word in own if not (word.stop or _is(word, "aspects") or _is(word, "linking"))]
    topical = [word for word in added if not word.chat and not _is(word, "pointing")]
    if len(topical) > _MOST_ADDED + 1:
        return Reliance.NONE
    # The "his" of "when did Evan get his dog?" is Evan.
    named = next((word.start for word in topical if word.start and text[word.start].isupper()), len(text))
    points = any(
        (_is(word, "pronouns") and word.start < named) or (_is(word, "pointing") and following not in topical)
        for word, following in zip(own, [*own[1:], None], strict=True)
    )
    social = any(_is(word, "social") for word in own) and not any(_is(word, "aspects") for word in own)
    chatty = any(word.chat for word in added)
    if not topical:
        # "do you know where?" ends in its question, and "how are you?" does not.
        small_talk = (social or chatty) and not (own[-1].asks and len(own) > 2 and own[-1].language == "en")
        return Reliance.NONE if small_talk else Reliance.FULL
    everyday = len(topical) <= _MOST_ADDED and all(word.zipf >= _EVERYDAY_ZIPF for word in topical)
    if points and everyday and not social:
        return Reliance.FULL
    linked = any(_is(word, "linking") for word in own[:2]) and len(topical) <= _MOST_ADDED
    return Reliance.SOME if points or linked else Reliance.NONE


def sets_topic(message: str) -> bool:
    """Return whether a later message could follow this one up: it is neither small talk nor a follow-up itself."""
    if len(message) > _LONGEST_FOLLOW_UP:
        return True
    text = without_calls(message)
    content = [word for word in own_words(text, words(text)) if not (word.stop or word.chat)]
    return bool(content) and reliance(message) is not Reliance.FULL


def asks_for_agenda(text: str, found: Sequence[Word]) -> bool:
    """Return whether these words, of one sentence, ask what a day holds and name nothing else."""
    if not found:
        return False
    listed = any(_is(word, "agenda") for word in found)
    # "do we have anything tomorrow" has neither a question word nor a question mark.
    unmarked = listed and all(word.stop or _is(word, "agenda") for word in found[:-1])
    if not (_is_question(text, found) or _is(found[0], "agenda") or unmarked):
        return False
    others = [word for word in found if not (word.stop or word.chat or _is(word, "agenda"))]
    if len(others) > _MOST_ADDED + 1:
        return False
    spans = time_spans(text) if others else []
    if not all(any(start < word.end and word.start < end for start, end in spans) for word in others):
        return False
    # Without such a word, only the bare "what's tomorrow?" is no greeting.
    return listed or (sum(word.chat for word in found) <= 1 and not any(_is(word, "social") for word in found))


def names_weekend(found: Sequence[Word]) -> bool:
    """Return whether one of the words is the weekend."""
    return any(_is(word, "weekend") for word in found)


def _is_question(text: str, found: Sequence[Word]) -> bool:
    return any(word.asks for word in found) or any(mark in text[found[-1].end :] for mark in QUESTION_MARKS)


def _may_be_name(text: str, word: Word) -> bool:
    return not (word.stop or word.chat or word.text.isdigit()) and (
        text[word.start].isupper() or word.zipf < _NAME_ZIPF
    )


def _is(word: Word, kind: str) -> bool:
    return word.text in getattr(_lists().get(word.language, _NO_LISTS), kind)


_NO_LISTS = _Lists()


@cache
def _lists() -> dict[str, _Lists]:
    return {
        language: _Lists(**{kind: frozenset(f"{listed} {bare(listed)}".split()) for kind, listed in own.items()})
        for language, own in read_data(Path(__file__).with_name("messages.yaml")).items()
    }
