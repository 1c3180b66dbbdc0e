"""A real `bulkhead serve`. All tests but the last few share one, which has two workers."""

import asyncio
import json
import os
import re
import shutil
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

import httpx2
import pytest
import schemathesis
from hypothesis import Phase, given, settings
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp_types.version import KNOWN_PROTOCOL_VERSIONS
from prometheus_client.parser import text_string_to_metric_families
from schemathesis.specs.openapi import checks

from hermes_bulkhead.benchmarks.proofs import remote
from hermes_bulkhead.benchmarks.proofs.serving import Served
from hermes_bulkhead.router.server import process
from hermes_bulkhead.router.server.gate import roles_for
from servers import ModelServer
from world import World, texts

pytestmark = pytest.mark.xdist_group("server")
CLUB = {"platform": "telegram", "chat_id": "-1001", "chat_type": "group", "author_id": "42"}
FACT = "The bees are in the orchard"
REFLECT = {"action": "reflect", "query": "Where are the bees?"}
PROOF = pytest.mark.sqlite_files  # it empties and searches the home's files; tests/proofs has the one for a database
QUICK = 3
EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", QUICK))


@pytest.fixture(scope="module")
def site(module_backend, tmp_path_factory):
    with remote.two_workers(tmp_path_factory.mktemp("two workers")) as site:
        yield site


@pytest.fixture
def world(site):
    site.start_afresh()
    world = World(site.server.home)
    if world.database:
        world.database.empty()
        for connection in site.connections:  # a worker's first call finds that the database is another
            connection.ask("/metrics", "bulkhead_operator_" + "0" * 64, method="GET")
    return world


def token(world, role, *match):
    return world.router.admin().tokens.create(role, match=match).token


def begin(connection, host, **caller):
    return connection.ask("/v1/turns", host, {"caller": CLUB | caller, "words": FACT}).json["turn_token"]


class SlowModel:
    """It answers only when the block ends."""

    def __init__(self, server):
        self.asked, self._free = threading.Event(), threading.Event()
        server.chat = lambda messages: self.asked.set() or (self._free.wait(120) and "In the orchard.")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._free.set()


@PROOF
def test_random_callers_see_all_that_they_may_and_nothing_else(site):
    outcome = remote.served_episode(site, seed=1, operations=150)
    assert outcome.failures == []
    ways = (f"tool calls by a {way}" for way in ("turn over HTTP", "turn over MCP", "client over MCP"))
    for event in (*ways, "requests to worker 2", "made-up callers admitted", "made-up callers refused"):
        assert outcome.counts[event] > 0, event
    assert outcome.counts["checks that something is there"] > 10


@PROOF
def test_the_proof_notices_a_host_whose_selectors_are_ignored(site):
    new_token = remote.RemoteStage.new_token

    def unlimited(stage, role, **limits):
        return new_token(stage, role, **({"match": ["*", "profile"]} if role == "host" else limits))

    with patch.object(remote.RemoteStage, "new_token", unlimited):
        outcome = remote.play(remote.RemoteStage(site, 1), 1, {remote.moves.add: 2, remote.trespass: 1})
    assert outcome.counts["violations: leak"] == 1


def test_a_turn_goes_on_at_any_worker_and_a_revocation_holds_at_each(site, world):
    (one, other), host = site.connections, token(world, "host")
    fact, turn = world.group("-1001").add(FACT), begin(one, host)
    assert other.ask("/v1/tools/fact_store", turn, {"action": "forget", "fact_id": fact.ref}).status == 200
    assert one.call_over_mcp(turn, "fact_store", {"action": "add", "content": FACT})["status"] == "forgotten"
    with ThreadPoolExecutor() as pool:
        ends = pool.map(lambda connection: connection.ask("/v1/turns/end", turn).status, site.connections)
    assert sorted(ends) == [200, 401]
    world.router.admin().tokens.revoke(host)
    assert [each.ask("/v1/turns", host, {"caller": CLUB}).status for each in site.connections] == [401, 401]


