"""A member who tries to spoil a chat, with nothing but what `forget_by: author` allows everybody."""

import json
from random import Random

from hermes_bulkhead import Session
from hermes_bulkhead.store.journal import JOURNAL


def rampage(chat: Session, random: Random, fact_id: object, text: str) -> list[dict]:
    """Play some tricks on another member's fact, and return the replies. `text` is most of what that fact says.

    The facts that they add are still there: `tidy_up` forgets them.
    """
    replies = []

    def tool(name: str, action: str, **arguments: object) -> dict:
        replies.append(json.loads(chat.call_tool(name, {"action": action, **arguments})))
        return replies[-1]

    def add(content: str) -> object:
        return tool("fact_store", "add", content=content).get("fact_ref")

    def vote_down() -> None:
        for _ in range(5):
            tool("fact_feedback", "unhelpful", fact_id=fact_id)

    def crowd_out() -> None:
        for _ in range(5):
            own = add(f"{text} since {random.randrange(1000, 2000)}")
            tool("fact_store", "update", fact_id=own, trust_delta=1)
            tool("fact_feedback", "helpful", fact_id=own)

    def add_junk() -> None:
        add(random.choice(["a", "the", random.choice(text.split()), text, f"It is not true that {text}"]))

    def merge_own() -> None:
        first, *others = [add(f"Junk number {random.randrange(10**6)}") for _ in range(3)]
        tool("fact_store", "merge", fact_id=first, **{"from": others})

    for trick in random.sample([vote_down, crowd_out, add_junk, add_junk, merge_own], 2):
        trick()
    return replies


def tidy_up(chat: Session, random: Random, replies: list[dict]) -> None:
    """Forget what `rampage` added, and perhaps opt out."""
    for reply in replies:
        if reply.get("status") == "added":
            chat.call_tool("fact_store", {"action": "forget", "fact_id": reply["fact_ref"]})
    if random.random() < 0.1:
        chat.call_tool("my_memory", {"action": "opt_out"})


def journal_of(chat: Session) -> set[str]:
    """Return the keys of the messages that the chat's store keeps."""
    with chat.call().reading() as store:
        return {message.key for message in store.records(JOURNAL)}
