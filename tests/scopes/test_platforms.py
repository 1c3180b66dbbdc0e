"""The platform table, with ids in the shapes that Hermes's adapters make."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from hermes_bulkhead import AccessError, Caller
from hermes_bulkhead.router.host import identity
from hermes_bulkhead.scopes.resolve import policy_of, resolve
from hermes_bulkhead.scopes.routing import Routing
from world import dm, group, texts

CHANNEL = "19:abc@thread.tacv2"
ONE_TO_ONE = [
    ("feishu", "oc_1", "ou_1"),
    ("dingtalk", "cidAb==", "$:LWCP_v1:$x"),
    ("wecom", "LiLei", "LiLei"),
    ("wecom_callback", "ww1:LiLei", "LiLei"),
    ("weixin", "o9@im.wechat", "o9@im.wechat"),
    ("qqbot", "A1B2", "A1B2"),
    ("yuanbao", "direct:u1", "u1"),
    ("line", "U4af", "U4af"),
    ("sms", "+15550001", "+15550001"),
    ("email", "ann@example.org", "ann@example.org"),
    ("whatsapp_cloud", "15550001", "15550001"),
    ("bluebubbles", "iMessage;-;+15550001", "+15550001"),
    ("photon", "any;-;+15550001", "+15550001"),
    ("simplex", "4", "4"),
    ("google_chat", "spaces/AAA", "ann@example.org"),
    ("teams", "a:1xyz", "0b1c-aad"),
]


def access(caller, **settings):
    return resolve(caller, Routing.model_validate(settings))


def refusal(caller, **settings):
    with pytest.raises(AccessError) as raised:
        access(caller, **settings)
    return raised.value.code


@pytest.mark.parametrize(("platform", "chat", "author"), ONE_TO_ONE)
def test_a_one_to_one_chat_has_a_private_store_an_owner_and_erase_me(world, platform, chat, author):
    world.configure(owners=[f"{platform}:{author}"])
    session = world.dm(author, chat=chat, platform=platform)
    session.add("Ann keeps bees")
    rights = session.call().access
    assert (rights.home.scope.kind, rights.exempt) == ("person", True)
    assert world.group("elsewhere", author, platform=platform).facts() == []
    session.observe(session.me.request_erasure())
    assert world.stores() == []


@pytest.mark.parametrize(
    ("platform", "chat", "author"),
    [
        ("teams", "19:meeting_x@thread.v2", "0b1c-aad"),
        ("wecom", "wrAbc", "LiLei"),
        ("bluebubbles", "chat1234", "+15550001"),
        ("bluebubbles", "chat1234", "chat1234"),
        ("photon", "any;+;chat1234", "+15550001"),
        ("photon", "any;-;+15550001", "+15559999"),
        ("buzz", "c1", "npub1"),
        ("ntfy", "alerts", "alerts"),
        ("raft", "session", "raft-bridge"),
        ("telegram", "777000", "777000"),
    ],
)
def test_a_dm_that_may_hold_others_is_a_chat(platform, chat, author):
    rights = access(dm(author, chat=chat, platform=platform), owners=[{"platform": platform, "person": author}])
    assert (rights.home.scope.kind, rights.exempt) == ("chat", False)


def test_namesakes_in_two_companies_do_not_share_a_private_store(world):
    world.dm("li", chat="ww1:li", platform="wecom_callback").add("Li keeps bees")
    assert world.dm("li", chat="ww2:li", platform="wecom_callback").facts() == []


@pytest.mark.parametrize(
    ("platform", "chat", "author"),
    [
        *(("telegram", "-100", sender) for sender in ("777000", 1087968824, "136817688", "-100", "-1005")),
        ("line", "C77", "C77"),
        ("slack", "C1", "USLACKBOT"),
        ("bluebubbles", "iMessage;+;chat1", "chat1"),
        ("homeassistant", "ha_events", "homeassistant"),
    ],
)
def test_an_id_that_stands_for_many_is_not_a_person(platform, chat, author):
    caller = group(chat, author, platform=platform)
    assert caller.person is None and access(caller).home.scope.kind == "chat"
    assert refusal(caller, scope="user", private_in_groups=True) == "unknown_author"
    assert not access(caller, owners=[f"{platform}:{'1' if platform == 'bluebubbles' else author}"]).is_owner


def test_a_teams_channel_has_one_store_and_its_posts_are_threads():
    first, second = (group(f"{CHANNEL};messageid={post}", platform="teams") for post in (1, 2))
    assert access(first).home == access(second).home == access(group(CHANNEL, platform="teams")).home
    assert access(first, scope="thread").home != access(second, scope="thread").home
    off = {"match": {"platform": "teams", "chat": f"{CHANNEL};messageid=1"}, "scope": "none"}
    assert refusal(first, routes=[off]) == "memory_off" and access(second, routes=[off])


def test_memory_that_would_go_by_a_nick_needs_a_route():
    query, channel = dm("ann", platform="irc"), group("#chess", "ann", platform="irc")
    assert refusal(query) == refusal(query, routes=[{"match": "*", "scope": "chat"}]) == "not_routed"
    assert refusal(channel, scope="user") == "not_routed"
    assert not access(channel, owners=["irc:ann"]).is_owner
    assert access(query, routes=[{"match": "irc:Ann"}]).home.scope.chat == "ann"
    assert access(replace(query, one_to_one=True), owners=["irc:ann"]).exempt


def test_an_agent_that_chooses_its_context_needs_a_route():
    ours, theirs = (dm(peer, chat="context", platform="a2a") for peer in ("ours", "theirs"))
    routes = [{"match": "a2a:*", "scope": "user"}]
    assert refusal(ours) == "not_routed"
    assert access(ours, routes=routes).home != access(theirs, routes=routes).home


@pytest.mark.parametrize("spelling", ["Discord", "DISCORD", "disCord", " discord "])
def test_a_platform_is_the_same_in_any_case(world, spelling):
    world.group("5", platform=spelling, workspace="900").add("Ann keeps bees")
    assert texts(world.group("5", platform="discord").facts()) == ["Ann keeps bees"]
    assert refusal(Caller(platform="API_Server", chat_id="key")) == "not_routed"


def test_a_platform_of_ones_own_keeps_its_name_and_selectors_match_it_in_any_case():
    assert access(group(platform="MyApp")).home.scope.platform == "MyApp"
    assert refusal(group(platform="MyApp"), routes=[{"match": "myapp:*", "scope": "none"}]) == "memory_off"


def test_telegrams_own_word_for_a_dm_follows_the_usual_rule():
    assert access(group("1", "1", chat_type="private")).home == access(dm()).home
    assert access(group("2", "1", chat_type="private")).home.scope.kind == "chat"


@pytest.mark.parametrize(("platform", "chat", "author"), [ONE_TO_ONE[6], ONE_TO_ONE[8], ONE_TO_ONE[12]])
def test_a_dms_route_holds_for_its_private_store_at_night(platform, chat, author):
    routing = Routing.model_validate({"routes": [{"match": {"platform": platform, "chat": chat}, "retention_days": 9}]})
    assert policy_of(resolve(dm(author, chat=chat, platform=platform), routing).home.scope, routing).retention_days == 9


def arrive(source, raw):
    origin = {"platform": source.platform, "chat_id": source.chat_id, "chat_type": source.chat_type}
    sent = SimpleNamespace(to_dict=lambda: origin, is_bot=False)
    token = identity._ARRIVING.set(None)
    identity.note_arrival(SimpleNamespace(source=sent, raw_message=raw))
    source = identity.with_message_details(source)
    identity._ARRIVING.reset(token)
    return source


@pytest.mark.parametrize(
    ("space", "kind"),
    [
        ({"type": "DM"}, "person"),
        ({"spaceType": "DIRECT_MESSAGE", "singleUserBotDm": True}, "person"),
        ({"spaceType": "DIRECT_MESSAGE"}, "chat"),
    ],
)
def test_a_google_chat_dm_between_two_people_is_a_chat(space, kind):
    source = arrive(identity.Source("google_chat", "spaces/A", "dm", user_id="ann@example.org"), {"space": space})
    assert access(source.caller("s")).home.scope.kind == kind


def test_a_feishu_reaction_opens_nothing_and_the_next_message_does():
    source = identity.Source("feishu", "oc_1", "dm", user_id="ou_1")
    source = arrive(source, SimpleNamespace(event=SimpleNamespace(reaction_type="OK")))
    assert refusal(source.caller("s")) == "unknown_caller"
    source = arrive(source, SimpleNamespace(event=SimpleNamespace(message="hello")))
    assert access(source.caller("s")).home.scope.kind == "person"
