"""The first release as a peer: it is taken from git's history, and measured in a process of its own.

    with released.checkout() as old:
        answer = released.run(old, __file__, "--measure", given=questions)

The script runs again with `hermes_bulkhead` at that version, so what it imports at its top must exist in both.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMIT = "5e054f9"
REPOSITORY = Path(__file__).resolve().parents[1]


@contextmanager
def checkout():
    """Yield a temporary folder that holds the release as `hermes_bulkhead`."""
    command = ["git", "-C", str(REPOSITORY), "archive", "--prefix=hermes_bulkhead/", COMMIT]
    archive = subprocess.run(command, capture_output=True, check=False)
    if archive.returncode:
        raise SystemExit(f"This benchmark needs a clone whose history has {COMMIT}: {archive.stderr.decode().strip()}")
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)


def start(folder, script, *arguments):
    """Start a script with pipes for its input and output. It gets the release in `folder`, or today's code if None."""
    environment = os.environ | ({"PYTHONPATH": str(folder)} if folder else {})
    command = [sys.executable, str(script), *map(str, arguments)]
    return subprocess.Popen(command, env=environment, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def run(folder, script, *arguments, given=None):
    """Run a script as `start` does, with `given` as JSON on its input, and return the JSON that it prints."""
    with start(folder, script, *arguments) as process:
        printed, _ = process.communicate(json.dumps(given))
    if process.returncode:
        raise SystemExit(f"{Path(script).name} failed on {COMMIT if folder else 'the current code'}.")
    return json.loads(printed)
