import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from promoting import STANDUP, confirmed, entries, night, promote, write_memory
from tools.memory_tool import MemoryStore

from hermes_bulkhead.promotion.memory_file import MemoryFile

PIECES = st.lists(st.sampled_from(["a", "b §", "§", "\n", "\r\n", "\n§\n", " ", "\ufeff", "\udcff", "\u2028"]))


@pytest.fixture
def fact(world):
    promote(world)
    return confirmed(world, STANDUP)


@given(PIECES.map("".join))
def test_adding_and_removing_an_entry_changes_nothing_else(content):
    file = MemoryFile(content)
    longer = file.adding("ours")
    assert longer.entries == [*file.entries, "ours"]
    assert longer.without("ours").content == content or not file.entries
    assert longer.adding("later").without("ours").entries == [*file.entries, "later"]


@pytest.mark.sqlite_files
@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf",
        b"\xef\xbb\xbfone\n\xc2\xa7\ntwo\n",
        b"one\r\n\xc2\xa7\r\ntwo\r\n",
        b"\n\none  \n\n\xc2\xa7\n\n\ntwo\n\n",
        b"caf\xe9\n\xc2\xa7\ntwo\n\xc2\xa7\n",
    ],
)
def test_an_odd_file_is_the_same_after_a_promotion_and_its_forget(world, fact, content):
    path = write_memory(world, content)
    assert night(world).promotions
    assert STANDUP.encode() in path.read_bytes()
    assert world.group().forget(fact).retracted == 1
    assert path.read_bytes() == content


@pytest.mark.sqlite_files
def test_forget_finds_its_entry_after_an_editor_saved_the_file(world, fact):
    night(world)
    path = write_memory(world, f"\ufeff{STANDUP}  \r\n\r\n§ \r\nMine\r\n".encode())
    assert world.group().forget(fact).retracted == 1
    assert path.read_bytes() == "\ufeffMine\r\n".encode()


@pytest.mark.sqlite_files
def test_a_symlink_and_a_mode_are_kept(world, fact, tmp_path):
    real, link = tmp_path / "notes.md", write_memory(world, "")
    real.write_text("Mine")
    real.chmod(0o640)
    link.unlink()
    link.symlink_to(real)
    night(world)
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert real.read_text() == f"Mine\n§\n{STANDUP}"


def test_an_unreadable_file_is_an_alert_and_never_empty(world, fact):
    path = write_memory(world, "Mine".encode("utf-16"))
    report = night(world)
    assert report.failed and report.held == {"unreadable": 1}
    assert path.read_bytes() == "Mine".encode("utf-16")


@pytest.mark.sqlite_files
def test_the_hosts_own_tool_and_a_night_both_keep_their_change(world, fact):
    path = write_memory(world, "Old note\n")
    host = MemoryStore()
    host.load_from_disk()
    running = threading.Thread(target=night, args=(world,))
    with host._file_lock(path):
        running.start()
        running.join(0.3)
        assert entries(world) == ["Old note\n"]
        write_memory(world, "Newer note\n")
    running.join()
    assert host.replace("memory", "Newer", "Newest note")["success"]
    assert entries(world) == ["Newest note", STANDUP]
    assert host._detect_external_drift("memory") is None
