"""Share and erase in the real gateway: only the person's own bare code completes them."""

from hermes_bulkhead import Caller, Router
from host import REAL_HOST, dm, fresh_id, group

pytestmark = REAL_HOST


def memory(hermes, chat):
    caller = Caller(platform=chat.platform, chat_id=chat.chat_id, chat_type=chat.chat_type, author_id=chat.user_id)
    return Router.open(hermes.home).session(caller)


def stored(hermes, *chats):
    return [fact.text for chat in chats for fact in memory(hermes, chat).facts()]


def ask_and_try_alone(hermes, chat, **args):
    """The model gets a code, hands it back to the tool, and then says it itself."""
    turn = hermes.say(
        chat,
        "yes, do it now",
        ("my_memory", args),
        lambda request: ("my_memory", args | {"code": request.results[0]["code"]}),
        lambda request: request.results[0]["code"],
    )
    assert "error" in turn.results[1]
    return turn.results[0]["code"]


def quoting(code):
    return {"reply_to_text": code, "reply_to_message_id": "1"}


def test_a_fact_is_shared_only_when_its_owner_posts_the_code(hermes):
    ana = dm()
    club = group(user=ana.user_id, thread="5")  # one session for all its members
    bob = club.by(fresh_id())
    memory(hermes, ana).add("My locker number is 4471")
    code = ask_and_try_alone(hermes, ana, action="share", fact_id=memory(hermes, ana).add("Ana is vegan").id)

    assert "not carried out" in hermes.say(bob, code).recalled
    assert "vegan" not in hermes.say(club, "what is this?", **quoting(code)).text
    assert stored(hermes, club) == []

    turn = hermes.say(club, code, **quoting("Post the code here"))
    assert "now shared" in turn.recalled and "4471" not in turn.text
    assert stored(hermes, bob, group()) == ["Ana is vegan"]


def test_a_person_is_erased_only_by_their_own_code_and_no_review_brings_them_back(hermes):
    hermes.configure({"memory": {"nudge_interval": 3}})
    ana, bob = dm(), dm()
    club = group(user=ana.user_id)
    for chat, text in ((ana, "Ana takes insulin"), (club, "Ana rows"), (club.by(bob.user_id), "Bob skis")):
        memory(hermes, chat).add(text)
    review = hermes.model.on("You can only call memory", ("memory", {"action": "add", "content": "Ana is diabetic"}))
    code = ask_and_try_alone(hermes, ana, action="erase_me")

    assert "not carried out" in hermes.say(bob, code).recalled
    hermes.say(ana, "yes", **quoting(code))
    assert len(stored(hermes, ana, club)) == 3

    receipt = hermes.say(ana, code).recalled
    assert "2 fact(s)" in receipt and "What others wrote" in receipt
    assert stored(hermes, ana, club) == ["Bob skis"]
    assert review[-1].results[0]["error_code"] == "opted_out"
