"""Filling a promoted scope's journal from Hermes's transcripts, so that what was said before counts as evidence."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...scopes.caller import Audience, Caller, Person
from ...scopes.errors import InputError, StoreError
from ...scopes.scope import Grant, Scope
from ...store import journal
from ...store.digests.normalise import normalise
from ...store.journal import JOURNAL, Message
from ...store.membership import MEMBERS
from ...store.text.durations import DAY
from ...store.text.screen import holds_secret
from ..core.opt_outs import has_objected
from ..core.runtime import Runtime
from ..host.sessions import read_spoken

# The host stamps a message at some point of its turn, which can be after the forget that it asks for.
_TURN = 900


def backfill(runtime: Runtime, scope: Scope) -> Counter[str]:
    """Fill a scope's journal from the transcripts. It can be repeated.

    Returns the counts of messages that were `added`, `known` already, or `left_out`.
    """
    days = runtime.settings.chat_stores.journal_days
    with runtime.catalog.read(Grant(scope)) as store:
        state, members = store.state, list(store.records(MEMBERS))
    _ensure_promoted(runtime, scope, state.audience or "group")
    since = max(runtime.now - days * DAY, state.erased_at + _TURN)
    said = [_message(*row) for row in read_spoken(runtime.home, runtime.settings, scope, since)]
    people = {*members, *filter(None, (message.by.person for message in said))}
    usable = [message for message in said if _may_keep(runtime, message, people)]
    counts = Counter(added=0, known=0, left_out=len(said) - len(usable))
    if not usable:
        return counts
    audiences = {state.audience, *(message.by.audience for message in usable)}
    audience: Audience | None = "direct" if "direct" in audiences else "group" if "group" in audiences else None
    _ensure_promoted(runtime, scope, audience)
    with runtime.catalog.write(Grant(scope, write=True, audience=audience)) as store:
        if store.state.erasures != state.erasures:
            raise StoreError("busy", "Something was forgotten in that chat meanwhile, so nothing was added. Try again.")
        new = _not_in_journal(usable, store.records(JOURNAL))
        for message in new:
            journal.record(store, message, days)
    counts.update(added=len(new), known=len(usable) - len(new))
    return counts


def _ensure_promoted(runtime: Runtime, scope: Scope, audience: Audience | None) -> None:
    if not runtime.promotion.targets(scope, audience):
        raise InputError("not_promoted", "Only a promoted store keeps a journal. Add it to chat_stores.promote_from.")


def _message(caller: Caller, words: str, at: float) -> Message:
    words = words.encode(errors="replace").decode().strip()
    return Message(hashlib.sha256(f"{caller.session_id} {at} {words}".encode()).hexdigest()[:24], words, at, caller)


def _may_keep(runtime: Runtime, message: Message, people: Iterable[Person]) -> bool:
    by = message.by
    overlong = 0 < runtime.settings.limits.message_chars < len(message.text)
    if overlong or by.author_is_bot or by.context != "primary" or holds_secret(message.text):
        return False
    # A message with no author may be by anybody who is known there.
    authors = [by] if by.person else [replace(by, author_id=person.id) for person in people]
    return not any(has_objected(runtime, author, message.at) for author in authors)


def _not_in_journal(said: Sequence[Message], kept: Iterable[Message]) -> list[Message]:
    """Return the messages that no live turn or earlier backfill has journalled. Each kept message matches only one."""
    keys, times = {message.key for message in said}, defaultdict(list)
    for message in kept:
        if message.key in keys:
            keys.remove(message.key)
        else:
            times[normalise(message.text)].append(message)
    new = []
    for message in (message for message in said if message.key in keys):
        alike = times[normalise(message.text)]
        if duplicate := next((other for other in alike if _is_same_turn(message, other)), None):
            alike.remove(duplicate)
        else:
            new.append(message)
    return new


def _is_same_turn(one: Message, other: Message) -> bool:
    authors = {one.by.person, other.by.person} - {None}
    return abs(one.at - other.at) <= 4 * _TURN and len(authors) <= 1
