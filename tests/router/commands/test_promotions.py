import time

import pytest
from hermes_state import SessionDB
from promoting import FACTS, STANDUP, codes, confirmed, entries, night, promote, published, say, snapshot, write_memory

from hermes_bulkhead.promotion.nightly import checks
from world import DAY, tool

HERE = ("--scope", "telegram:-100")


@pytest.fixture(autouse=True)
def _promoted(world):
    promote(world, "telegram:*")


def statuses(world, *flags):
    return {row["text"]: row["status"] for row in world.cli("promotions", "list", "--json", *flags).json["promotions"]}


def test_the_report_has_its_keys_and_the_job_says_counts_or_nothing(world):
    confirmed(world, STANDUP)
    assert {"stores", "promotions", "retractions", "alerts"} <= set(world.cli("nightly", "--dry-run", "--json").json)
    delivered = world.cli("nightly", "--cron").out
    assert "Entries added: 1" in delivered and "Wednesday" not in delivered
    assert world.cli("nightly", "--cron").out == '{"wakeAgent": false}\n'
    assert checks.last_night(world.site.promotion) == pytest.approx(time.time(), abs=600)


def test_without_read_only_promoted_stores_are_reported(world):
    promote(world, read=False)
    for chat in ("-100", "-200"):
        world.group(chat).add(STANDUP)
    assert [(store.promoted, store.facts, store.new) for store in night(world).stores] == [(True, 1, 1)]


def test_a_dry_run_changes_nothing_and_foretells_the_night(world):
    before = snapshot(world)
    assert night(world, dry_run=True).quiet and snapshot(world) == before
    published(world)
    confirmed(world, "Stand-up is on Fridays", FACTS[0], chat="-200")
    promote(world, "telegram:-200")
    world.site.catalog.has_data()  # a database notes new settings on their first use
    before = snapshot(world)
    dry = night(world, dry_run=True)
    assert snapshot(world) == before
    real = night(world)
    assert (dry.promotions, dry.retractions, dry.held) == (real.promotions, real.retractions, real.held)
    assert (len(real.promotions), len(real.retractions)) == (2, 1)


def test_the_diary_keeps_ninety_nights_and_what_others_wrote(world):
    old = "".join(f"## Bulkhead, 2001-01-{day % 28 + 1:02}\n\n- Stores: {day}.\n\n" for day in range(95))
    path = write_memory(world, f"## Dream 2000\nmine\n\n{old}", name="DREAMS.md")
    night(world)
    night(world)
    diary = path.read_text()
    assert diary.startswith("## Dream 2000\nmine\n\n") and diary.count("## Bulkhead") == 90
    assert "Stores: 5." not in diary and "Stores: 6." in diary


@pytest.mark.parametrize("settings", [{"mode": "review"}, {"memory": {"write_approval": True}}])
def test_under_review_nothing_is_written_until_it_is_approved(world, settings):
    promote(world, **settings)
    confirmed(world, STANDUP)
    assert (codes(night(world)), entries(world)) == (["review"], [])
    assert night(world, 1).quiet
    [row] = world.cli("promotions", "list", "--json").json["promotions"]
    assert world.cli("promotions", "approve", row["id"]).code == 0
    assert statuses(world) == {STANDUP: "published"} and entries(world) == [STANDUP]
    assert "published already" in world.cli("promotions", "approve", row["id"]).err


def test_approval_opens_no_gate_and_does_not_pass_to_a_later_text(world):
    promote(world, mode="review")
    fact = confirmed(world, STANDUP)
    [row] = world.cli("promotions", "list", "--json").json["promotions"]
    world.wait(1)
    world.group().change(fact, "Stand-up is on Fridays")
    assert "has changed" in world.cli("promotions", "approve", row["id"]).err
    assert "0 of the 2 days" in world.cli("promotions", "approve", fact.id, *HERE).err
    assert entries(world) == []


def test_a_night_shows_what_it_publishes_and_its_job_and_diary_do_not(world):
    confirmed(world, STANDUP)
    assert f"): {STANDUP}" in world.cli("nightly", "--dry-run").out
    assert "Wednesday" not in world.cli("nightly", "--dry-run", "--cron", "--json").out
    assert f"): {STANDUP}" in world.cli("nightly").out
    assert "Wednesday" not in (world.home / "memories" / "DREAMS.md").read_text()


