"""What was forgotten leaves the requests of running conversations, in the real gateway."""

import json

from hermes_bulkhead import Caller, Router
from host import REAL_HOST, dm, fresh_id, group

pytestmark = REAL_HOST

SHOULDER = "Ann has a shoulder injury"
PIZZA = "The club orders pizza on Fridays"


def add(text):
    return "fact_store", {"action": "add", "content": text, "origin": "said", "keywords": [text.split()[-1]]}


def whole(turn):
    return json.dumps(turn.body["messages"], ensure_ascii=False)


def test_a_forget_reaches_every_conversation_of_the_chat_and_its_session_search(hermes):
    ann = group()
    bo, cy = ann.by(fresh_id()), ann.by(fresh_id())
    hermes.say(ann, "did my rotator cuff in, ouch", add(SHOULDER), "Get well soon.")
    hermes.say(ann, "we get pizza fridays", add(PIZZA))
    hermes.say(bo, "who has a shoulder injury?", ("fact_store", {"action": "list"}), "Ann hurt her shoulder.")
    before = hermes.say(bo, "which day does the club order pizza?")
    assert whole(before).count(SHOULDER) == 2
    assert "rotator" in whole(hermes.say(cy, "look it up", ("session_search", {"query": "cuff"})))

    steps = ("fact_store", {"action": "search", "query": "injury"}), ("fact_store", {"action": "forget", "fact_id": 1})
    same_turn = hermes.say(ann, "please drop that medical thing", *steps)
    after, again = hermes.say(bo, "thanks"), hermes.say(bo, "bye")

    assert same_turn.results[-1]["forgotten"] and "injury" not in whole(same_turn) and PIZZA in whole(same_turn)
    assert SHOULDER not in whole(after) and whole(after).count(PIZZA) == whole(before).count(PIZZA)
    assert again.body["messages"][: len(after.body["messages"])] == after.body["messages"]
    searches = [("session_search", {"query": query}) for query in ("shoulder", "cuff", "pizza")]
    searched = hermes.say(cy, "and now?", *searches)
    assert [reply["count"] for reply in searched.results] == [0, 0, 2]
    assert not any(word in whole(searched) for word in ("rotator", "Ann hurt", "medical", "injury"))


def test_an_erased_person_leaves_a_shared_thread(hermes):
    ann = group(thread="7")
    bo = ann.by(fresh_id())
    hermes.say(bo, "we get pizza fridays", add(PIZZA))
    hermes.say(ann, "did my rotator cuff in, ouch", add(SHOULDER))
    hermes.say(ann, "my kayak is for sale", "Good luck with the kayak.")
    assert SHOULDER in hermes.say(bo, "who has a shoulder injury?").recalled

    hermes.say(dm(ann.user_id), hermes.call(dm(ann.user_id), "my_memory", action="erase_me")["code"])

    assert SHOULDER not in whole(after := hermes.say(bo, "hello again")) and PIZZA in whole(after)
    elsewhere = group(chat_id=ann.chat_id)
    found = hermes.say(elsewhere, "look", *(("session_search", {"query": q}) for q in ("kayak", "pizza"))).results
    assert [reply["count"] for reply in found] == [0, 1] and "kayak" not in json.dumps(found[1])


def test_a_private_forget_reaches_the_group_that_the_fact_was_shared_with(hermes):
    club = group()
    private = dm(club.user_id)
    hermes.say(private, "ouch", add(SHOULDER))
    code = hermes.call(private, "my_memory", action="share", fact_id=1)["code"]
    assert SHOULDER in hermes.say(club, code).recalled

    steps = ("my_memory", {"action": "shares"}), ("fact_store", {"action": "forget", "fact_id": 1})
    assert SHOULDER not in whole(hermes.say(private, "take it back", *steps))
    assert SHOULDER not in whole(hermes.say(club, "hello"))


def test_a_retracted_entry_leaves_the_prompt_of_another_chat(hermes):
    club, other = group(), group()
    hermes.configure(chat_stores={"promote_from": [club.selector]})
    router = Router.open(hermes.home)
    chat = router.session(Caller(platform="telegram", chat_id=club.chat_id, chat_type="group", author_id="1"))
    facts = [chat.add(text) for text in (PIZZA, "Robes are stored in the vestry")]
    router.admin().promotions.approve("1", "2", scope=club.selector, force=True)
    before = hermes.say(other, "hello").system
    assert PIZZA in before

    chat.forget(facts[0])

    assert hermes.say(other, "hello again").system == before.replace(PIZZA, "[no longer available from memory]")


def test_a_forget_takes_a_reflected_answer_that_may_rest_on_the_fact(hermes):
    hermes.configure(capture="model")
    club = group()
    hermes.say(club, "ouch", add(SHOULDER), add("Ann coaches the juniors"), add(PIZZA))
    answers = {
        "is Ann's shoulder better?": "Her shoulder injury keeps her ashore [#1].",
        "what about Ann?": "Ann coaches the juniors [#2], one-armed.",
        "when is pizza?": "Pizza comes on Fridays [#3].",
    }
    hermes.model.auxiliary = lambda request: next((answers[q] for q in answers if q in request.text), "[]")
    asked = hermes.say(club, "think", *(("fact_store", {"action": "reflect", "query": query}) for query in answers))
    assert [reply["answer"] for reply in asked.results] == list(answers.values())

    after = whole(hermes.say(club, "drop that", ("fact_store", {"action": "forget", "fact_id": 1})))

    assert [word for word in ("injury", "ashore", "one-armed") if word in after] == []
    assert "Pizza comes on Fridays" in after and "Ann coaches the juniors" in after
