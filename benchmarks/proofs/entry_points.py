"""Every public way to memory, as a function of a router on the sample home that returns the answer."""

import json
import os
from collections.abc import Callable
from functools import partial
from typing import Any
from unittest.mock import patch

from starlette.testclient import TestClient

from hermes_bulkhead import Router, Session
from hermes_bulkhead.benchmarks.proofs.harness import Ran, bulkhead, member
from hermes_bulkhead.benchmarks.proofs.sample import LUNCH
from hermes_bulkhead.benchmarks.proofs.targets import ARGUMENTS
from hermes_bulkhead.router.server.app import create_app
from hermes_bulkhead.router.server.options import Options
from hermes_bulkhead.router.tools.table import TOOLS

Entry = Callable[[Router], object]
QUESTION, NEW = "when does the canteen close?", "Ingrid waters the ferns"

# `demo`, `setup`, `settings accept` and `serve` need no stored memory in order to succeed.
COMMAND_LINES = """
doctor | doctor --fix -y | nightly | nightly --dry-run | capture | audit | keys rotate -y
scopes list | scopes show telegram:-1 | scopes destroy telegram:-2 -y | scopes move telegram:-1 telegram:-3 -y
facts add Ferns @ | facts search canteen @ | facts list @ | facts forget 1 -y @ | facts edit 3 Ferns @
facts history 1 @ | facts why canteen @
person list | person link telegram:1 telegram:2 -y | person export telegram:1 | person erase telegram:1 -y
person unlink telegram:1
promotions list --all | promotions explain 1 @ | promotions approve 3 --force -y @ | promotions reject 3 -y @
promotions retract 1 -y @ | promotions backfill -y
import jsonl ~/export.jsonl -y @ | export @ | backup ~/new.zip -y | restore ~/backup.zip -y
tokens create --role operator | tokens list | tokens revoke 0123456789
"""


_CALLER = {"platform": "telegram", "chat_id": "-1", "chat_type": "group", "author_id": "1"}
_ORIGIN = "http://127.0.0.1"
_LIST = {"action": "list"}
_MCP_CALL = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "fact_store", "arguments": _LIST}}
_REQUESTS = (  # a token's role, the path and the body
    ("host", "/v1/turns", {"caller": _CALLER, "words": QUESTION}),
    ("host", "/v1/messages", {"caller": _CALLER, "words": LUNCH}),
    ("turn", "/v1/tools/fact_store", _LIST),
    ("turn", "/v1/turns/end", {}),
    ("client", "/mcp", _MCP_CALL),
    ("operator", "/v1/admin/scopes/list", {}),
)


class Replies(list):
    """Several answers, each of which counts by itself."""


def save_tokens(router: Router) -> None:
    """Leave a token of each role in the home, for `_served`."""
    create = router.admin().tokens.create
    tokens = {
        "host": create("host", match=["telegram:*"]).token,
        "client": create("client", match=["telegram:-1"], author="1").token,
        "operator": create("operator").token,
    }
    with _client(router) as client:
        tokens["turn"] = _post(client, tokens, *_REQUESTS[0]).json()["turn_token"]
    (router.home / "tokens.json").write_text(json.dumps(tokens))


def group(router: Router) -> Session:
    return router.session(member("-1", "1"))


def private(router: Router) -> Session:
    return router.session(member("1", "1"))


def _tool(name: str, arguments: dict, router: Router) -> object:
    return json.loads((private if name == "my_memory" else group)(router).call_tool(name, arguments))


def _command(line: str, router: Router) -> object:
    return bulkhead(router.home, *line.replace("@", "--scope telegram:-1").replace("~", str(router.home)).split())


def _hermes(step: Callable, router: Router) -> object:
    from hermes_bulkhead.router.hermes.provider import BulkheadProvider

    with patch.dict(os.environ, HERMES_HOME=str(router.home)):  # or Hermes would keep the environment from that home
        provider = BulkheadProvider()
        provider.initialize("s", hermes_home=str(router.home), platform="cli")
        provider.on_turn_start(1, QUESTION)
        try:
            return step(provider)
        finally:
            provider.sync_turn(QUESTION, "At three.")
            provider.on_session_end([])


