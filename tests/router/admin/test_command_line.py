import argparse
import io
import subprocess
import sys

import pytest

from hermes_bulkhead.router.commands.main import configure, main

HELP = """
import sys
from hermes_bulkhead.router.commands.main import main
try:
    main(["--help"])
finally:
    print(sorted({"numpy", "pydantic", "rich", "cryptography"} & set(sys.modules)), file=sys.stderr)
"""


def test_help_lists_every_command_as_its_module_does_without_importing_any(tmp_path):
    done = subprocess.run([sys.executable, "-c", HELP], cwd=tmp_path, capture_output=True, text=True)
    configure(whole := argparse.ArgumentParser())
    assert (done.returncode, done.stderr) == (0, "[]\n")
    assert done.stdout.partition("positional")[2].split() == whole.format_help().partition("positional")[2].split()


@pytest.mark.parametrize("words", ["", "nonsense", "scopes", "audit --nonsense", "capture --idle -1"])
def test_wrong_usage_exits_with_2(world, words):
    result = world.cli(*words.split())
    assert (result.code, result.out, "usage: bulkhead" in result.err) == (2, "", True)


def test_a_character_that_the_terminal_lacks_is_escaped(world, monkeypatch):
    world.group().add("The café opens at nine")
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    assert main(["facts", "list", "--scope", "telegram:-100"]) == 0
    assert rb"caf\xe9" in out.buffer.getvalue()


def test_options_may_come_first_and_a_command_has_its_own_help(world):
    assert world.cli("--json", "scopes", "list").json["total"] == 0
    assert "--sort" in world.cli("scopes", "list", "--help").out
