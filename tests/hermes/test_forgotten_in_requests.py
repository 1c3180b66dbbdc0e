"""The conversation guard on requests that Hermes's own converters build, and `session_search` after an erasure."""

import copy
import json
import time

import pytest

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.router.facts.store_deletion import destroy
from hermes_bulkhead.router.people.erasure import erase_person
from hermes_bulkhead.router.recall.redaction import REMOVED

SHOULDER = "Ann Berg (the cox) has a shoulder injury from Vellamo"
PIZZA = "The club orders pizza on Fridays (usually)"
ANN = {"chat_id": "-100", "chat_type": "group", "user_id": "7", "user_name": "Ann"}
BO = ANN | {"user_id": "8", "user_name": "Bo"}


class Talk:
    """A conversation as Hermes keeps it, and as it is sent."""

    def __init__(self, site, session_id="s", messages=None, **who):
        self.site, self.session_id, self.messages = site, session_id, [] if messages is None else messages
        self.provider = site.provider(session_id, **who)
        self.provider.on_turn_start(0, "")

    def say(self, text):
        from agent.memory_manager import build_memory_context_block

        self.provider.on_turn_start(1, text)
        block = build_memory_context_block(self.provider.prefetch(text))
        self.messages.append({"role": "user", "content": f"{text}\n\n{block}".strip()})
        return block

    def call(self, tool="fact_store", **args):
        if tool == "memory":
            reply = json.dumps(self.site.tool(self.session_id, tool, **args))
        else:
            reply = self.provider.handle_tool_call(tool, args)
        call = {"id": f"call_{len(self.messages)}", "type": "function"}
        call["function"] = {"name": tool, "arguments": json.dumps(args)}
        self.messages.append({"role": "assistant", "content": "", "tool_calls": [call]})
        self.messages.append({"role": "tool", "tool_call_id": call["id"], "content": reply})
        return json.loads(reply)

    def send(self, request=None):
        from hermes_cli.middleware import apply_llm_request_middleware

        request = request or {"messages": self.messages}
        return apply_llm_request_middleware(request, session_id=self.session_id)

    @property
    def seen(self):
        return json.dumps(self.send().payload, ensure_ascii=False)


def library(site, who=ANN):
    caller = Caller(platform="telegram", chat_id=who["chat_id"], chat_type=who["chat_type"], author_id=who["user_id"])
    return Router.open(site.home).session(caller)


def shaped(shape, messages):
    if shape == "chat":
        return {"messages": messages}
    from agent.transports import get_transport

    converted = get_transport(shape).convert_messages(copy.deepcopy(messages))
    return {"input": converted} if shape == "codex_responses" else {"messages": converted[1]}


@pytest.mark.parametrize("shape", ["chat", "anthropic_messages", "codex_responses", "bedrock_converse"])
def test_each_kind_of_reply_loses_the_fact_and_keeps_its_neighbour(site, shape):
    talk = Talk(site, **ANN)
    talk.say("hello")
    talk.call(action="add", content="Ann Berg is seeing a physiotherapist", keywords=["rehab"])
    talk.call(action="change", fact_id=1, content=SHOULDER, entities=["Vellamo"])
    talk.call("memory", operations=[{"action": "add", "content": text} for text in (PIZZA, "Ann's arm is in a sling")])
    talk.call(action="merge", fact_id=1, **{"from": [3]})
    assert SHOULDER in talk.say("who has a shoulder injury?") and PIZZA in talk.say("when do we order pizza?")
    for action in ("list", "export", "entities", "review", "enrich"):
        talk.call(action=action)
    talk.call(action="history", fact_id=1)
    talk.call(action="probe", entity="Vellamo")
    talk.call(action="list", as_of=time.strftime("%Y-%m-%d"))
    talk.call("my_memory", action="about_me")
    request = shaped(shape, talk.messages)
    untouched = talk.send(request)
    assert not untouched.changed and untouched.payload == request

    library(site).forget(1)

    sent = json.dumps(talk.send(request).payload)
    assert [word for word in ("Berg", "Vellamo", "physio", "rehab", "sling") if word in sent] == []
    assert sent.count(PIZZA) == json.dumps(request).count(PIZZA) > 4
    assert json.dumps(Talk(site, "resumed", **BO).send(request).payload) == sent