def _served(roles: set[str], router: Router) -> Replies:
    """One application for all the requests, since it takes long to build."""
    tokens = json.loads((router.home / "tokens.json").read_text())
    with _client(router) as client:
        replies = [_post(client, tokens, *request) for request in _REQUESTS if request[0] in roles]
        if "operator" in roles:
            replies.append(client.post("/console/sign-in", data={"token": tokens["operator"]}))
    return Replies(Ran(reply.is_error, f"{reply.text} from {reply.url.path}", "") for reply in replies)


def _client(router: Router) -> TestClient:
    return TestClient(create_app(router, Options(turn_seconds=3600)), _ORIGIN, follow_redirects=False)


def _post(client: TestClient, tokens: dict[str, str], role: str, path: str, body: dict) -> Any:
    headers = {"authorization": f"Bearer {tokens[role]}", "accept": "application/json, text/event-stream"}
    return client.post(path, json=body, headers=headers)


def _slash(words: str, router: Router) -> str:
    from hermes_bulkhead.router.hermes.guards import hooks
    from hermes_bulkhead.router.hermes.slash.actions import run

    with patch.object(hooks, "problems", return_value=[]):  # no gateway has loaded the guards
        return run(router, member("1", "1"), words)


LIBRARY: dict[str, Entry] = {
    "add": lambda router: group(router).add(NEW),
    "add by a new member": lambda router: router.session(member("-2", "4")).add(NEW),
    "add in a new chat": lambda router: router.session(member("-4", "2")).add(NEW),
    "change": lambda router: group(router).change(1, "The stand-up is in the green room"),
    "forget of a promoted fact": lambda router: group(router).forget(1),
    "forget of a shared fact": lambda router: private(router).forget(1),
    "confirm": lambda router: group(router).confirm(3),
    "keep_here": lambda router: group(router).keep_here(1),
    "search": lambda router: group(router).search("canteen"),
    "facts": lambda router: group(router).facts(),
    "facts of a chat without any": lambda router: router.session(member("-4")).facts(),
    "recall": lambda router: group(router).recall(QUESTION).block,
    "system_prompt": lambda router: group(router).system_prompt(),
    "begin_turn": lambda router: group(router).begin_turn(QUESTION),
    "observe": lambda router: group(router).observe(LUNCH),
    "edit_message": lambda router: group(router).edit_message(7, LUNCH),
    "delete_message": lambda router: group(router).delete_message(7),
    "about": lambda router: private(router).me.about(),
    "request_share": lambda router: private(router).me.request_share(1),
    "unshare": lambda router: private(router).me.unshare("1"),
    "preview_erasure": lambda router: private(router).me.preview_erasure(),
    "request_erasure": lambda router: private(router).me.request_erasure(),
    "opt_out": lambda router: group(router).me.opt_out(),
    "request_opt_in": lambda router: private(router).me.request_opt_in(),
    "overview": lambda router: router.admin().overview(),
    "people.show": lambda router: router.admin().people.show("telegram:1"),
}
# Taken from the product's table, so that a new action is tried without a change here. The sample logs no experience.
TOOL_CALLS: dict[str, Entry] = {
    f"{tool.name} {action.name}": partial(
        _tool, tool.name, {"action": action.name, **{key: ARGUMENTS[key] for key in action.needs.split()}}
    )
    for tool in TOOLS
    for action in tool.actions
    if tool.name != "fact_experience" and action.name not in {"reflect", "delete_entity"}
}
HERMES: dict[str, Entry] = {
    "Hermes's prefetch": partial(_hermes, lambda provider: provider.prefetch(QUESTION)),
    "Hermes's system prompt": partial(_hermes, lambda provider: provider.system_prompt_block()),
    "Hermes's tool call": partial(
        _hermes, lambda provider: provider.handle_tool_call("fact_store", {"action": "list"})
    ),
    "/bulkhead": partial(_slash, ""),
    "/bulkhead me": partial(_slash, "me"),
}
COMMANDS: dict[str, Entry] = {
    f"bulkhead {line.strip()}": partial(_command, line) for line in COMMAND_LINES.strip().replace("\n", "|").split("|")
}
SERVER: dict[str, Entry] = {
    "the server": partial(_served, {"host", "client", "operator"}),
    "the server, in a turn": partial(_served, {"turn"}),
}
ENTRIES = LIBRARY | TOOL_CALLS | HERMES | COMMANDS | SERVER
