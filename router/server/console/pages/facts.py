"""One chat's facts, and one fact. Both need the audited click on the chat's page first.

What the operator types is in an address only sealed, since browsers and proxies keep those.
"""

from collections.abc import Callable
from functools import wraps

from .....scopes.errors import InputError
from ....api.operations.fact_results import AddedFact
from ....api.remote.sign_ins import Notice
from ..rendering import plural
from ..visit import PAGE_SIZE, Answer, Done, Page, Preview, View, Visit, done, url

_STATUSES = {
    "added": "Stored as fact {}.",
    "changed": "Fact {} is changed. Its earlier text stays in its history.",
    "unchanged": "Fact {} says that already.",
    "resumed": "Fact {} had ended, and is current again.",
    "exists": "Fact {} has that text already.",
    "past_version": "Not stored: that is an earlier text of fact {}. Edit that fact to bring it back.",
}
_STALE = "Not saved: this fact has changed since you opened it. Read its history below, and save again to replace it."


def _once_open(handle: Callable[[Visit, str], Answer]) -> Callable[[Visit], Answer]:
    @wraps(handle)
    def guarded(visit: Visit) -> Answer:
        scope = visit.asked("scope")
        if visit.sign_in.has_open(scope):
            return handle(visit, scope)
        return done(
            "This chat's facts are hidden. Choose “Show the facts” first.", good=False, to=url("chat", scope=scope)
        )

    return guarded


def _view(visit: Visit, scope: str, template: str, **values: object) -> View:
    return View(template, {"store": visit.admin.scopes.show(scope), "scope": scope, **values})


@_once_open
def _list(visit: Visit, scope: str) -> View:
    if visit.asked("view") == "why":
        return _view(visit, scope, "why", trace=None)
    facts = visit.admin.facts.list(scope, limit=PAGE_SIZE, offset=visit.offset)
    return _view(visit, scope, "facts", facts=facts, searched=False)


@_once_open
def _search(visit: Visit, scope: str) -> Answer:
    if not visit.typed("q"):
        return Done()
    facts = visit.admin.facts.search(scope, visit.typed("q"), limit=PAGE_SIZE)
    return _view(visit, scope, "facts", facts=facts, searched=True)


@_once_open
def _why(visit: Visit, scope: str) -> View:
    message, person, context = map(visit.typed, ("message", "person", "context"))
    trace = visit.admin.facts.why(scope, message, person=person or None, context=context)
    return _view(visit, scope, "why", trace=trace)


@_once_open
def _add(visit: Visit, scope: str) -> Done:
    return _after_write(scope, visit.admin.facts.add(scope, visit.typed("text")))


@_once_open
def _show(visit: Visit, scope: str) -> View:
    history = visit.admin.facts.history(scope, visit.number("id"))
    numbers = (int(each) for each in visit.query.getlist("against")[:5] if each.isdecimal() and len(each) < 10)
    others = [other for number in numbers if (other := visit.admin.facts.history(scope, number)).versions]
    return _view(visit, scope, "fact", history=history, conflicts=others)


@_once_open
def _edit(visit: Visit, scope: str) -> Done:
    try:
        return _after_write(scope, visit.admin.facts.edit(scope, visit.typed("ref"), visit.typed("text")))
    except InputError as error:
        if error.code != "stale_ref":
            raise
        raise InputError(error.code, _STALE) from None


@_once_open
def _forget(visit: Visit, scope: str) -> Answer:
    plan = visit.admin.facts.plan_forget(scope, visit.number("id"))
    if plan.text is None and "confirmed" not in visit.form:
        return Done()  # the fact's page says that it is forgotten
    effects = (
        f"This erases fact {plan.id}, its history and every live copy, the shared memory's included.",
        "Nothing said before now can bring it back. This cannot be undone.",
        *visit.limits_of_erasing,
    )
    if plan.text and (preview := visit.unconfirmed(Preview("Forget this fact?", "Forget", effects, [plan.text]))):
        return preview
    gone = visit.admin.facts.forget(plan)
    return done(
        f"Fact {gone.id} is forgotten.",
        gone.retracted and f"Retracted {plural(gone.retracted, 'shared entry', 'shared entries')}.",
        *gone.not_reached,
        good=gone.complete,
        to=url("facts", scope=scope),
    )


def _after_write(scope: str, written: AddedFact) -> Done:
    notice = Notice(_STATUSES[written.status].format(written.id), good=written.status != "past_version")
    return Done([notice], url("fact", scope=scope, id=written.id, against=[each.id for each in written.conflicts]))


FACTS = Page("chats", _list, {"add": _add}, {"search": _search, "why": _why})
FACT = Page("chats", _show, {"edit": _edit}, {"forget": _forget})
