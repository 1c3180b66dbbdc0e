"""What the proofs share: a tally of outcomes, made-up words, and commands run in this process."""

import argparse
import io
import json
import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Self

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.router.commands import main as commands

DAY = 86400


@dataclass
class Outcome:
    counts: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)

    def __iadd__(self, other: Self) -> Self:
        self.counts.update(other.counts)
        self.failures += other.failures
        return self

    def show(self) -> int:
        """Print it, and return the exit status."""
        for name, count in sorted(self.counts.items()):
            print(f"{count:>10,}  {name}")
        for failure in self.failures[:30]:
            print("FAILED", ascii(failure)[1:-1])
        print(f"{len(self.failures):>10,}  failures")
        return int(bool(self.failures))


@dataclass(frozen=True)
class Ran:
    status: int
    out: str
    err: str


class _Overdue(BaseException):
    pass


def word(prefix: str, number: int) -> str:
    """A word of no language, which neither a stemmer nor the reader of numbers changes."""
    return prefix + "".join("bdfghjklmp"[int(digit)] for digit in f"{number:04}") + "k"


def member(chat: object, author: object = 1) -> Caller:
    """Someone in a Telegram group, or in their DM if the two ids are the same."""
    return Caller(platform="telegram", chat_id=chat, chat_type="dm" if chat == author else "group", author_id=author)


def file_of(router: Router, caller: Caller) -> Path:
    catalog = router.site().catalog
    return Path(catalog.location(catalog.name(router.session(caller).call().access.home.scope)))


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """Raise TimeoutError after the block, having stopped it in a way that no `except Exception` in it can catch."""

    def stop(*arguments: object) -> None:
        raise _Overdue

    earlier = signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    except _Overdue:
        raise TimeoutError(f"it hung for {seconds} s") from None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


def configure(home: Path, **settings: object) -> None:
    home.mkdir(parents=True, exist_ok=True)
    config = {"timezone": "UTC", "memory": {"provider": "bulkhead", "bulkhead": settings}}
    (home / "config.yaml").write_text(json.dumps(config))


def bulkhead(home: Path, *arguments: object) -> Ran:
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            status = commands.run(_parser().parse_args(["--json", "--home", str(home), *map(str, arguments)]))
        except SystemExit as stop:
            status = stop.code
    return Ran(status, out.getvalue(), err.getvalue())


@cache
def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bulkhead")
    commands.configure(parser)
    return parser
