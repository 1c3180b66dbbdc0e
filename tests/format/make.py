"""Writes the present format's home on both back ends, and in `known` what it holds, its tokens, a backup and exports.

    PYTHONPATH=tests python -m format.make

It needs PostgreSQL installed. It replaces what is there.
So once a format is released, raise `RELEASED`, which makes it refuse.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from format.contents import contents, save
from format.dumps import move_to_dump
from promoting import agreed, turn

from hermes_bulkhead import Caller
from hermes_bulkhead.store.backends.sqlite.schema import current_format
from world import World, tool

RELEASED = 1
HERE = Path(__file__).parent
KNOWN = HERE / "known"
START = 1_780_315_200  # 2026-06-01, noon
STANDUP = "Stand-up is on Wednesdays"
TREASURER = "Dee is the treasurer"
KILN = "The kiln is fired on Sundays"
FORCED = "The annex has a green door"
AFTER_BACKUP = "The spare oar hangs over the stove"
SCORES = [f"The quiz score stands at {number}" for number in range(1, 76)]  # one full page of versions, and a second
SETTINGS = {
    "experience": True,
    "routes": [
        {"match": "telegram:-100", "read": ["handbook"]},
        {"match": "slack:*", "scope": "thread"},
        {"match": "telegram:-200", "scope": "user"},
        {"match": "telegram:-300", "room": "club"},
    ],
    "chat_stores": {"promote_from": [{"match": "telegram:-100", "label": "Team"}, "telegram:-400", "telegram:-600"]},
}


def write_as_format_1(world):
    """What the home of format 1 has too."""
    ann, bob = world.group(author="1", session_id="s1"), world.group(author="2", session_id="s2")
    ann.add(STANDUP, keywords=["meeting"], category="project")
    ann.observe(STANDUP)
    ann.add("Alice Marsh lives in Paris", entities=["Alice Marsh"])
    ann.forget(ann.add("The workshop rent is 2500 a month"))
    for text in ("Bins go out on Mondays", "Monday is bin day", "The lift is broken"):
        bob.add(text)
    tool(bob, "merge", fact_id=4, **{"from": [5]})
    tool(bob, "alias", entity="Alice Marsh", content="Lissy")
    world.wait(days=1)
    tool(bob, "change", fact_id=2, content="Alice Marsh lives in Rome", valid_from="2026-06-02")
    tool(bob, "end", fact_id=6)
    tool(bob, "confirmed", "fact_feedback", fact_id=1)
    bob.observe(STANDUP)
    ann.observe(world.dm().me.request_share(world.dm().add("Ann is vegan").id))
    world.group(author="3").me.opt_out()
    world.group("C1", platform="slack", workspace="T1", thread_id="1.5").add("会议室在三楼")
    world.group("-200").add("Ann takes the early shift")
    world.group("-300").add("Клуб собирается по пятницам")
    world.session(Caller(platform="cli")).add("The server is called pve-01")
    world.router.admin().facts.add("space:handbook", "Holidays are booked with Dana")
    world.router.admin().people.link("telegram:1", "discord:9")


def write_agreement(world):
    """A report, a consent, a fact that its chat keeps, an approval and a rejection."""
    admin, dee = world.router.admin(), world.group("-400", "4", author_name="Dee")
    dee.begin_turn("im treasurer lol")
    dee.add(TREASURER)
    dee.keep_here(dee.add("The annex is closing"))
    dee.end_turn()
    admin.nightly()
    turn(dee)
    dee.begin_turn("sure")
    assert dee.confirm(1).consent
    dee.end_turn()
    eve = potters(world)
    kiln, forced, rejected = (eve.add(text) for text in (KILN, FORCED, "The glaze is toxic"))
    eve.observe(KILN, message_id=41)
    assert agreed(world, "7", "yep, the kiln is fired on sundays", kiln, chat="-600")["counted"]
    assert admin.promotions.approve(str(forced.id), scope="telegram:-600", force=True).approved
    admin.promotions.reject(str(rejected.id), scope="telegram:-600")


def potters(world):
    return world.group("-600", "6", author_name="Eve", chat_name="Potters")


def write_long_history(world):
    """With a vote, the outcome of a search, and a member and a store that were erased."""
    admin, chat = world.router.admin(), world.group("-700", "8")
    fact = chat.add(SCORES[0], tags=["quiz"])
    for text in SCORES[1:]:
        chat.change(fact.id, text)
    tool(chat, "helpful", "fact_feedback", fact_id=fact.id)
    attempt = tool(chat, "search", query="quiz score")["memory_attempt"]
    assert "error" not in tool(chat, "outcome", "fact_experience", attempt_id=attempt, event_id="e", outcome="useful")
    for gone in (world.group("-700", "10"), world.dm("10"), world.group("-800", "8")):
        gone.add("The raffle is rigged")
    admin.people.erase(admin.people.plan_erase("telegram:10"))
    admin.scopes.destroy(admin.scopes.plan_destroy("telegram:-800"))


def write_copies(world, stem):
    """A backup under a key that is then retired, with a fact that is then forgotten. Its store is resealed."""
    admin, chat = world.router.admin(), world.group("-700", "8")
    doomed = chat.add(AFTER_BACKUP)
    admin.backups.write(admin.backups.plan_write(f"{stem}.zip"))
    assert chat.forget(doomed).complete
    admin.export("telegram:-100", f"{stem}.jsonl")
    Path(f"{stem}.md").write_bytes(admin.export("telegram:-100", format="markdown").content)
    assert admin.keys.rotate(admin.keys.plan_rotate()).complete
    made = (
        admin.tokens.create("host", match=["telegram:*"], name="Gateway"),
        admin.tokens.create("client", match=["telegram:-100"], author="1"),
        admin.tokens.create("operator"),
    )
    Path(f"{stem}.tokens").write_text("".join(f"{each.token}\n" for each in made))
    turn(chat, "what is the quiz score?")  # last, so that its retrieval is still among the counters


def make(number):
    for old in KNOWN.glob(f"{number}.*"):
        old.unlink()
    with TemporaryDirectory() as folder:
        world = World(Path(folder))
        world.now = START
        world.configure(**SETTINGS)
        for write in (write_as_format_1, write_agreement, write_long_history):
            write(world)
        write_copies(world, KNOWN / str(number))
        values = contents(world.site)
        for place in (place for place in values if place.endswith(" state")):
            del values[place]["analyser"]
        save(KNOWN / f"{number}.json", values)
        keep(world, HERE / str(number))
        move_to_dump(world)
        keep(world, HERE / f"{number}-postgres")


def keep(world, place):
    shutil.rmtree(place, ignore_errors=True)
    shutil.copytree(world.home, place, ignore=shutil.ignore_patterns("*.lock", "DREAMS.md"))


if __name__ == "__main__":
    if current_format() <= RELEASED:
        raise SystemExit(f"Format {current_format()} is released, and its home stays as it is.")
    make(current_format())
