"""`setup` and `doctor` for a bot that only uses the library."""

import pytest
import yaml

from hermes_bulkhead import Router
from hermes_bulkhead.router.commands.main import main
from hermes_bulkhead.router.host import profiles


@pytest.fixture(autouse=True)
def _no_hermes(world, monkeypatch):
    monkeypatch.setattr(profiles, "find_spec", lambda name: None)
    (world.home / "config.yaml").unlink()


def test_setup_makes_only_the_key_and_the_settings(world, tmp_path, is_well):
    done = world.cli("setup", "--yes", "--capture", "rules")
    assert done.code == 0 and "gateway" not in done.out
    assert f"bulkhead nightly --home {world.home}" in done.out and "bulkhead capture" in done.out
    assert yaml.safe_load((world.home / "config.yaml").read_text()) == {"memory": {"bulkhead": {"capture": "rules"}}}
    assert list(tmp_path.iterdir()) == [world.home] and (world.data / "master.key").exists()
    assert is_well(world)
    assert "Nothing to change" in world.cli("setup", "--yes").out
    assert world.cli("setup", "--yes", "--deliver", "telegram:1").code == 2


def test_setup_does_not_invent_a_home_for_hermes(tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("HERMES_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert main(["setup", "--yes"]) == 2 and "--home" in capsys.readouterr().err
    assert not (tmp_path / ".hermes").exists()


@pytest.mark.parametrize(("settings", "code"), [({"scope": "profile"}, "profile_scope"), ({"x": 1}, "bad_settings")])
def test_doctor_checks_the_routers_settings_and_never_sends_you_to_hermes(world, settings, code):
    world.group().add("The rope is blue")
    assert {each["code"] for each in world.cli("doctor", "--json").json["warnings"]} - {"durability"} == {"no_night"}
    found = Router.open(world.home, settings).admin().doctor()
    remedies = {each.code: each.remedy.replace(str(world.home), "") for each in (*found.problems, *found.warnings)}
    assert code in remedies and not any("hermes" in each or "gateway" in each for each in remedies.values())


@pytest.mark.parametrize(("name", "text"), [("SOUL.md", ""), ("config.yaml", "memory: {provider: bulkhead}\n")])
def test_a_home_of_another_pythons_hermes_is_still_checked_for_leaks(world, name, text):
    (world.home / name).write_text(text)
    assert "plugin_off" in [each["code"] for each in world.cli("doctor", "--json").json["problems"]]
