"""`/bulkhead` in the real gateway. No test scripts the model, and each checks that it was never asked."""

import json
import re
import time
from dataclasses import replace

import pytest

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.router.host.profiles import home_of
from host import REAL_HOST, Chat, dm, fresh_id, group

pytestmark = REAL_HOST

HALL, ROBES = "The hall opens on Fridays", "Robes hang in the attic"  # no other test in this gateway promotes these


@pytest.fixture
def send(hermes):
    def send(chat, arguments="", command="/bulkhead"):
        [reply] = hermes.say(chat, f"{command} {arguments}".strip()).sent
        assert reply["chat_id"] == chat.chat_id and hermes.model.requests == []
        return reply["text"]

    return send


def memory(hermes, chat, days_ago=0, **more):
    ids = {"platform": chat.platform, "chat_id": chat.chat_id, "chat_type": chat.chat_type, "author_id": chat.user_id}
    return Router.open(hermes.home, clock=lambda: time.time() - days_ago * 86400).session(Caller(**ids, **more))


def test_a_member_sees_this_chat_and_a_group_sees_nothing_private(hermes, send):
    ana = dm()
    club = group(user=ana.user_id)
    hermes.configure(owners=[ana.selector], chat_stores={"promote_from": [club.selector]})
    for chat, text in ((ana, "Takes insulin"), (club, "Rows on Mondays"), (club.by(fresh_id()), "Skis in March")):
        memory(hermes, chat).add(text)

    here, listed = send(club), send(club, "Me")
    assert f"`{club.selector}`" in here and f"Your id: `{ana.selector}`" in here
    assert "Promoted:" in here and "1 fact here" in here and "Your messages here" in here and "other chats" not in here
    assert "Rows" in listed and "insulin" not in listed and "Skis" not in listed

    private = send(ana)
    assert "Not promoted" in private and "1 fact that you wrote in other chats" in private
    assert "insulin" in send(ana, "me") and "For owners" in send(ana, "help")
    assert "For owners" not in send(club, "halp")


def test_a_private_store_that_is_open_in_groups_stays_out_of_the_reply(hermes, send):
    hermes.configure(scope="user", private_in_groups=True)
    ana = dm()
    memory(hermes, ana).add("Takes insulin")
    club = group(user=ana.user_id)
    assert "0 facts here" in send(club) and "No fact" in send(club, "me")
    assert f'"chat": "{club.chat_id}"' in send(replace(club, thread_id="5"))  # a shared transcript has no private store


def test_only_an_owner_alone_with_the_bot_may_operate(hermes, send):
    owner = dm()
    hermes.configure(scope="profile", owners=[owner.selector, "slack:UOWNER"])
    before = hermes.read_config()
    others = (dm(), group(user=owner.user_id), Chat("slack", "G1", "dm", "UOWNER", more={"scope_id": "T1"}))
    replies = {send(chat, action) for chat in others for action in ("pending", "allow telegram:-1")}
    assert replies == {"Only an owner can do that, in a one-to-one chat with the bot."}
    assert hermes.read_config() == before


@pytest.mark.parametrize("sender", [{"user_id": "1087968824"}, {"more": {"is_bot": True}}])
def test_it_refuses_a_sender_who_is_not_one_person(send, sender):
    assert "cannot tell who is asking" in send(replace(group(), **sender))


def test_a_sender_is_never_taken_from_another_message(hermes):
    owner = dm()
    hermes.configure(owners=[owner.selector])
    replies = hermes.python(
        f"""
import asyncio
from gateway.config import Platform
from gateway.platforms.base import MessageEvent
from hermes_cli.plugins import get_plugin_command_handler

handle = get_plugin_command_handler("bulkhead")
source = runner.adapters[Platform.TELEGRAM].build_source({owner.chat_id!r}, chat_type="dm", user_id={owner.user_id!r})

async def after(text, *calls):
    handle.__globals__["note_command"](event=MessageEvent(text, source=source), gateway=runner)
    return [await handle(arguments) for arguments in calls]

result = [asyncio.run(handle("help"))]
for text in ("hello", "/bg help", "/bulkhead me"):
    result += asyncio.run(after(text, "help"))
result += asyncio.run(after("/bulkhead help", "help", "help"))
"""
    )
    assert ["For owners" in reply for reply in replies] == [False, False, False, False, True, False]


