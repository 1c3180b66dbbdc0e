"""The people whose data is kept: export, erase and link."""

from .....scopes.errors import InputError
from ....api.operations.people import PersonDetails
from ..rendering import plural, titled
from ..visit import PAGE_SIZE, Answer, Done, Download, Page, Preview, View, Visit, done, url


def _list(visit: Visit) -> View:
    page = visit.admin.people.list(search=visit.asked("q"), limit=PAGE_SIZE, offset=visit.offset)
    return View("people", {"page": page})


def _show(visit: Visit) -> View:
    return View("person", {"person": _person(visit)})


def _export(visit: Visit) -> Download:
    return Download("bulkhead-export.json", visit.admin.people.export(_person(visit).id).document)


def _erase(visit: Visit) -> Answer:
    person = _person(visit)
    plan = visit.admin.people.plan_erase(person.id)
    effects = (plan.preview.summary(), "What others wrote about them remains.")
    if preview := visit.unconfirmed(Preview("Erase all that this person wrote?", "Erase", effects, [_title(person)])):
        return preview
    receipt = visit.admin.people.erase(plan)
    return done(receipt.summary(), good=not receipt.unreached, to=url("people"))


def _link(visit: Visit) -> Answer:
    pair = _person(visit), visit.admin.people.show(visit.typed("other"))
    ids = dict.fromkeys(account for each in pair for account in (each.id, *each.linked))
    if pair[1].id in (pair[0].id, *pair[0].linked):
        raise InputError("bad_argument", "That is this account, or one that is linked to it already.")
    accounts = [_title(visit.admin.people.show(account)) for account in ids]
    effects = ("In a one-to-one chat, each of these accounts will read the others' private memory.",)
    warnings = ["Link them only if you are sure that they are one person. Anybody can choose any name."]
    if preview := visit.unconfirmed(Preview("Link these accounts?", "Link", effects, accounts, warnings, False)):
        return preview
    return done(f"Linked {plural(len(visit.admin.people.link(*ids).accounts), 'account')}.")


def _unlink(visit: Visit) -> Done:
    return done(f"Unlinked from {plural(visit.admin.people.unlink(_person(visit).id).others, 'account')}.")


def _person(visit: Visit) -> PersonDetails:
    return visit.admin.people.show(visit.asked("id"))


def _title(person: PersonDetails) -> str:
    return titled(person.id, person.name)


PEOPLE = Page("people", _list)
PERSON = Page("people", _show, {"export": _export, "unlink": _unlink}, {"erase": _erase, "link": _link})
