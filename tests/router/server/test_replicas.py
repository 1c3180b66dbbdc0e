"""Two real `bulkhead serve` processes, each with a home of its own, on one database."""

import html
import re
import shutil
from types import SimpleNamespace

import httpx2
import pytest

from hermes_bulkhead.benchmarks.proofs.serving import Served
from world import World

pytestmark = pytest.mark.xdist_group("replicas")
CLUB = {"platform": "telegram", "chat_id": "-1001", "chat_type": "group", "author_id": "42"}
FACT = "The bees are in the orchard"
CHAT = "/console/chat?scope=telegram:-1001"
DIRECT = {"timeout": 120, "trust_env": False, "verify": False}  # plain HTTP, so no certificates need loading


@pytest.fixture(scope="module")
def site(postgres_installed, tmp_path_factory):
    from postgres_server import NO_SYNCS, PostgresServer

    with PostgresServer(**NO_SYNCS) as database:
        url, worlds = database.create_database(), [World(tmp_path_factory.mktemp("replica")) for _ in range(2)]
        for world in worlds:
            world.configure(database_url=url)
        tokens = worlds[0].router.admin().tokens
        host, operator = tokens.create("host", match=["*"]).token, tokens.create("operator").token
        worlds[1].data.mkdir(0o700, parents=True, exist_ok=True)
        shutil.copy(worlds[0].data / "master.key", worlds[1].data)
        started = [Served(world.home) for world in worlds]
        with started[0] as one, started[1] as other:
            yield SimpleNamespace(
                database=database, url=url, worlds=worlds, servers=(one, other), host=host, operator=operator
            )


def post(server, path, token, **body):
    return httpx2.post(server.url + path, json=body, headers={"authorization": f"Bearer {token}"}, **DIRECT)


def begin(server, host, words=FACT, **caller):
    return post(server, "/v1/turns", host, caller=CLUB | caller, words=words)


def tool(server, turn, action, **arguments):
    return post(server, "/v1/tools/fact_store", turn, action=action, **arguments)


def sign_in(server, token):
    """Return a browser that has signed in. It sends its cookie to every port of the host."""
    browser = httpx2.Client(follow_redirects=True, **DIRECT)
    browser.post(f"{server.url}/console/sign-in", data={"token": token}).raise_for_status()
    return browser


def submit(browser, server, path, do):
    csrf = re.search(r'name="csrf" value="(\w+)"', browser.get(server.url + path).text)[1]
    return browser.post(server.url + path, data={"csrf": csrf, "do": do})


def test_a_turn_goes_on_at_the_other_and_a_forget_holds_at_both(site):
    one, other = site.servers
    turn = begin(one, site.host, chat_id="-7").json()["turn_token"]
    added = tool(other, turn, "add", content=FACT).json()
    for server in site.servers:
        assert FACT in begin(server, site.host, "where are the bees?", chat_id="-7").json()["block"]
        assert begin(server, site.host, "where are the bees?", chat_id="-8").json()["facts"] == []
    assert tool(one, turn, "forget", fact_ref=added["fact_ref"]).status_code == 200
    assert begin(other, site.host, "where are the bees?", chat_id="-7").json()["facts"] == []
    assert tool(other, turn, "add", content=FACT).json()["status"] == "forgotten"
    assert [post(server, "/v1/turns/end", turn).status_code for server in (other, one)] == [200, 401]


def test_a_token_made_at_one_works_at_both_until_it_is_revoked(site):
    one, other = site.servers
    made = post(one, "/v1/admin/tokens/create", site.operator, role="host", match=["*"]).json()
    turns = [begin(server, made["token"]).json()["turn_token"] for server in site.servers]
    post(other, "/v1/admin/tokens/revoke", site.operator, id=made["id"]).raise_for_status()
    for server, turn in zip(site.servers, turns, strict=True):
        assert begin(server, made["token"]).status_code == tool(server, turn, "list").status_code == 401


def test_a_sign_in_and_a_sign_out_hold_at_both(site):
    one, other = site.servers
    browser = sign_in(one, site.operator)
    cookies = dict(browser.cookies)
    assert browser.get(f"{other.url}/console/tokens").status_code == 200
    submit(browser, other, "/console/tokens", "sign-out")
    browser.cookies.update(cookies)
    assert browser.get(f"{one.url}/console/tokens").status_code == 401


def test_a_chat_is_promoted_by_a_command_on_each_machine_and_never_on_one_alone(site):
    (one, other), (first, second) = site.servers, site.worlds
    tool(other, begin(one, site.host).json()["turn_token"], "add", content=FACT).raise_for_status()
    settings, browser = (first.home / "config.yaml").read_text(), sign_in(one, site.operator)
    refused = html.unescape(submit(browser, one, CHAT, "promote").text)
    assert "2 machines share" in refused and "bulkhead promotions allow telegram:-1001" in refused
    assert (first.home / "config.yaml").read_text() == settings

    done = first.cli("promotions", "allow", "telegram:-1001")
    assert done.code == 0 and "Run the same command on each" in done.out + done.err
    assert begin(one, site.host).json()["error_code"] == "settings_differ"
    done = second.cli("promotions", "allow", "telegram:-1001")
    assert done.code == 0 and "on each" not in done.out + done.err
    for server in site.servers:
        assert "Stop promoting" in browser.get(server.url + CHAT).text


def test_while_the_database_is_down_each_says_so_and_afterwards_goes_on(site):
    one, other = site.servers
    turn, browser = begin(one, site.host, chat_id="-9").json()["turn_token"], sign_in(one, site.operator)
    tool(one, turn, "add", content=FACT).raise_for_status()
    site.database.stop()
    try:
        for answer in (begin(one, site.host), tool(other, turn, "list"), post(other, "/mcp", turn)):
            assert (answer.status_code, answer.json()["error_code"]) == (503, "database_unreachable")
            assert answer.headers["retry-after"] and "cannot be reached" in answer.text
        page = browser.get(one.url)
        assert page.status_code == 503 and "database cannot be reached" in page.text
        assert browser.get(f"{one.url}/healthz").status_code == 200
    finally:
        site.database.start()
    assert tool(other, turn, "list").json()["count"] == 1
    assert browser.get(f"{one.url}/console/chats").status_code == 200
    assert other.log.count("requests fail with database_unreachable") == 1  # of its two
    password = re.search(r":(\w+)@", site.url)[1]
    assert password not in page.text + one.log + other.log
    assert not [path for world in site.worlds for path in world.data.rglob("*.db")]
