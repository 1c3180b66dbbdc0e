"""`AsyncRouter`: the library's calls, awaited. Each runs the same code as `Router`'s, in a worker thread."""

import asyncio
import contextvars
import os
import time
from collections.abc import Callable, Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar

from ...scopes.caller import Caller
from ...scopes.keys import Secrets
from ..llm.chat import CALLING_LOOP, Model
from .me import Me
from .router import Router
from .session import Session

if TYPE_CHECKING:
    from .admin import Admin

P = ParamSpec("P")
R = TypeVar("R")

# They mostly wait for a lock or a model. The loop's own few threads would let a few slow chats hold up the rest.
_THREADS = 128


class _Awaited:
    """Holds a synchronous object, and the threads that its calls run in."""

    def __init__(self, target: Any, threads: ThreadPoolExecutor) -> None:
        self._target, self._threads = target, threads

    async def _run(self, work: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        loop, context = asyncio.get_running_loop(), contextvars.copy_context()
        context.run(CALLING_LOOP.set, loop)
        return await loop.run_in_executor(self._threads, context.run, partial(work, *args, **kwargs))


def _awaited(method: Callable[Concatenate[Any, P], R]) -> Callable[Concatenate[Any, P], Coroutine[Any, Any, R]]:
    @wraps(method)
    async def call(self: _Awaited, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return await self._run(method, self._target, *args, **kwargs)

    return call


class AsyncMe(_Awaited):
    """`Session.me`, awaited."""

    about = _awaited(Me.about)
    request_share = _awaited(Me.request_share)
    unshare = _awaited(Me.unshare)
    preview_erasure = _awaited(Me.preview_erasure)
    request_erasure = _awaited(Me.request_erasure)
    opt_out = _awaited(Me.opt_out)
    request_opt_in = _awaited(Me.request_opt_in)


class AsyncSession(_Awaited):
    """A `Session` whose calls are awaited. One that is cancelled still runs to its end."""

    _target: Session

    @property
    def caller(self) -> Caller:
        """Return who is asking."""
        return self._target.caller

    @property
    def me(self) -> AsyncMe:
        """Return the author's controls over their own memory."""
        return AsyncMe(self._target.me, self._threads)

    add = _awaited(Session.add)
    change = _awaited(Session.change)
    confirm = _awaited(Session.confirm)
    keep_here = _awaited(Session.keep_here)
    forget = _awaited(Session.forget)
    search = _awaited(Session.search)
    facts = _awaited(Session.facts)
    recall = _awaited(Session.recall)
    system_prompt = _awaited(Session.system_prompt)
    observe = _awaited(Session.observe)
    begin_turn = _awaited(Session.begin_turn)
    end_turn = _awaited(Session.end_turn)
    edit_message = _awaited(Session.edit_message)
    delete_message = _awaited(Session.delete_message)
    end_conversation = _awaited(Session.end_conversation)
    tool_schemas = _awaited(Session.tool_schemas)
    call_tool = _awaited(Session.call_tool)


class AsyncAdmin(_Awaited):
    """An `Admin`, or one of its groups of calls, awaited: `await admin.nightly()`, `await admin.scopes.list()`."""

    _target: "Admin"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(self._target, name)
        if callable(found):
            return partial(self._run, found)
        return AsyncAdmin(found, self._threads) if name in vars(self._target) else found


class AsyncRouter:
    """A `Router` for asyncio, which never blocks the event loop. It needs no closing."""

    def __init__(self, router: Router) -> None:
        self._router = router
        self._threads = ThreadPoolExecutor(_THREADS, "bulkhead")

    @classmethod
    def open(
        cls,
        home: str | os.PathLike[str],
        settings: Mapping[str, object] | None = None,
        *,
        clock: Callable[[], float | datetime] = time.time,
        model: Model | None = None,
        secrets: Mapping[str, str] | Secrets | None = None,
    ) -> Self:
        """Open a home, as `Router.open` does. An `async def` model runs on the loop of the call that needs it."""
        return cls(Router.open(home, settings, clock=clock, model=model, secrets=secrets))

    def session(self, caller: Caller) -> AsyncSession:
        """Return a session for one caller."""
        return AsyncSession(self._router.session(caller), self._threads)

    def admin(self) -> AsyncAdmin:
        """Return the operator's API."""
        return AsyncAdmin(self._router.admin(), self._threads)
