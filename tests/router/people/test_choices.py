import pytest

from hermes_bulkhead import AccessError
from hermes_bulkhead.store.journal import JOURNAL
from world import texts, tool


def journal(session):
    with session.call().reading() as store:
        return [message.text for message in store.records(JOURNAL)]


@pytest.mark.parametrize(("everywhere", "kept_elsewhere"), [(False, ["before", "after"]), (True, [])])
def test_a_person_can_stay_out_of_the_journal(world, everywhere, kept_elsewhere):
    world.configure(capture="rules")
    here, elsewhere = world.group(), world.group("-200")
    world.group(author="2").observe("Bob speaks")
    here.observe("before")
    elsewhere.observe("before")
    assert tool(here, "opt_out", "my_memory", everywhere=everywhere)["opted_out"]
    here.observe("after")
    elsewhere.observe("after")
    here.observe("Remember that I am vegan")
    assert (journal(here), journal(elsewhere), here.facts()) == (["Bob speaks"], kept_elsewhere, [])


def test_an_opt_out_goes_past_a_damaged_store_and_says_so(world):
    world.configure(capture="rules")
    for chat in ("-100", "-200"):
        world.group(chat).observe("before")
    world.damage(world.group())
    reply = tool(world.dm(), "opt_out", "my_memory", everywhere=True)
    assert journal(world.group("-200")) == []
    assert "The opt-out holds" in reply["error"]


def test_a_group_is_not_told_all_of_a_private_store_that_follows_its_owner(world):
    world.configure(scope="user", private_in_groups=True)
    world.dm().add("Ann takes insulin")
    world.group().add("Ann rows")
    assert texts(world.group().me.about().facts) == ["Ann rows"]
    assert len(world.dm().me.about().facts) == 2


def test_an_opt_out_outlasts_an_erasure_and_ends_only_by_a_code(world):
    world.configure(capture="rules")
    world.group().me.opt_out(everywhere=True)
    world.dm().observe(world.dm().me.request_erasure())
    code = tool(world.dm(), "opt_in", "my_memory")["code"]
    world.group().observe("still out")
    world.dm().observe(code)
    world.group().observe("back in")
    assert journal(world.group()) == ["back in"]


def test_forget_by_author_protects_a_fact_from_other_members(world):
    world.configure(owners=["telegram:3"], routes=[{"match": "telegram:-100", "forget_by": "author"}])
    ann, bob = world.group(author="1"), world.group(author="2")
    ann.add("Apples are red")
    bob.add("Bananas are yellow")
    for action in ("forget", "change", "correct", "update", "end", "revert"):
        assert "only its author" in tool(bob, action, fact_id=1, content="Apples are blue")["error"]
    assert "only its author" in tool(bob, "merge", fact_id=2, **{"from": [1]})["error"]
    with pytest.raises(AccessError):
        world.group(author=None).forget(1)
    assert ann.forget(1).versions == world.group(author="3").forget(2).versions == 1


def test_linked_accounts_share_memory_in_private_until_they_are_unlinked(world):
    telegram, discord = world.dm("1"), world.dm("9", platform="discord", author_name="Ann")
    namesakes = [world.dm("1", platform="discord"), world.dm("8", platform="discord", author_name="Ann")]
    telegram.add("Ann is vegan")
    telegram.add("Ann's locker number is 4471")
    discord.add("Ann plays chess")
    assert world.cli("person", "link", "telegram:1", "discord:9").code == 0
    assert "telegram#1 [0.6] Ann is vegan" in discord.recall("am I vegan?").block
    assert all(session.facts() == [] for session in (*namesakes, world.group(author="9", platform="discord")))
    assert "read-only" in tool(discord, "change", fact_id="telegram#1", content="Ann eats fish")["error"]
    assert tool(discord, "forget", fact_id="telegram#2")["forgotten"]
    assert world.cli("person", "unlink", "discord:9").code == 0
    assert (texts(telegram.facts()), texts(discord.facts())) == (["Ann is vegan"], ["Ann plays chess"])


def test_a_private_store_works_without_the_registry(world):
    world.dm().add("Ann is vegan")
    world.damage("registry")
    assert texts(world.dm().facts()) == ["Ann is vegan"]
    done = world.dm().forget(1)
    assert (done.complete, world.dm().facts()) == (False, [])
    assert "registry" in done.not_reached[-1]


def test_the_library_opts_a_person_in_again_by_a_code(world):
    world.configure(capture="rules")
    world.group().me.opt_out()
    world.dm().observe(world.dm().me.request_opt_in())
    world.group().observe("back in")
    assert journal(world.group()) == ["back in"]
