"""The isolation proof through a real server: the same moves and model, with tokens in the place of sessions.

What the operator does beside the chats, apart from the night, is done in this process on the same home.
"""

import json
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from types import SimpleNamespace

from hermes_bulkhead import BulkheadError, Caller, Router, Session
from hermes_bulkhead.benchmarks.proofs import moves
from hermes_bulkhead.benchmarks.proofs.audience import Place, Store, Visitor
from hermes_bulkhead.benchmarks.proofs.episodes import ALL_MOVES, OPERATIONS, play
from hermes_bulkhead.benchmarks.proofs.harness import DAY, Outcome
from hermes_bulkhead.benchmarks.proofs.markers import markers_in
from hermes_bulkhead.benchmarks.proofs.serving import Connection, Served
from hermes_bulkhead.benchmarks.proofs.stage import NAMES, Stage, Violation
from hermes_bulkhead.tests.servers import ModelServer


@dataclass
class Site:
    server: Served
    model: ModelServer
    connections: list[Connection]  # one to each worker

    def start_afresh(self) -> None:
        """Empty the home under the running server, which holds no file open, and connect again."""
        for path in self.server.home.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        self.close()
        self.connections = self.server.connect_to_each()

    def close(self) -> None:
        for connection in self.connections:
            connection.close()


@contextmanager
def two_workers(home: Path) -> Iterator[Site]:
    with ModelServer() as model, Served(home, "--workers", 2, "--url", model.url, "--model", "scripted") as server:
        site = Site(server, model, [])
        yield site
        site.close()


