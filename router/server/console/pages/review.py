"""The review queue: each candidate with its evidence, to approve or reject."""

from collections.abc import Sequence

from .....scopes.errors import InputError
from ....api.operations.promotion_results import Promotion
from ....api.remote.sign_ins import Notice
from ..rendering import brief, plural
from ..visit import PAGE_SIZE, Answer, Done, Page, Preview, View, Visit, done, url


def _queue_of(promotion: Promotion) -> str | None:
    if promotion.status in {"rejected", "retracted", "deleted"}:
        return "rejected"
    if promotion.score is None:  # an entry, which is on the page of the shared memory
        return None
    return "waiting" if promotion.pending else "unconfirmed"


def _show(visit: Visit) -> Answer:
    found = visit.admin.promotions.list()
    queues = {
        name: [each for each in found.promotions if _queue_of(each) == name]
        for name in ("waiting", "unconfirmed", "rejected")
    }
    queue = visit.asked("queue") if visit.asked("queue") in queues else "waiting"
    if visit.offset and visit.offset >= len(queues[queue]):  # its last page has just been dealt with
        return Done(to=url("review", queue=queue))
    candidates = visit.admin.promotions.explain_each(queues[queue][visit.offset :][:PAGE_SIZE])
    counts = {name: len(listed) for name, listed in queues.items()}
    return View("review", {"queue": queue, "counts": counts, "candidates": candidates, "alerts": found.alerts})


def _selected(visit: Visit) -> Sequence[Promotion]:
    """Return the ticked candidates. An id names one version, so none can have changed since it was read."""
    if not (ids := visit.form.getlist("id")):
        raise InputError("bad_argument", "Tick at least one fact first.")
    listed = {each.id: each for each in visit.admin.promotions.list().promotions if _queue_of(each)}
    if not listed.keys() >= set(ids):
        raise InputError("stale_plan", "A ticked fact has changed or gone, so nothing was done. Choose again.")
    return [listed[each] for each in dict.fromkeys(ids)]


def _name(promotion: Promotion) -> str:
    return f"Fact {promotion.fact_id} of {brief(promotion.scope)}"


def _publish(visit: Visit, chosen: Sequence[Promotion], *, force: bool) -> Done:
    approval = visit.admin.promotions.approve(*(each.id for each in chosen), force=force)
    published = [Notice(f"Published {plural(len(approval.approved), 'fact')}.")] if approval.approved else []
    facts = {each.id: _name(each) for each in chosen}
    return Done([*published, *(Notice(f"{facts[each.id]}. {each.message}", False) for each in approval.refused)])


def _approve(visit: Visit) -> Done:
    return _publish(visit, _selected(visit), force=False)


def _force(visit: Visit) -> Answer:
    chosen = _selected(visit)
    effects = ("Every chat will see what is quoted above, even if its own chat has not confirmed it.",)
    personal = sum(bool(each.personal) for each in chosen)
    warnings = [f"{plural(personal, 'of these is', 'of these are')} about a person."] if personal else []
    for each in visit.admin.promotions.explain_each(chosen):
        firm = (gate.reason for gate in each.missing if gate.firm)
        warnings += [f"{_name(each.promotion)} will be refused even so: {reason}." for reason in firm]
    title = f"Publish {plural(len(chosen), 'fact')} anyway?"
    preview = Preview(title, "Publish", effects, [each.text for each in chosen], warnings, destroys=False)
    return visit.unconfirmed(preview) or _publish(visit, chosen, force=True)


def _reject(visit: Visit) -> Answer:
    chosen = _selected(visit)
    effects = (
        "A rejected text stays out of the shared memory, whichever chat confirms it.",
        "The fact stays in its chat, with less trust. You can allow it again under Rejected.",
    )
    count = plural(len(chosen), "fact")
    if preview := visit.unconfirmed(Preview(f"Reject {count}?", "Reject", effects, [each.text for each in chosen])):
        return preview
    for each in chosen:
        visit.admin.promotions.reject(each.id)
    return done(f"Rejected {count}.")


def _undo(visit: Visit) -> Done:
    undone = sum(visit.admin.promotions.undo(each.id) for each in _selected(visit))
    return done(f"{plural(undone, 'fact')} may be promoted again.")


REVIEW = Page("review", _show, {"approve": _approve, "undo": _undo}, {"force": _force, "reject": _reject})
