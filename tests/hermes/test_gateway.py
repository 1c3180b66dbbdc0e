"""The provider in the real gateway."""

import json

import pytest

from hermes_bulkhead import Caller, Router
from host import EDIT, REAL_HOST, dm, fresh_id, group

pytestmark = REAL_HOST


def save(hermes, chat, text):
    reply = hermes.call(chat, "fact_store", action="add", content=text)
    assert reply["status"] == "added", reply
    return reply


def listed(hermes, chat):
    return [fact["content"] for fact in hermes.call(chat, "fact_store", action="list")["facts"]]


def test_a_fact_is_in_its_groups_next_prompt_and_in_no_others(hermes):
    club, other = group(), group()
    first = hermes.say(club, "hello", ("fact_store", {"action": "add", "content": "The chess night is on Fridays"}))

    again = hermes.say(club.by(fresh_id()), "when is the chess night?")
    elsewhere = hermes.say(other.by(club.user_id), "when is the chess night?", ("fact_store", {"action": "list"}))

    assert "The chess night is on Fridays" in again.recalled
    assert "Fridays" not in elsewhere.text
    assert elsewhere.results[0]["facts"] == []
    assert "# Bulkhead Memory" in first.system and "Fridays" not in again.system


def test_a_private_fact_enters_no_group_nor_a_group_dm(hermes):
    ana = fresh_id()
    private = group("slack", user=ana, chat_id=f"D{ana}", chat_type="dm", scope_id="T1")
    save(hermes, private, "My locker number is 4471")

    for place in (
        group("slack", user=ana, scope_id="T1"),
        group("slack", user=ana, chat_id=f"G{ana}", chat_type="dm", scope_id="T1"),
    ):
        assert "4471" not in hermes.say(place, "what is my locker number?").text
    hermes.say(private, "/new")
    assert "4471" in hermes.say(private, "what is my locker number?").recalled


def test_two_slack_workspaces_with_one_channel_id_have_separate_stores(hermes):
    # Hermes 0.19 gives these two one session, one agent and one provider.
    first = group("slack", chat_id="C100", thread="17.5", scope_id="T1")
    second = group("slack", chat_id="C100", thread="17.5", scope_id="T2", user=first.user_id)
    save(hermes, first, "The launch is in March")
    save(hermes, second, "The audit is in May")

    assert listed(hermes, first) == ["The launch is in March"]
    assert listed(hermes, second) == ["The audit is in May"]


def test_a_background_task_has_its_chats_store_and_transcript(hermes):
    channel = group("slack", scope_id="T1")
    hermes.say(channel, "/background note the heron", ("fact_store", {"action": "add", "content": "Herons nest here"}))

    assert listed(hermes, channel) == ["Herons nest here"]
    found = hermes.call(channel, "session_search", query="heron")["results"]
    assert [result["session_id"][:3] for result in found] == ["bg_"]
    assert hermes.call(group("slack", scope_id="T1"), "session_search", query="heron")["results"] == []


def test_only_a_discord_thread_that_hermes_opened_belongs_to_its_channel(hermes):
    channel = group("discord")

    def thread(name, **more):
        return group("discord", chat_id=name, thread=name, chat_type="thread", parent_chat_id=channel.chat_id, **more)

    opened, private = fresh_id(), fresh_id()
    save(hermes, thread(opened, auto_thread_created=True), "Raids start at nine")
    save(hermes, thread(opened), "Loot is rolled for")
    save(hermes, thread(private), "The surprise party is for Kim")

    assert sorted(listed(hermes, channel)) == ["Loot is rolled for", "Raids start at nine"]


def test_the_speaker_in_a_shared_thread_is_the_author_whatever_the_text_says(hermes):
    opener = group(thread="5")
    speaker = opener.by(fresh_id())
    hermes.say(opener, "who is coming to dinner?")
    quote = {"reply_to_text": "I eat only steak", "reply_to_message_id": "1"}
    adds = [("memory", {"action": "add", "content": text}) for text in ("I'm vegan", "I eat only steak")]
    hermes.say(speaker, "I'm vegan", adds, **quote)

    call = Router.open(hermes.home).session(Caller(platform="telegram", chat_id=opener.chat_id)).call()
    with call.reading() as store:
        stored = {fact.text: (fact.latest.by.author_id, fact.latest.origin) for fact in store.facts()}
    assert stored == {"I'm vegan": (speaker.user_id, "said"), "I eat only steak": (speaker.user_id, "inferred")}


def test_a_room_joins_two_platforms_and_no_third_chat(hermes):
    discord, telegram = group("discord"), group()
    hermes.configure(routes=[{"match": [discord.selector, telegram.selector], "room": f"club{fresh_id()}"}])
    save(hermes, discord, "The club dues are ten euros")

    assert "ten euros" in hermes.say(telegram, "how much are the club dues?").recalled
    assert "ten euros" not in hermes.say(group("discord"), "how much are the club dues?").text


