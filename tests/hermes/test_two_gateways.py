"""Two real gateways, each with a home of its own, on one database."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from hermes_bulkhead import Router
from host import Host, fresh_id, group

PIER, OARS = "The rowing club meets at the north pier", "Oars are stored in the boathouse"


@pytest.fixture
def gateways(tmp_path, database_url):
    hosts, key = [Host(tmp_path / name, copied=True) for name in "ab"], secrets.token_urlsafe(32)
    variables = {"BULKHEAD_DATABASE_URL": database_url, "BULKHEAD_KEY": key}
    for host in hosts:
        host.configure(chat_stores={"promote_from": ["telegram:-100"], "min_days": 1})
        (host.home / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda host: host.python("pass"), hosts))
        yield *hosts, Router.open(hosts[0].home, secrets=variables).admin()
    finally:
        for host in hosts:
            host.stop()
            host.model.shutdown()


def test_a_fact_promoted_on_one_is_in_the_others_prompt_until_it_is_forgotten(gateways):
    a, b, admin_of_a = gateways
    club, running = group(chat_id="-100"), group()
    facts = [a.call(club, "fact_store", saying=text, action="add", content=text) for text in (PIER, OARS)]
    a.say(club.by(fresh_id()), f"{PIER}. {OARS}.")
    assert "north pier" not in b.say(group(), "hello").text

    assert len(admin_of_a.nightly().promotions) == 2
    for host in (a, b):
        assert host.say(running, "hello").system.count(PIER) == 1
        assert not list(host.home.glob("memories/[MU]*.md"))

    assert a.call(club, "fact_store", action="forget", fact_id=facts[0]["fact_id"])["complete"]
    for chat in (group(), running):
        prompt = b.say(chat, "hello again").text
        assert "north pier" not in prompt and OARS in prompt
