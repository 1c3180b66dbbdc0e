"""Processing one scope's queue: read a batch, ask the model with no store open, check again, and commit."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ...scopes.scope import Grant, Scope
from ..core.call import Call
from ..core.runtime import Runtime
from ..llm.chat import ModelError, ask
from . import proposals, queue, steps
from .batch import Batch, is_batch_current, next_batch
from .steps import CaptureStep
from .writes import apply

_BATCHES_A_TURN = 3
_BATCHES_A_FLUSH = 10


def capture(call: Call, *, flush: bool = False) -> None:
    """Capture the caller's queued messages.

    It runs after each turn and, with `flush`, at the end of a conversation and before compression.
    """
    if call.access.policy.capture != "off" and call.access.home.write and call.caller.context == "primary":
        most = _BATCHES_A_FLUSH if flush else _BATCHES_A_TURN
        list(islice(batches(call.runtime, call.access.home.scope, flush=flush), most))


def batches(runtime: Runtime, scope: Scope, *, flush: bool) -> Iterator[Counter[str]]:
    """Capture one batch after another, and give each one's counts. It stops at a ModelError."""
    while True:
        with runtime.catalog.read(Grant(scope)) as store:
            batch = next_batch(runtime, store, flush=flush)
        if batch is None:
            return
        if batch.mode != "model":
            yield _commit(runtime, scope, batch, steps.from_rules(batch, runtime.settings.default_trust))
        elif _claim(runtime, scope, batch, flush=flush):
            proposed = _ask(runtime, scope, batch)
            runtime = runtime.refresh()
            found = [
                step for each in proposed if (step := steps.from_proposal(each, batch, runtime.settings.default_trust))
            ]
            yield _commit(runtime, scope, batch, found) + Counter(calls=1, unsupported=len(proposed) - len(found))
        else:
            return
        runtime = runtime.refresh()


def _claim(runtime: Runtime, scope: Scope, batch: Batch, *, flush: bool) -> bool:
    """Note the call before making it, so that other turns and processes do not make it too."""
    if runtime.model is None:
        remedy = "Choose one in `hermes model`, pass one, or use capture: rules."
        raise ModelError("no_model", f"capture is set to model, but there is none. {remedy}")
    with Call.of_operator(runtime, scope).writing(create=False) as store:
        pace = queue.pace_of(store)
        if (pace.is_paused(runtime.now) and not flush) or not is_batch_current(runtime, store, batch):
            return False
        queue.set_pace(store, replace(pace, asked_at=runtime.now, unanswered=pace.unanswered + 1))
        return True


def _ask(runtime: Runtime, scope: Scope, batch: Batch) -> list[proposals.Proposal]:
    request = proposals.request(batch.messages, batch.facts, runtime.settings.capture_max_per_batch)
    try:
        return proposals.parse(ask(runtime.model, request))
    except ModelError:
        with Call.of_operator(runtime, scope).writing(create=False) as store:
            queue.note_failure(store, batch.keys)
        raise


def _commit(runtime: Runtime, scope: Scope, batch: Batch, found: list[CaptureStep]) -> Counter[str]:
    """Write the facts and dequeue their messages in one transaction.

    A batch that has become stale is dropped, and its remaining messages are read again.
    """
    call = Call.of_operator(runtime, scope, "capture")
    with call.writing(create=False) as store:
        if batch.mode == "model" and (pace := queue.pace_of(store)).unanswered:
            queue.set_pace(store, replace(pace, unanswered=0))
        if not is_batch_current(runtime, store, batch):
            return Counter()
        counts = apply(call, store, found)
        for key in batch.keys:
            store.records(queue.QUEUE).delete(key)
    return counts + Counter({"skipped" if batch.mode == "off" else "messages": len(batch.keys)})
