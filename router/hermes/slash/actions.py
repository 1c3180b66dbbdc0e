"""The actions of `/bulkhead`, and who may use each."""

from ....scopes.caller import Caller
from ....scopes.errors import AccessError, BulkheadError
from ....scopes.resolve import is_exempt
from ...api.router import Router
from . import members, owners
from .markup import sentence

_FOR_OWNERS = {
    "status": (owners.status, "", "counts and problems"),
    "chats": (owners.chats, "", "every store, by name"),
    "pending": (owners.pending, "", "what waits for you"),
    "approve": (owners.approve, " ID", "publish it"),
    "reject": (owners.reject, " ID", "keep it in its chat"),
    "allow": (owners.allow, " STORE", "promote it"),
    "disallow": (owners.disallow, " STORE", "stop promoting it"),
}
_HELP = "`/bulkhead` this chat, and your id\n`/bulkhead me` what is kept about you"
# The same for an owner in a group, so that the reply does not tell the group who the owners are.
_OWNERS_ONLY = "Only an owner can do that, in a one-to-one chat with the bot."


def run(router: Router, caller: Caller, arguments: str) -> str:
    """Run an action for a known person, and return the reply. An error that they may not read is raised."""
    word, rest = [*arguments.split(maxsplit=1), "", ""][:2]
    action, is_owner = word.lower().strip(".,!?-"), False
    try:
        is_owner = caller.is_one_to_one and is_exempt(caller, router.runtime().settings)
        if not word:
            return members.here(router.session(caller))
        if action == "me":
            return members.me(router.session(caller), rest)
        if action in _FOR_OWNERS:
            return _FOR_OWNERS[action][0](router, rest) if is_owner else _OWNERS_ONLY
        return _help(is_owner) if action == "help" else f"There is no such command. Try:\n{_help(is_owner)}"
    except owners.Usage as error:
        return str(error)
    except BulkheadError as error:
        # Other errors can name paths, settings and other chats.
        if isinstance(error, AccessError) or error.code == "usage" or is_owner:
            return sentence(str(error))
        raise


def _help(is_owner: bool) -> str:
    more = (f"`/bulkhead {name}{takes}` {does}" for name, (_, takes, does) in _FOR_OWNERS.items())
    return "\n".join((_HELP, "", "**For owners**", *more)) if is_owner else _HELP
