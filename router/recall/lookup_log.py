"""The experience log of one caller: its home scope's attempts in its own session."""

import secrets
from collections.abc import Sequence

from ...scopes.errors import InputError
from ...store import lookup_log as log
from ...store.lookup_log import Attempt, Emitted, Outcome
from ...store.store import Store
from ..core.call import Call
from ..core.opt_outs import is_left_out
from ..facts.drafts import ensure_safe
from ..facts.queries import Hit

_TIME_DIGITS = 8


def attempt(call: Call, kind: str, hits: Sequence[Hit]) -> str | None:
    """Note a recall or a search in memory (recall does not write), and return its id; None when the log is off."""
    settings, caller, now = call.settings, call.caller, call.runtime.now
    if not (settings.experience and call.access.home.write and (hits or kind == "search")):
        return None
    if is_left_out(call.runtime, caller, now):
        return None
    with call.reading() as store:
        erasures = store.state.erasures
    emitted = tuple(
        Emitted(
            hit.fact.id,
            hit.fact.latest.number,
            hit.ref,
            hit.grant.label,
            round(hit.score, 3),
            {name: round(part, 3) for name, part in hit.why.items()} if settings.experience_trace else {},
        )
        for hit in hits
    )
    # The id starts with its time, so an expired attempt is told from an unknown one without keeping anything.
    attempt_id = f"{int(now) % 16**_TIME_DIGITS:0{_TIME_DIGITS}x}{secrets.token_hex(12)}"
    noted = Attempt(attempt_id, kind, now, erasures, emitted, caller.session_id, caller.person)
    call.runtime.attempts.add(call.access.home.scope, noted)
    return attempt_id


def flush(call: Call) -> None:
    """Save the buffered attempts. It runs after a turn."""
    if waiting := call.runtime.attempts.of(call.access.home.scope):
        if call.settings.experience:
            with call.writing(create=False) as store:
                log.save(store, _drop_stale(store, waiting))
        call.runtime.attempts.discard(waiting)


def attempts(call: Call, store: Store) -> list[Attempt]:
    """Return this session's attempts, saved or still buffered, oldest first."""
    waiting = _drop_stale(store, call.runtime.attempts.of(store.scope))
    known = {one.id: one for one in (*store.records(log.ATTEMPTS), *waiting)}
    # Without a session there is no shared transcript, so an attempt is its own person's alone.
    return [
        one
        for one in known.values()
        if one.session == call.caller.session_id and (one.session or one.person == call.caller.person)
    ]


def find(call: Call, store: Store, attempt_id: str) -> Attempt | None:
    """Return this session's attempt with that id, or None."""
    return next((one for one in attempts(call, store) if one.id == attempt_id), None)


def has_expired(call: Call, attempt_id: str) -> bool:
    """Return whether the time in an attempt's id is older than the log keeps."""
    is_id = len(attempt_id) == 32 and set(attempt_id) <= set("0123456789abcdef")
    return is_id and 0 < int(attempt_id[:_TIME_DIGITS], 16) <= call.runtime.now - log.KEPT_SECONDS


def record(call: Call, attempt_id: str, outcome: Outcome) -> bool:
    """Add an outcome to an attempt. False when that very event was recorded before."""
    for text in (outcome.event_id, *outcome.texts):
        ensure_safe(text, "recorded")
    with call.reading() as store:
        _require_attempt(call, store, attempt_id)  # a mistaken id must not create a file
    with call.writing("outcome") as store:
        found = _require_attempt(call, store, attempt_id)
        earlier = {one.event_id: one for one in log.outcomes(store, found)}
        if earlier.get(outcome.event_id) == outcome:
            return False
        if outcome.event_id in earlier:
            raise InputError("duplicate", "Not recorded: that event_id is taken. Use a new one, with supersedes.")
        if outcome.supersedes not in (None, *earlier):
            raise InputError("not_found", "Not recorded: supersedes should be an event_id of this attempt.")
        _ensure_not_forgotten(call, store, outcome)
        log.save(store, [found])
        if not log.record(store, found, outcome, call.caller.person, call.caller.author_name):
            raise InputError("limit", f"Not recorded: an attempt has at most {log.MOST_OUTCOMES} outcomes.")
    return True


def _require_attempt(call: Call, store: Store, attempt_id: str) -> Attempt:
    found = find(call, store, attempt_id)
    if found is None:
        raise InputError("not_found", "Not recorded: this conversation has no such attempt. `recent` lists them.")
    return found


def _ensure_not_forgotten(call: Call, store: Store, outcome: Outcome) -> None:
    for fact_id, number in outcome.correction_refs:
        fact = store.get(fact_id)
        if fact is None or fact.history.numbered(number) is None:
            raise InputError("not_found", f"Not recorded: this memory has no version {number} of fact {fact_id}.")
    if outcome.texts and is_left_out(call.runtime, call.caller, store.now):
        raise InputError("forgotten", "Not recorded: this person opted out. Leave out correction and task.")
    erased_this_turn = call.turn is not None and call.turn.erasures != store.state.erasures
    if any(erased_this_turn or store.tombstones.find(text) for text in outcome.texts):
        raise InputError("forgotten", "Not recorded: it may repeat what was forgotten. Leave out correction and task.")


def _drop_stale(store: Store, waiting: Sequence[Attempt]) -> list[Attempt]:
    """Drop attempts that have expired, name a missing fact, or predate an erasure.

    An erasure may have been of an attempt's facts or of its person. A new file has none of the facts.
    """
    return [
        one
        for one in waiting
        if one.erasures == store.state.erasures
        and one.at + log.KEPT_SECONDS > store.now
        and all(map(store.get, one.facts))
    ]