def test_what_is_pending_is_approved_at_once_by_short_ids(world):
    promote(world, mode="review")
    wanted = [STANDUP, "Lucia is the club treasurer"]
    confirmed(world, *wanted)
    lone = world.group().add(FACTS[0])
    world.group().observe(FACTS[0])
    rows = world.cli("promotions", "list", "--pending", "--json").json["promotions"]
    assert sorted(row["text"] for row in rows) == sorted(wanted) and {len(row["id"]) for row in rows} == {6}
    done = world.cli("promotions", "approve", lone.id, *(row["id"].upper() for row in rows), *HERE)
    assert done.code == 1 and "nobody has agreed" in done.out and sorted(entries(world)) == sorted(wanted)
    assert world.cli("promotions", "list", "--pending", "--json").json["promotions"] == []


def test_force_opens_the_evidence_gates_and_never_the_screen(world):
    guess = world.group().add(STANDUP, origin="inferred")
    blocked = world.group().add("The rules are in § 4 of the charter")
    assert "screen" in world.cli("promotions", "approve", "--force", blocked.id, *HERE).err
    assert world.cli("promotions", "approve", "--force", guess.id, *HERE).code == 0
    night(world, 1)
    assert entries(world) == [STANDUP]
    assert world.group().forget(guess).retracted == 1


def test_a_reason_tells_nobody_has_agreed_from_waiting(world):
    for text in (STANDUP, FACTS[0]):
        world.group().add(text)
    say(world, STANDUP, FACTS[0], authors="1")
    say(world, STANDUP, authors="2")
    rows = world.cli("promotions", "list", "--json").json["promotions"]
    reasons = {row["text"]: row["reason"] for row in rows}
    assert reasons[STANDUP].startswith("waiting") and reasons[FACTS[0]].startswith("nobody has agreed")
    assert "Held back: waiting for another day 1, nobody has agreed 1." in night(world).lines()


def test_explain_shows_the_quotes_and_the_gates_that_are_missing(world):
    world.group().add(STANDUP)
    world.group().add(FACTS[0])
    say(world, f"{STANDUP}. \x1b[2J", authors="1")
    shown = world.cli("promotions", "explain", 1, *HERE).out
    assert f"Ann supports: {STANDUP}" in shown and "\x1b" not in shown
    assert "min_days" in shown and "min_authors" in shown
    assert (len(statuses(world)), len(statuses(world, "--all"))) == (1, 2)


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["explain", "1"], 2, "--scope"),
        (["explain", "9", *HERE], 1, "no fact 9"),
        (["explain", "1", "--scope", "person:telegram:1"], 1, "promote_from"),
        (["approve", "00000000:1"], 1, "label"),
        (["retract", "1", *HERE], 1, "No entry"),
        (["reject", "--undo", "1", *HERE], 1, "not blocked"),
        (["backfill", "--scope", "person:telegram:1"], 1, "promote_from"),
    ],
)
def test_a_wrong_command_names_its_cause(world, arguments, code, said):
    world.group().add(STANDUP)
    world.dm().add(FACTS[0])
    result = world.cli("promotions", *arguments)
    assert result.code == code and said in result.out + result.err and "Juniper" not in result.out


def test_a_rejection_lowers_trust_once_and_can_be_undone(world):
    fact = confirmed(world, STANDUP)
    for _ in range(2):
        assert world.cli("promotions", "reject", fact.id, *HERE).code == 0
    assert world.group().facts()[0].trust == pytest.approx(fact.trust - 0.1)
    assert night(world).held == {"rejected": 1}
    assert world.cli("promotions", "reject", "--undo", fact.id, *HERE).code == 0
    assert world.group().facts()[0].trust == fact.trust
    assert night(world).promotions


def test_a_rejection_sticks_to_its_claim_and_to_no_other(world):
    fact = published(world, "The rent is 2500 euros")
    world.cli("promotions", "reject", fact.id, *HERE)
    assert entries(world) == []
    world.group().forget(fact)
    confirmed(world, "the rent is 2,500 euros!")
    confirmed(world, "The rent is 3000 euros", chat="-200")
    assert night(world).held == {"rejected": 1}
    assert entries(world) == ["The rent is 3000 euros"]


def test_a_rejection_lapses_only_if_people_say_it_again(world):
    promote(world, journal_days=400)
    world.cli("promotions", "reject", confirmed(world, STANDUP).id, *HERE)
    assert night(world, 200).held == {"rejected": 1}
    say(world, STANDUP)
    assert night(world).promotions


