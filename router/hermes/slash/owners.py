"""What an owner may do in a one-to-one chat. Each is a call of `Admin`, as on the command line."""

import re
from collections.abc import Callable

from ....promotion.confirm.candidates import SHORT_ID
from ....scopes.errors import InputError
from ...api.operations.promotion_results import Listed, Promotion
from ...api.operations.store_info import StoreInfo
from ...api.router import Router
from ..guards import hooks
from .markup import copyable, counted, literal, page, sentence

_MOST_IDS = 10
_CURLY_QUOTES = str.maketrans("“”„", '"""')  # a phone types these


class Usage(Exception):
    """A command that was typed wrong. Its message is the reply."""


def status(router: Router, _: str) -> str:
    """Count the stores and the queue, and name what stops memory from working."""
    admin = router.admin()
    stores, listed = admin.scopes.list(), admin.promotions.list()
    waiting = len(admin.promotions.list(pending=True).promotions)
    published = sum(each.status == "published" for each in listed.promotions)
    lines = [
        "**Bulkhead**",
        f"{counted(stores.total, 'store')}, {sum(store.promoted for store in stores.stores)} promoted",
        f"{counted(stores.facts, 'fact')}, {published} published",
        f"{waiting} waiting for you: `/bulkhead pending`" if waiting else "Nothing is waiting for you.",
    ]
    health = admin.doctor()
    problems = [f"{reason} To fix: {remedy}" for reason, remedy in hooks.problems(router.runtime())]
    problems += [f"{each.message} To fix: {each.remedy}" for each in health.problems]
    lines += ["", f"**{counted(len(problems), 'problem')}**" if problems else "The data has no problem."]
    lines += [f"• {sentence(problem)}" for problem in problems[:3]]
    return "\n".join((*lines, "`hermes bulkhead doctor` also checks Hermes's settings."))


def chats(router: Router, number: str) -> str:
    """List the stores by name, the last written first."""

    def show(store: StoreInfo) -> str:
        state = "cannot be read" if store.facts is None else counted(store.facts, "fact")
        name = f"{literal(store.name)}\n" if store.name else ""
        return f"{name}{copyable(store.scope or store.label)}\n{state}{', promoted' * store.promoted}"

    stores = router.admin().scopes.list(sort="changed").stores
    return f"**{counted(len(stores), 'store')}**\n\n{page(stores, show, number, 'chats')}".strip()


def pending(router: Router, number: str) -> str:
    """List the facts that wait for approval, each in full."""

    def show(fact: Promotion) -> str:
        people = "1 person" if fact.authors == 1 else f"{fact.authors} people"
        support = f"Said by {people}, on {counted(fact.days or 0, 'day')}."
        source = " ".join(filter(None, (fact.chat_name and literal(fact.chat_name), copyable(fact.scope))))
        personal = " **It is personal.**" if fact.personal else ""
        return f"{literal(fact.text)}\nFrom {source}\n{support}{personal}\n`/bulkhead approve {fact.id}`"

    found = router.admin().promotions.list(pending=True)
    alerts = [sentence(alert) for alert in found.alerts[:3]]
    if not found.promotions:
        return "\n\n".join(("Nothing is waiting for you.", *alerts))
    advice = "Approving publishes a fact for every chat. To keep one in its chat, send `/bulkhead reject` and its id."
    listed = page(found.promotions, show, number, "pending")
    return "\n\n".join((f"**{len(found.promotions)} waiting**", listed, advice, *alerts))


def approve(router: Router, text: str) -> str:
    """Publish each fact, or say why not."""
    done = router.admin().promotions.approve(*_ids(text, "approve"))
    published = [f"Published for every chat:\n{literal(each.text)}" for each in done.approved]
    return "\n\n".join((*published, *(f"{copyable(each.id)}: {sentence(each.message)}" for each in done.refused)))


def reject(router: Router, text: str) -> str:
    """Keep each fact from promotion."""
    lines = []
    for id in _ids(text, "reject"):
        try:
            done = router.admin().promotions.reject(id)
        except InputError as error:
            lines.append(f"`{id}`: {sentence(str(error))}")
            continue
        entry = "Its entry was taken out." if done.removed else "It stays in its chat."
        remains = " Another chat's entry, or a reworded one, may remain." if done.kept or done.lost else ""
        lines.append(f"Rejected `{id}`. {entry}{remains}")
    return "\n".join(lines)


def allow(router: Router, text: str) -> str:
    """Promote a store."""
    done = _edit(router.admin().promotions.allow, text)
    outcome = "is now listed for promotion. What it confirms can be published for every chat."
    return _report(done, outcome if done.changed else "was promoted already.")


def disallow(router: Router, text: str) -> str:
    """Stop promoting a store."""
    done = _edit(router.admin().promotions.disallow, text)
    outcome = "is no longer promoted. The next nightly run takes out what it published."
    return _report(done, outcome if done.changed else "was not promoted.")


def _report(done: Listed, outcome: str) -> str:
    name = f"{literal(done.chat_name)} " if done.chat_name else ""
    return "\n\n".join((f"{name}{copyable(done.selector)} {outcome}", *map(sentence, done.warnings)))


def _ids(text: str, action: str) -> list[str]:
    ids = list(dict.fromkeys(re.split(r"[\s,`]+", text.lower().strip(" ,.`"))))
    if len(ids) > _MOST_IDS or not all(map(SHORT_ID.fullmatch, ids)):
        raise Usage(f"Send `/bulkhead {action}` and up to {_MOST_IDS} ids from `/bulkhead pending`.")
    return ids


def _edit(change: Callable[[str], Listed], text: str) -> Listed:
    try:
        return change(text.translate(_CURLY_QUOTES).strip(" `"))
    except InputError as error:
        if error.code != "usage":
            raise
        raise Usage("That selects no store. Copy an id, not a name, from `/bulkhead chats`.") from None
