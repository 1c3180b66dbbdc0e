"""Turning a batch and its proposals into the writes that its messages justify. It does no I/O."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...store.claims.compare import compare
from ...store.claims.stance import Stance
from ...store.fact import Fact
from ...store.journal import Message
from ...store.speakers import is_anothers
from ...store.text.names import names_in
from ..facts.drafts import Draft
from .batch import Batch
from .grounding import Grounding, drop_borrowed_keywords, ground_text, speaker_of, stance_of
from .proposals import Proposal
from .rules import candidates

# Against `default_trust`. A fact that somebody saves on purpose gets 0.1 more.
_BY_RULES = -0.1
_MOST_KEYWORDS = _MOST_ENTITIES = 6


@dataclass(frozen=True)
class CaptureStep:
    """One write that capture will make.

    An add has a draft, an end has a fact, and a change has both. A confirmation only has messages that agree.
    """

    message: Message
    draft: Draft | None
    fact: Fact | None = None
    context: tuple[Message, ...] = ()
    agreeing: tuple[Message, ...] = ()  # further messages that the model reports as agreement
    confirms: bool = False


def from_rules(batch: Batch, trust: float) -> list[CaptureStep]:
    """Return an add for each fact that the capture rules find in the batch."""
    return [
        CaptureStep(
            message,
            Draft(text=each.text, category=each.category, origin="said", trust=trust + _BY_RULES, said_at=message.at),
        )
        for message in batch.messages
        for each in candidates(message.text, speaker_of(message.by))
    ]


def from_proposal(proposal: Proposal, batch: Batch, trust: float) -> CaptureStep | None:
    """Return the step that the cited messages justify for a proposal, or None.

    A change that the messages do not prove leaves its fact alone, and is treated as an add.
    """
    if not all(1 <= place <= len(batch.messages) for place in proposal.messages):
        return None
    cited = [batch.messages[place - 1] for place in sorted(proposal.messages)]
    fact = next((fact for fact in batch.facts if fact.id == proposal.fact and proposal.action != "add"), None)
    if proposal.action == "end":
        return _end_step(fact, cited) if fact else None
    if proposal.action == "confirm":
        return CaptureStep(cited[0], None, fact, agreeing=tuple(cited[1:]), confirms=True) if fact else None
    if not (found := ground_text(proposal.text, cited, proposal.keywords[:_MOST_KEYWORDS])) or _is_taken_back(
        found, batch
    ):
        return None
    others = [message.text for message in batch.messages] + [shown.text for shown in batch.facts]
    draft = Draft(
        text=found.text,
        category=proposal.category,
        keywords=drop_borrowed_keywords(proposal.keywords[:_MOST_KEYWORDS], (found.text, found.message.text), others),
        entities=[name for name in proposal.entities[:_MOST_ENTITIES] if names_in(found.text, name)],
        origin=found.origin,
        trust=trust if found.origin == "said" else None,
        said_at=found.message.at,
    )
    replaces = fact and found.origin == "said" and _supersedes(found.message, found.text, fact)
    later = tuple(cited[cited.index(found.message) + 1 :])
    return CaptureStep(found.message, draft, fact if replaces else None, found.context, later)


def _is_taken_back(found: Grounding, batch: Batch) -> bool:
    later = batch.messages[batch.messages.index(found.message) + 1 :]
    own = (message for message in later if message.by.person == found.message.by.person)
    return any(stance_of(message, found.text) is Stance.DENIES for message in own)


def _end_step(fact: Fact, cited: Sequence[Message]) -> CaptureStep | None:
    """Return a step that ends the fact, if the last cited message that speaks of it denies it and is not older."""
    for message in (message for message in reversed(cited) if not is_anothers(None, fact, message.by)):
        if (taken := stance_of(message, fact.text)) is not Stance.UNRELATED:
            return CaptureStep(message, None, fact) if taken is Stance.DENIES and _is_later(message, fact) else None
    return None


def _supersedes(message: Message, text: str, fact: Fact) -> bool:
    return _is_later(message, fact) and not is_anothers(None, fact, message.by) and compare(text, fact.text).conflict


def _is_later(message: Message, fact: Fact) -> bool:
    return message.at >= fact.latest.recorded_at
