"""The list of chats, and one chat's counts and jobs. Neither shows a fact."""

import shlex

from .....scopes.errors import InputError, StoreError
from ....api.operations.listing import Order
from ....api.operations.store_info import StoreDetails, StoreInfo
from ....api.remote.sign_ins import OPEN_SECONDS
from ..rendering import brief, plural, titled
from ..visit import PAGE_SIZE, Answer, Done, Page, Preview, View, Visit, done, url

_ORDERS: dict[Order, str] = {
    "changed": "Latest",
    "name": "Name",
    "facts": "Most facts",
    "size": "Size",
    "scope": "Id",
}


def _list(visit: Visit) -> View:
    sort: Order = next((order for order in _ORDERS if order == visit.asked("sort")), "changed")
    page = visit.admin.scopes.list(
        search=visit.asked("q"), sort=sort, limit=PAGE_SIZE, offset=visit.offset, cached=True
    )
    return View("chats", {"page": page, "orders": _ORDERS, "sort": sort})


def _show(visit: Visit) -> View:
    store = _store(visit)
    scope = _selector(store)
    values = {"is_open": visit.sign_in.has_open(scope), "open_minutes": OPEN_SECONDS // 60}
    return View("chat", {"store": store, "scope": scope, **values})


def _open(visit: Visit) -> Done:
    scope = _selector(_store(visit))
    visit.sign_in.open_facts(scope)
    return Done(to=url("facts", scope=scope))


def _close(visit: Visit) -> Done:
    visit.sign_in.close_facts(_selector(_store(visit)))
    return Done()


def _promote(visit: Visit) -> Answer:
    store = _readable(visit)
    if store.promoted and "confirmed" not in visit.form:
        return done(f"{brief(_selector(store))} is promoted already.")
    _ensure_alone(visit, "allow", _selector(store))
    way = "wait for you under Review, and then go" if store.review else "go"
    effects = (
        f"Facts that this chat's members confirm {way} to the shared memory, which every chat sees.",
        "Its messages are kept for a while, sealed, as evidence.",
        "It is added to `promote_from` in config.yaml. You can stop at any time.",
    )
    is_private = store.kind in {"person", "member"} or store.audience == "direct"
    warnings = ["This store is private: it belongs to one person, or to a direct chat."] if is_private else []
    if plan := visit.unconfirmed(Preview("Promote this chat?", "Promote", effects, [_title(store)], warnings, False)):
        return plan
    listed = visit.admin.promotions.allow(_selector(store))
    if not _readable(visit).promoted:
        return done(f"{brief(listed.selector)} is listed, but not promoted.", *listed.warnings, good=False)
    return done(f"{brief(listed.selector)} is promoted.", *listed.warnings)


def _demote(visit: Visit) -> Answer:
    store = _readable(visit)
    if not store.promoted and "confirmed" not in visit.form:
        return done(f"{brief(_selector(store))} is not promoted.")
    _ensure_alone(visit, "disallow", *store.wildcards or [_selector(store)])
    effects = (
        "The next night takes what was promoted out of the shared memory, and erases the messages kept as evidence.",
        "No chat loses its own facts.",
    )
    title = f"Stop promoting {'this chat and others' if store.wildcards else 'this chat'}?"
    warnings = [
        f"This chat is promoted by `{each}`, which cannot leave one chat out. All that it matches stop too, "
        "unless they are listed by themselves. Promote those that you want before the next night."
        for each in store.wildcards
    ]
    if plan := visit.unconfirmed(Preview(title, "Stop promoting", effects, [_title(store)], warnings)):
        return plan
    for each in (*store.wildcards, _selector(store)):
        visit.admin.promotions.disallow(each)
    removed = (f"`{each}` is out of the settings." for each in store.wildcards)
    return done(f"{brief(_selector(store))} is no longer promoted.", *removed)


def _ensure_alone(visit: Visit, verb: str, *selectors: str) -> None:
    """Refuse to edit one machine's config.yaml among several: that machine, and this console, would lose the memory."""
    if others := visit.admin.promotions.count_other_machines():
        commands = " and ".join(f"`bulkhead promotions {verb} {shlex.quote(each)}`" for each in selectors)
        raise InputError(
            "config_edit",
            f"Nothing was changed. This is a setting, and {plural(others + 1, 'machine')} share this database. "
            f"Run {commands} on each.",
        )


def _move(visit: Visit) -> Answer:
    store = _store(visit)
    plan = visit.admin.scopes.plan_move(_selector(store), visit.typed("to"))
    ends = f"From {_title(store)}", f"To {_title(_find(visit, plan.new)) if plan.merges else brief(plan.new)}"
    into = "be merged with those of the existing store" if plan.merges else "go to a new store"
    effects = (f"Its {plural(plan.facts, 'fact')} will {into}.", "This cannot be undone.")
    if preview := visit.unconfirmed(Preview("Move this chat's memory?", "Move", effects, ends, plan.warnings)):
        return preview
    moved = visit.admin.scopes.move(plan)
    return done(
        f"Moved {plural(moved.facts, 'fact')}.",
        moved.merged and f"{moved.merged} were there already.",
        moved.forgotten and f"{moved.forgotten} had been forgotten there, and stay forgotten.",
        *moved.problems,
        good=not moved.problems,
        to=url("chat", scope=plan.new),
    )


def _destroy(visit: Visit) -> Answer:
    store = _store(visit)
    plan = visit.admin.scopes.plan_destroy(_selector(store))
    effects = (
        f"This erases its {'facts' if plan.facts is None else plural(plan.facts, 'fact')} and messages for good.",
        "Whatever was promoted or shared from it is taken back.",
        "The host's transcripts and earlier backups still hold what was said.",
        *visit.limits_of_erasing,
    )
    title = "Destroy this chat's memory?"
    if preview := visit.unconfirmed(Preview(title, "Destroy", effects, [_title(store)], plan.warnings)):
        return preview
    gone = visit.admin.scopes.destroy(plan)
    return done(
        f"Destroyed {plural(gone.facts, 'fact')} and {plural(gone.messages, 'message')}.",
        gone.retracted and f"Retracted {plural(gone.retracted, 'shared entry', 'shared entries')}.",
        *(f"This damaged file may hold some of it until you delete it: {path}" for path in gone.set_aside),
        *gone.left_on_server,
        to=url("chats"),
    )


def _chosen(visit: Visit) -> str:
    if not (scope := visit.typed("scope") or visit.asked("scope")):
        raise InputError("bad_argument", "The address names no chat. Choose one from the list.")
    return scope


def _store(visit: Visit) -> StoreInfo:
    return _find(visit, _chosen(visit))


def _readable(visit: Visit) -> StoreDetails:
    return visit.admin.scopes.show(_chosen(visit))


def _find(visit: Visit, scope: str) -> StoreInfo:
    """Return a store's details, or for a broken one its row in the list."""
    try:
        return visit.admin.scopes.show(scope)
    except StoreError:
        for store in visit.admin.scopes.list(search=scope, cached=True).stores:
            if store.error and scope in (store.scope, store.label):
                return store
        raise


def _selector(store: StoreInfo) -> str:
    return store.scope or store.label


def _title(store: StoreInfo) -> str:
    return titled(_selector(store), store.name)


CHATS = Page("chats", _list, views={"promote": _promote})
CHAT = Page(
    "chats",
    _show,
    {"open": _open, "close": _close},
    {"promote": _promote, "demote": _demote, "move": _move, "destroy": _destroy},
)
