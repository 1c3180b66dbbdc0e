"""Splitting of a message into parts that a fact may answer on their own, so that chatter does not bury a question."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import regex

from ..text.words import Word, words

# A full stop after one or two letters is more likely an abbreviation's.
_SENTENCE_END = regex.compile(r"[!?\n。！？؟।॥]|\.(?=\s)(?<!\b\p{Lu}\p{L}?\.)")
_PAUSE = regex.compile(r"[,;:，、；：،؛—–]|\s-\s")
QUESTION_MARKS = ("?", "？", "؟")
# A sentence with this many content words is searched for questions inside it.
_LONG_SENTENCE = 7
# Each further part is another chance of a false match, so it counts as if it held this much unmatched rarity.
_INNER_QUESTION_HANDICAP = 1.0
_ASIDE_HANDICAP = 2.0
_COMMON_ZIPF = 5.0


@dataclass(frozen=True)
class Clause:
    """A part of a message that is matched against facts on its own."""

    places: tuple[int, ...]
    """The positions of its content words: neither function words nor small talk."""
    handicap: float
    asks: bool
    optional: tuple[int, ...] = ()
    """Words that count for a fact which holds them, and never against one: a mention, or the previous message's."""


def clauses(text: str, found: Sequence[Word], stems: Sequence[str], optional: Sequence[Word] = ()) -> list[Clause]:
    """Return the whole message, its sentences and the questions inside them, as positions in `stems`.

    Small talk gives none.
    """
    place = {stem: at for at, stem in enumerate(stems)}
    extra = {place[word.stem] for word in optional if word.stem in place and not word.stop and not word.chat}
    listed = []
    for part, handicap, asks in _message_parts(text, found):
        content = _content_words(part, asks)
        if places := {place[word.stem] for word in content if word.stem in place}:
            listed.append(Clause(tuple(sorted(places)), handicap, asks, tuple(sorted(extra - places))))
    return list(dict.fromkeys(listed))


def sentences(text: str, found: Sequence[Word]) -> list[list[Word]]:
    """Return the words of each sentence."""
    return [sentence for sentence, _ in _split(text, found, _SENTENCE_END)]


def only_asks(text: str) -> bool:
    """Return whether the text is one plain question, such as "when do we train?", which claims nothing."""
    asked = text.rstrip(" ?？؟")
    if not text.endswith(QUESTION_MARKS) or _SENTENCE_END.search(asked) or _PAUSE.search(asked):
        return False
    return any(word.asks for word in words(asked.partition(" ")[0])[:1])


def _content_words(part: Sequence[Word], asks: bool) -> list[Word]:
    question, chat = any(word.asks for word in part), any(word.chat for word in part)
    plain = question and not chat
    content = [word for word in part if not word.stop and not word.chat and (plain or not word.polite)]
    if len(content) != 1 or asks or question or any(word.me for word in part):
        return content
    # No list holds every remark like "thanks Ann" or "that works".
    return [] if chat or content[0].zipf >= _COMMON_ZIPF else content


def _message_parts(text: str, found: Sequence[Word]) -> Iterator[tuple[Sequence[Word], float, bool]]:
    yield found, 0.0, False
    for sentence, mark in _split(text, found, _SENTENCE_END):
        question = mark in QUESTION_MARKS or sentence[0].asks
        yield sentence, 0.0 if question else _ASIDE_HANDICAP, question
        if sum(not word.stop for word in sentence) < _LONG_SENTENCE:
            continue
        pieces = [piece for piece, _ in _split(text, sentence, _PAUSE)]
        for piece in pieces:
            asking = [at for at, word in enumerate(piece) if word.asks]
            if asking or (question and piece is pieces[-1]):
                yield piece, _INNER_QUESTION_HANDICAP, True
            if asking and asking[-1] >= _LONG_SENTENCE:
                yield piece[asking[-1] :], _INNER_QUESTION_HANDICAP, True


def _split(text: str, found: Sequence[Word], marks: regex.Pattern[str]) -> Iterator[tuple[list[Word], str]]:
    """Yield each run of words between punctuation marks, with the mark that ends it."""
    cuts = [mark.start() for mark in marks.finditer(text)]
    for number, run in groupby(found, lambda word: bisect(cuts, word.start)):
        yield list(run), text[cuts[number]] if number < len(cuts) else ""
