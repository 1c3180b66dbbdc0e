"""The actions that write facts."""

from dataclasses import asdict

from ...scopes.errors import InputError
from ...store.fact import CATEGORIES, clamp
from ..core.call import Call
from ..facts import confidence, deletion, edits, merges, trust
from ..facts.agreement import Agreement
from ..facts.drafts import Draft
from ..facts.edits import Written
from .action import Action, Reply
from .arguments import Arguments
from .replies import first_ids, present

_DETAILS = "category tags keywords entities origin valid_from dates"


def _build_draft(args: Arguments) -> Draft:
    if args.category not in (None, *CATEGORIES):
        raise InputError("bad_argument", f"category should be one of {', '.join(CATEGORIES)}.")
    return Draft(
        text=args.content,
        category=args.category,
        tags=args.tags,
        keywords=args.keywords,
        entities=args.entities or (),
        origin=args.origin,
        valid_from=args.valid_from,
        keep_dates=args.dates == "keep",
        sources=args.sources or (),
    )


def _build_reply(call: Call, written: Written, args: Arguments, **more: object) -> Reply:
    draft, fact = written.draft, written.fact
    reply = {"fact_id": fact.id, "fact_ref": written.ref, "status": written.status, **more}
    return (reply | _agreement_fields(written.agreement)) | present(
        keywords=draft.keywords and fact.keywords,
        keywords_dropped=draft.dropped_keywords,
        dates_added=draft.text and args.content and draft.text != args.content.strip(),
        forgotten_before=written.forgotten_before,
        ended=not fact.live,
        retracted=call.progress.propagated.retraction.removed,
        warning=" ".join(call.progress.propagated.problems),
        **{kind: [asdict(hint) for hint in hints] for kind, hints in written.hints.items()},
    )


def _agreement_fields(agreement: Agreement | None) -> Reply:
    if agreement is None:
        return {}
    return {"counted": agreement.counted} | present(reason=agreement.reason, consent=agreement.consent)


def add(call: Call, args: Arguments) -> Reply:
    """Store a new fact, or with `supersedes` change an existing one."""
    if args.supersedes:
        return change(call, args.model_copy(update={"fact_id": args.supersedes})) | {"superseded": args.supersedes}
    written = edits.add(call, _build_draft(args))
    if written.status == "past_version":
        hint = "Not stored: this is an earlier text of that fact. If it holds again, use change on that fact_id."
        return _build_reply(call, written, args, stored=False, hint=hint)
    conflicts = "possible_conflicts" in written.hints
    unseen = written.fact.trust < call.settings.min_trust_threshold
    return _build_reply(call, written, args) | present(
        confirmations=len(written.fact.confirmations),
        **first_ids(merged_from=written.fact.merged_from),
        hint=(conflicts and "Stored. If a conflicting fact is no longer true, end it.")
        or (unseen and "Its trust is too low for recall and search. If it is right, update it with a trust_delta."),
    )


def change(call: Call, args: Arguments) -> Reply:
    """Give a fact a new text, keeping the old one in its history."""
    written = edits.change(call, args.handle, _build_draft(args))
    fact, before = written.fact, written.before or written.fact
    if written.status == "exists":
        return _build_reply(call, written, args, ended=before.id)
    until = next(version.valid_to for version in reversed(fact.versions) if version.number == before.latest.number)
    cleared = before.keywords and not fact.keywords
    return _build_reply(
        call, written, args, version=fact.latest.number, **present(previous_until=until, keywords_cleared=bool(cleared))
    )


def correct(call: Call, args: Arguments) -> Reply:
    """Correct a fact that was recorded wrongly. Raises if another fact has the new text."""
    written = edits.correct(call, args.handle, _build_draft(args))
    if written.status == "duplicate":
        twin = written.fact.id
        raise InputError("duplicate", f"Not corrected: fact {twin} says that already. Use merge.", duplicate_of=twin)
    return _build_reply(call, written, args, version=written.fact.latest.number)


def update(call: Call, args: Arguments) -> Reply:
    """Run holographic's `update`: a correction that may also adjust trust. A duplicate is reported, not raised."""
    written = edits.correct(call, args.handle, _build_draft(args), args.trust_delta or 0)
    if written.status == "duplicate":
        return {"updated": False, "duplicate_of": written.fact.id, "reason": "Another fact has this text. Use merge."}
    reply = _build_reply(call, written, args, updated=True)
    if written.status == "corrected":
        return reply
    before = (written.before or written.fact).trust
    capped = written.fact.trust < clamp(before + (args.trust_delta or 0))
    hint = capped and f"Its trust is {written.fact.trust}. Here only other people's feedback can raise it further."
    return reply | {"status": "updated"} | present(hint=hint)