@pytest.mark.parametrize(
    ("settings", "reason"),
    [({"scope": "none"}, "scope to none"), ({"scope": "per-chat"}, "memory.bulkhead.scope")],
)
def test_where_memory_is_off_the_model_is_told_why(hermes, settings, reason):
    hermes.configure(**settings)
    turn = hermes.say(group(), "what do you know?", ("fact_store", {"action": "search", "query": "anything"}))

    assert reason in turn.recalled
    assert reason in turn.results[0]["error"]


def test_memory_mode_leaves_out_the_tools_or_the_recall(hermes):
    club = group()
    save(hermes, club, "The boathouse opens at six")
    seen = {}
    for mode in ("context", "tools"):
        hermes.configure(memory_mode=mode)
        turn = hermes.say(club.by(fresh_id()), "when does the boathouse open?")
        seen[mode] = ("six" in turn.recalled, "fact_store" in turn.tools, "fact_store" in turn.system)

    assert seen == {"context": (True, False, False), "tools": (False, True, True)}


def test_a_mirrored_entry_that_was_replaced_and_removed_is_not_recalled(hermes):
    owner = dm()
    hermes.configure(owners=[f"telegram:{owner.user_id}"], mirror_memory_writes=True)

    hermes.call(owner, "memory", action="add", content="The kiln fires on Mondays")
    assert listed(hermes, owner) == ["The kiln fires on Mondays"]
    hermes.call(
        owner, "memory", action=EDIT, old_text="The kiln fires on Mondays", content="The kiln fires on Thursdays"
    )
    assert listed(hermes, owner) == ["The kiln fires on Thursdays"]
    hermes.call(owner, "memory", action="remove", old_text="kiln")

    hermes.say(owner, "/new")
    turn = hermes.say(owner, "when does the kiln fire?", ("fact_store", {"action": "list"}))
    assert "days" not in turn.recalled and turn.results[0]["facts"] == []


def test_a_confirmed_fact_reaches_every_chat_and_forget_takes_it_back_even_reworded(hermes):
    club, owner = group(), dm()
    chat_stores = {"promote_from": club.selector, "min_days": 1}
    hermes.configure(chat_stores=chat_stores, owners=[f"telegram:{owner.user_id}"])
    text = "The rowing club meets at the north pier"
    fact = hermes.call(club, "fact_store", saying=text, action="add", content=text)
    hermes.say(club.by(fresh_id()), text)
    hermes.run("bulkhead", "nightly")
    assert "north pier" in hermes.say(group(), "hello").system

    reworded = "Rowers gather on the north pier"
    if hermes.secrets:  # on a database the memory tool's file does not hold it
        hermes.run("bulkhead", "promotions", "edit", str(fact["fact_id"]), reworded, "--scope", club.selector)
    else:
        hermes.call(owner, "memory", action=EDIT, old_text=text, content=reworded)
    assert reworded in hermes.say(group(), "hello").system
    hermes.call(club, "fact_store", action="forget", fact_id=fact["fact_id"])

    assert "north pier" not in hermes.say(group(), "hello").system


def test_the_hosts_auxiliary_model_serves_bulkhead(hermes):
    hermes.model.auxiliary = lambda request: request.text.upper()
    answer = hermes.python(
        "import pathlib, sys\n"
        "runtime = sys.modules[sys.modules['_bulkhead_plugin'].__package__ + '.routers']\n"
        f"site = runtime.router_for(pathlib.Path({str(hermes.home)!r})).site()\n"
        "result = site.model([{'role': 'user', 'content': 'ping'}])"
    )
    assert answer == "PING"


def test_status_shows_the_settings_and_the_guards(hermes):
    hermes.configure(scope="chat", guards={"skills": False})
    status = hermes.run("memory", "status").stdout
    assert "scope: chat" in status and "guards: memory, session_search, cron, files, accounts" in status


def test_the_hermes_command_runs_bulkheads_and_keeps_their_exit_status(hermes):
    club = group()
    save(hermes, club, "The shed key hangs by the door")
    command = ("bulkhead", "facts", "list", "--scope", club.selector)
    assert "shed key" in hermes.run(*command).stdout

    hermes.configure(scope="per-chat")
    assert hermes.run(*command, check=False).returncode == 1


def test_no_log_of_the_host_holds_a_refused_or_stored_text(hermes):
    club = group()
    save(hermes, club, "The gate code word is marzipan")
    hermes.call(club, "fact_store", action="add", content="Marzipan again", category=["wrong"])

    logs = "".join(path.read_text() for path in (hermes.folder / "gateway.log", *hermes.home.glob("logs/*.log")))
    assert "bulkhead" in logs and "marzipan" not in logs.lower()
    assert "marzipan" in json.dumps(listed(hermes, club))
