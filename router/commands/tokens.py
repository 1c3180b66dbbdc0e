"""`bulkhead tokens`: who may use the server."""

import json
from dataclasses import asdict

from ...scopes.caller import Caller
from .console import Commands, Run, UsageError, command, group


def register(commands: Commands) -> None:
    """Add `tokens` and its actions."""
    tokens = group(commands, "tokens", "Create, list and revoke the server's tokens.")
    add = command(tokens, "create", "Make a token, and show it once.", create).add_argument
    add("--role", required=True, choices=("host", "client", "operator"), help="a bot, an MCP client, or you")
    add(
        "--match",
        action="append",
        default=[],
        metavar="SELECTOR",
        help="the chats that a host serves (repeat it; default: all), or the one chat or person of a client",
    )
    add("--author", metavar="ID", help="the person that a client speaks as in that chat")
    add("--caller", metavar="JSON", help="a client's whole caller, in the place of --match")
    add("--name", default="", help="a label for the list")
    command(tokens, "list", "List the tokens, without their secrets.", list_tokens)
    revoking = command(tokens, "revoke", "Stop a token from working, at once.", revoke)
    revoking.add_argument("id", help="its id in the list, or the token itself")


def create(run: Run) -> None:
    """Make a token and print it."""
    args = run.args
    run.home.mkdir(mode=0o700, parents=True, exist_ok=True)  # a server's home needs no setup
    caller = None if args.caller is None else _parse_caller(args.caller)
    made = run.admin.tokens.create(args.role, match=args.match, author=args.author, caller=caller, name=args.name)
    reach = "every chat" if made.match == ("*",) else ", ".join(made.match) or "everything"
    run.report(asdict(made), f"Made the {made.role} token {made.id}, for {reach}. It is shown only now:", made.token)


def list_tokens(run: Run) -> None:
    """Print the tokens."""
    found = run.admin.tokens.list()
    rows = ((each.id, each.role, ", ".join(each.match), run.when(each.created_at), each.name) for each in found)
    footer = () if found else ("There is none. Make one with `bulkhead tokens create`.",)
    run.table({"tokens": list(map(asdict, found))}, ("ID", "ROLE", "FOR", "MADE", "NAME"), rows, *footer)


def revoke(run: Run) -> None:
    """Revoke a token."""
    revoked = run.admin.tokens.revoke(run.args.id)
    run.report({"revoked": revoked}, f"The token {revoked} no longer works, and neither do the turns that it began.")


def _parse_caller(text: str) -> Caller:
    try:
        return Caller(**json.loads(text))
    except (ValueError, TypeError):
        example = '{"platform": "myapp", "chat_id": "7", "author_id": "ann", "one_to_one": true}'
        raise UsageError(f"--caller takes the fields of a Caller as JSON, such as {example}.") from None
