"""Opting out: keeping a person's words out of the journal, and so out of capture and evidence."""

from dataclasses import replace

from ...scopes import earlier
from ...scopes.caller import Person
from ...scopes.errors import StoreError
from ...scopes.scope import Grant, Scope
from ...store.journal import JOURNAL, close_to
from ...store.membership import PRESENCE
from ...store.records import RecordStore
from ..core import audit
from ..core.call import Call
from ..core.opt_outs import OPT_OUTS, OptOut, chat_key, subject_of, subjects_of
from ..core.propagation import propagate
from ..core.runtime import Runtime
from . import consent


def opt_out(call: Call, *, everywhere: bool) -> None:
    """Stop keeping the person's words, and drop those that are kept."""
    runtime, caller, person = call.runtime, call.caller, consent.require_person(call)
    subject, here = subject_of(runtime, person), chat_key(caller.platform, caller.workspace, caller.chat_id)
    with runtime.registry.write() as registry:
        old = registry.records(OPT_OUTS).get(subject) or OptOut(subject)
        new = replace(old, everywhere=True) if everywhere else replace(old, chats=tuple({*old.chats, here}))
        registry.records(OPT_OUTS).put(subject, new)
        scopes = registry.records(PRESENCE).owned_by(person)
    home = call.access.home.scope
    audit.note_event(runtime, "opt_out", via=call.via, person=person, scope=None if everywhere else home)
    unreached = sum(
        not _drop_words(runtime, scope, person)
        for scope in dict.fromkeys((home, *scopes))
        if everywhere or scope == home or chat_key(*earlier.chats(scope.place)[0]) == here
    )
    if unreached:
        raise StoreError(
            "unsettled", f"The opt-out holds, but {unreached} store(s) could not drop their kept messages. Ask again."
        )


def opt_in(call: Call) -> None:
    """Cancel all of the person's opt-outs. It works only in a one-to-one chat."""
    person = consent.require_private_chat(call)
    subjects = subjects_of(call.runtime, person)
    with call.runtime.registry.write() as registry:
        for subject in subjects:
            registry.records(OPT_OUTS).delete(subject)
    audit.note_event(call.runtime, "opt_in", via="code", person=person)


def follow_move(registry: RecordStore, old: Scope, new: Scope) -> None:
    """Carry opt-outs over to a moved chat's new id."""
    before, after = (chat_key(scope.platform, scope.workspace, scope.chat) for scope in (old, new))
    for choice in list(registry.records(OPT_OUTS)):
        if old.chat and before in choice.chats:
            moved = replace(choice, chats=tuple({*choice.chats, after}))
            registry.records(OPT_OUTS).put(choice.subject, moved)


def _drop_words(runtime: Runtime, scope: Scope, person: Person) -> bool:
    try:
        with runtime.catalog.write(Grant(scope, write=True), create=False) as store:
            for message in store.records(JOURNAL).owned_by(person):
                store.records(JOURNAL).delete(message.key)
            store.note_erasure()
            close_to(store, person, store.state.erasures)
    except StoreError:
        return False
    if store.name:
        propagate(runtime, scope)
    return True
