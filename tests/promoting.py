"""Helpers for tests of promotion."""

from hermes_bulkhead.router.admin.nightly import run_nightly
from world import tool

STANDUP = "Stand-up is on Wednesdays"
FACTS = [
    "The staging server is called Juniper",
    "The office cat sleeps in the kitchen",
    "Invoices go to the finance mailbox",
    "The printer stands on the second floor",
    "The team writes its backend in Rust",
    "Visitors park behind the bakery",
    "The company logo is orange",
    "Backups run on the Helsinki cluster",
]


def promote(world, *selectors, memory=None, top=None, **settings):
    listed = list(selectors) or ["telegram:-100"]
    world.configure(memory, chat_stores={"promote_from": listed, **settings}, **(top or {}))


def say(world, *texts, chat="-100", authors="12", **more):
    """Each author says the texts, one author a day."""
    for number, author in enumerate(authors):
        world.wait(bool(number), seconds=60)
        for text in texts:
            world.group(chat, author, **more).observe(text)


def confirmed(world, *texts, chat="-100"):
    facts = [world.group(chat, "3").add(text) for text in texts]
    say(world, *texts, chat=chat)
    return facts[0] if len(facts) == 1 else facts


def published(world, text=STANDUP, chat="-100"):
    fact = confirmed(world, text, chat=chat)
    night(world)
    assert text in world.memory_md()
    return fact


def night(world, days=0, **options):
    world.wait(days)
    return run_nightly(world.site, **options)


def codes(report):
    return [alert.code for alert in report.alerts]


def entries(world):
    return world.memory_md().split("\n§\n") if world.memory_md() else []


def write_memory(world, *texts, name="MEMORY.md"):
    path = world.home / "memories" / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(texts[0] if texts and isinstance(texts[0], bytes) else "\n§\n".join(texts).encode())
    return path


def turn(session, words="hello again"):
    """A whole turn. Returns the block that the model was shown."""
    session.begin_turn(words)
    block = session.recall(words).block
    session.end_turn()
    return block


def snapshot(world):
    return world.snapshot()


def said(world, author, words, text):
    """A turn in which the model saves what was said."""
    chat = world.group("-100", author)
    chat.begin_turn(words)
    reply = tool(chat, "add", content=text, origin="said")
    chat.end_turn()
    return next(fact for fact in chat.facts() if fact.ref == reply["fact_ref"])


def agreed(world, author, words, fact, *, chat="-100", quote=None, **more):
    """A turn in which the model reports agreement. Returns the tool's reply."""
    session = world.group(chat, author, **more)
    session.begin_turn(words, quote=quote)
    reply = tool(session, "confirmed", "fact_feedback", fact_id=fact.id)
    session.end_turn()
    return reply
