"""`from_telegram`, on the Bot API's JSON and on what python-telegram-bot makes of it."""

import pytest
from telegram import Update

from hermes_bulkhead import AccessError, InputError, from_telegram
from world import texts

ANN = {"id": 1, "is_bot": False, "first_name": "Ann", "last_name": "Lee"}
BOB = {"id": 2, "is_bot": False, "first_name": "Bob"}
BOT = {"id": 9, "is_bot": True, "first_name": "Club", "username": "club_bot"}
GROUP = {"id": -100, "type": "supergroup", "title": "Climbers"}
CHANNEL = {"id": -200, "type": "channel", "title": "News"}
PRIVATE = {"id": 1, "type": "private", "first_name": "Ann", "last_name": "Lee"}
NUTS = "I am allergic to nuts"


def message(text="hello", chat=GROUP, by=ANN, **more):
    fields = {"message_id": 5, "date": 1700000000, "chat": chat, "from": by, "text": text, **more}
    return {name: value for name, value in fields.items() if value is not None}


def entity(kind, text, part):
    def units(text):
        return len(text.encode("utf-16-le")) // 2

    return {"type": kind, "offset": units(text[: text.index(part)]), "length": units(part)}


def read(*args, key="message", **more):
    data = {"update_id": 1, key: message(*args, **more)}
    incoming = from_telegram(Update.de_json(data, None), bot="club_bot")
    plain = from_telegram(data, bot="@club_bot")
    assert incoming == plain and (incoming is None or vars(incoming.caller) == vars(plain.caller))
    return incoming


def test_a_private_chat_is_the_persons_own_store(world):
    incoming = read(NUTS, PRIVATE)
    assert (incoming.words, incoming.addressed, incoming.at, incoming.kind) == (NUTS, True, 1700000000, "new")
    assert incoming.caller.is_one_to_one and incoming.caller.chat_name == "Ann Lee"
    world.session(incoming.caller).add(NUTS)
    assert len(world.dm().facts()) == 1 and world.session(read().caller).facts() == []


def test_a_groups_message_names_its_chat_and_author():
    incoming = read()
    caller = incoming.caller
    assert (caller.chat_id, caller.chat_name, caller.audience) == ("-100", "Climbers", "group")
    assert (caller.author_id, caller.author_name) == ("1", "Ann Lee")
    assert (incoming.message_id, incoming.addressed) == ("5", False) and "hello" not in repr(incoming)


