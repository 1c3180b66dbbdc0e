import pytest

from hermes_bulkhead import InputError
from hermes_bulkhead.router.core import audit
from world import tool


def test_a_full_store_refuses_more_and_can_be_made_room_in(world):
    world.configure(limits={"facts_per_scope": 2})
    chat = world.group()
    first = chat.add("Apples are red")
    chat.add("Bananas are yellow")
    with pytest.raises(InputError, match="facts_per_scope"):
        chat.add("Cherries are dark")
    world.group("-200").add("Cherries are dark")
    chat.forget(first)
    assert chat.add("Cherries are dark").id == 3


def test_a_store_over_its_bytes_still_forgets(world):
    fact = world.group().add("Apples are red")
    world.configure(limits={"bytes_per_scope": 1000})
    assert "bytes_per_scope" in tool(world.group(), "add", content="Bananas are yellow")["error"]
    assert "bytes_per_scope" in tool(world.group(), "change", fact_id=1, content="Apples are green")["error"]
    assert world.group().forget(fact).complete


@pytest.mark.parametrize("hours", [1, -1])
def test_an_authors_pace_is_limited_for_an_hour(world, hours):
    world.configure(limits={"writes_per_hour": 2, "forgets_per_hour": 1})
    ann = world.group()
    ann.add("Apples are red")
    ann.add("Bananas are yellow")
    assert "writes_per_hour" in tool(world.restart().session(ann.caller), "add", content="Cherries")["error"]
    world.group(author="2").add("Cherries are dark")
    ann.forget(1)
    assert "forgets_per_hour" in tool(ann, "forget", fact_id=2)["error"]
    world.wait(seconds=3600 * hours)
    assert tool(ann, "forget", fact_id=2)["forgotten"]


def test_zero_lifts_a_limit(world):
    long = "Bees keep warm. " * 300
    assert "too long" in tool(world.group(), "add", content=long)["error"]
    world.configure(limits={"fact_chars": 0, "argument_chars": 0})
    assert tool(world.group(), "add", content=long)["status"] == "added"


def test_the_audit_keeps_the_latest_writes_and_refusals(world, monkeypatch):
    monkeypatch.setattr(audit, "KEPT_IN_A_STORE", 2)
    chat = world.group()
    chat.add("Apples are red")
    chat.add("Bananas are yellow")
    chat.forget(1)
    chat.add("Dates are sweet")
    tool(world.group(context="subagent"), "add", content="Cherries are dark")
    with chat.call().reading() as store, world.site.registry.read() as registry:
        assert [(e.action, e.facts, e.person.id) for e in audit.entries_in(store)] == [
            ("add", (2,), "1"),
            ("forget", (1,), "1"),
            ("add", (3,), "1"),
        ]
        assert [(e.action, e.refused) for e in registry.records(audit.AUDIT)] == [("add", "read_only")]