def test_retract_asks_first_and_holds_against_every_source(world, monkeypatch):
    published(world)
    published(world, chat="-200")
    monkeypatch.setattr("sys.stdin", None)
    assert world.cli("promotions", "retract", 1, *HERE).code == 1 and entries(world) == [STANDUP]
    assert world.cli("promotions", "retract", 1, *HERE, "--yes", "--json").json["removed"] == 1
    assert night(world, 1).held == {"retracted": 2}


@pytest.mark.sqlite_files
def test_a_deletion_by_hand_can_be_undone(world):
    published(world)
    write_memory(world, "")
    night(world)
    assert statuses(world) == {STANDUP: "deleted"}
    world.cli("promotions", "reject", "--undo", 1, *HERE)
    assert night(world).promotions


def test_doctor_learns_of_a_chat_without_authors_and_a_listing_without_a_store(world):
    promote(world, "telegram:-100", "telegram:-101")
    say(world, "good morning", authors=[None])
    assert [problem.code for problem in checks.problems(world.site.promotion)] == ["no_such_store", "no_authors"]
    say(world, "good morning", authors="1")
    promote(world)
    assert checks.problems(world.site.promotion) == []


def transcript(world, rows):
    """Rows of chat, author, role, text and time, written by Hermes's own code."""
    database = SessionDB(world.home / "state.db")
    for chat, author, role, text, at in rows:
        key = f"agent:main:telegram:group:{chat}:{author}"
        database.create_session(key, "telegram", user_id=author, session_key=key, chat_id=chat, chat_type="group")
        database.append_message(key, role, text, timestamp=at)
    database.close()


def test_backfill_takes_its_own_chats_speech_once(world):
    promote(world)
    world.group().add(STANDUP)
    world.group().observe(STANDUP)
    live, earlier = world.now + 5, world.now - DAY
    transcript(
        world,
        [
            ("-100", "1", "user", STANDUP, live),
            *[("-100", "2", "user", STANDUP, earlier)] * 2,
            ("-100", "2", "assistant", STANDUP, earlier + 1),
            ("-100", "2", "user", f"[CONTEXT COMPACTION] {STANDUP}", earlier + 2),
            ("-100", "2", "user", "my password is hunter2x!", earlier + 3),
            ("-100", "2", "user", STANDUP, earlier - 90 * DAY),
            ("-1001", "3", "user", STANDUP, earlier),
        ],
    )
    before = (world.home / "state.db").read_bytes()
    counts = [world.cli("promotions", "backfill", "--json").json["stores"] for _ in range(2)]
    assert counts == [[{"scope": "telegram:-100", "added": n, "known": 2 - n, "left_out": 1}] for n in (1, 0)]
    assert (world.home / "state.db").read_bytes() == before
    assert night(world).promotions


def test_backfill_respects_forgets_and_opt_outs(world):
    assert "error" not in tool(world.group("-100", "2"), "opt_out", "my_memory")
    world.group().forget(world.group().add(STANDUP))
    times = {"1": world.now - 60, "3": world.now + 30, "2": world.now + DAY, "4": world.now + 2 * DAY}
    transcript(world, [("-100", author, "user", STANDUP, at) for author, at in times.items()])
    [counts] = world.cli("promotions", "backfill", "--json").json["stores"]
    assert (counts["added"], counts["left_out"]) == (1, 1)


def test_the_demo_promotes_one_fact_and_retracts_it_outside_the_home(world):
    before = snapshot(world)
    lines = [line.strip() for line in world.cli("demo").out.splitlines()]
    shared = [line.partition(": ")[2] for line in lines if line.startswith("MEMORY.md, which")]
    assert shared == [f"Team: {STANDUP}", "(empty)", "(empty)"]
    assert [line == "recalled: nothing" for line in lines if line.startswith("recalled")] == [0, 1, 0, 1, 0, 1]
    assert lines[lines.index("[team] Bob: yep") + 1] == "agreed with #1: counted"
    assert "Held back: personal 1." in lines
    assert snapshot(world) == before


def test_explain_tells_nothing_of_a_store_that_is_not_promoted(world):
    promote(world)
    world.group("-555").add(STANDUP)
    [store] = night(world).stores
    for number in (1, 9):
        result = world.cli("promotions", "explain", f"{store.label}:{number}")
        assert result.code == 1
        assert "-555" not in result.err and STANDUP not in result.err
