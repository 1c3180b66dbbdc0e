"""The audit trail, with its filter."""

from datetime import date

from .....scopes.errors import InputError
from ....api.operations.audit import AuditPage
from ..visit import PAGE_SIZE, Page, View, Visit

_FILTERS = ("scope", "person", "action", "since", "refused")


def _show(visit: Visit) -> View:
    page, problem = AuditPage((), None, ()), ""
    try:
        page = _read(visit)
    except InputError as error:  # shown beside the filter, which keeps what was typed
        problem = str(error)
    values = {
        "actions": sorted({entry.action for entry in page.entries}),
        "filtered": any(map(visit.asked, _FILTERS)),
    }
    return View("audit", {"page": page, "problem": problem, **values})


def _read(visit: Visit) -> AuditPage:
    scope, person, action, since, refused = (visit.asked(name) or None for name in _FILTERS)
    try:
        day = date.fromisoformat(since) if since else None
    except ValueError:
        raise InputError("bad_argument", "Write the date as YYYY-MM-DD.") from None
    filters = {"person": person, "action": action and action.lower()}
    return visit.admin.audit(scope, **filters, refused=bool(refused), since=day, limit=PAGE_SIZE, offset=visit.offset)


AUDIT = Page("audit", _show)
