"""Don't remember me: keeping a person's words out of the journal, and so out of capture and evidence."""

import json
from dataclasses import dataclass, replace

from ...scopes import earlier
from ...scopes.caller import Caller, Person
from ...scopes.errors import StoreError
from ...scopes.scope import Grant, Scope
from ...store.journal import JOURNAL
from ...store.presence import PRESENCE
from ...store.records import Shelf, Shelves
from ...store.registry import find_erasure
from .. import audit
from ..call import Call
from ..settling import settle
from ..site import Site
from . import consent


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
        return next(filter(None, map(registry.records(OPT_OUTS).get, _subjects(site, person))), None)


def is_left_out(site: Site, caller: Caller, at: float) -> bool:
    """Whether words said at that time must not be kept: their author opted out, or has been erased since."""
    if caller.account is None or site.catalog.source.load() is None:
        return False
    subjects = _subjects(site, caller.account)
    with site.registry.read() as registry:
        choices = list(filter(None, map(registry.records(OPT_OUTS).get, subjects)))
        erasures = [find_erasure(registry, "person", subject) for subject in subjects]
    here = {_chat(*place) for place in earlier.chats(caller)}
    opted_out = any(choice.everywhere or here & set(choice.chats) for choice in choices)
    return opted_out or any(erasure and at < erasure.at for erasure in erasures)


def opt_out(call: Call, *, everywhere: bool) -> None:
    """Stop keeping the person's words, and drop those that are kept."""
    site, caller, person = call.site, call.caller, consent.the_person(call)
    subject, here = subject_of(site, person), _chat(caller.platform, caller.workspace, caller.chat_id)
    with site.registry.write() as registry:
        old = registry.records(OPT_OUTS).get(subject) or OptOut(subject)
        new = replace(old, everywhere=True) if everywhere else replace(old, chats=tuple({*old.chats, here}))
        registry.records(OPT_OUTS).put(subject, new)
        scopes = registry.records(PRESENCE).owned_by(person)
    home = call.access.home.scope
    audit.note_event(site, "opt_out", via=call.via, person=person, scope=None if everywhere else home)
    unreached = sum(
        not _drop_words(site, scope, person)
        for scope in dict.fromkeys((home, *scopes))
        if everywhere or scope == home or _chat(*earlier.chats(scope.place)[0]) == here
    )
    if unreached:
        raise StoreError(
            "unsettled", f"The opt-out holds, but {unreached} store(s) could not drop their kept messages. Ask again."
        )


def opt_in(call: Call) -> None:
    person = consent.in_private(call)
    subjects = _subjects(call.site, person)
    with call.site.registry.write() as registry:
        for subject in subjects:
            registry.records(OPT_OUTS).delete(subject)
    audit.note_event(call.site, "opt_in", via="code", person=person)


def follow_move(registry: Shelves, old: Scope, new: Scope) -> None:
    """Whoever opted out of a chat stays out of it under its new id."""
    before, after = (_chat(scope.platform, scope.workspace, scope.chat) for scope in (old, new))
    for choice in list(registry.records(OPT_OUTS)):
        if old.chat and before in choice.chats:
            moved = replace(choice, chats=tuple({*choice.chats, after}))
            registry.records(OPT_OUTS).put(choice.subject, moved)


def _drop_words(site: Site, scope: Scope, person: Person) -> bool:
    try:
        with site.catalog.write(Grant(scope, write=True), create=False) as store:
            journal = store.records(JOURNAL)
            for message in journal.owned_by(person):
                journal.delete(message.key)
            store.note_erasure()
    except StoreError:
        return False
    if store.name:
        settle(site, scope)
    return True


def _subjects(site: Site, person: Person) -> list[str]:
    return list(map(site.catalog.source.ensure().name, Scope.privates(person)))


def _chat(*place: str | None) -> str:
    return json.dumps(place)
