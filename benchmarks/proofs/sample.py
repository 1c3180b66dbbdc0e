"""A small home with a promoted chat, a share and a backup, and the operations that faults interrupt."""

import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from hermes_bulkhead import BulkheadError, Router
from hermes_bulkhead.benchmarks.proofs.harness import DAY, bulkhead, configure, file_of, member
from hermes_bulkhead.router.admin.doctor import checks
from hermes_bulkhead.router.admin.nightly import run_nightly

MEMORY = "MEMORY.md"
SETTINGS = {"chat_stores": {"promote_from": ["telegram:-1", "telegram:-3"], "max_new_entries": 4}}
STORED = ("-1", "-2", "-3", "1", "2")
CHATS = (*STORED, "-4")
Held = frozenset[tuple[str, str]]  # each chat, or MEMORY.md, with each text that it has

STANDUP, WIFI = "The stand-up is in the blue room", "The office printer is called Gutenberg"
LUNCH, PARKING = "The canteen closes at three", "Visitors park behind the bakery"
ALLERGY, FORGOTTEN = "Marta is allergic to walnuts", "Oskar hides the spare bicycle in the cellar"
FACTS = (  # chat, author, text
    ("-1", "1", STANDUP),
    ("-1", "2", WIFI),
    ("-1", "3", LUNCH),
    ("-1", "3", PARKING),
    ("-2", "1", "The choir rehearses in the old chapel"),
    ("-2", "2", "Priya conducts the spring concert"),
    ("-3", "3", "Tomas brews the coffee"),
    ("1", "1", ALLERGY),
    ("2", "2", "Yusuf is learning the cello"),
)
AT_FIRST: Held = frozenset(
    {*((chat, text) for chat, _, text in FACTS), ("-2", ALLERGY), (MEMORY, STANDUP), (MEMORY, WIFI)}
)


class Refused(Exception):
    """An operation said that it failed, or that it is not finished."""


@dataclass(frozen=True)
class Step:
    run: Callable[[Path], object]
    gains: Held = frozenset()
    losses: Held = frozenset()

    def after(self, held: Held) -> Held:
        return held - self.losses | self.gains


@dataclass(frozen=True)
class Scenario:
    steps: tuple[Step, ...]
    prepare: Step = Step(lambda home: None)


def build(home: Path) -> None:
    configure(home, **SETTINGS)
    router = Router.open(home, clock=lambda: time.time() - 9 * DAY)
    for chat, author, text in FACTS:
        router.session(member(chat, author)).add(text)
    private = router.session(member("1", "1"))
    router.session(member("-2", "1")).observe(private.me.request_share(private.facts()[0].ref))
    router.session(member("-2", "2")).add(FORGOTTEN)
    _confirm(home, STANDUP, WIFI)
    run_nightly(Router.open(home).site())
    command(home, "backup", backup_of(home))
    forget(home, "-2", FORGOTTEN)


def backup_of(home: Path) -> Path:
    return home / "backup.zip"


def copy(source: Path, home: Path) -> None:
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(source, home)


def read(home: Path) -> tuple[Held, dict[str, str]]:
    """What a new process finds, and the code of each chat's refusal."""
    router, held, refused = Router.open(home), set(), {}
    for chat in CHATS:
        try:
            held |= {(chat, memory.text) for memory in router.session(member(chat, chat.lstrip("-"))).facts()}
        except BulkheadError as error:
            refused[chat] = error.code
    entries = (home / "memories" / MEMORY).read_text().split("§")
    return frozenset(held | {(MEMORY, entry.strip()) for entry in entries if entry.strip()}), refused


def findings(home: Path) -> set[tuple[str, str]]:
    """What `doctor` says of the data: each level and code."""
    return {(finding.level, finding.code) for finding in checks.examine(Router.open(home).site())}


def command(home: Path, *arguments: object) -> None:
    ran = bulkhead(home, *arguments)
    if ran.status:
        raise Refused(" ".join((ran.out + ran.err).split()))


def forget(home: Path, chat: str, text: str) -> None:
    session = Router.open(home).session(member(chat, chat.lstrip("-")))
    done = session.forget(next(memory for memory in session.facts() if memory.text == text))
    if not done.complete:
        raise Refused(done.not_reached[-1])


def _confirm(home: Path, *texts: str) -> None:
    for days, author in ((8, "2"), (7, "3")):
        at = time.time() - days * DAY
        for text in texts:
            Router.open(home, clock=lambda at=at: at).session(member("-1", author)).observe(text)


def _where(chats: tuple[str, ...] = (*CHATS, MEMORY), texts: tuple[str, ...] | None = None) -> Held:
    return frozenset((chat, text) for chat, text in AT_FIRST if chat in chats and (texts is None or text in texts))


def _adding(chat: str, author: str, text: str) -> Step:
    return Step(lambda home: Router.open(home).session(member(chat, author)).add(text), frozenset({(chat, text)}))


def _forgetting(chat: str, text: str) -> Step:
    return Step(lambda home: forget(home, chat, text), losses=_where(texts=(text,)) | {(chat, text)})


def _running(*arguments: str, gains: Held = frozenset(), losses: Held = frozenset()) -> Step:
    return Step(lambda home: command(home, *arguments), gains, losses)


def _lose_files(home: Path) -> None:
    for chat in ("-2", "2"):
        file_of(Router.open(home), member(chat, "2")).unlink()


SCENARIOS = {
    "add": Scenario(
        (
            _adding("-1", "1", "Ingrid waters the ferns"),
            _adding("-2", "4", "The tenors sit by the window"),  # a new member, whom the registry must learn of
            _adding("-4", "2", "Yusuf takes the early train"),  # a new file
        )
    ),
    "forget": Scenario((_forgetting("-1", STANDUP), _forgetting("1", ALLERGY), _forgetting("-1", LUNCH))),
    "promote": Scenario(
        (_running("nightly", gains=frozenset({(MEMORY, LUNCH), (MEMORY, PARKING)})),),
        Step(lambda home: _confirm(home, LUNCH, PARKING)),
    ),
    "erase": Scenario(
        # Their fact about the stand-up stays, as other members stated it too.
        (_running("person", "erase", "telegram:1", "-y", losses=_where(texts=(ALLERGY, FACTS[4][2]))),)
    ),
    "move": Scenario(
        (
            _running(
                *("scopes", "move", "telegram:-1", "telegram:-3", "-y"),
                gains=frozenset(("-3", text) for _, text in _where(("-1",))),
                losses=_where(("-1",)),
            ),
            _forgetting("-3", WIFI),
        )
    ),
    "rotate": Scenario((_running("keys", "rotate", "-y"),)),
    "restore": Scenario(
        (Step(lambda home: command(home, "restore", backup_of(home), "-y"), gains=_where(("-2", "2"))),),
        Step(_lose_files, losses=_where(("-2", "2"))),
    ),
}
