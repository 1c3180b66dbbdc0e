"""Choosing the next batch of a scope's queued messages, and the rights that it is captured under."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

from ...scopes import earlier
from ...scopes.errors import AccessError
from ...scopes.resolve import Access
from ...scopes.routing import Capture
from ...scopes.scope import Scope
from ...store.fact import Fact
from ...store.journal import JOURNAL, Message
from ...store.store import Store
from ...store.text.screen import screen
from ..core.opt_outs import has_objected
from ..core.runtime import Runtime
from .grounding import speaker_of
from .queue import QUEUE, QueueEntry, pace_of

_MOST_MESSAGES = 12
_MOST_CHARACTERS = 6000
_MOST_FACTS, _FACTS_A_MESSAGE = 16, 4


@dataclass(frozen=True)
class Batch:
    """Queued messages that are captured together. With the mode "off", they only have to leave the queue."""

    mode: Capture
    keys: tuple[str, ...]
    erasures: int
    messages: tuple[Message, ...] = ()
    facts: tuple[Fact, ...] = ()  # shown to the model: it can change or end no other


def next_batch(runtime: Runtime, store: Store, *, flush: bool) -> Batch | None:
    """Return the next batch that is due.

    With `flush`, a model's batch need not be full, nor wait for a pause to end.
    """
    pace, erasures = pace_of(store), store.state.erasures
    if pace.written_on(runtime.day()) >= runtime.settings.capture_max_per_day:
        return None
    ready = (entry for entry in store.records(QUEUE) if entry.is_ready(runtime.now))
    entries = list(islice(ready, max(_MOST_MESSAGES, runtime.settings.capture_every)))
    messages: dict[Capture, list[Message]] = {"off": [], "rules": [], "model": []}
    usable = (entry for entry in entries if not entry.predates_forget(store.state))
    for message in filter(None, (store.records(JOURNAL).get(entry.key) for entry in usable)):
        access = resolve_access(runtime, store.scope, message)
        messages[access.policy.capture if access else "off"].append(message)
    wanted = {message.key for message in (*messages["rules"], *messages["model"])}
    if stale_keys := tuple(entry.key for entry in entries if entry.key not in wanted):
        return Batch("off", stale_keys, erasures)
    for message in messages["rules"]:
        return Batch("rules", (message.key,), erasures, (message,))
    if not entries or not (
        flush or (len(entries) >= runtime.settings.capture_every and not pace.is_paused(runtime.now))
    ):
        return None
    taken = _take_fitting(messages["model"], entries[0])
    return Batch("model", tuple(message.key for message in taken), erasures, taken, _nearest_facts(store, taken))


def resolve_access(runtime: Runtime, scope: Scope, message: Message) -> Access | None:
    """Return the rights that the message's own caller has now, if they still let it be captured into this scope."""
    try:
        access = earlier.at(scope, message.by, runtime.settings)
    except AccessError:
        return None
    allowed = access.home.scope == scope and access.home.write and access.policy.capture != "off"
    return access if allowed and not has_objected(runtime, message.by, message.at) else None


def is_batch_current(runtime: Runtime, store: Store, batch: Batch) -> bool:
    """Return whether nothing was erased, revoked or captured by another process since the batch was read."""
    return (
        store.state.erasures == batch.erasures
        and all(store.records(QUEUE).get(key) for key in batch.keys)
        and all(store.records(JOURNAL).get(message.key) == message for message in batch.messages)
        and all(
            (access := resolve_access(runtime, store.scope, message)) and access.policy.capture == batch.mode
            for message in batch.messages
        )
    )


def _take_fitting(messages: Sequence[Message], first: QueueEntry) -> tuple[Message, ...]:
    """Return the messages that fit one request.

    Each failure halves the batch, which fixes a truncated reply and isolates a message that causes the failure.
    """
    most = max(len(messages), _MOST_MESSAGES) >> first.failures
    fitting = sum(total <= _MOST_CHARACTERS for total in accumulate(len(message.text) for message in messages))
    return tuple(messages[: max(1, min(most, fitting))])


def _nearest_facts(store: Store, messages: Sequence[Message]) -> tuple[Fact, ...]:
    index = store.index()
    near = [index.overlapping(f"{speaker_of(m.by) or ''} {m.text}", _FACTS_A_MESSAGE) for m in messages]
    ids = dict.fromkeys(ids[rank] for rank in range(_FACTS_A_MESSAGE) for ids in near if rank < len(ids))
    facts = store.get_many(islice(ids, _MOST_FACTS))
    return tuple(fact for fact in facts if not fact.is_shared_copy and not screen(fact.text))
