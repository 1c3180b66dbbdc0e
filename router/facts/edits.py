"""Adding facts and changing them. Each function is one transaction, or part of the caller's."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date

from ...scopes.caller import Caller
from ...scopes.errors import AccessError, InputError
from ...store import history
from ...store.entities import links
from ...store.fact import Citation, Fact, Origin, new_uid
from ...store.speakers import is_of_another, without_others, writer_of
from ...store.store import Store
from ...store.text.casing import same_text
from ..core import limits
from ..core.actor import Actor
from ..core.call import Call
from . import agreement, citations, handles, trust
from .admission import ensure_not_forgotten, ensure_wanted, without_forgotten
from .agreement import Agreement
from .drafts import SAID, Draft, ensure_past, initial_trust, prepare, version_of, words_state
from .duplicates import Hint, find_hints, hint_candidates
from .handles import Handle


@dataclass(frozen=True)
class Written:
    """The result of a write.

    `status` uses holographic's values. For "exists" and "past_version", `fact` is the one that was there already.
    """

    status: str
    fact: Fact
    ref: str
    before: Fact | None = None
    draft: Draft = field(default_factory=Draft)
    forgotten_before: bool = False
    hints: Mapping[str, list[Hint]] = field(default_factory=dict)
    agreement: Agreement | None = None  # None if nobody reported that the text was said


def add(call: Call, draft: Draft) -> Written:
    """Store a fact. A text that matches a tombstone raises the InputError "forgotten"."""
    claimed = draft.origin
    draft, text, cited = _prepare_text(call, draft, "stored")
    with call.writing("add") as store:
        draft = without_forgotten(call, store, draft)
        twins = without_others(store.scope, store.with_text(text), text, call.caller)
        duplicates = [fact for fact in twins if _stands_in_for(call, store, fact, draft)]
        if duplicate := _current_duplicate(store, duplicates, text):
            again = draft.origin in SAID and trust.is_another_occasion(call, duplicate)
            kept = trust.confirmed(call, store, duplicate) if again else duplicate
            if handles.may_edit(call, store, duplicate):
                kept = _add_missing_metadata(store, replace(kept, citations=cited or kept.citations), draft)
            return _record_agreement(call, store, _save(store, "exists", kept, duplicate, draft), claimed)
        if duplicates:
            return Written("past_version", duplicates[0], store.ref(duplicates[0]))
        was_forgotten = ensure_not_forgotten(call, store, text)
        limits.ensure_room(store, call.settings.limits)
        alike = hint_candidates(store, text) if not call.actor.is_believed else {}
        alike = {ref: fact for ref, fact in alike.items() if not is_of_another(store.scope, fact, text, call.caller)}
        version = version_of(call, draft, text)
        fact = Fact(
            id=store.new_id(),
            uid=new_uid(),
            versions=(version,),
            trust=initial_trust(call, draft),
            updated_at=version.recorded_at,
            citations=cited,
        )
        written = _save(store, "added", _with_metadata(store, fact, draft), None, draft)
        written = _record_agreement(call, store, replace(written, forgotten_before=was_forgotten), claimed)
    return replace(written, hints=find_hints(alike, text)) if alike else written


def change(call: Call, handle: Handle, draft: Draft) -> Written:
    """Give a fact a new text because what it describes has changed. The old text stays in the history."""
    claimed = draft.origin
    draft, text, cited = _prepare_text(call, draft, "changed")
    with editing(call, handle, "change") as (store, fact):
        draft = without_forgotten(call, store, draft)
        _ensure_same_speaker(call, store, fact, text)
        if fact.live and _same(fact.text, text):
            return _record_agreement(
                call, store, _save(store, "unchanged", _with_metadata(store, fact, draft), fact, draft), claimed
            )
        if duplicate := _live_duplicate(store, fact, text, _writer(call, fact)):
            if fact.live:
                store.put(history.end(fact, store.now, call.runtime.day(), draft.valid_from))
            return _record_agreement(call, store, Written("exists", duplicate, store.ref(duplicate), fact), claimed)
        was_forgotten, draft = ensure_not_forgotten(call, store, text), _keep_inferred(call, fact, draft)
        limits.ensure_room(store, call.settings.limits, new_facts=0)
        # The fact stays its author's when the operator edits it, so that their export and erasure still reach it.
        version = replace(version_of(call, draft, text), by=_writer(call, fact))
        changed = history.change(fact, version, initial_trust(call, draft))
        changed = _with_metadata(store, replace(changed, citations=cited), draft)
        written = _save(store, "changed" if fact.live else "resumed", changed, fact, draft)
        return _record_agreement(call, store, replace(written, forgotten_before=was_forgotten), claimed)


def correct(call: Call, handle: Handle, draft: Draft, trust_delta: float = 0) -> Written:
    """Correct a fact that was recorded wrongly. An edit of only keywords, tags, names or trust makes no version."""
    claimed, draft = draft.origin, prepare(call, draft, "corrected")
    if draft.text or draft.keywords or draft.tags or draft.entities:
        ensure_wanted(call)
    with editing(call, handle, "correct") as (store, fact):
        draft = without_forgotten(call, store, draft)
        text, status, edited = draft.text or fact.text, "unchanged", fact
        if text != fact.text or draft.valid_from not in {None, fact.latest.valid_from}:
            if duplicate := _live_duplicate(store, fact, text, _writer(call, fact)):
                return Written("duplicate", duplicate, store.ref(duplicate), fact)
            if not _same(text, fact.text):
                _ensure_same_speaker(call, store, fact, text)
                ensure_not_forgotten(call, store, text)
            limits.ensure_room(store, call.settings.limits, new_facts=0)
            draft = _keep_inferred(call, fact, replace(draft, origin=draft.origin or fact.latest.origin))
            status, edited = (
                "corrected",
                history.correct(fact, version_of(call, draft, text), initial_trust(call, draft)),
            )
        edited = replace(_with_metadata(store, edited, draft), trust=trust.adjusted(call, store, edited, trust_delta))
        written = _save(store, status, edited, fact, draft)
        return _record_agreement(call, store, written, claimed) if draft.text else written


def end(call: Call, handle: Handle, valid_to: date | None = None) -> Written:
    """Mark a fact as no longer true. It stays in the history."""
    ensure_past(call, valid_to, "valid_to")
    with editing(call, handle, "end") as (store, fact):
        return _save(store, "ended", history.end(fact, store.now, call.runtime.day(), valid_to), fact)


def revert(call: Call, handle: Handle) -> Written:
    """Undo the latest change, correction or end of a fact."""
    with editing(call, handle, "revert") as (store, fact):
        reverted = history.revert(fact, store.now)
        if reverted.live and (duplicate := _live_duplicate(store, fact, reverted.text, writer_of(reverted))):
            raise InputError(
                "duplicate", f"Not reverted: fact {duplicate.id} says that already.", duplicate_of=duplicate.id
            )
        tombstone = store.tombstones.find_within(reverted.text)
        if reverted.live and tombstone and tombstone.at > reverted.latest.recorded_at:
            ensure_not_forgotten(call, store, reverted.text)
        return _save(store, "reverted", links.link(store, reverted), fact)


@contextmanager
def editing(call: Call, handle: Handle, action: str) -> Iterator[tuple[Store, Fact]]:
    """Open a transaction on a home fact that this caller may edit."""
    target = handles.locate_for_edit(call, handle)
    with call.writing(action, create=False) as store:
        fact = handles.fetch(store, target)
        ensure_editable(call, store, fact)
        yield store, fact


def ensure_editable(call: Call, store: Store, fact: Fact) -> None:
    """Check that the caller may edit the fact, and that it is neither a shared copy nor merged."""
    handles.ensure_may_edit(call, store, fact)
    if fact.is_shared_copy:
        raise AccessError("read_only", f"Fact {fact.id} was shared from a private chat, and can only be changed there.")
    if fact.merged_into is not None:
        raise InputError("merged", f"Fact {fact.id} was merged. Use fact {fact.merged_into} instead.")


def _prepare_text(call: Call, draft: Draft, verb: str) -> tuple[Draft, str, tuple[Citation, ...]]:
    ensure_wanted(call)
    draft = prepare(call, replace(draft, text="" if draft.text is None else draft.text), verb)
    links.load_data_for(draft.text or "")
    return draft, draft.text or "", citations.cite(call, draft.sources) if draft.sources else ()


def _same(one: str, other: str) -> bool:
    return same_text(one, other)


def _stands_in_for(call: Call, store: Store, twin: Fact, draft: Draft) -> bool:
    """Return whether a fact that has or once had the draft's text keeps the draft from being stored as a new one.

    Nobody can reserve a text by leaving it in the history of a fact that others may not change.
    """
    says_it = twin.live and _same(twin.text, draft.text or "")
    return not twin.is_shared_copy and (says_it or draft.origin not in SAID or handles.may_edit(call, store, twin))


def _current_duplicate(store: Store, twins: Sequence[Fact], text: str) -> Fact | None:
    """Return the live fact that says this text now, itself or through a copy that was merged into it."""
    for twin in sorted(twins, key=lambda fact: not fact.live):
        holder = twin if twin.merged_into is None else store.get(twin.merged_into)
        if holder and holder.live and _same(twin.text, text):
            changed_since = holder is not twin and holder.latest.recorded_at > (twin.latest.closed_at or 0)
            if not changed_since:
                return holder
    return None


def _writer(call: Call, fact: Fact) -> Caller | None:
    return writer_of(fact) if call.actor is Actor.OPERATOR else call.caller


def _ensure_same_speaker(call: Call, store: Store, fact: Fact, text: str) -> None:
    """Keep the model from replacing one person's "I" with another's, which would lose the first one's fact."""
    if call.actor is Actor.MODEL and is_of_another(store.scope, fact, text, call.caller):
        raise InputError(
            "bad_argument",
            f"Not changed: fact {fact.id} is what another person said of themselves. Add this speaker's own fact, "
            "or name that person in the new text.",
        )


