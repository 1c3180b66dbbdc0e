"""The stretches of a message that a fact may answer by themselves, so that chatter does not bury a question."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import regex

from ..text.words import Word

# A full stop after one or two letters is more likely an abbreviation's.
_SENTENCE_END = regex.compile(r"[!?\n。！？؟।॥]|\.(?=\s)(?<!\b\p{Lu}\p{L}?\.)")
_PAUSE = regex.compile(r"[,;:，、；：،؛—–]|\s-\s")
_QUESTION_MARKS = ("?", "？", "؟")
# A sentence with this many content words is searched for questions inside it.
_LONG = 7
# Each further stretch is another chance of an accident, so it counts as if it held this much unmatched rarity.
_INNER_QUESTION = 1.0
_ASIDE = 2.0
_EVERYDAY = 5.0


@dataclass(frozen=True)
class Clause:
    places: tuple[int, ...]
    """Its telling words: neither function words nor small talk."""
    handicap: float
    asks: bool


def clauses(text: str, found: Sequence[Word], stems: Sequence[str]) -> list[Clause]:
    """The message, its sentences and the questions inside them, as places in `stems`. Small talk has none."""
    place = {stem: at for at, stem in enumerate(stems)}
    listed = []
    for stretch, handicap, asks in _stretches(text, found):
        telling = _telling(stretch, asks)
        if places := tuple(sorted({place[word.stem] for word in telling if word.stem in place})):
            listed.append(Clause(places, handicap, asks))
    return list(dict.fromkeys(listed))


def _telling(stretch: Sequence[Word], asks: bool) -> list[Word]:
    question, chat = any(word.asks for word in stretch), any(word.chat for word in stretch)
    plain = question and not chat
    telling = [word for word in stretch if not word.stop and not word.chat and (plain or not word.polite)]
    if len(telling) != 1 or asks or question or any(word.me for word in stretch):
        return telling
    # No list holds every remark like "thanks Ann" or "that works".
    return [] if chat or telling[0].zipf >= _EVERYDAY else telling


def _stretches(text: str, found: Sequence[Word]) -> Iterator[tuple[Sequence[Word], float, bool]]:
    yield found, 0.0, False
    for sentence, mark in _split(text, found, _SENTENCE_END):
        question = mark in _QUESTION_MARKS or sentence[0].asks
        yield sentence, 0.0 if question else _ASIDE, question
        if sum(not word.stop for word in sentence) < _LONG:
            continue
        pieces = [piece for piece, _ in _split(text, sentence, _PAUSE)]
        for piece in pieces:
            asking = [at for at, word in enumerate(piece) if word.asks]
            if asking or (question and piece is pieces[-1]):
                yield piece, _INNER_QUESTION, True
            if asking and asking[-1] >= _LONG:
                yield piece[asking[-1] :], _INNER_QUESTION, True


def _split(text: str, found: Sequence[Word], marks: regex.Pattern[str]) -> Iterator[tuple[list[Word], str]]:
    """The words between marks, each run with the mark that ends it."""
    cuts = [mark.start() for mark in marks.finditer(text)]
    for number, run in groupby(found, lambda word: bisect(cuts, word.start)):
        yield list(run), text[cuts[number]] if number < len(cuts) else ""
