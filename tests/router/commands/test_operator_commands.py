"""The commands as an operator with many oddly named chats uses them, in 80 columns."""

import io
import re
import sys

import pytest
from promoting import STANDUP, confirmed, promote
from rich.cells import cell_len

from hermes_bulkhead.router.commands import progress
from hermes_bulkhead.router.commands.main import main
from hermes_bulkhead.router.commands.tables import lay_out

CHAT = "telegram:-100"
NAMES = [
    "[bold]Admins[/] <b>",
    "\x1b[2J\x07Evil\r\nline\x9b",
    "🏳️‍🌈 Choir",
    "\u202eنادي الشطرنج",
    "会议室" * 30,
    "x" * 100,
]
PLACES = [
    ("-1001234567890", {}),
    ("C0771ABC", {"platform": "slack", "workspace": "T024BE7LD"}),
    ("1123456789012345678", {"platform": "discord"}),
    ("19:meeting_MjdhNjM4YzUtYzExZi00OTFkLTkzZTAtNTVlNmZmMDhkNGU2@thread.v2", {"platform": "teams"}),
    ("!OGEhHVWSdvArJzumhm:matrix.example.org", {"platform": "matrix"}),
    ("-100", {}),
]


@pytest.fixture(autouse=True)
def _no_width(monkeypatch):
    monkeypatch.delenv("COLUMNS", raising=False)


def test_every_table_fits_and_keeps_its_ids_whole(world, monkeypatch):
    promote(world, mode="review")
    for (chat, place), name in zip(PLACES, NAMES, strict=True):
        world.group(chat, "7001234567", chat_name=name, author_name=name, **place).add(
            f"{name} https://x.org/{'a' * 90}" if name.isalnum() else STANDUP
        )
    confirmed(world, STANDUP)
    monkeypatch.setenv("COLUMNS", "80")
    chats, here = [chat for chat, _ in PLACES], ("--scope", CHAT)
    stores = world.cli("scopes", "list", "--json").json["scopes"]
    for command, ids in (
        (("scopes", "list"), [*chats, *(store["label"] for store in stores), NAMES[0], NAMES[2], "نادي"]),
        (("person", "list"), ["telegram:7001234567", "discord:7001234567", '"T024BE7LD"']),
        (("audit",), [*chats, "telegram:7001234567", NAMES[0]]),
        (("promotions", "list", "--all"), [CHAT, "x" * 70]),
        (("facts", "list", *here), ["telegram:7001234567"]),
        (("facts", "history", "1", *here), ["telegram:7001234567"]),
        (("facts", "why", "when is stand-up?", *here), [STANDUP]),
    ):
        out = world.cli(*command).out
        assert max(map(cell_len, out.splitlines())) <= 80, out
        assert [id for id in ids if id not in out] == [], out
        assert not re.search("[\x00-\x09\x0b-\x1f\x80-\x9f\u202e]", out)


@pytest.mark.parametrize("width", [20, 40, 60, 80, 200])
def test_no_width_loses_or_breaks_a_cell(width):
    rows = [{"id": "a1", "scope": f"telegram:{'1' * size}", "text": "one two " * size} for size in (3, 9, 11)]
    lines = list(lay_out(("id", "scope", "text"), rows, width, (), ()))
    assert max(map(len, lines)) <= width
    assert sorted(" ".join(lines[1:]).split()) == sorted(" ".join(" ".join(row.values()) for row in rows).split())


def test_a_pipe_gets_one_line_for_each_row(world):
    world.group(chat_name="A long name " * 8).add(STANDUP)
    header, row, _ = world.cli("scopes", "list").out.splitlines()
    assert header.split() == ["label", "scope", "kind", "facts", "size", "changed", "state", "name"]
    assert row.endswith(("A long name " * 8).strip())


def test_a_fact_is_listed_with_its_author_edited_and_traced(world):
    world.group().add(STANDUP)
    here, day = ("--scope", CHAT), str(world.site.day())
    assert world.cli("facts", "list", *here).out.splitlines()[1].split()[2:] == [
        day,
        *STANDUP.split(),
        "by",
        "telegram:1",
        "Ann",
    ]
    added = world.cli("facts", "add", "Stand-up is on Fridays", *here)
    assert added.code == 0 and f"may conflict with fact 1: {STANDUP}" in added.out
    edited = world.cli("facts", "edit", 1, "Stand-up is on Mondays", *here, "--json").json
    assert (edited["status"], [each["fact_id"] for each in edited["conflicts"]]) == ("changed", [2])
    versions = world.cli("facts", "history", 1, *here, "--json").json["versions"]
    assert [(each["content"], each["author_name"]) for each in versions] == [
        (STANDUP, "Ann"),
        ("Stand-up is on Mondays", "Ann"),
    ]
    assert "edited by the operator for telegram:1" in world.cli("facts", "list", *here).out
    world.cli("facts", "forget", 1, *here, "--yes")
    assert "was forgotten on" in world.cli("facts", "history", 1, *here).out
    assert world.cli("facts", "edit", 1, "Anything", *here).code == 1


def test_why_says_what_stopped_a_fact(world):
    world.group().add("Guests park behind the library")
    ask = ("facts", "why", "--scope", CHAT)
    assert "stopped by evidence" in world.cli(*ask, "which caterer feeds the wedding guests in Lisbon?").out
    assert "small talk" in world.cli(*ask, "lol ok").out
    [found] = world.cli(*ask, "and where?", "--context", "do guests park?", "--json").json["candidates"]
    assert (found["fact_id"], found["recalled"], "words" in found["signals"]) == (1, True, True)


def test_a_chat_is_allowed_and_disallowed(world):
    world.group(chat_name="Chess club").add(STANDUP)
    assert f"Allowed: {CHAT} (Chess club)" in world.cli("promotions", "allow", CHAT).out
    assert "promoted" in world.cli("scopes", "list").out
    assert world.cli("promotions", "disallow", CHAT, "--json").json["changed"]
    assert "promoted" not in world.cli("scopes", "list").out
    assert world.cli("promotions", "allow", "Chess club").code == 2


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("command", "step"),
    [
        ("nightly", "Counting"),
        ("doctor", "Checking"),
        ("keys rotate -y", "Changing"),
        ("person erase telegram:1 -y", "Erasing"),
    ],
)
def test_a_long_job_shows_progress_only_in_a_terminal_and_wipes_it(world, monkeypatch, command, step):
    world.group().add(STANDUP)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    main([*command.split(), "--home", str(world.home)])
    assert re.search(rf"\] 0 of \d  {step}.*\r +\r$", terminal.getvalue())
    assert "\r" not in world.cli(*command.split()).err


def test_a_progress_function_that_fails_does_not_stop_its_job(world, tmp_path):
    world.group().add(STANDUP)
    seen = []
    backups = world.router.admin(progress=lambda *step: seen.append(step) or 1 / 0).backups
    assert backups.write(backups.plan_write(tmp_path / "all.zip")).stores == 1
    assert seen == [("Backing up", done, 2) for done in range(3)]


@pytest.mark.parametrize(
    ("route", "warning"), [({"room": "chess"}, "in room:chess"), ({"scope": "user"}, "each member")]
)
def test_allowing_a_chat_that_uses_another_store_names_that_store(world, route, warning):
    world.configure(routes=[{"match": "telegram:-100", **route}])
    for action in ("allow", "disallow"):
        assert warning in world.cli("promotions", action, "telegram:-100").out
        assert warning not in world.cli("promotions", action, "telegram:-200").out