def test_an_owner_promotes_a_chat_and_reviews_its_facts(hermes, send):
    owner, choir = dm(), group()
    hermes.configure(owners=[owner.selector], chat_stores={"mode": "review"})
    for text in (HALL, ROBES):
        memory(hermes, choir, 3, chat_name="Choir").add(text)
    assert f"`Choir`\n`{choir.selector}`\n2 facts" in send(owner, "chats")
    assert "is now listed for promotion" in send(owner, f"allow {choir.selector}") and "Promoted:" in send(choir)
    for days_ago in (2, 1):
        for text in (HALL, ROBES):
            memory(hermes, choir.by(str(days_ago)), days_ago).observe(text)

    assert "2 waiting for you" in send(owner, "status")
    ids = dict(re.findall(r"`(.+)`\nFrom `Choir`.*\n.*\n`/bulkhead approve (\w+)`", send(owner, "pending")))
    assert HALL in send(owner, f"Approve {ids[HALL].upper()}") and "Rejected" in send(owner, f"reject {ids[ROBES]}")
    system = hermes.say(group(), "hello").system
    assert HALL in system and ROBES not in system
    hermes.model.reset()
    assert send(owner, "pending") == "Nothing is waiting for you."
    assert "Not approved" in send(owner, f"approve {ids[ROBES]}")
    assert "Its entry was taken out" in send(owner, f"reject {ids[HALL]}")
    assert "no longer promoted" in send(owner, f"disallow {choir.selector}") and "Not promoted" in send(choir)

    before = hermes.read_config()
    assert all("Copy an id" in send(owner, wrong) for wrong in ("allow", "allow Choir"))
    assert "ids from" in send(owner, f"approve {ids[ROBES]} --force")
    assert hermes.read_config() == before


def test_what_it_prints_on_slack_can_be_pasted_from_a_phone(hermes, send):
    owner, channel = (Chat("slack", *chat, "UANA", more={"scope_id": "T9"}) for chat in (("D9", "dm"), ("C9", "group")))
    selector, person = re.findall(r"`(\{.*\})`", send(channel))
    hermes.configure(owners=[json.loads(person)])
    assert "is now listed for promotion" in send(owner, "allow " + re.sub(r'"(\w+)"', r"“\1”", selector))
    assert "Promoted:" in send(channel)


def test_members_text_stays_text_and_long_lists_have_pages(hermes, send):
    ana, file = dm(), hermes.workspace / "minutes.pdf"
    file.write_text("minutes")
    marked = [
        f"The minutes are in {file}",
        f"Minutes ` MEDIA:{file}",
        "Logo [a](https://example.org/a.png) <!here> @all",
    ]
    for text in [*(f"Shelf {number} holds " + "many old boxes and " * 9 + "dust" for number in range(9)), *marked]:
        memory(hermes, ana).add(text)
    first, second = send(ana, "me"), send(ana, "me 2")  # `send` fails if a file or an image is sent too
    assert first.count(str(file)) == 2 and "example.org/a.png" in first and not re.search(r"<|\[|@|MEDIA:", first)
    assert all(re.fullmatch(r"• `[^`]+`", line) for line in first.splitlines() if "•" in line)
    assert "`/bulkhead me 2`" in first and len(first) < 2000 and (first + second).count("•") == 12
    assert "no such page" in send(ana, "me 3")


def test_a_chats_name_stays_text(hermes, send):
    owner, club = dm(), group()
    hermes.configure(owners=[owner.selector])
    memory(hermes, club, chat_name="`\n![a](https://example.org/a.png) [[as_document]]").add(HALL)
    assert f"`' !［a］(https://example.org/a.png) ［［as_document］］`\n`{club.selector}`" in send(owner, "chats")


def test_hermes_can_keep_other_commands_for_admins(hermes, send):
    extra = "next(each for name, each in runner.config.platforms.items() if name.value == 'telegram').extra"
    hermes.python(f"{extra}.update(group_allow_admin_from=['7'], group_user_allowed_commands=['bulkhead'])")
    try:
        assert "Your id" in send(group()) and re.search("admin.only", send(group(), command="/usage"))
    finally:
        hermes.python(f"{extra}.clear()")


def test_a_chat_without_memory_gets_its_ids_and_bad_settings_stay_with_the_operator(hermes, send):
    club = group()
    hermes.configure(routes=[{"match": club.selector, "scope": "none"}])
    reply = send(club)
    assert club.selector in reply and "Memory is disabled" in reply and "Kept" not in reply
    hermes.configure(routes=[{"match": "telegram:@secret_club"}])
    assert send(club).startswith("Memory is not working")


def test_a_message_that_is_routed_to_another_profile_is_answered_from_its_home(site):
    (site.home / "profiles/second").mkdir(parents=True)
    (site.home / "profiles/second/config.yaml").touch()
    assert [home_of(name) for name in ("second", None)] == [site.home / "profiles/second", site.home]