@pytest.mark.parametrize("role", ["client", "turn"])
@pytest.mark.parametrize(("mode", "revision"), [("auto", -1), ("legacy", -2)])
def test_the_official_mcp_client(site, world, role, mode, revision):
    world.group("-1002").add("The wasps are in the attic")
    bearer = token(world, role, "telegram:-1001") if role == "client" else None
    headers = {"authorization": f"Bearer {bearer or begin(site.connections[0], token(world, 'host'))}"}

    async def talk():
        async with (
            httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False) as http,
            Client(streamable_http_client(f"{site.server.url}/mcp", http_client=http), mode=mode) as client,
        ):
            assert client.protocol_version == KNOWN_PROTOCOL_VERSIONS[revision]
            assert "fact_store" in [tool.name for tool in (await client.list_tools()).tools]
            assert not (await client.call_tool("fact_store", {"action": "add", "content": FACT})).is_error
            listed = (await client.call_tool("fact_store", {"action": "list"})).content[0].text
            assert FACT in listed and "wasps" not in listed
            refused = await client.call_tool("fact_store", {"action": "list", "chat_id": "-1002"})
            assert refused.is_error and "bad_argument" in refused.content[0].text

    asyncio.run(talk())
    assert texts(world.group("-1001").facts()) == [FACT]


def test_schemathesis_finds_no_crash_and_no_reply_that_the_document_lacks(site, world):
    """SCHEMATHESIS_EXAMPLES=50 makes it a long run."""
    connection, tokens = site.connections[0], {role: token(world, role) for role in ("host", "operator")}
    world.group("-1001", "42").add(FACT)
    schema = schemathesis.openapi.from_dict(connection.ask("/openapi.json", tokens["host"], method="GET").json)
    schema.config.generation.update(with_security_parameters=False)
    wanted = [schemathesis.checks.not_a_server_error, checks.status_code_conformance]
    wanted += [checks.content_type_conformance, checks.response_schema_conformance]

    def send(case):
        role = next(iter(roles_for(case.operation.path)), "host")
        bearer = begin(connection, tokens["host"]) if role == "turn" else tokens[role]
        return case.call_and_validate(site.server.url, headers={"authorization": f"Bearer {bearer}"}, checks=wanted)

    def send_documented(case):
        answer = send(case)
        assert answer.status_code in {200, 404, 409}, (case.operation.label, answer.text)  # its ids are made up

    for operation in (each.ok() for each in schema.get_all_operations()):
        examples = operation.get_strategies_from_examples()
        assert examples or not operation.body, operation.label
        runs = [(send_documented, strategy, 1) for strategy in examples]
        modes = [schemathesis.GenerationMode.POSITIVE]
        if EXAMPLES > QUICK or "/admin/" not in operation.path:  # bodies that break a schema are slow to make
            modes.append(schemathesis.GenerationMode.NEGATIVE)
        runs += [(send, operation.as_strategy(mode), EXAMPLES) for mode in modes if operation.body]
        for check, strategy, most in runs:
            each_of(strategy, most, check)


def each_of(strategy, most, check):
    @settings(max_examples=most, phases=[Phase.generate])
    @given(strategy)
    def run(case):
        check(case)

    run()


def run_example(site, world, language, command, more=""):
    page = (Path(__file__).parents[3] / "docs" / "server.md").read_text()
    code = next(block for block in re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL) if "/v1/turns" in block)
    code = code.replace("http://127.0.0.1:8377", site.server.url) + more
    variables = {"PATH": os.environ["PATH"], "BOT": token(world, "host")}
    return subprocess.run([*command, code], env=variables, capture_output=True, text=True, check=True).stdout


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="needs curl and jq")
def test_the_manuals_curl(site, world):
    assert "Stand-up is on Wednesdays" in run_example(site, world, "sh", ["sh", "-ec"]).splitlines()[-1]


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_manuals_javascript(site, world):
    more = f"""
        const store = (turn) => turn.runTool("fact_store", {{action: "add", content: "{FACT}"}});
        await answer({json.dumps(CLUB)}, "{FACT}", store, () => {{}});
        await answer({json.dumps(CLUB)}, "where are the bees?", (turn) => turn.user, console.log);
    """
    assert FACT in run_example(site, world, "js", ["node", "--input-type=module", "-e"], more)
    assert world.slots("turns") == []


