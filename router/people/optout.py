"""Opting out: keeping a person's words out of the journal, and so out of capture and evidence."""

from contextlib import suppress
from dataclasses import replace

from ...scopes import earlier
from ...scopes.caller import Person
from ...scopes.errors import StoreError
from ...scopes.scope import Grant, Scope
from ...store import backlog
from ...store.journal import JOURNAL, close_to
from ...store.records import RecordStore
from ..core import audit
from ..core.call import Call
from ..core.opt_outs import OPT_OUTS, OptOut, chat_key, record_opt_out, subject_of, subjects_of
from ..core.propagation import propagate
from ..core.runtime import Runtime
from . import consent


def opt_out(call: Call, *, everywhere: bool) -> None:
    """Stop keeping the person's words, and drop those that are kept."""
    runtime, caller, person = call.runtime, call.caller, consent.require_person(call)
    subject, here = subject_of(runtime, person), chat_key(caller.platform, caller.workspace, caller.chat_id)
    choice = OptOut(subject, everywhere, () if everywhere else (here,))
    runtime.registry.wait_until_free()
    with runtime.registry.write() as registry:
        record_opt_out(registry, choice)
    scopes = backlog.scopes_with(runtime.catalog, person)
    home = call.access.home.scope
    audit.note_event(runtime, "opt_out", via=call.via, person=person, scope=None if everywhere else home)
    unreached = sum(
        not drop_words(runtime, scope, person, choice)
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
    for scope in {call.access.home.scope, *backlog.scopes_with(call.runtime.catalog, person)}:
        # One that stays in a store counts only after a rebuild from the stores, and then errs towards privacy.
        with suppress(StoreError), call.runtime.catalog.write(Grant(scope, write=True), create=False) as store:
            for subject in subjects:
                store.records(OPT_OUTS).delete(subject)
    audit.note_event(call.runtime, "opt_in", via="code", person=person)


def follow_move(registry: RecordStore, old: Scope, new: Scope) -> None:
    """Carry opt-outs over to a moved chat's new id."""
    before, after = (chat_key(scope.platform, scope.workspace, scope.chat) for scope in (old, new))
    for choice in list(registry.records(OPT_OUTS)):
        if old.chat and before in choice.chats:
            moved = replace(choice, chats=tuple({*choice.chats, after}))
            registry.records(OPT_OUTS).put(choice.subject, moved)


def drop_words(runtime: Runtime, scope: Scope, person: Person, choice: OptOut) -> bool:
    """Delete the person's kept messages from one store, and return whether it could be reached."""
    try:
        with runtime.catalog.write(Grant(scope, write=True), create=False) as store:
            messages, is_new = store.records(JOURNAL).owned_by(person), not store.records(OPT_OUTS).get(choice.subject)
            for message in messages:
                store.records(JOURNAL).delete(message.key)
            record_opt_out(store, choice)
            # An opt-out has no hourly limit, so repeating it must not rewrite the chat's file each time.
            if messages or is_new:
                store.note_erasure()
                close_to(store, person, store.state.erasures)
    except StoreError:
        return False
    if store.name:
        propagate(runtime, scope)
    return True
