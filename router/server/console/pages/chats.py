"""The list of chats, and one chat's counts and jobs. Neither shows a fact."""

from .....scopes.errors import InputError, StoreError
from ....api.operations.listing import Order
from ....api.operations.store_info import StoreInfo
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
    store = _store(visit)
    effects = (
        "Facts that this chat's members confirm go to the shared memory, which every chat sees.",
        "Its messages are kept for a while, sealed, as evidence.",
        "It is added to `promote_from` in config.yaml. You can stop at any time.",
    )
    warnings = ["This store is private to one person."] if store.kind in {"person", "member"} else []
    if plan := visit.unconfirmed(Preview("Promote this chat?", "Promote", effects, [_title(store)], warnings, False)):
        return plan
    listed = visit.admin.promotions.allow(_selector(store))
    return done(f"{brief(listed.selector)} is promoted.", *listed.warnings)


def _demote(visit: Visit) -> Answer:
    store = _store(visit)
    effects = (
        "The next night takes its entries out of the shared memory, and erases the messages kept as evidence.",
        "Its facts stay in the chat.",
    )
    if plan := visit.unconfirmed(Preview("Stop promoting this chat?", "Stop promoting", effects, [_title(store)])):
        return plan
    listed = visit.admin.promotions.disallow(_selector(store))
    return done(f"{brief(listed.selector)} is no longer promoted.")


def _move(visit: Visit) -> Answer:
    store = _store(visit)
    plan = visit.admin.scopes.plan_move(_selector(store), visit.typed("to"))
    into = (
        f"merge with the existing store {_title(_find(visit, plan.new))}" if plan.merges else f"go to {brief(plan.new)}"
    )
    effects = (f"Its {plural(plan.facts, 'fact')} {into}.", "This cannot be undone.")
    if preview := visit.unconfirmed(
        Preview("Move this chat's memory?", "Move", effects, [_title(store)], plan.warnings)
    ):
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
    )
    if preview := visit.unconfirmed(Preview("Destroy this chat's memory?", "Destroy", effects, [_title(store)])):
        return preview
    gone = visit.admin.scopes.destroy(plan)
    return done(
        f"Destroyed {plural(gone.facts, 'fact')} and {plural(gone.messages, 'message')}.",
        gone.retracted and f"Retracted {plural(gone.retracted, 'shared entry', 'shared entries')}.",
        *(f"This damaged file may hold some of it until you delete it: {path}" for path in gone.set_aside),
        to=url("chats"),
    )


def _store(visit: Visit) -> StoreInfo:
    if not (scope := visit.typed("scope") or visit.asked("scope")):
        raise InputError("bad_argument", "The address names no chat. Choose one from the list.")
    return _find(visit, scope)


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
