"""Forks for each line of input, so that the package is imported once. The child dies by SIGKILL at a given step."""

import os
import signal
import sys
import tempfile
from contextlib import redirect_stdout

from hermes_bulkhead.router.commands import main
from hermes_bulkhead.store.database import Database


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

    Database.rows = rows
    sys.addaudithook(before_a_rename_or_deletion)
    sys.stdout = sys.stderr
    os._exit(main.main(arguments))


with tempfile.TemporaryDirectory() as home, redirect_stdout(sys.stderr):  # this loads the language data
    for command in (["add", "Chess is on Fridays"], ["forget", "1", "--yes"]):
        main.main(["facts", *command, "--scope", "profile", "--home", home])
for line in sys.stdin:
    step, *arguments = line.rstrip("\n").split("\t")
    if (child := os.fork()) == 0:
        run(int(step), arguments)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
