"""Carrying out what a code stands for, and telling the model the outcome."""

from ...scopes.errors import BulkheadError
from ..core import audit
from ..core.call import Call
from . import consent, erasure, optout, sharing


def redeem(call: Call) -> str | None:
    """Carry out the consent code in this turn's own words, and return the outcome for the model.

    Returns None if they hold no code. It acts only if they hold nothing else.
    """
    if not (call.words and consent.holds_code(call.words)):
        return None
    try:
        outcome = _carry_out(call, consent.take(call, call.words))
    except BulkheadError as error:
        scope = call.access.home.scope
        audit.note_event(
            call.runtime, "consent", via="code", person=call.caller.person, scope=scope, refused=error.code
        )
        outcome = f"It was not carried out. {error}"
    return f"Bulkhead: this message holds a consent code. Tell the person the outcome. {outcome}"


def _carry_out(call: Call, request: consent.Request) -> str:
    if request.action == "share":
        return sharing.complete(call, request)
    if request.action == "opt_in":
        optout.opt_in(call)
        return "Their opt-outs are lifted in every chat."
    receipt = erasure.erase_person(call.runtime, consent.require_private_chat(call), via="code")
    return f"{receipt.summary()} Save nothing again from the conversation so far."
