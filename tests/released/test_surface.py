"""Whatever a release offered still works. Additions are allowed; never edit a release's record."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from released.surface import LOWER, ROOT, UPPER, describe

RECORDS = sorted(Path(__file__).parent.glob("*.json"))
# For each number of values that an argument took, those that take as many.
AS_MANY = {None: (None, "?", "+", "*"), "?": ("?", "*"), "+": ("+", "*")}


@pytest.fixture(scope="module", params=RECORDS, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text("utf-8"))


@pytest.fixture(scope="module")
def current():
    return describe()


def pairs(released, current):
    assert sorted(released.keys() - current.keys()) == []
    return [(name, entry, current[name]) for name, entry in released.items()]


def ensure_as_wide(name, old, new):
    """Every value that was accepted still is, and leaving it out means the same."""
    assert old.get("required") or not new.get("required"), name
    for key in old.keys() & {"default", "repeats", "type", "items"}:
        assert new.get(key) == old[key], name
    assert new.get("nargs") in AS_MANY.get(old.get("nargs"), (old.get("nargs"),)), name
    for key in new.keys() & {"choices", "enum"}:
        assert key in old and set(old[key]) <= set(new[key]), name
    for key in new.keys() & {*LOWER, *UPPER}:
        assert key in old and (new[key] <= old[key] if key in LOWER else new[key] >= old[key]), name


def test_names_and_entry_points(released, current):
    assert released["entry_points"].items() <= current["entry_points"].items()
    for part in ("names", "fields"):
        for name, old, new in pairs(released[part], current[part]):
            assert set(old) <= set(new), name


def test_signatures(released, current):
    for name, old, new in pairs(released["signatures"], current["signatures"]):
        in_order = [parameter for parameter in old if parameter["kind"] != "KEYWORD_ONLY"]
        assert [each["name"] for each in new[: len(in_order)]] == [each["name"] for each in in_order], name
        before, now = ({each["name"]: each for each in parameters} for parameters in (old, new))
        for key, was, given in pairs(before, now):
            assert given["kind"] in (was["kind"], "POSITIONAL_OR_KEYWORD"), (name, key)
            assert "default" not in was or given.get("default", ...) == was["default"], (name, key)
        added = [now[key] for key in now.keys() - before.keys()]
        assert all("default" in each or each["kind"].startswith("VAR_") for each in added), name


def test_tools(released, current):
    for tool, old, new in pairs(released["tools"], current["tools"]):
        assert set(new["required"]) <= set(old["required"]), tool
        for name, was, now in pairs(old["properties"], new["properties"]):
            ensure_as_wide(f"{tool} {name}", was, now)
    for action, old, new in pairs(released["actions"], current["actions"]):
        assert set(old["takes"]) <= set(new["takes"]) and set(new["needs"]) <= set(old["needs"]), action


def test_settings(released, current):
    for name, old, new in pairs(released["settings"], current["settings"]):
        ensure_as_wide(name, old, new)
    for name in current["settings"].keys() - released["settings"].keys():
        section = name.rpartition(".")[0]
        if not section or section in released["settings"]:
            assert not current["settings"][name].get("required"), name


def test_commands_and_flags(released, current):
    for command, old, new in pairs(released["commands"], current["commands"]):
        for flag, was, now in pairs(old["options"], new["options"]):
            ensure_as_wide(f"{command} {flag}", was, now)
        count = len(old["positionals"])
        for was, now in zip(old["positionals"], new["positionals"][:count], strict=True):
            ensure_as_wide(command, was, now)
        added = [entry for flag, entry in new["options"].items() if flag not in old["options"]]
        assert not any(entry["required"] for entry in added + new["positionals"][count:]), command


@pytest.mark.parametrize("command", ["nightly", "capture"])
def test_the_cron_scripts_that_a_release_installed_still_run(released, command, tmp_path):
    for folder in ("plugins", "scripts"):
        (tmp_path / folder).mkdir()
    (tmp_path / "plugins" / "bulkhead").symlink_to(ROOT)
    (script := tmp_path / "scripts" / f"bulkhead-{command}.py").write_text(released["scripts"][command], "utf-8")
    environment = {**os.environ, "HERMES_HOME": str(tmp_path)}
    done = subprocess.run([sys.executable, script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == {"wakeAgent": False}
