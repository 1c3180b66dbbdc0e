"""Writing a batch's steps, each as its message's author and through the same checks as any other write."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from ...promotion.confirm import evidence, holds
from ...promotion.confirm.in_view import SHOWN_SECONDS
from ...promotion.confirm.verdicts import Evidence, Report, weigh
from ...scopes import earlier
from ...scopes.errors import AccessError, InputError
from ...store.claims.compare import compare
from ...store.claims.stance import Stance, stance
from ...store.fact import Fact
from ...store.journal import JOURNAL, Message
from ...store.speakers import without_others
from ...store.store import Store
from ..core.actor import Actor
from ..core.call import Call
from ..facts import edits
from ..facts.drafts import Draft, prepare
from .grounding import stance_of
from .queue import pace_of, set_pace
from .steps import CaptureStep

_WRITES = frozenset({"added", "inferred", "changed", "ended"})
_DUPLICATE_CANDIDATES = 6


def apply(call: Call, store: Store, steps: Sequence[CaptureStep]) -> Counter[str]:
    """Write the steps inside the call's transaction, and return how many had each outcome."""
    settings, today, pace = call.settings, call.runtime.day(), pace_of(store)
    allowed = min(settings.capture_max_per_batch, settings.capture_max_per_day - pace.written_on(today))
    counts, written = Counter[str](), 0
    for step in sorted(steps, key=lambda step: step.message.at):
        by = step.message.by
        author = replace(
            call, caller=by, access=earlier.at(store.scope, by, settings), actor=Actor.CAPTURE, via="capture", turn=None
        )
        try:
            outcome, fact = _write(author, store, step) if written < allowed or step.confirms else ("over_cap", None)
        except (InputError, AccessError):
            # A write is refused before it touches a fact, so the transaction can go on.
            outcome, fact = "refused", None
        counts[outcome] += 1
        if outcome in _WRITES:
            written += 1
            # Forget finds a fact's messages by their words, which the fact need not repeat.
            for message, fact_id in product((step.message, *step.context), store.touched):
                store.records(JOURNAL).tie(message.key, fact_id)
        if fact:
            _record_evidence(store, step, fact)
    if written:
        set_pace(store, replace(pace, day=today, written=pace.written_on(today) + written))
    return counts


def _write(call: Call, store: Store, step: CaptureStep) -> tuple[str, Fact | None]:
    """Write one step. Returns the outcome, and the fact that the step's messages may be evidence for."""
    # The ref is of the version that the model saw: a fact that has been edited since is left alone.
    ref = store.ref(step.fact) if step.fact and store.current(store.ref(step.fact)) else None
    if step.confirms:
        return ("known", store.current(ref)) if ref else ("refused", None)
    if step.draft is None:
        return edits.end(call, ref).status if ref else "refused", None
    if ref:
        written = edits.change(call, ref, step.draft)
        return "changed" if written.status != "unchanged" else "known", written.fact
    return _add(call, store, step.message, prepare(call, step.draft, "stored"))


def _add(call: Call, store: Store, message: Message, draft: Draft) -> tuple[str, Fact | None]:
    text = draft.text or ""
    twins, overlapping = (
        without_others(store.scope, facts, text, message.by)
        for facts in (store.with_text(text), store.get_many(store.index().overlapping(text, _DUPLICATE_CANDIDATES)))
    )
    near = (*twins, *overlapping)
    if duplicate := next((fact for fact in near if _covers(fact, text, message)), None):
        if _confirms_inference(duplicate, message):
            edits.add(call, Draft(text=duplicate.text, origin="said", keep_dates=True))
        return "known", duplicate if compare(text, duplicate.text).same else None
    # An earlier text of some fact, or one of a merged copy, is no news either.
    if any(not fact.is_shared_copy for fact in twins):
        return "known", None
    return "inferred" if draft.origin == "inferred" else "added", edits.add(call, draft).fact


def _record_evidence(store: Store, step: CaptureStep, fact: Fact) -> None:
    """Weigh the step's messages as any other report. A bare yes must follow the fact closely."""
    messages, ref = (step.message, *step.agreeing), store.ref(fact)
    if any(message.confidential for message in (*messages, *step.context)):
        holds.keep(store, [fact], "private")
    if not (step.confirms or (step.draft and step.draft.origin == "said")):
        return
    raised = fact.latest.recorded_at
    for message in messages:
        in_view, new = 0 <= message.at - raised <= SHOWN_SECONDS, message is step.message and not step.confirms
        [row] = weigh(store.scope, {ref: fact}, message, Report("capture", in_view, new))
        if isinstance(row, Evidence) and evidence.note(store, row):
            store.records(JOURNAL).tie(message.key, fact.id)
            raised = raised if row.assent else message.at


def _covers(fact: Fact, text: str, message: Message) -> bool:
    """Return whether the fact says the same, or was recorded after the message and covers or contradicts the text."""
    if not fact.live or fact.is_shared_copy:
        return False
    likeness = compare(text, fact.text)
    if likeness.same:
        return True
    return fact.latest.recorded_at > message.at and (likeness.conflict or stance(text, fact.text) is Stance.SUPPORTS)


def _confirms_inference(fact: Fact, message: Message) -> bool:
    """Return whether a later message states an inferred fact outright.

    This is the only confirmation that capture gives, so it happens once for each fact.
    """
    later = message.at > fact.latest.recorded_at
    return fact.is_inference and later and stance_of(message, fact.text) is Stance.SUPPORTS
