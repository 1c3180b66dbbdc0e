"""Where a home's key comes from, for the library and for commands."""

import os
import re
import sqlite3
from pathlib import Path

import pytest

from hermes_bulkhead import InputError, Router, StoreError
from hermes_bulkhead.router.host.variables import default_home
from hermes_bulkhead.scopes.keys import new_master
from world import World, group, texts

CHESS = "Chess is on Fridays"
ROOT = Path(__file__).parents[3]


def chat_of(world, secrets):
    if isinstance(secrets, dict):
        secrets = world.secrets | secrets
    return Router.open(world.home, secrets=secrets).session(group())


def test_given_secrets_take_the_place_of_the_environment(world, other, monkeypatch):
    monkeypatch.setenv("BULKHEAD_KEY", new_master().decode())
    given = {"BULKHEAD_KEY": new_master().decode(), **world.secrets}
    chat_of(world, given).add(CHESS)
    chat_of(other, {}).add(CHESS)

    assert texts(chat_of(world, given.get).facts()) == [CHESS]
    assert [(each.data / "master.key").exists() for each in (world, other)] == [False, True]
    with pytest.raises(StoreError, match="wrong key"):
        world.group().facts()


def test_a_look_up_that_fails_makes_no_key_and_is_not_quoted(world):
    def broken(name):
        raise OSError("marker")

    with pytest.raises(StoreError) as caught:
        chat_of(world, broken).add(CHESS)
    assert "marker" not in str(caught.value) and not world.data.exists()
    for wrong in ("BULKHEAD_KEY", {"BULKHEAD_KEY": b"k" * 40}):
        with pytest.raises(InputError, match="secret"):
            chat_of(world, wrong).add(CHESS)


def test_commands_on_two_homes_use_each_ones_saved_key_and_zone(world, other):
    for each in (world, other):
        (each.home / ".env").write_text(f"BULKHEAD_KEY={new_master().decode()}\nHERMES_TIMEZONE=Asia/Tokyo\n")
        assert each.cli("facts", "add", CHESS, "--scope", "telegram:-100").code == 0
    assert not {"BULKHEAD_KEY", "HERMES_TIMEZONE"} & os.environ.keys()
    for each in (world, other):
        saved = dict(line.split("=") for line in (each.home / ".env").read_text().split())
        assert texts(chat_of(each, saved).facts()) == [CHESS]
        assert Router.open(each.home, secrets=saved).site().host.timezone.key == "Asia/Tokyo"


@pytest.mark.parametrize("folder", ["other", "home/profiles/second"])
def test_a_command_does_not_lend_one_homes_key_to_another(world, tmp_path, monkeypatch, folder):
    key, second = new_master().decode(), World(tmp_path / folder)
    (world.home / ".env").write_text(f"BULKHEAD_KEY={key}\n")
    monkeypatch.setenv("BULKHEAD_KEY", key)  # as `hermes` and its jobs have it
    if "profiles" in folder:
        monkeypatch.setenv("HERMES_HOME", str(second.home))

    assert second.cli("facts", "add", CHESS, "--scope", "telegram:-100").code == 0
    assert texts(chat_of(second, {}).facts()) == [CHESS]


def test_only_serve_writes_to_the_environment():
    """Hermes's profiles share one. The server has a process of its own, and hands its workers their options there."""
    writes = re.compile(r"environ\[[^]]*\] *=[^=]|del os\.environ|environ\.(update|pop|setdefault)|putenv|load_dotenv")
    sources = [path for top in ("scopes", "store", "promotion", "router") for path in (ROOT / top).rglob("*.py")]
    assert {path.name for path in sources if writes.search(path.read_text())} == {"serve.py", "process.py"}


def test_the_default_home_on_windows_is_hermess(tmp_path, monkeypatch):
    monkeypatch.delenv("HERMES_HOME")
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    assert default_home() == Path.home() / ".hermes"
    with monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        assert default_home() == tmp_path / "hermes"


@pytest.mark.sqlite_files
def test_an_old_sqlite_is_named_and_no_file_is_taken_for_damaged(world, other, monkeypatch):
    world.group().add(CHESS)
    before = {path: path.read_bytes() for path in world.data.rglob("*.db")}
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))

    for each in (world, other):
        with pytest.raises(StoreError, match=r"SQLite 3\.35"):
            each.group().add("Tea is at four")
        codes = {problem["code"] for problem in each.cli("doctor", "--fix", "--json").json["problems"]}
        assert "old_sqlite" in codes and "damaged" not in codes
    assert {path: path.read_bytes() for path in world.data.rglob("*.db")} == before
