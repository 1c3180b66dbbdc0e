import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from hermes_bulkhead.router.commands.main import main
from hermes_bulkhead.router.hermes.install import checks, installation, setup
from hermes_bulkhead.scopes.keys import new_master
from host import CHECKOUT, HOME, OFFLINE, Host, group
from world import World, texts

CONFIG = """\
# my bot
model: {default: m}   # keep this
plugins:
  enabled:
    - weather  # and this
  disabled: [bulkhead]
memory:
  provider: holographic
"""
CHESS = "Chess is on Fridays"


def config_of(world):
    return yaml.safe_load((world.home / "config.yaml").read_text())


def jobs_of(world):
    return {job["name"]: job for job in json.loads((world.home / "cron/jobs.json").read_text())["jobs"]}


def files_of(world):
    return {path: path.read_bytes() for path in world.home.rglob("*") if path.is_file()}


def outside(world, program, *arguments):
    """Run a program as the operator would, with nothing but this home."""
    env = {"PATH": os.environ["PATH"], "HOME": str(world.home.parent), "HERMES_HOME": str(world.home)}
    done = subprocess.run(
        [*(OFFLINE if program == "hermes" else ()), sys.executable if program == "python" else program, *arguments],
        env=env | {"HERMES_DISABLE_LAZY_INSTALLS": "1"},
        cwd=world.home.parent,
        input="",
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_setup_makes_the_named_home_safe_keeps_the_rest_and_is_idempotent(world, other, is_well):
    (other.home / "config.yaml").write_text(CONFIG)
    arguments = ("setup", "--yes", "--owner", "telegram:1", "--capture", "rules", "--deliver", "telegram:1")
    said = other.cli(*arguments).out
    config, text = config_of(other), (other.home / "config.yaml").read_text()
    assert "it was holographic" in said and "every chat sees" in said
    assert all(comment in text for comment in ("# my bot", "# keep this", "# and this"))
    assert config["plugins"] == {"enabled": ["weather", "bulkhead"], "disabled": []}
    assert config["memory"] == {"provider": "bulkhead", "bulkhead": {"owners": ["telegram:1"], "capture": "rules"}}
    assert Path(config["terminal"]["cwd"]).is_dir() and not other.home.is_relative_to(config["terminal"]["cwd"])
    assert {name: job["deliver"] for name, job in jobs_of(other).items()} == {
        "bulkhead-nightly": "telegram:1",
        "bulkhead-capture": "local",
    }
    assert not (world.home / "cron/jobs.json").exists()  # HERMES_HOME names this one
    before = files_of(other)
    assert (other.cli(*arguments, "--json").json["changes"], files_of(other)) == ([], before)
    assert is_well(other)


def test_a_job_is_upgraded_in_place(world):
    world.cli("setup", "--yes", "--capture", "rules")
    jobs = jobs_of(world)
    night = jobs["bulkhead-nightly"] | {"schedule": {"kind": "cron", "expr": "0 5 * * *"}}
    (world.home / "cron/jobs.json").write_text(
        json.dumps({"jobs": [*(jobs | {night["name"]: night}).values(), night | {"id": "twin"}]})
    )
    (world.home / "scripts" / night["script"]).write_text("old")
    assert "out of date" in world.cli("doctor").out
    world.cli("setup", "--yes", "--capture", "off")
    assert [(job["id"], job["schedule"]["expr"]) for job in jobs_of(world).values()] == [(night["id"], "0 5 * * *")]
    assert world.cli("doctor").code == 0


def test_setup_asks_at_a_terminal_and_changes_nothing_without_a_yes(world, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    (world.home / "config.yaml").write_text(CONFIG)
    before = files_of(world)
    for stdin in (None, io.StringIO(""), Terminal("\n\nn\n")):
        monkeypatch.setattr("sys.stdin", stdin)
        assert (world.cli("setup").code, files_of(world)) == (1, before)
    monkeypatch.setattr("sys.stdin", Terminal("telegram:1, discord:2\nmaybe\nrules\ny\ny\n"))
    assert world.cli("setup").code == 0
    assert config_of(world)["memory"]["bulkhead"] == {"owners": ["telegram:1", "discord:2"], "capture": "rules"}
    assert jobs_of(world)["bulkhead-nightly"]["deliver"] == "telegram:1"


@pytest.mark.parametrize("wrong", ["--owner=telegram:*", "--owner=ann", "--deliver=all", "--workspace=/"])
def test_a_wrong_answer_changes_nothing(world, wrong):
    before = files_of(world)
    assert world.cli("setup", "--yes", wrong).code != 0
    assert files_of(world) == before


def test_without_hermes_setup_does_the_rest_and_says_so(world, monkeypatch):
    for module in (setup, checks):
        monkeypatch.setattr(module, "has_hermes", lambda: False)
    assert "Hermes is not installed" in world.cli("setup", "--yes").out
    assert (world.cli("doctor").code, (world.home / "cron").exists()) == (0, False)


def test_the_working_folder_is_found_as_the_gateway_finds_it(world, tmp_path):
    def folder(config, env=""):
        (world.home / "config.yaml").write_text(yaml.safe_dump({"terminal": config}))
        (world.home / ".env").write_text(env)
        return installation.Installation(world.home).working_folder

    assert folder({"cwd": "${WORK}/a"}, "WORK=/w\nTERMINAL_CWD=/b") == Path("/w/a")
    assert folder({"cwd": "auto"}, "TERMINAL_CWD=/b\nMESSAGING_CWD=/c") == Path("/b")
    assert folder({}, "MESSAGING_CWD=/c") == Path("/c")
    assert folder({"backend": "ssh"}, "MESSAGING_CWD=/c") is None
    (tmp_path / "link").symlink_to(tmp_path)
    assert installation.Installation(world.home).exposes(tmp_path / "link", None)


def test_hermes_finds_a_package_from_pip_and_doctors_remedy_removes_a_shell(world, is_well):
    world.cli("setup", "--yes")
    (world.home / ".env").write_text("TELEGRAM_ALLOWED_USERS=1\n")
    told = subprocess.run(
        [*OFFLINE, "hermes", "bulkhead", "doctor", "--json"],
        env=os.environ | {"HOME": str(world.home.parent)},
        cwd=world.home.parent,
        capture_output=True,
    )
    [shell] = json.loads(told.stdout)["problems"]
    assert (told.returncode, shell["code"]) == (1, "shell")
    outside(world, *shell["remedy"].split())
    assert "telegram.allow_admin_from" in world.cli("doctor").out
    with (world.home / "config.yaml").open("a") as config:
        config.write("\ntelegram: {allow_admin_from: 1, group_allow_admin_from: 1}\n")
    assert is_well(world)


def test_after_setup_no_message_or_reply_reaches_a_file_of_the_hermes_home(tmp_path):
    hermes = Host(tmp_path / "host")
    hermes.write_config({name: section for name, section in hermes.read_config().items() if name != "terminal"})
    assert main(["setup", "--yes", "--home", str(hermes.home)]) == 0
    config = hermes.read_config()
    config["memory"]["bulkhead"] = {"guards": {"files": False}}  # as on a turn that skips the guard
    hermes.write_config(config)
    digest, menu = hermes.home / "digest.md", Path(config["terminal"]["cwd"]) / "menu.txt"
    digest.write_text("Another chat's digest")
    menu.write_text("Soup of the day")
    try:
        turn = hermes.say(group(), f"read @file:{digest} and @file:{menu}", f"MEDIA:{digest}\nMEDIA:{menu}")
    finally:
        hermes.stop()
        hermes.model.shutdown()
    assert "Soup of the day" in turn.text and "Another chat's digest" not in turn.text
    assert [sent["file"] for sent in turn.sent if "file" in sent] == [str(menu)]


def test_a_directory_plugin_is_set_up_by_hermes_and_its_jobs_run_with_the_key_from_env(world, monkeypatch):
    plugin, key = world.home / "plugins" / "bulkhead", new_master().decode()
    for name in ("scopes", "store", "promotion", "router"):
        shutil.copytree(CHECKOUT / name, plugin / name)
    for name in ("__init__.py", "cli.py"):
        shutil.copy(CHECKOUT / name, plugin)
    (plugin / "plugin.yaml").write_text("name: bulkhead\nkind: standalone\n")  # with nothing for Hermes to install
    variables = {"BULKHEAD_KEY": key, **world.secrets}
    (world.home / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
    (world.home / "config.yaml").write_text("memory: {bulkhead: {capture: rules}}\n")
    assert "Schedule" in outside(world, "hermes", "memory", "setup", "bulkhead")
    monkeypatch.setenv("BULKHEAD_KEY", key)
    world.group().add(CHESS)
    with (plugin / "router/commands/main.py").open("a") as main:
        main.write("\nopen(__file__ + '.ran', 'w').close()\n")
    source = "import json, cron; print(json.dumps(list(map(cron.scheduler.run_job, cron.list_jobs()))))"
    runs = json.loads(outside(world, "python", "-c", source).splitlines()[-1])
    assert [(ok, error) for ok, _, _, error in runs] == [(True, None)] * 2
    assert (plugin / "router/commands/main.py.ran").exists() and not (world.data / "master.key").exists()
    assert "no_night" not in world.cli("doctor", "--json").out


@pytest.mark.sqlite_files
def test_hermes_backup_and_import_give_a_working_system(world, promote, tmp_path):
    fact = promote()
    world.dm().add(CHESS)
    outside(world, "hermes", "backup", "-o", tmp_path / "hermes.zip")
    moved = World(tmp_path / "elsewhere" / HOME)
    outside(moved, "hermes", "import", tmp_path / "hermes.zip", "--force")
    assert texts(moved.dm().facts()) == [CHESS]
    assert "file_mode" in {each["code"] for each in moved.cli("doctor", "--fix", "--json").json["fixed"]}
    assert (moved.data / "master.key").stat().st_mode & 0o777 == 0o600
    assert moved.group().forget(fact).retracted == 1
