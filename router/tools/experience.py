"""The actions of `fact_experience`."""

from collections.abc import Callable
from dataclasses import asdict

from ...scopes.errors import AccessError, InputError
from ...store.lookup_log import Attempt, Emitted, Outcome, outcomes
from ..core.call import Call
from ..recall import lookup_log
from .action import Action, Reply
from .arguments import Arguments
from .replies import format_time

_RECENT = 20
_LONGEST_EVENT_ID = 100


def recent(call: Call, args: Arguments) -> Reply:
    """List the latest recall and search attempts, newest first."""
    with call.reading() as store:
        latest = lookup_log.attempts(call, store)[::-1][:_RECENT]
        return {
            "attempts": [_attempt_fields(one) | {"outcomes": len(outcomes(store, one))} for one in latest],
            "error_kind": None,  # a fault here is an error reply, as everywhere else
        }


def explain(call: Call, args: Arguments) -> Reply:
    """Return one attempt with its ranking signals and recorded outcomes."""
    attempt_id = args.attempt_id or ""
    with call.reading() as store:
        found = lookup_log.find(call, store, attempt_id)
        if found is None:
            return {"status": "expired" if lookup_log.has_expired(call, attempt_id) else "not_recorded"}
        recorded = outcomes(store, found)
    return _attempt_fields(found) | {
        "status": "ok",
        "stages": sorted({signal for emitted in found.emitted for signal in emitted.why}),
        "decisions": [_fact_fields(emitted) | {"why": emitted.why} for emitted in found.emitted if emitted.why],
        "outcomes": [
            asdict(one) | {"correction_refs": [{"fact_id": i, "version_id": v} for i, v in one.correction_refs]}
            for one in recorded
        ],
    }


def outcome(call: Call, args: Arguments) -> Reply:
    """Record how an attempt turned out."""
    event_id, refs = args.event_id or "", args.correction_refs or ()
    if len(event_id) > _LONGEST_EVENT_ID:
        raise InputError("too_long", f"Not recorded: event_id has at most {_LONGEST_EVENT_ID} characters.")
    if any(ref.keys() != {"fact_id", "version_id"} for ref in refs):
        raise InputError("bad_argument", "Each of correction_refs should have a fact_id and a version_id.")
    given = Outcome(
        event_id=event_id,
        outcome=args.outcome or "unknown",
        reason=args.reason,
        correction=args.correction,
        task=args.task,
        supersedes=None if args.supersedes is None else str(args.supersedes),
        correction_refs=tuple((ref["fact_id"], ref["version_id"]) for ref in refs),
    )
    is_new = lookup_log.record(call, args.attempt_id or "", given)
    return {"recorded": True, "event_id": event_id, "human_verified": False} | ({} if is_new else {"already": True})


def _attempt_fields(attempt: Attempt) -> Reply:
    emitted = [_fact_fields(one) | {"fact_ref": one.ref, "score": one.score} for one in attempt.emitted]
    return {"attempt_id": attempt.id, "kind": attempt.kind, "created_at": format_time(attempt.at), "emitted": emitted}


def _fact_fields(emitted: Emitted) -> Reply:
    fact_id = f"{emitted.store}#{emitted.fact_id}" if emitted.store else emitted.fact_id
    return {"fact_id": fact_id, "version_id": emitted.version}


def _experience_action(
    run: Callable[[Call, Arguments], Reply], needs: str = "", takes: str = "", writes: bool = False
) -> Action:
    def checked(call: Call, args: Arguments) -> Reply:
        if not call.settings.experience:
            raise AccessError("tools_off", "The experience log is disabled. The operator can set experience: true.")
        return run(call, args)

    return Action(run.__name__, checked, needs, takes, writes, offered=lambda call: call.settings.experience)


ACTIONS = (
    _experience_action(recent),
    _experience_action(explain, "attempt_id"),
    _experience_action(
        outcome, "attempt_id event_id outcome", "reason correction task supersedes correction_refs", writes=True
    ),
)
