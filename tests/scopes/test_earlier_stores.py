"""Stores that were made when a platform's ids were understood less well stay in use, by the same people."""

import pytest
from earlier_chats import CHANNEL, CHATS, FORGOTTEN, KEPT, SETTINGS
from promoting import STANDUP, entries, night

from hermes_bulkhead import AccessError, Caller
from hermes_bulkhead.scopes.resolve import policy_of
from hermes_bulkhead.scopes.scope import Grant
from hermes_bulkhead.store.journal import JOURNAL
from world import dm, group, texts, tool

pytestmark = pytest.mark.sqlite_files  # they start from the files of an earlier release

OPEN = [name for name in CHATS if name != "nick"]
DMS = ["feishu", "member", "corp", "private", "direct"]


def chat(world, name, **changes):
    return world.session(Caller(**CHATS[name] | changes))


def left(world):
    """The names of the chats whose fact is still in some file."""
    catalog, found = world.site.catalog, []
    for name in catalog.names():
        with catalog.read(Grant(catalog.summary(name).scope)) as store:
            found += [fact.text for fact in store.facts()]
    return {name for name in CHATS if KEPT.format(name) in found}


def messages(session):
    with session.call().reading() as store:
        return list(store.records(JOURNAL))


@pytest.mark.parametrize("name", OPEN)
def test_a_chat_keeps_its_facts_ids_and_tombstones_and_can_forget(earlier, name):
    session, files = chat(earlier, name), earlier.scope_files()
    assert [(fact.id, fact.text) for fact in session.facts()] == [(2, KEPT.format(name))]
    tool(session, "add", content=FORGOTTEN)
    assert texts(session.facts()) == [KEPT.format(name)]
    session.change(session.facts()[0], KEPT.format(name) + " now")
    assert session.forget(session.facts()[0]).complete
    assert (session.facts(), left(earlier), earlier.scope_files()) == ([], set(CHATS) - {name}, files)


@pytest.mark.parametrize("name", DMS)
def test_erase_me_empties_an_earlier_dm_and_keeps_its_tombstones(earlier, name):
    session = chat(earlier, name)
    label = earlier.file_of(session).stem
    assert earlier.cli("facts", "add", "--scope", label, "The operator noted a birthday").code == 0
    assert messages(session)
    assert "Erased from" in session.observe(session.me.request_erasure())
    gone = {name, "capital"} if name == "direct" else {name}  # the same person wrote in that group
    assert (session.facts(), messages(session), left(earlier)) == ([], [], set(CHATS) - gone)
    for text in (FORGOTTEN, KEPT.format(name)):
        tool(session, "add", content=text)
    assert session.facts() == []
    assert messages(chat(earlier, "rival"))


def test_erase_me_finds_a_dm_whose_facts_have_no_author(world):
    world.cli("facts", "add", "--scope", "feishu:oc_7", "Imported from the old provider")
    session = world.dm("ou_7", chat="oc_7", platform="feishu")
    assert len(session.facts()) == 1
    session.observe(session.me.request_erasure())
    assert session.facts() == []


@pytest.mark.parametrize(
    ("person", "gone"),
    [
        ("telegram:2", {"capital", "direct"}),
        ("feishu:ou_1", {"feishu"}),
        ("{platform: Discord, workspace: 900, person: 3}", {"guild"}),
        ("{platform: wecom_callback, workspace: ww2, person: li}", {"rival"}),
        ("telegram:1087968824", {"admin"}),
        ("MyApp:4", {"own"}),
        ("irc:ann", {"nick"}),
    ],
)
def test_the_operator_erases_a_person_who_has_not_been_back(earlier, person, gone):
    assert all(messages(chat(earlier, name)) for name in gone - {"nick", "feishu", "rival"})
    assert earlier.cli("person", "erase", person, "--yes").code == 0
    assert left(earlier) == set(CHATS) - gone
    assert not any(messages(chat(earlier, name)) for name in gone - {"nick"})


def test_lower_case_reaches_what_was_stored_under_capitals(earlier):
    assert texts(earlier.group().facts()) == [KEPT.format("capital")]
    assert texts(earlier.dm("2").facts()) == [KEPT.format("direct")]


def test_a_chat_with_two_stores_writes_one_and_reads_and_forgets_from_both(earlier):
    earlier.cli("facts", "add", "--scope", "person:feishu:ou_1", "Ann keeps bees")
    session = chat(earlier, "feishu")
    assert session.add("Ann plays chess").id == 3
    assert "Ann keeps bees" in texts(session.facts())
    session.forget("private#1")
    assert sorted(texts(session.facts())) == ["Ann plays chess", KEPT.format("feishu")]


