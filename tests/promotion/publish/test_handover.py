"""Taking the entries out of the files for a move to a server, and putting them back."""

import pytest
from promoting import FACTS, STANDUP, codes, night, promote, published, write_memory

from hermes_bulkhead.promotion import ledger, memory_file
from hermes_bulkhead.promotion.publish.handover import put_back_in_files, take_out_of_files

ENTRIES = [STANDUP, FACTS[0]]


def in_file(world):
    return memory_file.read(world.home / "memories" / "MEMORY.md").entries


@pytest.fixture
def facts(world):
    """Two entries, in the file after a note, on either back end."""
    promote(world)
    write_memory(world, "Kept")
    facts = [published(world, text) for text in ENTRIES]
    put_back_in_files(world.site.promotion)
    return facts


def test_there_and_back_leaves_the_file_and_the_ledger_as_they_were(world, facts):
    context = world.site.promotion
    before = ledger.entries(context)
    assert [take_out_of_files(context) for _ in range(2)] == [2, 0]
    assert in_file(world) == ["Kept"] and not world.files_holding("Wednesday")
    assert [put_back_in_files(context) for _ in range(2)] == [2, 0]
    assert (in_file(world), ledger.entries(context)) == (["Kept", *ENTRIES], before)


def test_an_entry_that_was_deleted_by_hand_just_before_stays_deleted(world, facts):
    write_memory(world, "Kept", FACTS[0])
    assert (take_out_of_files(world.site.promotion), put_back_in_files(world.site.promotion)) == (1, 1)
    night(world)
    assert [each.status for each in world.router.admin().promotions.list().promotions].count("deleted") == 1
    assert STANDUP not in world.group("-200").system_prompt()


def test_none_is_lost_for_want_of_room(world, facts):
    take_out_of_files(world.site.promotion)
    write_memory(world, "x" * 2190)
    assert put_back_in_files(world.site.promotion) == 2


def test_after_an_abandoned_move_forget_works_and_the_night_bars_nothing(world, facts):
    take_out_of_files(world.site.promotion)
    assert world.group().forget(facts[0]).retracted == 1
    assert codes(night(world)) == []
    prompt = world.group("-200").system_prompt()
    assert FACTS[0] in prompt and STANDUP not in prompt


@pytest.mark.parametrize("move", [take_out_of_files, put_back_in_files])
@pytest.mark.parametrize("step", [(ledger, "save"), (memory_file, "write")], ids=["ledger", "file"])
def test_a_move_that_stops_before_a_write_is_completed_by_the_next(world, facts, monkeypatch, move, step):
    context, real = world.site.promotion, getattr(*step)
    if move is put_back_in_files:
        take_out_of_files(context)

    def stop(first, changed, **options):
        if isinstance(changed, memory_file.MemoryFile) or (changed := list(changed)):
            raise KeyboardInterrupt
        real(first, changed, **options)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(*step, stop)
        move(context)
    move(context)
    assert in_file(world) == ["Kept", *ENTRIES * (move is put_back_in_files)]
    assert [entry.missing for entry in ledger.entries(context)] == [False, False]