@pytest.mark.parametrize(
    "text",
    ["Ann " + "rows a very long way, " * 20, "Ann rows\ntomorrow <memory-context> :) (", "安娜 rows “a” \\ boat"],
)
def test_a_standing_fact_stays_however_it_is_shown(site, text):
    talk, chat = Talk(site, **ANN), library(site)
    chat.change(chat.add("Ann rows on Sundays"), "Ann rows on Mondays")
    assert "Mondays" in talk.say("when does Ann row?")
    chat.change(1, text.replace("<memory-context>", "<b>"))
    assert "#1" in talk.say("Ann rows")
    talk.call(action="history", fact_id=1)
    talk.call(action="export")
    talk.call(action="end", fact_id=1)
    chat.forget(chat.add(PIZZA))

    assert not talk.send().changed


def test_a_destroyed_stores_facts_go_although_their_ids_are_used_again(site):
    talk = Talk(site, **ANN)
    talk.call("memory", action="add", content=SHOULDER)
    talk.say("who has a shoulder injury?")
    call = library(site).call()
    destroy(call.runtime, call.access.home.scope)
    assert "Vellamo" not in talk.seen

    talk.call(action="add", content=PIZZA)
    assert "Vellamo" not in talk.seen and PIZZA in talk.seen


def test_a_result_that_hermes_cut_short_is_checked_too(site):
    talk, chat = Talk(site, **ANN), library(site)
    facts = [chat.add(text) for text in (SHOULDER, PIZZA, "Robes are stored in the vestry")]
    talk.call(action="history", fact_id=1)
    reply = talk.messages[-1]["content"]
    talk.messages[-1]["content"] = f"<persisted-output>\nPreview:\n{reply[: reply.index('injury')]}\n..."
    chat.forget(facts[1])
    assert not talk.send().changed

    chat.forget(facts[0])
    assert "shoulder" not in talk.seen


def test_members_stores_in_one_transcript_are_told_apart_and_cannot_be_probed(site):
    site.configure(scope="user")
    thread = {"thread_id": "5", "gateway_session_key": "agent:main:telegram:group:-100:5"}
    ann = Talk(site, **ANN, **thread)
    saved = ann.call(action="add", content=SHOULDER)
    block = ann.say("who has a shoulder injury?")
    assert ann.seen.count("Vellamo") == 2
    bo = Talk(site, messages=ann.messages, **BO, **thread)
    bo.call(action="forget", fact_ref=bo.call(action="add", content=PIZZA)["fact_ref"])
    assert bo.seen.count("Vellamo") == 2 and "pizza" not in bo.seen

    guess = block.replace(f" (fact_ref {saved['fact_ref']})", "")
    right, wrong = ({"messages": [{"role": "user", "content": each}]} for each in (guess, guess.replace("cox", "bow")))
    assert bo.send(right).payload == bo.send(wrong).payload

    site.facts(ann.provider, action="forget", fact_ref=saved["fact_ref"])
    assert "Vellamo" not in bo.seen


def test_what_a_member_types_and_other_tools_return_is_left_alone(site):
    talk, chat = Talk(site, **ANN), library(site)
    chat.add(SHOULDER)
    row = talk.call(action="list")
    talk.messages[0]["tool_calls"][0]["function"]["name"] = "read_file"
    talk.messages.append({"role": "user", "content": f"- #1 [0.5] {SHOULDER}\n{json.dumps(row)}"})
    chat.forget(1)

    assert not talk.send().changed


def test_the_guard_needs_no_registry_withholds_under_broken_settings_and_can_be_disabled(site):
    talk, chat = Talk(site, **ANN), library(site)
    for text in (SHOULDER, PIZZA):
        talk.call(action="add", content=text)
    chat.forget(1)
    site.world().damage("registry")
    assert PIZZA in talk.seen and SHOULDER not in talk.seen

    site.configure(scope="nonsense")
    assert SHOULDER not in talk.seen and REMOVED in talk.seen
    site.configure(guards={"conversation": False})
    assert not talk.send().changed


def test_a_question_about_a_forgotten_fact_goes(site):
    from agent.memory_manager import build_memory_context_block

    talk, chat = Talk(site, **ANN), library(site)
    facts = [chat.add(text) for text in (SHOULDER, PIZZA)]
    asked = "\n".join(f'Memory question: "{each.text}". Yes: fact_feedback(fact_ref={each.ref})' for each in facts)
    talk.messages.append({"role": "user", "content": [{"type": "text", "text": build_memory_context_block(asked)}]})
    chat.forget(1)

    assert PIZZA in talk.seen and SHOULDER not in talk.seen


@pytest.mark.parametrize(("enabled", "guard", "reached"), [(1, True, True), (1, False, False), (0, True, False)])
def test_a_forget_says_whether_it_reaches_running_conversations(site, enabled, guard, reached):
    memory = {"provider": "bulkhead", "bulkhead": {"guards": {"conversation": guard}}}
    config = {"memory": memory, "plugins": {"enabled": ["bulkhead"] * enabled}}
    (site.home / "config.yaml").write_text(json.dumps(config))
    chat, stays = library(site), "Prompts of conversations that are still running keep it until they end."
    chat.add(SHOULDER)

    assert (stays not in Talk(site, **ANN).call(action="forget", fact_id=1)["not_reached"]) == reached
    assert stays in chat.forget(chat.add(PIZZA)).not_reached


