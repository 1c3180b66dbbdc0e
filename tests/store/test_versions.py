"""A fact with a long history packs its older versions in pages. Everything that needs them must still get them."""

import random
from contextlib import suppress
from datetime import date

import pytest

from hermes_bulkhead import InputError
from hermes_bulkhead.store import history as timeline
from hermes_bulkhead.store import versions
from hermes_bulkhead.store.fact import Fact, Version
from hermes_bulkhead.store.fact_rows import FACTS
from world import World, texts, tool

TEXTS = [f"The kitty holds {number} pounds" for number in range(100, 120)]


@pytest.fixture
def chat(world, monkeypatch):
    """Ann wrote every version but the third and the fourth, which are Bob's and lie in a page."""
    monkeypatch.setattr(versions, "_PAGE_SIZE", 4)
    chat = world.group()
    chat.add(TEXTS[0])
    for number, text in enumerate(TEXTS[1:], 2):
        world.wait(seconds=1)
        world.group(author="2" if number in (3, 4) else "1").change(1, text)
    chat.add("The hall is booked")
    with chat.call().reading() as store:
        assert len(store.get(1).history.pages) == 4
    return chat


def history(chat, fact_id=1):
    return [version["content"] for version in tool(chat, "history", fact_id=fact_id)["versions"]]


def test_recall_and_a_change_read_no_page(chat, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(versions.Page, "versions", None)
        assert texts(chat.recall("how many pounds does the kitty hold?").facts) == TEXTS[-1:]
        chat.change(chat.facts()[0], "The kitty is empty")
    assert history(chat) == [*TEXTS, "The kitty is empty"]


def test_an_old_text_and_an_old_ref_are_still_known(chat):
    assert tool(chat, "add", content=TEXTS[2])["status"] == "past_version"
    with chat.call().reading() as store:
        fact = store.get(1)
        ref = store.ref(fact, fact.versions[2])
    assert tool(chat, "end", fact_ref=ref)["error_code"] == "stale_ref"


def test_a_fact_can_return_to_a_text_that_lies_in_a_page(chat):
    chat.change(1, TEXTS[2])
    assert history(chat) == [*TEXTS, TEXTS[2]]


def test_reverts_reach_back_into_the_pages(chat):
    for text in reversed(TEXTS[:-1]):
        tool(chat, "revert", fact_id=1)
        assert texts(chat.search("kitty")) == [text]
    assert history(chat) == TEXTS


def test_a_forget_takes_every_page(chat):
    assert chat.forget(1).versions == len(TEXTS)
    assert tool(chat, "add", content=TEXTS[2])["status"] == "forgotten"
    assert texts(chat.facts()) == ["The hall is booked"]


def test_erasing_a_person_takes_their_versions(world, chat):
    assert world.cli("person", "erase", "telegram:2", "-y").code == 0
    assert history(chat) == TEXTS[:2] + TEXTS[4:]
    with chat.call().reading() as store:
        assert store.with_text(TEXTS[2]) == []


def test_an_export_holds_every_version(world, chat, tmp_path):
    other, file = World(tmp_path / "other"), tmp_path / "chat.jsonl"
    assert world.cli("export", "--scope", "telegram:-100", "--output", file).code == 0
    for _ in range(2):
        assert other.cli("import", "jsonl", file, "--scope", "telegram:-100").code == 0
    assert (history(other.group()), len(other.group().facts())) == (TEXTS, 2)


def test_a_backup_holds_every_version(world, chat, tmp_path):
    assert world.cli("backup", tmp_path / "backup.zip").code == 0
    world.remove(chat)
    assert world.cli("restore", tmp_path / "backup.zip", "-y").code == 0
    assert history(chat) == TEXTS


@pytest.mark.parametrize("seed", range(3))
def test_any_edits_give_the_same_history_as_without_pages(monkeypatch, seed):
    monkeypatch.setattr(versions, "_PAGE_SIZE", 3)
    chance, today = random.Random(seed), date(2026, 1, 1)

    def new(text):
        return Version(number=1, text=text, recorded_at=1.0, recorded_on=today)

    edits = [
        lambda fact, text: timeline.change(fact, new(text), 0.5),
        lambda fact, text: timeline.correct(fact, new(text), 0.5),
        lambda fact, _: timeline.revert(fact, 2.0),
        lambda fact, _: timeline.end(fact, 2.0, today, None),
    ]
    plain = packed = Fact(id=1, uid="u", versions=(new("\0"),), trust=0.5, updated_at=1.0)
    for step in range(150):
        [edit] = chance.choices(edits, (3, 2, 9 if step // 30 % 2 else 1, 1))
        with suppress(InputError):
            plain = edit(plain, f"text {step}")
            packed = FACTS.parse(FACTS.dump(edit(packed, f"text {step}")))
        assert (tuple(packed.versions), packed.versions[-9:]) == (plain.versions, plain.versions[-9:])
        assert (packed, packed.latest) == (plain, plain.latest)
    assert packed.history.pages
