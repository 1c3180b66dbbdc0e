from dataclasses import replace

import pytest
from pydantic import ValidationError

from hermes_bulkhead import AccessError, Caller, SettingsError
from hermes_bulkhead.scopes.resolve import policy_of, resolve
from hermes_bulkhead.scopes.routing import Routing
from hermes_bulkhead.scopes.scope import PROFILE, Scope
from hermes_bulkhead.scopes.selector import Selector, format_selector
from world import dm, group

CHAT = Scope("chat", "telegram", chat="-100")
PRIVATE = Scope("person", "telegram", person="1")
MEMBER = replace(CHAT, kind="member", person="1")


def access(caller, **settings):
    return resolve(caller, Routing.model_validate(settings))


def home(caller, **settings):
    return access(caller, **settings).home.scope


def refusal(caller, **settings):
    with pytest.raises(AccessError) as raised:
        access(caller, **settings)
    return raised.value.code


@pytest.mark.parametrize(
    ("mode", "in_a_topic", "in_a_dm"),
    [
        ("auto", CHAT, PRIVATE),
        ("project", CHAT, PRIVATE),
        ("chat", CHAT, Scope("chat", "telegram", chat="1")),
        ("thread", replace(CHAT, kind="thread", thread="7"), Scope("chat", "telegram", chat="1")),
        ("user", MEMBER, PRIVATE),
        ("profile", PROFILE, PROFILE),
    ],
)
def test_each_mode_names_its_store(mode, in_a_topic, in_a_dm):
    assert home(group(thread_id="7"), scope=mode) == in_a_topic
    assert home(dm(), scope=mode) == in_a_dm


def test_a_thread_reads_its_chat_and_cannot_write_it():
    [grant] = access(group(thread_id="7"), scope="thread").reads
    assert (grant.scope, grant.write, grant.label) == (CHAT, False, "chat")


def test_telegrams_general_topic_is_the_group():
    assert home(group(thread_id="1"), scope="thread") == CHAT
    assert refusal(group(thread_id="1"), routes=[{"match": "telegram:-100:1", "scope": "none"}]) == "memory_off"


@pytest.mark.parametrize(
    ("platform", "chat", "kind"),
    [
        *((platform, "c", "person") for platform in ("discord", "signal", "whatsapp", "mattermost")),
        ("telegram", "1", "person"),
        ("telegram", "2", "chat"),
        ("slack", "D1", "person"),
        ("slack", "G1", "chat"),
        ("slack", "C1", "chat"),
        ("matrix", "!r:x", "chat"),
    ],
)
def test_a_dm_is_private_only_where_the_platform_proves_it(platform, chat, kind):
    assert home(dm(platform=platform, chat=chat)).kind == kind


def test_a_library_caller_can_state_whether_a_chat_is_one_to_one():
    assert home(dm(platform="mine", one_to_one=True)).kind == "person"
    assert home(dm(one_to_one=False)).kind == "chat"


def test_private_in_groups_stops_at_a_shared_transcript():
    assert home(group(), scope="user", private_in_groups=True) == PRIVATE
    assert home(group(shared_transcript=True), scope="user", private_in_groups=True) == MEMBER
    assert home(group(), private_in_groups=True) == CHAT


def test_workspaces_count_only_where_ids_repeat():
    assert len({home(group("C100", platform="slack", workspace=team)) for team in ("T1", "T2", None)}) == 3
    assert home(group(platform="discord", workspace="guild")) == home(group(platform="discord"))


@pytest.mark.parametrize("mode", ["auto", "chat", "user", "profile"])
@pytest.mark.parametrize("platform", ["", "telegram", "cron", "subagent", "kanban"])
def test_a_missing_chat_is_never_taken_for_local(platform, mode):
    assert refusal(Caller(platform=platform), scope=mode) == "unknown_caller"


def test_memory_per_person_needs_a_person():
    assert refusal(group(author=None), scope="user") == "unknown_author"
    assert refusal(group(author_is_bot=True), scope="user") == "unknown_author"
    assert refusal(dm(None, platform="discord", chat="9")) == "unknown_author"


def test_local_surfaces_use_the_profile_or_their_repository():
    assert home(Caller(platform="cli")) == PROFILE
    assert home(Caller(platform="tui", project="/a"), scope="project") == Scope("project", name="/a")
    assert refusal(Caller(platform="cli"), scope="project") == "no_project"


def test_the_api_server_needs_a_route_that_names_it():
    caller = Caller(platform="api_server", chat_id="key")
    assert refusal(caller, scope="profile") == "not_routed"
    assert refusal(caller, routes=[{"match": "*:*", "scope": "chat"}]) == "not_routed"
    assert home(caller, routes=[{"match": "api_server:*"}]).chat == "key"


