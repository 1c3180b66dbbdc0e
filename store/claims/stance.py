"""A message's stance on a fact: whether it states it, denies it, or is unrelated."""

import re
from collections.abc import Iterator, Sequence

from ..text.dates import unpin
from .grammar import likeliest_language, plain, score_languages
from .lookup import Claim, Haystack
from .parser import Reading, read
from .verdict import Stance, verdict

__all__ = ["Stance", "own_words", "stance", "stances"]

_REPLY = re.compile(r'\A\s*\[Replying to[^"\n]{0,80}"(?:.*"\](?=\n\n)|.*?"\]|.*)', re.DOTALL)
_VOICE = re.compile(r'\[The user sent a voice message[^"\]]{0,60}"([^\]]*)"\]')
_MAX_MESSAGE_LENGTH = 25_000


def stance(fact: str, message: str, author: str | None = None) -> Stance:
    """Return a message's stance on one fact.

    `author` is the display name that "I" stands for. Quoted text counts neither for nor against.
    """
    return stances([fact], message, author)[0]


def stances(facts: Sequence[str], message: str, author: str | None = None) -> list[Stance]:
    """Return the stance of one message on each fact. The message is read once for each language among them."""
    if is_overlong(message):
        return [Stance.UNRELATED] * len(facts)
    return [verdict(claim, text) for claim, text in look_up_facts(facts, own_words(message), author)]


def is_overlong(message: str) -> bool:
    """Return whether a message is too long to be analysed."""
    # One ligature can unfold into eighteen letters.
    return len(message) > _MAX_MESSAGE_LENGTH or len(plain(message)) > _MAX_MESSAGE_LENGTH


def own_words(message: str) -> str:
    """Return the message without the host's quote in front of it, and with a voice message as its transcript."""
    return _VOICE.sub(r"\1", _REPLY.sub("", message))


def look_up_facts(
    facts: Sequence[str], message: str, author: str | None, strict: bool = True
) -> Iterator[tuple[Claim, Reading]]:
    """Yield each fact's words as found in the message, with the message as read in their common language."""
    message = unpin(message)
    message_votes = score_languages(message)
    haystacks: dict[str, Haystack] = {}
    for fact in map(unpin, facts):
        fact_votes = score_languages(fact)
        grammar = likeliest_language(message_votes + fact_votes + fact_votes)
        if grammar.language not in haystacks:
            name = read(author, grammar).tokens if author else []
            haystacks[grammar.language] = Haystack(read(message, grammar, strict), name)
        haystack = haystacks[grammar.language]
        yield Claim.sought(read(fact, grammar, strict), haystack), haystack.reading
