"""Validating new text before it is stored, and deciding its origin and initial trust."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from ...scopes.errors import InputError
from ...store.claims.stance import Stance, stance
from ...store.claims.vetoes import Remark
from ...store.fact import Origin, Version, clamp
from ...store.text.dates import pin_dates
from ...store.text.screen import screen
from ..config.validation import ensure
from ..core import limits
from ..core.call import Call

MOST_KEYWORDS, _LONGEST_KEYWORD = 12, 40
SAID = frozenset({"said", "confirmed"})
_MOST_NAMES, _LONGEST_NAME = 20, 100
_TRUST_BY_ORIGIN = {"said": 0.1, "confirmed": 0.1, "inferred": -0.1, None: 0.0}


@dataclass(frozen=True, kw_only=True)
class Draft:
    """What a caller wants written. None leaves a field as it is."""

    text: str | None = None
    category: str | None = None
    tags: str | None = None
    keywords: Sequence[str] | None = None
    entities: Sequence[str] = ()
    origin: Origin | None = None
    valid_from: date | None = None
    keep_dates: bool = False
    sources: Sequence[object] = ()  # for citations.cite
    trust: float | None = None  # instead of the trust that its origin gives
    said_at: float | None = None  # when it was said, if that was not now
    dropped_keywords: tuple[str, ...] = ()


def prepare(call: Call, draft: Draft, verb: str) -> Draft:
    """Return the draft as it will be stored, or raise an error that starts "Not <verb>:". It opens no file."""
    text = draft.text
    if text is not None:
        ensure(isinstance(text, str), f"Not {verb}: the text", "a string")
        if not text.strip():
            raise InputError("bad_argument", f"Not {verb}: the text is empty. Give one short statement.")
        limits.ensure_short(text, f"Not {verb}: the text", call.settings.limits, "fact_chars")
        text = text.strip()
    names = [name.strip() for name in draft.entities if name.strip()]
    if len(names) > _MOST_NAMES or any(len(name) > _LONGEST_NAME for name in names):
        raise InputError("too_long", f"Not {verb}: give up to {_MOST_NAMES} entities of {_LONGEST_NAME} characters.")
    given = list(dict.fromkeys(filter(None, map(str.strip, ",".join(draft.keywords or ()).split(",")))))
    keywords = [keyword for keyword in given if len(keyword) <= _LONGEST_KEYWORD][:MOST_KEYWORDS]
    for name, label in (("tags", draft.tags), ("category", draft.category)):
        limits.ensure_short(label or "", f"Not {verb}: {name}", call.settings.limits, "fact_chars")
    for part in filter(None, (text, draft.tags, draft.category, *keywords, *names)):
        ensure_safe(part, verb)
    ensure_past(call, draft.valid_from, "valid_from")
    origin = None if text is None else _decide_origin(call, text, keywords, draft.origin)
    if text and call.settings.absolute_dates and not draft.keep_dates:
        # "Tomorrow" counts from the message that is being answered, which may have waited in a queue.
        answering = call.turn.at if call.turn and call.turn.unsaved else None
        text = pin_dates(text, call.runtime.day(draft.said_at or answering))
    return replace(
        draft,
        text=text,
        origin=origin,
        entities=names,
        keywords=None if draft.keywords is None else keywords,
        dropped_keywords=tuple(keyword for keyword in given if keyword not in keywords),
    )


def ensure_safe(text: str, verb: str) -> None:
    """Check that the text passes the screen for credentials and prompt injection."""
    if finding := screen(text):
        raise InputError("screened", f"Not {verb}: {finding.reason}")


def ensure_past(call: Call, day: date | None, name: str) -> None:
    """Check that a date is not in the future."""
    if day and day > call.runtime.day():
        raise InputError("bad_argument", f"{name} cannot be in the future. Put a future date in the text instead.")


def words_state(call: Call, text: str) -> bool:
    """Return whether the person's own words in this turn state the text."""
    return bool(call.words) and stance(text, call.words or "", call.caller.author_name) is Stance.SUPPORTS


def _decide_origin(call: Call, text: str, keywords: Sequence[str], claimed: Origin | None) -> Origin | None:
    """Return the origin to record. If the turn is known, its words must support the model's claim of "said"."""
    if claimed == "inferred" or call.actor.is_believed:
        return claimed
    if call.turn is None:
        return claimed if call.caller.context == "primary" else None
    words, author = call.words or "", call.caller.author_name
    if (found := stance(text, words, author)) is Stance.SUPPORTS:
        return claimed or "said"
    # A yes may answer the model's own "shall I remember that ...?".
    return (
        claimed if claimed and not Remark(text, words, keywords).veto(found, author, in_view=True, new=True) else None
    )


def version_of(call: Call, draft: Draft, text: str) -> Version:
    """Build a fact version from a draft, attributed to this caller."""
    at = draft.said_at or call.runtime.now
    return Version(
        number=1,
        text=text,
        recorded_at=at,
        recorded_on=call.runtime.day(at),
        origin=draft.origin,
        by=call.caller,
        via=call.via,
        valid_from=draft.valid_from,
    )


def initial_trust(call: Call, draft: Draft) -> float:
    """Return a new text's initial trust: the draft's own, or the default adjusted for its origin."""
    given = draft.trust
    return clamp(call.settings.default_trust + _TRUST_BY_ORIGIN[draft.origin] if given is None else given)
