"""A home with real files and a clock that tests move."""

import io
import json
import os
import time
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import yaml

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.promotion.shared import shared_memory
from hermes_bulkhead.store.backends.choice import database_of

DAY = 86400
NAMES = {"1": "Ann", "2": "Bob", "3": "Cem"}


def group(chat="-100", author="1", **more):
    fields = {"platform": "telegram", "chat_type": "group", "author_name": NAMES.get(author), **more}
    return Caller(chat_id=chat, author_id=author, **fields)


def dm(author="1", **more):
    return group(more.pop("chat", author), author, chat_type="dm", **more)


def tool(session, action, name="fact_store", **arguments):
    return json.loads(session.call_tool(name, {"action": action, **arguments}))


def texts(memories):
    return [memory.text for memory in memories]


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class World:
    """The clock starts at noon UTC ten days ago, so that commands, which use the real one, agree with it."""

    def __init__(self, home):
        self.home = home
        self.data = home / "plugin-data" / "bulkhead"
        self.now = (time.time() // DAY - 10) * DAY + DAY / 2
        home.mkdir(parents=True, exist_ok=True)
        self.configure()
        self.router = self.restart()

    def restart(self, **options):
        return Router.open(self.home, clock=lambda: self.now, **options)

    def configure(self, memory=None, **settings):
        config = {"timezone": "UTC", "memory": {"provider": "bulkhead", **(memory or {}), "bulkhead": settings}}
        (self.home / "config.yaml").write_text(yaml.safe_dump(config))

    @property
    def site(self):
        return self.router.site()

    def session(self, caller):
        return self.router.session(caller)

    def group(self, *ids, **more):
        return self.session(group(*ids, **more))

    def dm(self, *ids, **more):
        return self.session(dm(*ids, **more))

    def wait(self, days=0, seconds=0):
        self.now += days * DAY + seconds

    def file_of(self, session):
        return Path(self.site.catalog.location(self.site.catalog.name(session.call().access.home.scope)))

    def scope_files(self):
        return sorted(self.data.glob("scopes/*.db"))

    def files_holding(self, needle):
        needle = needle if isinstance(needle, bytes) else needle.encode()
        return [path for path in self.home.rglob("*") if path.is_file() and needle in path.read_bytes()]

    def memory_md(self, name="MEMORY.md"):
        """What every chat sees under that name: the file, or on a database the file's notes and the entries."""
        if os.environ.get("BULKHEAD_DATABASE_URL") or database_of(self.data):
            return shared_memory(self.site.promotion).read(name).content
        path = self.home / "memories" / name
        return path.read_text() if path.exists() else ""

    def cli(self, *arguments):
        """Run a command in this process."""
        from hermes_bulkhead.router.commands.main import main

        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            try:
                code = main([*map(str, arguments), "--home", str(self.home)])
            except SystemExit as stop:
                code = stop.code
        return Result(code, out.getvalue(), err.getvalue())
