"""The ways to install and run Bulkhead that the README gives, outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

import hermes_bulkhead
from host import needs_git

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PIP = (sys.executable, "-m", "pip", "-q", "--disable-pip-version-check")
OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation")


def run(*command, cwd, **options):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=240, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("way", ["wheel", pytest.param("git", marks=needs_git)])
def test_an_installed_copy_runs_the_demo(tmp_path, way):
    source, target = tmp_path / "source", tmp_path / "target"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info"))
    if way == "wheel":
        run(*PIP, "wheel", *OFFLINE, "-w", tmp_path, source, cwd=tmp_path)
        [package] = tmp_path.glob("*.whl")
    else:
        for step in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-m", "t"],
        ):
            run("git", *step, cwd=source)
        package = f"git+{source.as_uri()}"
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", target, package, cwd=tmp_path)
    environment = {**os.environ, "PYTHONPATH": str(target)}
    where = run(sys.executable, "-c", "import hermes_bulkhead as b; print(b.__file__)", cwd=tmp_path, env=environment)
    assert Path(where.strip()).is_relative_to(target)
    assert "MEMORY.md" in run(target / "bin" / "bulkhead", "demo", cwd=tmp_path, env=environment)

    def shipped(root):
        files = (path for top in ("scopes", "store", "promotion", "router") for path in (root / top).rglob("*.*"))
        return {path.relative_to(root) for path in files if path.suffix != ".pyc"}

    assert shipped(target / "hermes_bulkhead") == shipped(source)


def test_both_manifests_agree():
    manifest = yaml.safe_load((ROOT / "plugin.yaml").read_text())
    assert manifest["pip_dependencies"] == PROJECT["project"]["dependencies"]
    assert manifest["version"] == PROJECT["project"]["version"] == hermes_bulkhead.__version__


def test_the_changelog_begins_with_this_version():
    assert re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)[1] == hermes_bulkhead.__version__


def test_contributing_describes_every_room():
    page = (ROOT / "CONTRIBUTING.md").read_text("utf-8")
    rooms = [path.parent for top in ("store", "promotion", "router") for path in (ROOT / top).glob("*/__init__.py")]
    assert [room for room in rooms if f"`{room.relative_to(ROOT).as_posix()}/`" not in page] == []


def test_the_root_holds_only_what_hermes_may_execute():
    assert sorted(path.name for path in ROOT.glob("*.py")) == ["__init__.py", "cli.py"]


def test_the_example_bot_keeps_chats_apart(tmp_path):
    lines = [
        "chess ann: remember that the club meets on Fridays",
        "chess bob: when does the club meet?",
        "dm bob: when does the club meet?",
        "chess bob: forget 1",
        "chess bob: when does the club meet?",
    ]
    out = run(sys.executable, ROOT / "examples" / "bot.py", cwd=tmp_path, input="\n".join(lines)).splitlines()
    assert out[1] == "#1 the club meets on Fridays"
    assert out[2] == out[4] == "I know nothing about that here."
