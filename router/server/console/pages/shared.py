"""The promoted entries, and the chats that they came from."""

from ....api.operations.promotion_results import Promotion
from ..visit import Answer, Page, Preview, View, Visit, done


def _show(visit: Visit) -> View:
    found, files = visit.admin.promotions.list(), visit.admin.overview().files
    entries: dict[tuple[str | None, str], list[Promotion]] = {}
    for each in found.promotions:
        if each.score is None:  # an entry is listed once for each chat that confirmed it
            entries.setdefault((each.target, each.text), []).append(each)
    others = sum(file.entries for file in files) - sum(first.status == "published" for first, *_ in entries.values())
    counts = {"others": others, "waiting": sum(each.pending for each in found.promotions)}
    return View("shared", {"entries": list(entries.values()), "files": files, "alerts": found.alerts, **counts})


def _retract(visit: Visit) -> Answer:
    plan = visit.admin.promotions.plan_retract(visit.typed("id"))
    effects = (
        "This takes the entry out of the shared memory, and keeps it out, whichever chats confirmed it.",
        "The fact stays in its own chat. You can allow it again under Review.",
    )
    if preview := visit.unconfirmed(Preview("Retract this entry?", "Retract", effects, [plan.text])):
        return preview
    if visit.admin.promotions.retract(plan).lost:
        return done("The entry had been deleted or reworded by hand. A reworded copy may remain.", good=False)
    return done("The entry is retracted.")


SHARED = Page("shared", _show, views={"retract": _retract})
