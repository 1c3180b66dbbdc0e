"""The people whose data is kept: export, erase and link."""

from .....scopes.errors import InputError
from ....api.operations.people import PersonDetails
from ....people.erasure import ErasurePreview, Receipt
from ..rendering import brief, plural, titled
from ..visit import PAGE_SIZE, Answer, Done, Download, Page, Preview, View, Visit, done, url

_REMAINS = "What others wrote about them remains, as do the host's transcripts and earlier backups."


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
    counts = plan.preview
    effects = [f"This erases {_counted(counts)}, for good."]
    if counts.handed_over:
        effects.append(f"It keeps {plural(counts.handed_over, 'fact')} about nobody, which other members stated too.")
    unread = f"{plural(counts.unreached, 'store')} cannot be read, and may hold more. Each night tries again."
    title, warnings = "Erase all that this person wrote?", [unread] if counts.unreached else []
    effects += [_REMAINS, *visit.limits_of_erasing]
    if preview := visit.unconfirmed(Preview(title, "Erase", effects, [_title(person)], warnings)):
        return preview
    receipt = visit.admin.people.erase(plan)
    return done(
        f"Erased {_counted(receipt)}.",
        receipt.retracted and f"Retracted {plural(receipt.retracted, 'shared entry', 'shared entries')}.",
        receipt.links and "Accounts that were linked keep their own memory.",
        receipt.set_aside and "A damaged file that was set aside may hold some of it until you delete it.",
        *receipt.left_on_server,
        receipt.unreached and f"Not finished: {plural(receipt.unreached, 'store')} could not be reached.",
        receipt.unreached and "Each night tries again.",
        good=not receipt.unreached,
        to=url("people"),
    )


def _counted(counts: ErasurePreview | Receipt) -> str:
    parts = {
        "fact": counts.facts,
        "other version": counts.versions - counts.facts,
        "message": counts.messages,
        "confirmation": counts.confirmations,
        "share": counts.shares,
    }
    *first, last = (plural(count, noun) for noun, count in parts.items() if count > 0 or noun == "fact")
    listed = f"{', '.join(first)} and {last}" if first else last
    return f"{listed} in {plural(counts.stores, 'chat')}"


def _link(visit: Visit) -> Answer:
    pair = _person(visit), visit.admin.people.show(visit.typed("other"))
    ids = dict.fromkeys(account for each in pair for account in (each.id, *each.linked))
    if pair[1].id in (pair[0].id, *pair[0].linked):
        raise InputError("bad_argument", "That is this account, or one that is linked to it already.")
    accounts = [_title(visit.admin.people.show(account)) for account in ids]
    effects = ("In a one-to-one chat, each of these accounts will read the others' private memory.",)
    warnings = ["Link them only if you are sure that they are one person. Anybody can choose any name."]
    warnings += [f"Nothing is kept of {brief(each.id)}. Check that id." for each in pair if not each.stores]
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
