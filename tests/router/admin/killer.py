"""Forks for each line of input, so that the package is imported once. The child dies by SIGKILL at a given step."""

import gc
import os
import signal
import sys
import tempfile
from contextlib import redirect_stdout
from importlib.util import find_spec

from hermes_bulkhead.router.commands import main
from hermes_bulkhead.store.backends.sqlite.database import Database

if find_spec("psycopg"):
    from hermes_bulkhead.store.backends.postgres.session import Session


def run(step, arguments):
    steps = iter(range(step))

    def count():
        if next(steps, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)

    def before_a_rename_or_deletion(event, details):
        if event in ("os.rename", "os.remove", "os.link") and os.path.exists(details[0]):  # noqa: PTH110
            count()

    def rows(self, sql, values=(), real=Database.rows):
        if sql == "COMMIT" and self.connection.total_changes:
            count()
        return real(self, sql, values)

    if find_spec("psycopg"):

        def send(self, batch, commit, real=Session._run):
            if commit and self._writes and self.durable:
                count()
            return real(self, batch, commit)

        Session._run = send
    Database.rows = rows
    sys.addaudithook(before_a_rename_or_deletion)
    sys.stdout = sys.stderr
    os._exit(main.main(arguments))


# What a command loads on first use is loaded here, once for all children.
with tempfile.TemporaryDirectory() as home, redirect_stdout(sys.stderr):
    for command in (
        "facts add Chess --scope profile",
        "facts add Tea --scope profile",
        "backup {home}/backup",
        "facts forget 1 --scope profile --yes",
        "scopes move profile space:club --yes",
        "restore {home}/backup --yes",
        "keys rotate --yes",
    ):
        assert main.main([*(word.format(home=home) for word in command.split()), "--home", home]) == 0
gc.freeze()  # or each child's collector would touch, and so copy, every page
for line in sys.stdin:
    step, url, *arguments = line.rstrip("\n").split("\t")
    if (child := os.fork()) == 0:
        os.environ["BULKHEAD_DATABASE_URL"] = url
        run(int(step), arguments)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