def test_a_store_that_only_the_operator_filled_does_not_displace_a_private_one(world):
    session = world.dm("+15550001", platform="sms")
    session.add("Ann keeps bees")
    world.cli("facts", "add", "--scope", "sms:+15550001", "Ann plays chess")
    assert session.add("Ann grows leeks").id == 2
    assert session.call().access.home.scope.kind == "person" and len(session.facts()) == 3


def test_an_earlier_dm_is_not_opened_in_groups_or_to_linked_accounts(earlier):
    earlier.configure(scope="user", private_in_groups=True)
    earlier.cli("person", "link", "dingtalk:u1", "telegram:7")
    earlier.dm("7").add("Ann keeps bees")
    assert sorted(texts(chat(earlier, "member").facts())) == ["Ann keeps bees", KEPT.format("member")]
    assert earlier.group("cid9", "u1", platform="dingtalk").facts() == []
    assert texts(earlier.dm("7").facts()) == ["Ann keeps bees"]


def test_a_move_makes_an_earlier_dm_the_private_store(earlier):
    for old, new, name in [
        ("feishu:oc_1", "person:feishu:ou_1", "feishu"),
        ("Telegram:-100", "telegram:-100", "capital"),
    ]:
        assert earlier.cli("scopes", "move", old, new, "--yes").code == 0
        assert texts(chat(earlier, name).facts()) == [KEPT.format(name)]
    assert chat(earlier, "feishu").call().access.home.scope.kind == "person"
    assert "missing" not in [each["code"] for each in earlier.cli("doctor", "--json").json["problems"]]


def test_settings_that_name_an_earlier_dm_still_hold(earlier):
    session = chat(earlier, "feishu")
    fact = session.add(STANDUP)
    for _ in range(2):
        earlier.wait(1)
        session.observe(STANDUP)
    night(earlier)
    assert entries(earlier) == [STANDUP]
    assert session.forget(fact).retracted == 1
    earlier.configure(routes=[{"match": "feishu:oc_1", "retention_days": 1}])
    night(earlier, days=3)
    assert "feishu" not in left(earlier) and "corp" in left(earlier)


def test_a_posts_store_stays_in_its_post_which_also_reads_the_channel(earlier):
    other = chat(earlier, "post", chat_id=f"{CHANNEL};messageid=18")
    other.add(STANDUP)
    assert texts(other.facts()) == [STANDUP]
    assert sorted(texts(chat(earlier, "post").facts())) == [STANDUP, KEPT.format("post")]


@pytest.mark.parametrize("named", [CHANNEL, f"{CHANNEL};messageid=17", "*"])
def test_selectors_reach_a_posts_store(earlier, named):
    scope, selector = chat(earlier, "post").call().access.home.scope, {"platform": "teams", "chat": named}
    earlier.configure(routes=[{"match": selector, "retention_days": 9}], chat_stores={"promote_from": [selector]})
    settings = earlier.site.settings
    assert policy_of(scope, settings).retention_days == 9 and settings.chat_stores.promotes(scope, "group")


def test_a_route_that_only_now_matches_does_not_hide_the_chats_facts(earlier):
    earlier.configure(routes=[{"match": ["telegram:-100", "telegram:-5"], "room": "club"}])
    session = chat(earlier, "capital")
    assert (texts(session.facts()), earlier.group("-5").facts()) == ([KEPT.format("capital")], [])
    session.forget(session.facts()[0])
    assert "capital" not in left(earlier)


def test_a_nicks_store_comes_back_with_a_route(earlier):
    with pytest.raises(AccessError, match="no route names irc"):
        chat(earlier, "nick").facts()
    earlier.configure(**SETTINGS | {"routes": [{"match": "irc:ann"}]})
    assert texts(chat(earlier, "nick").facts()) == [KEPT.format("nick")]


@pytest.mark.parametrize(
    "other", [group("oc_5", "ou_1", platform="feishu"), dm("ou_2", chat="oc_5", platform="feishu", one_to_one=False)]
)
def test_a_dm_that_others_have_written_in_opens_no_private_store(world, other):
    world.dm("ou_1", chat="oc_1", platform="feishu").add("Ann keeps bees")
    world.session(other).add(STANDUP)
    with pytest.raises(AccessError, match="others have written"):
        world.dm("ou_1", chat="oc_5", platform="feishu").facts()


def test_doctor_finds_nothing_wrong_with_the_stores(earlier):
    earlier.cli("setup", "--yes")
    assert earlier.cli("doctor", "--json").json["problems"] == []