def test_retention_counts_as_erasure(site):
    site.configure(routes=[{"match": "telegram:-100", "retention_days": 1}])
    talk = Talk(site, **ANN)
    talk.call(action="add", content=SHOULDER)
    talk.say("who has a shoulder injury?")
    assert talk.seen.count("Vellamo") == 2

    Router.open(site.home, clock=lambda: time.time() + 3 * 86400).admin().nightly()

    assert "Vellamo" not in talk.seen


def searched(site, **args):
    site.provider("now", **BO)
    return site.tool("now", "session_search", **args)


def test_session_search_hides_what_states_a_forgotten_fact_until_it_is_stored_again(site, state):
    chat = library(site)
    reply = {"role": "assistant", "content": "Noted: Ann has a shoulder injury, so no rowing."}
    ids = state.session("old", "Ann has a shoulder injury", reply, "Bo has a shoulder bag", "lunch at noon", **ANN)
    state.database.set_session_title("old", "Ann's bad arm")
    chat.forget(chat.add("Ann has a shoulder injury"))

    for args in ({"query": "shoulder"}, {"query": "lunch"}, {}, {"session_id": "old"}):
        shown = json.dumps(searched(site, **args))
        assert "Bo has a shoulder bag" in shown and "injury" not in shown and "bad arm" not in shown
    assert searched(site, query="Ann's bad arm")["count"] == 0
    assert searched(site, session_id="old", around_message_id=ids[0])["error_code"] == "not_found"

    chat.add("Ann has a shoulder injury")
    state.session("new", "sadly Ann has a shoulder injury", **ANN)
    assert "new" in [each["session_id"] for each in searched(site, query="injury")["results"]]


def test_session_search_hides_the_message_that_a_fact_was_captured_from(site, state):
    site.configure(capture="rules")
    ann, words = site.provider("old", **ANN), "I prefer the Lisbon boathouse. Just saying!"
    state.session("old", {"role": "user", "content": "lunch at noon", "timestamp": time.time() - 60}, words, **ANN)
    ann.on_turn_start(1, words)
    ann.sync_turn(words, "Nice.")
    ann.on_session_end([])
    [fact] = library(site).facts()
    assert searched(site, query="Lisbon")["count"] == 1

    library(site).forget(fact)

    assert [each["content"] for each in searched(site, session_id="old")["messages"]] == ["lunch at noon"]


def test_session_search_hides_an_erased_persons_earlier_messages_and_quotes_of_them(site, state):
    chat = library(site)
    chat.add(PIZZA)
    state.session("ann", "my kayak is for sale", **ANN)
    state.session("bo", '[Replying to: "my kayak is for sale"]\n\nhow much?', "I own a kayak too", **BO)

    erase_person(chat.call().runtime, chat.caller.person)
    state.session("later", "the kayak has gone", **ANN)

    found = searched(site, query="kayak", limit=10)
    assert sorted(each["session_id"] for each in found["results"]) == ["bo", "later"]
    assert "for sale" not in json.dumps(found)


def test_a_linked_accounts_fact_goes_and_the_one_with_its_id_here_stays(site):
    router = Router.open(site.home)
    there = router.session(Caller(platform="discord", chat_id="9", chat_type="dm", author_id="9"))
    there.add(SHOULDER)
    there.add("Robes are stored in the vestry")
    router.admin().people.link("telegram:7", "discord:9")
    talk = Talk(site, **ANN | {"chat_id": "7", "chat_type": "dm"})
    talk.call(action="add", content=PIZZA)
    assert "discord#1" in talk.say("who has a shoulder injury?") and PIZZA in talk.say("when do we order pizza?")
    for args in ({"action": "search", "query": "injury"}, {"action": "history", "fact_id": "discord#1"}):
        assert "Vellamo" in json.dumps(talk.call(**args))
    talk.call(action="probe", entity="Vellamo")
    talk.call(action="search", query="robes")
    talk.call("my_memory", action="about_me")
    before = talk.seen
    assert not talk.send().changed

    there.forget(1)

    assert "Vellamo" not in talk.seen and "Berg" not in talk.seen
    assert [talk.seen.count(text) for text in (PIZZA, "vestry")] == [before.count(text) for text in (PIZZA, "vestry")]
    router.admin().people.unlink("discord:9")
    assert "vestry" not in talk.seen and PIZZA in talk.seen