@pytest.mark.parametrize(
    "more",
    [
        {"forward_origin": {"type": "user", "date": 1, "sender_user": BOB}},
        {"forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "B"}},
        {"is_automatic_forward": True, "sender_chat": CHANNEL},
        {"via_bot": BOT},
        {"by": {**BOT, "id": 8, "username": "other_bot"}},
        {"entities": [entity("blockquote", NUTS, NUTS)]},
    ],
)
def test_what_the_sender_did_not_write_is_not_their_words(more):
    incoming = read(NUTS, **more)
    assert (incoming.text, incoming.words) == (NUTS, None)


def test_a_forward_is_not_captured(world):
    world.configure(capture="rules")
    for more, kept in (({"forward_origin": {"type": "user", "date": 1, "sender_user": BOB}}, 0), ({}, 1)):
        incoming = read(NUTS, PRIVATE, **more)
        chat = world.session(incoming.caller)
        chat.observe(incoming.words)
        chat.end_conversation()
        assert len(chat.facts()) == kept


def test_quotations_are_cut_by_utf16_offsets():
    text = f"😀😀 he wrote:\n{NUTS} 🥜\nis that so?"
    quoted = [entity("expandable_blockquote", text, f"{NUTS} 🥜")]
    assert read(None, caption=text, caption_entities=quoted).words == "😀😀 he wrote:\nis that so?"


def test_a_reply_outside_a_forum_is_no_thread():
    incoming = read("yep", message_thread_id=3, reply_to_message=message("Is it Friday?", by=BOT))
    assert (incoming.caller.thread_id, incoming.quote, incoming.addressed) == (None, "Is it Friday?", True)
    partial = read("yep", reply_to_message=message("One. Two.", by=BOB), quote={"text": "Two.", "position": 5})
    assert (partial.quote, partial.addressed) == ("Two.", False)


def test_a_forums_topic_is_a_thread_and_its_messages_are_no_replies():
    forum, opening = {**GROUP, "is_forum": True}, {"name": "Gear", "icon_color": 1}
    opened = message(None, forum, BOT, forum_topic_created=opening)
    incoming = read(chat=forum, message_thread_id=7, is_topic_message=True, reply_to_message=opened)
    assert (incoming.caller.thread_id, incoming.quote, incoming.addressed) == ("7", None, False)
    assert read(chat=forum, message_thread_id=4).caller.thread_id is None  # a reply in General


def test_an_anonymous_admin_and_a_channel_are_nobody(world):
    stand_in = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
    admin, post = read(by=stand_in, sender_chat=GROUP), read("hello", CHANNEL, None, key="channel_post")
    for incoming in (admin, post):
        assert (incoming.caller.person, incoming.caller.author_name, incoming.words) == (None, None, "hello")
        world.session(incoming.caller).add(f"The gym of {incoming.caller.chat_name} opens at nine")
    assert texts(world.group().facts()) == ["The gym of Climbers opens at nine"]
    world.configure(scope="user")
    with pytest.raises(AccessError, match="per person"):
        world.session(admin.caller).facts()


@pytest.mark.parametrize(
    ("text", "part", "words", "addressed"),
    [
        ("@Club_Bot, yes", "@Club_Bot", "yes", True),
        ("😀 thanks, @club_bot", "@club_bot", "😀 thanks", True),
        ("I think @club_bot is slow", "@club_bot", "I think @club_bot is slow", True),
        ("@club_bot2 yes", "@club_bot2", "@club_bot2 yes", False),
        ("/forget@club_bot 3", "/forget@club_bot", "/forget 3", True),
        ("/forget 3", "/forget", "/forget 3", True),
        ("/forget@other_bot 3", "/forget@other_bot", "/forget@other_bot 3", False),
    ],
)
def test_mentions(text, part, words, addressed):
    incoming = read(text, entities=[entity("mention" if part[0] == "@" else "bot_command", text, part)])
    assert (incoming.words, incoming.addressed) == (words, addressed)


def test_a_consent_code_works_after_the_bots_name(world):
    code = world.dm().me.request_share(world.dm().add("Ann likes slab climbing").id)
    incoming = read(f"@club_bot {code}")
    assert "now shared" in world.session(incoming.caller).observe(incoming.words)


def test_an_edit_keeps_its_id_and_time():
    edit = read("attic", key="edited_message", edit_date=1700000500)
    assert (edit.kind, edit.message_id, edit.at, edit.words) == ("edited", "5", 1700000000, "attic")


def test_chats_that_share_an_id_with_another_audience_get_nothing():
    assert read(NUTS, PRIVATE, key="business_message", business_connection_id="b") is None
    assert read(NUTS, {**GROUP, "is_direct_messages": True}, direct_messages_topic={"topic_id": 1}) is None


def test_a_button_press_is_not_the_bots_text_in_a_members_name():
    press = {"id": "1", "from": ANN, "chat_instance": "1", "data": "x", "message": message(by=BOT)}
    assert from_telegram(Update.de_json({"update_id": 1, "callback_query": press}, None)) is None


@pytest.mark.parametrize("wrong", [None, NUTS, message(NUTS), {"update_id": 1, "message": {"text": NUTS}}])
def test_anything_else_is_refused(wrong):
    with pytest.raises(InputError, match="a Telegram Update"):
        from_telegram(wrong)


@pytest.mark.parametrize("chat", [PRIVATE, GROUP])
def test_a_notice_is_no_message_but_a_photo_is(chat):
    for notice in ({"pinned_message": message(chat=chat)}, {"new_chat_members": [BOB]}, {"new_chat_title": "Club"}):
        assert read(None, chat, **notice) is None
    photo = read(None, chat, photo=[{"file_id": "a", "file_unique_id": "b", "width": 1, "height": 1}])
    assert (photo.text, photo.words) == ("", None)
