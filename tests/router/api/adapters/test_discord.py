"""`from_discord`, on what discord.py's own parser makes of the gateway's payloads."""

import discord
import pytest

from hermes_bulkhead import AccessError, InputError, from_discord
from hermes_bulkhead.store.journal import JOURNAL

NUTS, SENT = "I am allergic to nuts", "2026-01-01T00:00:00+00:00"
LONG = "1300000000000000000"  # discord.py finds a channel's mention only by an id of real length


def user(number, name, **more):
    return {"id": str(number), "username": "u", "global_name": name, "discriminator": "0", "avatar": None, **more}


ANN, BOB, BOT = user(1, "Ann"), user(2, "Bob, yes. Really"), user(9, "Club", bot=True)
GUILD = {
    "id": "50",
    "name": "Climbers",
    "roles": [{"id": "60", "name": "Club", "tags": {"bot_id": "9"}}, {"id": "61", "name": "Setters"}],
    "members": [{"user": BOT, "roles": ["60"], "flags": 0}],
    "channels": [
        {"id": "100", "type": 0, "name": "gear-talk", "position": 0},
        {"id": LONG, "type": 0, "name": "dev-ops", "position": 1},
    ],
    "threads": [
        {
            "id": "101",
            "parent_id": "100",
            "owner_id": "1",
            "name": "Gift",
            "type": 12,
            "message_count": 0,
            "member_count": 2,
            "thread_metadata": {"archived": False, "auto_archive_duration": 60, "archive_timestamp": SENT},
        }
    ],
}


def payload(content="hello", channel=100, by=ANN, **more):
    place = {"channel_id": str(channel), **({} if channel == 7 else {"guild_id": "50"})}
    usual = {"id": "1400000000000000000", "type": 0, "mentions": [], "mention_roles": []}
    return {**usual, "content": content, "author": by, **place, **more}


class Gateway:
    """A client that is not connected. Each call returns what its handler would be given."""

    def __init__(self):
        self.events, self.state = {}, discord.Client(intents=discord.Intents.default())._connection
        self.state.user = discord.ClientUser(state=self.state, data=BOT)
        self.state._add_guild_from_data(GUILD)
        self.state.dispatch = lambda name, *given: self.events.update({name: given[-1]})

    def send(self, *args, **more):
        self.state.parse_message_create(payload(*args, **more))
        return from_discord(self.events["message"])

    def edit(self, *args, **more):
        self.state.parse_message_update(payload(*args, **more))
        return from_discord(self.events["raw_message_edit"])

    def delete(self, **more):
        self.state.parse_message_delete(payload(**more))
        return from_discord(self.events["raw_message_delete"])


@pytest.fixture
def gateway():
    return Gateway()


def test_a_channel_and_a_dm(gateway):
    public, private = gateway.send(member={"nick": "Annie", "roles": [], "flags": 0}), gateway.send(channel=7)
    caller = public.caller
    assert (caller.chat_id, caller.chat_name, caller.author_name) == ("100", "Climbers #gear-talk", "Annie")
    assert (caller.audience, public.addressed, public.words, public.kind) == ("group", False, "hello", "new")
    assert private.caller.is_one_to_one and private.addressed and private.caller.chat_name == "Ann"


def test_a_thread_is_its_own_chat_under_its_channels_rules(gateway, world):
    thread = world.session(gateway.send(channel=101).caller)
    thread.add("The gift is a chalk bag")
    assert world.session(gateway.send().caller).facts() == []
    world.configure(routes=[{"match": "discord:100", "scope": "none"}])
    with pytest.raises(AccessError, match="scope to none"):
        thread.facts()
    with pytest.raises(AccessError, match="guilds intent"):
        gateway.send(channel=102)


def test_forwards_quotations_and_programs_are_not_own_words(gateway):
    snapshot = {
        "type": 0,
        "content": NUTS,
        "timestamp": SENT,
        "edited_timestamp": None,
        "embeds": [],
        "attachments": [],
    }
    source = {"type": 1, "channel_id": "3", "message_id": "4"}
    for incoming in (
        gateway.send("", message_snapshots=[{"message": snapshot}], message_reference=source),
        gateway.send(f">>> so\n{NUTS}"),
        gateway.send(NUTS, channel=7, by=user(8, "Other", bot=True)),
        gateway.send(NUTS, webhook_id="1"),
    ):
        assert NUTS in incoming.text and (incoming.words, incoming.quote, incoming.addressed) == (None, None, False)
    assert gateway.send(f"> {NUTS}\nreally?").words == "really?"


@pytest.mark.parametrize(
    ("content", "words", "addressed"),
    [
        ("<@9> yes", "yes", True),
        ("<@&60>: yes", "yes", True),
        ("yes <@!9>", "yes", True),
        (f"ask <@2> or <@&61> in <#{LONG}> <:rope:77>", "ask @Bob or @Setters in #dev-ops :rope:", False),
        ("<@99> yes", "<@99> yes", False),
    ],
)
def test_mentions(gateway, content, words, addressed):
    incoming = gateway.send(content, mentions=[BOB, BOT], mention_roles=["60", "61"])
    assert (incoming.words, incoming.text, incoming.addressed) == (words, words, addressed)


def test_a_reply_quotes_its_parent_unless_that_is_deleted(gateway):
    reply = {"type": 19, "message_reference": {"channel_id": "100", "guild_id": "50", "message_id": "4"}}
    incoming = gateway.send("yep", **reply, referenced_message=payload("Is it Friday?", by=BOT))
    assert (incoming.quote, incoming.addressed) == ("Is it Friday?", True)
    assert gateway.send("yep", **reply, referenced_message=None).quote is None


def test_notices_previews_and_the_bots_own_messages_are_passed_over(gateway):
    assert gateway.send("new name", type=4) is gateway.send(by=BOT) is gateway.edit(embeds=[{"url": "u"}]) is None


@pytest.mark.parametrize("restart", [False, True])
def test_edits_and_deletions_find_their_message(gateway, world, restart):
    def journal():
        with world.session(first.caller).call().reading() as store:
            return [message.text for message in store.records(JOURNAL)]

    world.configure(capture="rules")
    first = gateway.send("basement")
    world.session(first.caller).observe(first.words, message_id=first.message_id)
    gateway = Gateway() if restart else gateway
    edit = gateway.edit("attic", edited_timestamp=SENT)
    world.session(edit.caller).edit_message(edit.message_id, edit.words)
    assert (edit.kind, edit.at, journal()) == ("edited", first.at, ["attic"])
    gone = gateway.delete()
    world.session(gone.caller).delete_message(gone.message_id)
    assert (gone.kind, journal()) == ("deleted", [])


@pytest.mark.parametrize("wrong", [None, NUTS, payload()])
def test_anything_else_is_refused(wrong):
    with pytest.raises(InputError, match=r"a discord\.py Message"):
        from_discord(wrong)
