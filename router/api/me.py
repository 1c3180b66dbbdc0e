"""`session.me`: the library's calls for a person's own memory."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from ..core.call import Call
from ..facts.handles import Handle
from ..people import about, consent, erasure, optout, sharing
from ..people.erasure import ErasurePreview
from ..people.sharing import Shared
from .results import Memory, to_memory


@dataclass(frozen=True)
class About:
    """What is stored about the person who asks.

    `elsewhere` counts the facts that the person wrote in other chats, and is None in a group.

    `public` are those of `facts` that are published for every chat to see.

    `unreadable` labels the stores that could not be read, so that something may be missing.
    """

    facts: tuple[Memory, ...]
    shares: tuple[Shared, ...]
    elsewhere: int | None
    public: tuple[Memory, ...] = ()
    unreadable: tuple[str, ...] = ()


class Me:
    """A person's controls over their own memory.

    Each `request_…` works only in a one-to-one chat and returns a code. The action happens when the same person's own
    words, passed to `observe` or `begin_turn`, are that code.
    """

    def __init__(self, audited: Callable[[str], AbstractContextManager[Call]]) -> None:
        self._audited = audited

    def about(self) -> About:
        """Return the facts and shares that are stored about this person."""
        with self._audited("about_me") as call:
            known = about.find_known(call)
        facts = tuple(map(to_memory, known.hits))
        public = tuple(fact for fact in facts if fact.ref in known.public)
        unreadable = tuple(dict.fromkeys(call.progress.unreadable))
        return About(facts, tuple(known.shares), known.elsewhere, public, unreadable)

    def request_share(self, fact: Handle) -> str:
        """Return a consent code that shares the fact with the group that it is posted in."""
        with self._audited("share") as call:
            return sharing.request(call, fact)

    def unshare(self, share_id: str) -> None:
        """Revoke one of this person's shares and remove its copy from the group."""
        with self._audited("unshare") as call:
            sharing.revoke(call, share_id)

    def preview_erasure(self) -> ErasurePreview:
        """Count what erasing this person would remove. Show it to them before the code. It needs a one-to-one chat."""
        with self._audited("erase_me") as call:
            return erasure.preview(call.runtime, consent.require_private_chat(call))

    def request_erasure(self) -> str:
        """Return a consent code that erases everything this person wrote."""
        with self._audited("erase_me") as call:
            return consent.issue(call, "erase")

    def opt_out(self, *, everywhere: bool = False) -> None:
        """Keep the person's words out of the journal and of capture, in this chat or in all."""
        with self._audited("opt_out") as call:
            optout.opt_out(call, everywhere=everywhere)

    def request_opt_in(self) -> str:
        """Return a consent code that cancels this person's opt-out."""
        with self._audited("opt_in") as call:
            return consent.issue(call, "opt_in")
