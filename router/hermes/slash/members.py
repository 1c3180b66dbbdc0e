"""What anybody may ask. All of it comes from the caller's own session, so a group sees only what it may."""

from collections.abc import Iterator

from ....scopes.caller import Caller
from ....scopes.errors import AccessError
from ....scopes.scope import Scope
from ....scopes.selector import format_selector
from ...api.me import About
from ...api.results import Memory
from ...api.session import Session
from ...core.call import Call
from ...core.opt_outs import is_left_out
from ...core.own_message import keeps_journal
from ..guards import hooks
from .markup import copyable, counted, literal, page, sentence

_SHARED = {"room": "the other chats of its room", "profile": "whoever runs the bot, and perhaps other chats"}
_PARTIAL = "Some memory cannot be read just now, so there may be more."
_UNGUARDED = "Memory is disabled until whoever runs the bot has fixed its guards."


def here(session: Session) -> str:
    """Name the chat and the caller, and say what is kept. A chat without memory still gets its ids."""
    caller = session.caller
    ids = f"**This chat**\n{copyable(format_selector(_chat_of(caller)))}\nYour id: {copyable(_id_of(caller))}"
    try:
        call, about = _open(session)
    except AccessError as error:
        return f"{ids}\n\n{sentence(str(error))}"
    parts = (ids, "\n".join(_describe_store(call)), "\n".join(_describe_kept(call, about)))
    return "\n\n".join((*parts, "`/bulkhead help` lists the commands."))


def me(session: Session, number: str) -> str:
    """List the facts about the caller that this chat may see."""
    _, about = _open(session)
    shared, public = {share.fact_id for share in about.shares}, {fact.ref for fact in about.public}

    def show(fact: Memory) -> str:
        is_shared = session.caller.is_one_to_one and not fact.store and fact.id in shared
        note = " (published for every chat)" if fact.ref in public else " (shared with a group)" if is_shared else ""
        return f"• {literal(fact.text)}{note}"

    gap = f"\n\n{_PARTIAL}" * bool(about.unreadable)
    if not about.facts:
        return f"No fact about you is kept in this chat.{gap}"
    listed = page(about.facts[::-1], show, number, "me", gap="\n")
    return f"**About you, in this chat**\n{listed}\n\nTo remove one, tell the bot to forget it.{gap}"


def _open(session: Session) -> tuple[Call, About]:
    call = session.call()
    if hooks.problems(call.runtime):  # the reasons are the operator's business
        raise AccessError("unguarded", _UNGUARDED)
    return call, session.me.about()


def _chat_of(caller: Caller) -> Scope:
    return Scope("chat", caller.platform, caller.workspace, caller.chat_id)


def _id_of(caller: Caller) -> str:
    """Return the caller as `owners` takes them."""
    private = Scope("person", caller.platform, caller.workspace, person=caller.author_id)
    return format_selector(private).removeprefix("person:")


def _describe_store(call: Call) -> Iterator[str]:
    home = call.access.home
    yield "**Its memory**"
    if home.scope != _chat_of(call.caller):
        yield copyable(format_selector(home.scope))
    if others := _SHARED.get(home.scope.kind):
        yield f"Shared with {others}."
    if call.runtime.promotion.targets(home.scope, home.audience):
        yield "Promoted: what is confirmed here can be published for every chat."
    else:
        yield "Not promoted: nothing is published from here."


def _describe_kept(call: Call, about: About) -> Iterator[str]:
    yield "**Kept about you**"
    public = f", {len(about.public)} published for every chat" if about.public else ""
    yield f"{counted(len(about.facts), 'fact')} here{public}." + " See `/bulkhead me`" * bool(about.facts)
    if about.elsewhere:
        yield f"{counted(about.elsewhere, 'fact')} that you wrote in other chats."
    if about.shares:
        yield f"{counted(len(about.shares), 'share')} of a private fact."
    if about.unreadable:
        yield _PARTIAL
    if keeps_journal(call) and not is_left_out(call.runtime, call.caller, call.runtime.now):
        yield f"Your messages here, for {counted(call.settings.chat_stores.journal_days, 'day')}."