@pytest.mark.parametrize(
    ("context", "cron_writes", "writes"), [("subagent", True, False), ("cron", False, False), ("cron", True, True)]
)
def test_who_may_write(context, cron_writes, writes):
    assert access(group(context=context), cron_writes=cron_writes).home.write is writes


def test_the_most_specific_route_wins_and_none_always_does():
    routes = [{"match": "telegram:*", "scope": "user"}, {"match": "telegram:-100", "scope": "chat"}]
    assert (home(group(), routes=routes), home(group("-5"), routes=routes).kind) == (CHAT, "member")
    assert refusal(group(), routes=[*routes, {"match": "*", "scope": "none"}]) == "memory_off"
    assert home(group(), scope="none", routes=routes) == CHAT


def test_none_covers_the_threads_of_a_channel_that_are_chats_of_their_own():
    thread = group("9", platform="discord", thread_id="9", parent_chat_id="55")
    assert home(thread, scope="thread") == Scope("chat", "discord", chat="9")
    assert refusal(thread, routes=[{"match": "discord:55", "scope": "none"}]) == "memory_off"


def test_a_thread_that_is_a_chat_of_its_own_keeps_its_channels_rules_but_not_its_store():
    thread = group("9", platform="discord", parent_chat_id="55")
    channel = {"match": "discord:55", "room": "club", "embeddings": False, "rerank": False}
    granted = access(thread, routes=[channel, {"match": "discord:9", "rerank": True}])
    assert (granted.home.scope.chat, granted.policy.embeddings, granted.policy.rerank) == ("9", False, True)


def test_a_narrower_route_does_not_lift_a_rule_by_leaving_it_out():
    routing = Routing.model_validate(
        {"routes": [{"match": "telegram:*", "embeddings": False}, {"match": "telegram:-100", "scope": "chat"}]}
    )
    assert not resolve(group(), routing).policy.embeddings
    assert not policy_of(CHAT, routing).embeddings


@pytest.mark.parametrize(
    "routes",
    [
        [{"match": "telegram:-100", "scope": "chat"}, {"match": "telegram:-100", "scope": "user"}],
        [{"match": "telegram:*", "scope": "chat"}, {"match": "*:-100", "scope": "user"}],
        [{"match": "telegram:*", "room": "club"}],
        [{"match": {"platform": "slack"}, "scope": "profile"}],
        [{"match": "Telegram:-100", "scope": "chat"}, {"match": "telegram:-100", "scope": "user"}],
        [{"match": "telegram", "scope": "none"}],
        [{"match": "matrix:!a:b:c:d", "scope": "none"}],
        [{"match": {"platform": "telegram", "chat_id": "1"}, "room": "club"}],
        [{"match": "space:handbook"}],
        [{"match": "slack:*", "read": ["../x"]}],
    ],
)
def test_routes_that_are_ambiguous_or_too_wide_are_refused(routes):
    with pytest.raises(ValidationError):
        Routing.model_validate({"routes": routes})


def test_a_tie_that_only_a_caller_reveals_is_refused_too():
    with pytest.raises(SettingsError, match="tie"):
        access(dm(), routes=[{"match": "telegram:1", "scope": "chat"}, {"match": "person:telegram:1", "scope": "user"}])


def test_only_the_operator_is_exempt():
    callers = [dm("1"), group(author="1"), dm("2"), dm("1", platform="discord"), Caller(platform="cli")]
    assert [access(caller, owners=["telegram:1"]).exempt for caller in callers] == [True, False, False, False, True]


@pytest.mark.parametrize(
    ("selector", "scope", "audience", "selected"),
    [
        ("telegram:*", CHAT, "group", True),
        ("telegram:*", CHAT, "direct", False),
        ("telegram:*", CHAT, None, False),
        ("telegram:-100", CHAT, "direct", True),
        ("*", PRIVATE, "group", False),
        ("person:telegram:*", PRIVATE, "group", False),
        ("person:telegram:1", PRIVATE, "direct", True),
        ("telegram:-100", MEMBER, "group", False),
        ({"platform": "telegram", "chat": -100, "person": "*"}, MEMBER, "group", False),
        ({"platform": "telegram", "chat": -100, "person": 1}, MEMBER, "group", True),
        ("*", Scope("room", name="club"), "group", False),
        ("telegram:-100", replace(CHAT, kind="thread", thread="43"), "group", False),
        ("telegram:-100:*", replace(CHAT, kind="thread", thread="43"), "group", True),
        ("telegram:-100:437", replace(CHAT, kind="thread", thread="43"), "group", False),
    ],
)
def test_a_wildcard_selects_only_stores_of_known_groups(selector, scope, audience, selected):
    assert Selector.parse(selector).selects(scope, audience) is selected


@pytest.mark.parametrize("scope", [CHAT, PRIVATE, PROFILE, Scope("space", name="handbook")])
def test_a_spelled_scope_reads_back(scope):
    assert Selector.parse(format_selector(scope)).scope() == scope
