"""The gateway's names for chats and people reach the operator."""

import json
from dataclasses import replace

from hermes_bulkhead import Router
from host import REAL_HOST, eventually, fresh_id, group

pytestmark = REAL_HOST


def name_of(hermes, selector):
    return Router.open(hermes.home).admin().scopes.show(selector).name


def test_a_chat_has_its_name_and_a_quiet_turn_renames_it(hermes):
    club = group(chat_name="Chess club")
    hermes.call(club, "fact_store", action="add", content="The boards are in the attic")
    assert name_of(hermes, club.selector) == "Chess club"
    people = Router.open(hermes.home).admin().people.list(search=club.user_id).people
    assert (f"telegram:{club.user_id}", f"Member {club.user_id}") in [(each.id, each.name) for each in people]

    hermes.say(replace(club, more={"chat_name": "Go club"}), "hello")
    eventually(lambda: name_of(hermes, club.selector) == "Go club")
    assert name_of(hermes, club.selector) == "Go club"


def test_a_slack_channel_that_comes_with_only_its_id_is_looked_up(hermes):
    chat_id = f"C{fresh_id()}"
    channel = group("slack", chat_id=chat_id, chat_name=chat_id, scope_id="T1")
    hermes.call(channel, "fact_store", action="add", content="The launch is in March")
    assert name_of(hermes, channel.selector) is None

    directory = {"platforms": {"slack": [{"id": chat_id, "name": "launch", "type": "channel"}]}}
    (hermes.home / "channel_directory.json").write_text(json.dumps(directory))
    hermes.call(channel, "fact_store", action="add", content="The audit is in May")
    assert name_of(hermes, channel.selector) == "launch"


def test_a_thread_that_hermes_opened_names_its_channel_and_not_its_first_message(hermes):
    thread, channel = fresh_id(), fresh_id()
    more = {"parent_chat_id": channel, "auto_thread_created": True, "chat_name": "Guild / #help / my rash / itches"}
    chat = group("discord", chat_id=thread, thread=thread, chat_type="thread", **more)
    hermes.call(chat, "fact_store", action="add", content="The clinic opens at nine")
    assert name_of(hermes, f"discord:{channel}") == "Guild / #help"
