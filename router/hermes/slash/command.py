"""Learning who typed `/bulkhead`. Hermes gives a command's handler only the text after its name."""

import asyncio
import logging
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....scopes.caller import Caller
from ....scopes.errors import describe
from ...host import identity, profiles
from ..routers import router_for

logger = logging.getLogger("hermes_bulkhead")

NAME = "bulkhead"
_UNKNOWN_CALLER = "I cannot tell who is asking, so I show nothing. Send it in a chat, under your own name."
_NO_CHAT = "This command is for chats. In a terminal, run `hermes bulkhead --help`."
_BROKEN = "Memory is not working just now. Whoever runs the bot can see why with `hermes bulkhead doctor`."


@dataclass
class _Arrival:
    """A command as the gateway received it. Later tasks inherit it with their context, so it serves only once."""

    event: Any
    config: Any
    used: bool = False


_arrival: ContextVar[_Arrival | None] = ContextVar("bulkhead_command", default=None)


def register(ctx: Any) -> None:
    """Add the command, and the hook that sees its sender."""
    ctx.register_hook("pre_gateway_dispatch", note_command)
    ctx.register_command(NAME, handle, description="See what is remembered here", args_hint="[me|help]")


def note_command(event: Any = None, gateway: Any = None, **_: Any) -> None:
    """Keep the incoming message if it is a command. Any command, since an alias gets its real name later."""
    _arrival.set(_Arrival(event, getattr(gateway, "config", None)) if event.is_command() else None)


async def handle(arguments: str) -> str:
    """Answer the command. It never raises, since Hermes would then treat the message as something else."""
    try:
        if (arrival := _arrival.get()) is None:
            return _NO_CHAT
        event, used, arrival.used = arrival.event, arrival.used, True
        if used or (event.get_command(), event.get_command_args().strip()) != (NAME, arguments):
            return _UNKNOWN_CALLER
        return await asyncio.to_thread(_answer, arrival, arguments)  # 0.19 calls handlers on its event loop
    except Exception as error:
        logger.warning("Bulkhead, in /%s: %s", NAME, describe(error))
        return _BROKEN


def _answer(arrival: _Arrival, arguments: str) -> str:
    home = profiles.home_of(arrival.event.source.profile)
    router, caller = router_for(home), _caller_of(arrival, home)
    if caller.person is None or caller.author_is_bot or not caller.chat_id:
        return _UNKNOWN_CALLER
    from .actions import run  # Hermes loads the plugin before it installs the plugin's dependencies

    return run(router, caller, arguments)


def _caller_of(arrival: _Arrival, home: Path) -> Caller:
    source = identity.source_of(arrival.event, arrival.config)
    return identity.with_recorded_ids(source, home, "").caller(None)
