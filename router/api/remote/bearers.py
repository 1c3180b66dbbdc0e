"""Who holds a token, and the session that they get."""

from dataclasses import dataclass, field
from typing import Literal

from ....scopes.caller import Caller
from ....scopes.errors import AccessError
from ....scopes.reach import Reach
from ....scopes.resolve import Access
from ...core.call import Call
from ...core.runtime import Runtime
from ...core.turn import Turn
from ..session import Home, Session

Role = Literal["host", "turn", "client", "operator"]


@dataclass(frozen=True)
class Bearer:
    """The holder of a valid token, for the length of one request.

    Attributes:
        id: the token's id.
        caller: the one caller of a turn or a client.
        reach: the limits of a host, which its turns have too.
    """

    role: Role
    id: str
    token: str = field(repr=False)
    caller: Caller | None = field(default=None, repr=False)
    reach: Reach | None = field(default=None, repr=False)


class ConfinedSession(Session):
    """A session whose every call stays within a host's reach, whatever the settings and links have become."""

    def __init__(self, router: Home, caller: Caller, reach: Reach | None, turn: Turn | None = None) -> None:
        super().__init__(router, caller, turn)
        self._reach = reach

    def _call_with(self, runtime: Runtime, access: Access, via: str) -> Call:
        """Return a `Call` with those of this caller's rights that the host has too."""
        return super()._call_with(runtime, access if self._reach is None else self._reach.confine(access), via)


def bad_token() -> AccessError:
    """Make the error for a token that does not work. It does not say why, so that it confirms no guess."""
    return AccessError(
        "bad_token", "The token is missing, unknown, revoked or has ended. Send one as `Authorization: Bearer TOKEN`."
    )


def wrong_role(*roles: str) -> AccessError:
    """Make the error for a valid token that is meant for something else."""
    hint = " A host gets a turn's token from POST /v1/turns." if "turn" in roles else ""
    needed = " or ".join(roles)
    return AccessError("wrong_role", f"This needs a token with the role {needed}, or the path is misspelt.{hint}")