def test_a_slow_model_and_a_locked_store_hold_up_no_other_chat(site, world):
    host, connection = token(world, "host"), site.connections[0]
    world.configure(capture="model")
    for chat in ("-1001", "-1002", "-1003"):
        world.group(chat).add(FACT)
    waits = [(begin(connection, host), REFLECT)]
    waits += [(begin(connection, host, chat_id="-1002"), {"action": "add", "content": f"Hive {n}"}) for n in range(6)]
    same_worker = [site.server.connect_to_each()[0] for _ in waits]
    with ThreadPoolExecutor(len(waits)) as pool:
        with SlowModel(site.model) as model, world.locked(world.group("-1002")):
            slow = [pool.submit(c.ask, "/v1/tools/fact_store", *w) for c, w in zip(same_worker, waits, strict=True)]
            assert model.asked.wait(30)
            for chat in ("-1001", "-1003"):
                turn = begin(connection, host, chat_id=chat)
                assert connection.call_over_mcp(turn, "fact_store", {"action": "list"})["count"] == 1
            assert not any(call.done() for call in slow)
        assert [call.result().status for call in slow] == [200] * len(slow)


def test_metrics_sum_the_workers_and_neither_they_nor_the_log_quote_a_request(site, world):
    host, operator = token(world, "host"), token(world, "operator")

    def read():
        text = site.connections[0].ask("/metrics", operator, method="GET").content.decode()
        samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
        return text, sum(
            s.value for s in samples if s.labels == {"route": "/v1/turns", "role": "host", "status": "200"}
        )

    before = read()[1]
    for connection in site.connections:
        turn = begin(connection, host, chat_id="orchard")
        connection.ask(f"/v1/tools/orchard?token={turn}", turn, {"orchard": FACT})
        connection.ask("/orchard", operator, b"orchard")
        connection.ask("/mcp", turn, {"jsonrpc": "2.0", "id": 1, "method": "orchard", "params": FACT})
        connection.ask("/mcp", turn, b"{orchard")
    text, after = read()
    assert after == before + 2
    assert not any(secret in text + site.server.log for secret in ("orchard", "bulkhead_turn", "bulkhead_host"))


def test_a_first_start_says_how_to_make_a_token_and_a_shutdown_finishes_what_is_in_flight(tmp_path):
    home = tmp_path / "new"
    with ModelServer() as models, Served(home, "--url", models.url, "--model", "scripted") as server:
        world, connection, idle = World(home), server.connect(), server.connect()
        world.configure(capture="model")
        world.group("-1001").add(FACT)
        turn = begin(connection, token(world, "host"))
        idle.ask("/healthz", method="GET")
        with ThreadPoolExecutor() as pool, SlowModel(models) as model:
            in_flight = pool.submit(connection.ask, "/v1/tools/fact_store", turn, REFLECT)
            assert model.asked.wait(60)
            server.process.terminate()
            assert idle.sock.recv(1) == b""  # the shutdown has begun
        assert in_flight.result().status == 200
        assert server.process.wait(60) == 0
    assert "http://127.0.0.1:" in server.greeting and "tokens create --role host" in server.greeting


def test_a_taken_port_or_a_missing_extra_is_explained(tmp_path):
    world = World(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in world.cli("serve", "--port", taken.getsockname()[1]).err
    with patch.object(process, "find_spec", return_value=None):
        assert "hermes-bulkhead[server]" in world.cli("serve").err
