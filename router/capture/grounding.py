"""Checking how far people's own words support a text that a model proposes. It does no I/O."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from ...scopes.caller import Caller
from ...store.claims.stance import Stance, stance
from ...store.claims.vetoes import Remark
from ...store.fact import Origin
from ...store.journal import Message
from ...store.privacy.personal import calls
from ...store.text.screen import one_line, screen
from ...store.text.words import Word, words
from .rules import statements

_LEAST_SHARE, _LEAST_SHARE_SAID = 0.6, 1 / 3
_LONGEST_NAME = 60
_LONGEST_SENTENCE = 2000
_EXACT = regex.compile(r"[\p{Lu}\d._]")  # a name, a number or an address


@dataclass(frozen=True)
class Grounding:
    """A text as it may be stored, and the message whose author it is attributed to."""

    text: str
    message: Message
    origin: Origin
    context: tuple[Message, ...]  # the other cited messages that it takes words from


def speaker_of(caller: Caller) -> str | None:
    """Return the name that replaces "I" in a fact. Where only one person speaks, it defaults to "User"."""
    if caller.author_name and not screen(name := one_line(caller.author_name, _LONGEST_NAME)) and name:
        return name
    return "User" if caller.is_local or caller.is_one_to_one else None


def stance_of(message: Message, text: str) -> Stance:
    """Return the stance of a message towards a text, such as supporting or denying it."""
    return stance(text, message.text, speaker_of(message.by))


def ground_text(text: str, cited: Sequence[Message], keywords: Sequence[str] = ()) -> Grounding | None:
    """Ground a proposed text in the cited messages, or return None.

    Its origin is "said" if a cited message supports it, and "inferred" if it is only made of their words.
    """
    stances = [stance_of(message, text) for message in cited]
    if [taken for taken in stances if taken is not Stance.UNRELATED][-1:] == [Stance.DENIES]:
        return None
    stating = [message for message, taken in zip(cited, stances, strict=True) if taken is Stance.SUPPORTS]
    pairs = zip(cited, stances, strict=True)
    stating = stating or [message for message, taken in pairs if _supports(message, taken, text, keywords, cited)]
    found = words(text)
    content = [word for word in found if not word.stop and not word.me]
    carried = {message: _count_shared_words(content, message) for message in stating or cited}
    source = max(carried, key=carried.__getitem__, default=None)
    if source is None or not carried[source] or not (stating or _is_made_of(text, content, source, cited)):
        return None
    if any(word.me for word in found):
        if not (speaker := speaker_of(source.by)):
            return None
        text = text if text.startswith(f"{speaker}:") else f"{speaker}: {text}"
    own = _word_forms(f"{speaker_of(source.by) or ''} . {source.text}")
    rest = [word for word in content if not _is_among(word, own)]
    context = tuple(message for message in cited if any(_is_among(word, _word_forms(message.text)) for word in rest))
    return Grounding(text, source, "said" if stating else "inferred", context)


def drop_borrowed_keywords(keywords: Sequence[str], own: Sequence[str], others: Sequence[str]) -> list[str]:
    """Drop the keywords that were taken from other texts, as they would outlive those texts' erasure."""
    foreign = _word_forms(" . ".join(others)) - _word_forms(" . ".join(own)) if keywords else set()
    return [each for each in keywords if not any(_is_among(word, foreign) for word in words(each) if not word.stop)]


def _supports(message: Message, taken: Stance, text: str, keywords: Sequence[str], cited: Sequence[Message]) -> bool:
    """Apply the checks on any report. As this model also wrote the text, it may add no name or number of its own."""
    remark, speaker = Remark(text, message.text, keywords), speaker_of(message.by)
    if not remark.shows_it or remark.share < _LEAST_SHARE_SAID or remark.veto(taken, speaker, new=True):
        return False
    unsaid = Remark(text, " . ".join(each.text for each in cited)).unsaid
    return all(speaker and calls(speaker, word) for word in unsaid)


def _count_shared_words(content: Sequence[Word], message: Message) -> int:
    """Count the words that the message's own statements contain. A question or small talk is never a source."""
    own = _word_forms(" . ".join(statements(message.text, _LONGEST_SENTENCE))) - _word_forms(
        speaker_of(message.by) or ""
    )
    return sum(_is_among(word, own) for word in content if not word.chat)


def _is_made_of(text: str, content: Sequence[Word], source: Message, cited: Sequence[Message]) -> bool:
    """Return whether the text is made of the cited messages' words.

    Every name and number must be there, and most other words. Only the source's speaker may stand for "I".
    """
    speaker = _word_forms(speaker_of(source.by) or "")
    spoken = _word_forms(" . ".join(message.text for message in cited))
    needed = [word for word in content if not _is_among(word, speaker)]
    missing = [text[word.start : word.end] for word in needed if not _is_among(word, spoken)]
    return not any(map(_EXACT.search, missing)) and len(missing) <= (1 - _LEAST_SHARE) * len(needed)


def _word_forms(text: str) -> set[str]:
    return {form for word in words(text) for form in (word.text, word.stem, *word.variants, *word.parts)}


def _is_among(word: Word, forms: set[str]) -> bool:
    return not forms.isdisjoint((word.text, word.stem, *word.variants))
