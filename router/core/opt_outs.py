"""The record of who has opted out, and the check of it that comes before any words are kept."""

import json
from dataclasses import dataclass

from ...scopes import earlier
from ...scopes.caller import Caller, Person
from ...scopes.scope import Scope
from ...store.records import Shelf
from ...store.registry import find_erasure
from .runtime import Site


@dataclass(frozen=True)
class OptOut:
    """It outlasts the person's erasure, so it names them only by a keyed hash."""

    subject: str
    everywhere: bool = False
    chats: tuple[str, ...] = ()


OPT_OUTS = Shelf("opt_out", OptOut)


def subject_of(site: Site, person: Person) -> str:
    return site.catalog.source.ensure().name(Scope.private(person))


def choice_of(site: Site, person: Person) -> OptOut | None:
    if site.catalog.source.load() is None:
        return None
    with site.registry.read() as registry:
        return next(filter(None, map(registry.records(OPT_OUTS).get, subjects_of(site, person))), None)


def is_left_out(site: Site, caller: Caller, at: float) -> bool:
    """Whether words said at that time must not be kept: their author opted out, or has been erased since."""
    if caller.account is None or site.catalog.source.load() is None:
        return False
    subjects = subjects_of(site, caller.account)
    with site.registry.read() as registry:
        choices = list(filter(None, map(registry.records(OPT_OUTS).get, subjects)))
        erasures = [find_erasure(registry, "person", subject) for subject in subjects]
    here = {chat_key(*place) for place in earlier.chats(caller)}
    opted_out = any(choice.everywhere or here & set(choice.chats) for choice in choices)
    return opted_out or any(erasure and at < erasure.at for erasure in erasures)


def subjects_of(site: Site, person: Person) -> list[str]:
    return list(map(site.catalog.source.ensure().name, Scope.privates(person)))


def chat_key(*place: str | None) -> str:
    return json.dumps(place)
