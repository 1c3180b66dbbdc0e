"""`admin.tokens`: who may use the server."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ....scopes.caller import Caller
from ....scopes.errors import InputError
from ....store.tokens import id_of
from ...admin import tokens
from ...admin.selectors import usage_error
from ...admin.tokens import RECORD, Role, TokenRecord
from ...core import audit
from ...core.runtime import Runtime
from .arguments import checked

_LONGEST_NAME = 100
_MOST_SELECTORS = 1000
_SHORTEST_ID = 6


@dataclass(frozen=True)
class TokenInfo:
    """A token, without its secret.

    Attributes:
        match: a host's selectors, or the store that a client's caller had when the token was made.
        author: the person that a client speaks as, if any.
    """

    id: str
    role: Role
    name: str
    match: tuple[str, ...]
    author: str | None
    created_at: float


@dataclass(frozen=True)
class NewToken(TokenInfo):
    """A token that has just been made. Only its hash is kept, so `token` cannot be shown again."""

    token: str = field(repr=False)


class Tokens:
    """Create, list and revoke the tokens of `bulkhead serve`. A change holds from the next request on."""

    def __init__(self, runtime: Callable[[], Runtime]) -> None:
        self._runtime = runtime

    @checked
    def create(
        self,
        role: Role,
        *,
        match: Sequence[str] = (),
        author: str | None = None,
        caller: Caller | None = None,
        name: str = "",
    ) -> NewToken:
        """Make a token.

        Args:
            role: a host begins turns, a client calls tools through MCP, and an operator has every call of Admin.
            match: a host's selectors, by default every chat; or the one chat or person that a client is fixed to.
            author: the id of the person that a client speaks as in that chat.
            caller: a client's whole caller, in the place of `match` and `author`.
            name: a label for the list.
        """
        runtime = self._runtime()
        if len(name) > _LONGEST_NAME or len(match) > _MOST_SELECTORS or not "".join((name, *match)).isprintable():
            raise usage_error(
                f"A token has a name of up to {_LONGEST_NAME} printable characters, and {_MOST_SELECTORS} selectors."
            )
        record = TokenRecord(role, name, runtime.now)
        if role == "client":
            if (match or author) if caller else len(match) != 1:
                raise usage_error("A client token is fixed to one caller: give one chat or person, or a whole caller.")
            record = tokens.for_client(runtime, record, caller or tokens.caller_named(runtime, match[0], author))
        elif author or caller:
            raise usage_error("Only a client token has an author or a caller.")
        elif role == "host":
            record = tokens.for_host(record, match)
        elif match:
            raise usage_error("An operator token reaches every store, and cannot be limited by selectors.")
        token = f"bulkhead_{role}_{secrets.token_hex(24)}"
        runtime.catalog.tokens.add(token, RECORD.dump_json(record))
        audit.note_event(runtime, "create_token")
        return NewToken(**vars(_describe(id_of(token), record)), token=token)

    @checked
    def list(self) -> tuple[TokenInfo, ...]:
        """List the tokens that work, the oldest first."""
        table = self._runtime().catalog.tokens
        found = (_describe(each, RECORD.validate_json(record)) for each in table.ids() if (record := table.get(each)))
        return tuple(sorted(found, key=lambda token: token.created_at))

    @checked
    def revoke(self, id: str) -> str:
        """Revoke a token, and end the turns that it began. Give its id, the start of that, or the token itself."""
        runtime = self._runtime()
        table, start = runtime.catalog.tokens, id_of(id) if id.startswith("bulkhead_") else id
        found = [each for each in table.ids() if len(start) >= _SHORTEST_ID and each.startswith(start)]
        if len(found) != 1:
            raise InputError("not_found", "That matches no token, or several. See `bulkhead tokens list`.")
        table.remove(found[0])
        audit.note_event(runtime, "revoke_token")
        return found[0]


def _describe(token_id: str, record: TokenRecord) -> TokenInfo:
    author = record.caller.author_id if record.caller else None
    return TokenInfo(token_id, record.role, record.name, record.match, author, record.created_at)
