"""`from_slack`. The payloads have the shapes of docs.slack.dev/reference/events/message and of @slack/types."""

import pytest

from hermes_bulkhead import AccessError, InputError, from_slack

NUTS, TS = "I am allergic to nuts", "1700000000.000100"
GRANT = {"enterprise_id": None, "team_id": "T1", "user_id": "UBOT", "is_bot": True, "is_enterprise_install": False}
IN_DM = {"channel": "D1", "channel_type": "im"}


def message(text="hello", **more):
    return {"type": "message", "user": "U1", "text": text, "ts": TS, "team": "T1", **more}


def body(event, grant=GRANT, team="T1"):
    event = {"channel": "C1", "channel_type": "channel", **event}
    return {"type": "event_callback", "team_id": team, "event": event, "authorizations": [grant]}


def change(subtype, **more):
    return {"type": "message", "subtype": subtype, "hidden": True, "ts": "1700000900.000200", **more}


def read(*args, **more):
    return from_slack(body(message(*args, **more)), names={"U1": "Ann", "U2": "Bob, yes. Really", "C1": "gear-talk"})


def test_a_channel_a_dm_and_a_group_dm():
    public, private, several = read(), read(**IN_DM), read(channel="C9", channel_type="mpim")
    caller = public.caller
    assert (caller.workspace, caller.chat_id, caller.chat_name, caller.author_name) == ("T1", "C1", "gear-talk", "Ann")
    assert (public.message_id, public.at, public.words, public.addressed) == (TS, float(TS), "hello", False)
    assert private.caller.is_one_to_one and private.addressed and private.caller.chat_name == "Ann"
    assert several.caller.audience == "group" and not several.addressed


def test_a_dm_heard_through_a_persons_token_is_not_one_to_one():
    incoming = from_slack(body(message(**IN_DM), {**GRANT, "user_id": "U1", "is_bot": False}))
    assert (incoming.words, incoming.caller.is_one_to_one, incoming.addressed) == ("hello", False, False)


def test_a_shared_channel_is_one_store_whoever_writes():
    guest = message(team="T2", user_team="T2", source_team="T2")
    assert from_slack(body(guest, team="T2")).caller.workspace == "T1"
    whole_company = {**GRANT, "team_id": None, "enterprise_id": "E1", "is_enterprise_install": True}
    assert from_slack(body(guest, whole_company)).caller.workspace == "E1"
    assert from_slack(body(message())["event"]).caller == from_slack(body(message())).caller
    for unsure in (guest, change("message_deleted", deleted_ts=TS)):
        with pytest.raises(AccessError, match="whole payload"):
            from_slack(body(unsure)["event"])


def test_threads():
    reply = read("yep", thread_ts="1600000000.000100", parent_user_id="UBOT")
    assert (reply.caller.thread_id, reply.addressed) == ("1600000000.000100", True)
    assert read(thread_ts=TS).caller.thread_id is None
    assert read(subtype="thread_broadcast", thread_ts="1.2", root=message("Friday?")).quote == "Friday?"


@pytest.mark.parametrize(
    ("text", "words", "addressed"),
    [
        ("<@UBOT> yes", "yes", True),
        ("ask <@U2> or <@U3> in <#C2|dev-ops> <!here>", "ask @Bob or <@U3> in #dev-ops @here", False),
        ("R&amp;D is &lt;@UBOT&gt; &amp;lt;", "R&D is <@UBOT> &lt;", False),
        ("<http://example.org|example.org> <mailto:a@example.org|a@example.org>", "example.org a@example.org", False),
        ("<https://example.org/?a=1&amp;b|the wiki>", "the wiki (https://example.org/?a=1&b)", False),
        (f"&gt; <@UBOT> {NUTS}\nreally?", "really?", False),
    ],
)
def test_markup(text, words, addressed):
    incoming = read(text)
    assert (incoming.words, incoming.addressed) == (words, addressed)


def test_a_mention_is_the_same_message_under_both_of_its_events():
    event = body(message("<@UBOT> hi", type="app_mention"))
    del event["event"]["channel_type"]
    assert from_slack(event) == from_slack(body(message("<@UBOT> hi")))


def test_shared_messages_and_programs_are_not_own_words():
    shared = read("", attachments=[{"is_share": True, "is_msg_unfurl": True, "author_id": "U2", "text": NUTS}])
    program = read(NUTS, subtype="bot_message", bot_id="B2", user=None, **IN_DM)
    for incoming in (shared, program):
        assert (incoming.text, incoming.words, incoming.addressed) == (NUTS, None, False)


def test_edits_and_deletions_name_the_first_message():
    first, old = read(**IN_DM), message()
    tombstone = message("This message was deleted.", subtype="tombstone", user="USLACKBOT", thread_ts=TS)
    for kind, words, event in (
        ("edited", "attic", change("message_changed", message=message("attic"), previous_message=old)),
        ("deleted", None, change("message_deleted", deleted_ts=TS, previous_message=old)),
        ("deleted", None, change("message_changed", message=tombstone, previous_message=old)),
    ):
        incoming = from_slack(body(event | IN_DM), names={"U1": "Ann"})
        assert (incoming.kind, incoming.words, incoming.message_id, incoming.caller) == (kind, words, TS, first.caller)
    assert from_slack(body(change("message_deleted", deleted_ts=TS))).message_id == TS


def test_notices_previews_and_the_bots_own_messages_are_passed_over():
    preview = change("message_changed", message=message(attachments=[{"text": "x"}]), previous_message=message())
    events = (preview, message(subtype="channel_join"), message(user="UBOT", bot_id="B1"), {"type": "reaction_added"})
    assert [from_slack(body(event)) for event in events] == [None] * 4


@pytest.mark.parametrize("wrong", [None, NUTS, {}, message(), body(message(ts=NUTS))])
def test_anything_else_is_refused(wrong):
    with pytest.raises(InputError, match="Slack's Events API"):
        from_slack(wrong)
