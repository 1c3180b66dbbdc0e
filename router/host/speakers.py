"""Who has spoken in a transcript that several people share. Hermes keeps only a display name before each message."""

import json
from contextlib import suppress
from dataclasses import dataclass

from ...scopes.caller import Caller
from ...scopes.errors import BulkheadError
from ...scopes.scope import Grant, Scope
from ...store.records import RecordStore, RecordType
from ..core.opt_outs import subject_of
from ..core.runtime import Runtime
from .sessions import home_of

_WAIT = 0.05  # a reply is waiting, and the next request tries again


@dataclass(frozen=True)
class Speaker:
    """Keyed hashes of a person and of their display name. They outlast the person's erasure."""

    subject: str
    name: str


_SPEAKERS = RecordType("speakers", tuple[Speaker, ...])
_STORES = RecordType("speaker_store", Scope)  # where members have their own stores


def note(runtime: Runtime, caller: Caller) -> None:
    """Record that the caller speaks in their chat or thread, unless that is known."""
    home = home_of(caller, runtime.settings)
    if not (caller.person and home and runtime.registry.exists()):
        return
    subject, place = subject_of(runtime, caller.person), _place(caller)
    own = home if home.person else None
    with runtime.registry.read(_WAIT) as registry:
        speaker = Speaker(subject, name_digest(registry, caller.author_name or ""))
        if speaker in listed(registry, caller) and own in (None, registry.records(_STORES).get(place + subject)):
            return
    with runtime.registry.write(_WAIT) as registry:
        registry.records(_SPEAKERS).put(place, tuple(dict.fromkeys((*listed(registry, caller), speaker))))
        if own:
            registry.records(_STORES).put(place + subject, own, owner=caller.person)


def listed(registry: RecordStore, caller: Caller) -> tuple[Speaker, ...]:
    """Return who has spoken in the caller's chat or thread."""
    return registry.records(_SPEAKERS).get(_place(caller)) or ()


def stores_beside(runtime: Runtime, caller: Caller) -> list[Grant]:
    """Return the members' own stores that may have been recalled into the caller's transcript, as far as is known."""

    def find(registry: RecordStore) -> list[Grant]:
        keys = dict.fromkeys(_place(caller) + speaker.subject for speaker in listed(registry, caller))
        return [Grant(scope) for scope in map(registry.records(_STORES).get, keys) if scope]

    if caller.shared_transcript:
        with suppress(BulkheadError):
            return runtime.registry.look(find)
    return []


def name_digest(registry: RecordStore, name: str) -> str:
    """Return the keyed hash of a display name."""
    return registry.digest("speaker", " ".join(name.encode(errors="replace").decode().split())).hex()


def _place(caller: Caller) -> str:
    return json.dumps([caller.platform, caller.chat_id, caller.thread_id])
