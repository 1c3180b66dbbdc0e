"""The actions of `my_memory`. Those that move a private fact or erase a person only return a code."""

from dataclasses import asdict

from ..core.call import Call
from ..facts import handles
from ..people import about, consent, erasure, optout, sharing
from .action import Action, Reply
from .arguments import Arguments
from .replies import page, present, report_unreadable, row

_PAGE = 50


def about_me(call: Call, args: Arguments) -> Reply:
    """List a page of what is stored about the speaker, with their shares."""
    known, offset = about.find_known(call), args.offset or 0
    rows = [row(call, hit) | present(public=hit.ref in known.public) for hit in known.hits[offset : offset + _PAGE]]
    reply = page(call, "facts", rows, offset, len(known.hits)) | {"shares": list(map(asdict, known.shares[:_PAGE]))}
    reply |= present(shares_total=len(known.shares) > _PAGE and len(known.shares))
    return reply if known.elsewhere is None else reply | {"facts_written_elsewhere": known.elsewhere}


def _code_reply(code: str, where: str, effect: str) -> Reply:
    minutes = consent.LIFETIME // 60
    hint = f"Nothing is done yet. The person must send this code, alone, {where} within {minutes} minutes. {effect}"
    return {"code": code, "hint": f"{hint} Say that it is done only when Bulkhead tells you so."}


def share(call: Call, args: Arguments) -> Reply:
    """Issue the consent code that shares a private fact with a group."""
    code = sharing.request(call, args.handle)
    with call.reading() as store:
        text = handles.fetch(store, handles.locate(call, args.handle)).text
    return _code_reply(code, "in the group", "Quote them the fact that it shares.") | {"content": text}


def shares(call: Call, args: Arguments) -> Reply:
    """List a page of the speaker's shares."""
    found, offset = sharing.list_shares(call), args.offset or 0
    rows = list(map(asdict, found[offset : offset + _PAGE]))
    more = offset + _PAGE < len(found)
    return {"shares": rows} | present(next_offset=more and offset + _PAGE) | report_unreadable(call)


def unshare(call: Call, args: Arguments) -> Reply:
    """Revoke one of the speaker's shares."""
    sharing.revoke(call, args.share_id or "")
    return {"revoked": True, "hint": sharing.CANNOT_UNSAY}


def erase_me(call: Call, args: Arguments) -> Reply:
    """Count what erasing the speaker would remove, and issue the consent code that does it."""
    preview = erasure.preview(call.runtime, consent.require_private_chat(call))
    effect = f"First tell them what it does, in every chat: {preview.summary()}"
    return {"would_erase": asdict(preview)} | _code_reply(consent.issue(call, "erase"), "in this chat", effect)


def opt_out(call: Call, args: Arguments) -> Reply:
    """Stop keeping the speaker's messages, in this chat or everywhere."""
    optout.opt_out(call, everywhere=bool(args.everywhere))
    hint = "Their messages are not kept or captured. Facts that are stored stay until they are forgotten."
    return {"opted_out": "everywhere" if args.everywhere else "this chat", "hint": hint}


def opt_in(call: Call, args: Arguments) -> Reply:
    """Issue the consent code that cancels the speaker's opt-outs."""
    return _code_reply(consent.issue(call, "opt_in"), "in this chat", "It lifts all their opt-outs.")


def _is_person_speaking(call: Call) -> bool:
    return call.caller.person is not None and call.caller.context == "primary"


ACTIONS = tuple(
    Action(name, run, needs, takes, offered=_is_person_speaking)
    for name, run, needs, takes in (
        ("about_me", about_me, "", "offset"),
        ("share", share, "fact_id", ""),
        ("shares", shares, "", "offset"),
        ("unshare", unshare, "share_id", ""),
        ("erase_me", erase_me, "", ""),
        ("opt_out", opt_out, "", "everywhere"),
        ("opt_in", opt_in, "", ""),
    )
)