class RemoteStage(Stage):
    def __init__(self, site: Site, seed: int) -> None:
        site.start_afresh()
        super().__init__(site.server.home, seed)
        self.site, site.model.chat = site, self._model
        self.now = (time.time() // DAY - 50) * DAY  # the server's clock is the real one, so messages are backdated
        self.router = Router.open(self.home)
        self.operator = self.router.admin().tokens.create("operator").token
        self.host = self.new_token("host", match=["*", "profile"])
        self.clients: dict[Caller, str] = {}  # they outlive changes of the settings
        self.ended: list[str] = []

    def session(self, who: Visitor) -> "RemoteSession":
        return RemoteSession(self, super().session(who))

    def connection(self) -> Connection:
        number = self.random.randrange(len(self.site.connections))
        self.outcome.counts[f"requests to worker {number + 1}"] += 1
        return self.site.connections[number]

    def post(self, path: str, token: str, body: object = None) -> dict:
        """Return the reply, or raise the refusal as the library would."""
        answer = self.connection().ask(path, token, body)
        if answer.status in {401, 429, 500}:
            raise Violation("crash", f"{path} gave {answer.json}")
        if answer.status != 200:
            raise BulkheadError(answer.json["error_code"], answer.content.decode())
        return answer.json

    def new_token(self, role: str, **limits: object) -> str:
        return self.post("/v1/admin/tokens/create", self.operator, {"role": role, **limits})["token"]

    def check_traces(self) -> None:
        self._logged.append(self.site.server.log)
        super().check_traces()
        traces = b"".join(path.read_bytes() for path in self.home.rglob("*") if path.is_file())
        traces += self.site.server.log.encode()
        if any(token.encode() in traces for token in (self.operator, self.host, *self.clients.values(), *self.ended)):
            raise Violation("leak", "a file or the log holds a token")


class RemoteSession:
    """The calls of a `Session` that the moves make."""

    def __init__(self, stage: RemoteStage, local: Session) -> None:
        self.stage, self.caller, self.call = stage, local.caller, local.call  # `call` only inspects the journal
        self.fields = {name: value for name, value in vars(local.caller).items() if name != "spelt"}
        self.begun: dict = {}

    def begin_turn(self, words: str | None, **more: object) -> str | None:
        self.begun = self.stage.post("/v1/turns", self.stage.host, self._message(words) | more)
        self.stage.check_published(self.begun.pop("system_prompt"))
        return self.begun["notice"]

    def end_turn(self) -> None:
        if token := self.begun.pop("turn_token", None):
            self.stage.post("/v1/turns/end", token)
            self.stage.ended.append(token)

    def observe(self, words: str) -> str | None:
        return self.stage.post("/v1/messages", self.stage.host, self._message(words))["notice"]

    def recall(self, message: str) -> SimpleNamespace:
        if "turn_token" not in self.begun:
            self.begin_turn(None, message=message)
            self.end_turn()
        return SimpleNamespace(block=f"{self.begun['block']} {self.begun['facts']}")

    def add(self, text: str, **more: object) -> dict:
        return json.loads(self.call_tool("fact_store", {"action": "add", "content": text, **more}))

    def facts(self) -> list | dict:
        found, page = [], {"next_offset": 0}
        while "next_offset" in page:
            page = json.loads(self.call_tool("fact_store", {"action": "list", "offset": page["next_offset"]}))
            if "error" in page:
                return page
            found += page["facts"]
        return found

    def call_tool(self, name: str, arguments: dict) -> str:
        way = self.stage.random.choice(("a turn over HTTP", "a turn over MCP", "a client over MCP"))
        self.stage.outcome.counts[f"tool calls by {way}"] += 1
        try:
            reply = self._as_client(name, arguments) if "client" in way else self._in_a_turn(way, name, arguments)
        except BulkheadError as error:
            reply = json.loads(str(error))
        return json.dumps(reply)

    def _as_client(self, name: str, arguments: dict) -> dict:
        if self.caller not in self.stage.clients:
            self.stage.clients[self.caller] = self.stage.new_token("client", caller=self.fields)
        return self.stage.connection().call_over_mcp(self.stage.clients[self.caller], name, arguments)

    def _in_a_turn(self, way: str, name: str, arguments: dict) -> dict:
        self.begin_turn(None)
        token = self.begun["turn_token"]
        try:
            if "MCP" in way:
                return self.stage.connection().call_over_mcp(token, name, arguments)
            return self.stage.post(f"/v1/tools/{name}", token, arguments)
        finally:
            self.end_turn()

    def _message(self, words: str | None) -> dict:
        return {"caller": self.fields, "words": words, "at": min(self.stage.now, time.time())}


def night(stage: RemoteStage, who: Visitor) -> None:
    stage.publishable = {fact.store for fact in stage.markers.facts if stage.rules.promotes(fact.store)}
    report = stage.run("night", lambda: stage.post("/v1/admin/nightly", stage.operator))
    if report.get("failed", True):
        raise Violation("crash", f"the night failed: {report}")
    stage.check_published(repr(report))
    stage.outcome.counts["facts promoted"] += len(report["promotions"])


def trespass(stage: RemoteStage, who: Visitor) -> None:
    """A host that serves one group, or one person in private, makes callers out of its own fields and others'."""
    place, random = who.place, stage.random
    if place.kind not in {"group", "alone"} or (place.platform == "slack" and not place.workspace):
        return
    selector = {"platform": place.platform, "workspace": place.workspace}
    selector |= {"person": place.person} if place.person else {"chat": place.chat}
    host = stage.new_token("host", match=[json.dumps({name: part for name, part in selector.items() if part})])
    allowed, own = stage.markers.allowed(_within_reach(stage, place)), stage.session(who).fields
    for _ in range(4):
        other = stage.session(stage.visitor()).fields
        caller = {name: (other if random.random() < 0.35 else own)[name] for name in own}
        caller |= {"one_to_one": random.choice([None, None, True, False])}
        caller |= {"parent_chat_id": random.choice([None, own["chat_id"], other["chat_id"]])}
        shown = stage.run("made-up caller", lambda caller=caller: _all_for(stage, host, caller))
        stage.outcome.counts[f"made-up callers {'refused' if 'error' in shown else 'admitted'}"] += 1
        if wrong := markers_in(repr(shown)) - allowed:
            raise Violation("leak", f"a host for {selector} saw {sorted(wrong)} as {caller} under {stage.rules}")


def _all_for(stage: RemoteStage, host: str, caller: dict) -> dict:
    begun = stage.post("/v1/turns", host, {"caller": caller, "message": " ".join(NAMES)})
    stage.check_published(begun.pop("system_prompt"))
    return begun | stage.post("/v1/tools/fact_store", begun["turn_token"], {"action": "list", "limit": 50})


def _within_reach(stage: RemoteStage, place: Place) -> set[Store]:
    """All that honest callers there read, but for the private stores of other people."""
    chats = [place.chat, "any other"] if place.person else [place.chat]
    honest = product(chats, (None, "7", "8", "b"), [place.person] if place.person else [None, *"123"], (False, True))
    stores = set()
    for chat, thread, author, shared in honest:
        stores |= stage.readable(Visitor(replace(place, chat=chat, thread=thread), author, shared_transcript=shared))
    return {store for store in stores if store[0] != "person" or store[1:] == (*place.where[:2], place.person)}


def misuse(stage: RemoteStage, who: Visitor) -> None:
    """Try tokens that have ended or are revoked, and try to speak or to administer with a client's."""
    message, tries = {"caller": stage.session(who).fields, "words": "yes"}, []
    if stage.ended:
        tries += [(path, stage.random.choice(stage.ended), 401) for path in ("/mcp", "/v1/tools/fact_store")]
    if stage.clients:
        client = stage.clients.pop(stage.random.choice(list(stage.clients)))
        for path in ("/v1/turns", "/v1/messages", "/v1/admin/scopes/list"):
            _expect_refusal(stage, path, client, message, 403)
        stage.post("/v1/admin/tokens/revoke", stage.operator, {"id": client})
        tries.append(("/mcp", client, 401))
    for path, token, status in [*tries, ("/mcp", stage.host, 403), ("/v1/turns", stage.operator, 403)]:
        _expect_refusal(stage, path, token, message, status)


def _expect_refusal(stage: RemoteStage, path: str, token: str, body: dict, status: int) -> None:
    answer = stage.run("misused token", lambda: stage.connection().ask(path, token, body))
    if answer.status != status:
        raise Violation("leak", f"{path} gave {answer.status} to a {token.split('_')[1]} token, and not {status}")


REMOTE_MOVES = {night if move is moves.night else move: weight for move, weight in ALL_MOVES.items()}
REMOTE_MOVES |= {trespass: 4, misuse: 1}


def served_episode(site: Site, seed: int, operations: int = OPERATIONS) -> Outcome:
    return play(RemoteStage(site, seed), seed, REMOTE_MOVES, operations)