def _live_duplicate(store: Store, fact: Fact, text: str, by: Caller | None) -> Fact | None:
    twins = without_others(store.scope, store.with_text(text), text, by)
    others = (other for other in twins if other.id != fact.id and not other.is_shared_copy)
    return next((other for other in others if other.live and _same(other.text, text)), None)


def _keep_inferred(call: Call, fact: Fact, draft: Draft) -> Draft:
    """Keep the origin "inferred", so that the agent cannot turn its guess into somebody's statement by rewording it."""
    laundered = fact.is_inference and not call.actor.is_believed and not words_state(call, draft.text or fact.text)
    return replace(draft, origin="inferred") if laundered else draft


def _with_metadata(store: Store, fact: Fact, draft: Draft) -> Fact:
    fact = replace(
        fact,
        category=draft.category or fact.category,
        tags=fact.tags if draft.tags is None else draft.tags,
        keywords=fact.keywords if draft.keywords is None else tuple(draft.keywords),
    )
    return links.link(store, fact, draft.entities)


def _add_missing_metadata(store: Store, fact: Fact, draft: Draft) -> Fact:
    """Add the keywords and names that a repeated add supplies. None are removed."""
    fact = replace(fact, keywords=fact.keywords or tuple(draft.keywords or ()))
    return links.link(store, fact, draft.entities) if draft.entities else fact


def _record_agreement(call: Call, store: Store, written: Written, claimed: Origin | None) -> Written:
    """Record the message that a text came from as its first evidence."""
    said = claimed in SAID or written.draft.origin in SAID
    return replace(written, agreement=agreement.on_write(call, store, written.fact, said=said))


def _save(store: Store, status: str, fact: Fact, before: Fact | None, draft: Draft | None = None) -> Written:
    if fact != before:
        fact = replace(fact, updated_at=store.now) if before else fact
        store.put(fact)
    return Written(status, fact, store.ref(fact), before, draft or Draft())