def end(call: Call, args: Arguments) -> Reply:
    """Mark a fact as no longer true."""
    written = edits.end(call, args.handle, args.valid_to)
    return _build_reply(call, written, args, valid_to=written.fact.latest.valid_to, exact=written.fact.latest.exact_end)


def revert(call: Call, args: Arguments) -> Reply:
    """Undo a fact's latest edit."""
    written = edits.revert(call, args.handle)
    return _build_reply(call, written, args) | present(current_version=written.fact.live and written.fact.latest.number)


def merge(call: Call, args: Arguments) -> Reply:
    """Merge the facts in `from` into one fact."""
    done = merges.merge(call, args.handle, args.copies or (), args.keywords, args.expect or {})
    return {
        "merged": [copy.id for copy in done.copies],
        "into": done.target.id,
        "fact_ref": done.ref,
        "already": done.already,
        "counts_added": {
            "retrieval": sum(copy.retrievals for copy in done.copies),
            "helpful": sum(copy.helpful for copy in done.copies),
        },
        "merged_confirmations": sum(len(copy.confirmations) for copy in done.copies),
        "keywords": done.target.keywords,
    } | present(warning=" ".join(call.progress.propagated.problems))


def forget(call: Call, args: Arguments) -> Reply:
    """Erase a fact, and report where its text may remain."""
    done = deletion.forget(call, args.handle)
    return {
        "fact_id": done.id,
        "forgotten": True,
        "versions": done.versions,
        "scrub": "done" if done.scrubbed else "pending",
        "retracted": done.retracted,
        "complete": done.complete,
        "not_reached": done.not_reached,
        "hint": "Tell the person what was not reached, and do not repeat the fact.",
    } | present(
        already=done.already,
        **first_ids(merged_copies=done.merged_copies),
        merged_into=done.merged_into,
        shares_withdrawn=done.shares_withdrawn,
    )


def feedback(call: Call, args: Arguments) -> Reply:
    """Apply "helpful", "unhelpful" or "confirmed" to a fact."""
    rated = trust.feedback(call, args.handle, args.action)
    before, fact = rated.before, rated.fact
    if args.action != "confirmed":
        return {"fact_id": fact.id, "old_trust": before.trust, "new_trust": fact.trust, "helpful_count": fact.helpful}
    return {
        "fact_id": fact.id,
        "confirmed": fact.confirmations != before.confirmations,
        "confirmations": len(fact.confirmations),
        "trust_score": fact.trust,
        "origin": fact.origin,
    } | _agreement_fields(rated.agreement)


def keep_here(call: Call, args: Arguments) -> Reply:
    """Keep a fact out of the shared files, and retract its entry if it has one."""
    fact, propagated = confidence.keep_here(call, args.handle), call.progress.propagated
    notes = (
        propagated.retraction.kept and "Its entry stays in the shared memory, because another chat also confirmed it.",
        propagated.retraction.lost and "Its entry was edited or removed by someone else: a copy may remain.",
        *(
            f"Not finished: {problem} After that, asking again or the nightly run completes it."
            for problem in propagated.problems
        ),
    )
    reply = {"fact_id": fact.id, "kept_here": True, "retracted": propagated.retraction.removed}
    return reply | present(warning=" ".join(note for note in notes if note))


ACTIONS = (
    Action("add", add, "content", f"{_DETAILS} supersedes sources", writes=True),
    Action("change", change, "fact_id content", f"{_DETAILS} sources", writes=True),
    Action("correct", correct, "fact_id", f"content {_DETAILS}", writes=True),
    Action("update", update, "fact_id", f"content {_DETAILS} trust_delta", writes=True),
    Action("end", end, "fact_id", "valid_to", writes=True),
    Action("revert", revert, "fact_id", writes=True),
    Action("merge", merge, "fact_id from", "keywords expect", writes=True),
    Action("forget", forget, "fact_id", writes=True),
    Action("remove", lambda call, args: {"removed": True} | forget(call, args), "fact_id", writes=True),
)
FEEDBACK = (
    *(Action(name, feedback, "fact_id", writes=True) for name in ("helpful", "unhelpful", "confirmed")),
    Action("keep_here", keep_here, "fact_id", writes=True),
)
