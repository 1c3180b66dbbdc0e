"""Processes whose threads add, list and forget without a pause, and hold Bulkhead to every answer that it gave."""

import logging
import multiprocessing
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from hermes_bulkhead import BulkheadError, Memory, Router
from hermes_bulkhead.benchmarks.proofs.harness import Outcome, member, word
from hermes_bulkhead.benchmarks.proofs.nodes import UNLIMITED, next_night, node
from hermes_bulkhead.store.backends.postgres import leases

CHATS = ("-1", "-2", "-3", "-4")
SETTINGS = UNLIMITED | {"chat_stores": {"promote_from": ["telegram:-1"], "personal": "promote"}}
MISSING, RETURNED = "an acknowledged fact is missing", "a forgotten or refused fact is there"
_PATIENCE = 90  # seconds, after which a call counts as hanging
_PROCESSES = multiprocessing.get_context("spawn")


@dataclass
class Account:
    """What one thread was told of its own facts, which all are in one chat. A text in neither set is in doubt."""

    chat: str
    held: set[str] = field(default_factory=set)
    absent: set[str] = field(default_factory=set)
    outcome: Outcome = field(default_factory=Outcome)

    def compare(self, listed: list[Memory]) -> None:
        texts = [memory.text for memory in listed]
        for fault, wrong in (
            (MISSING, self.held - {*texts}),
            (RETURNED, self.absent & {*texts}),
            ("a fact is there twice", len(texts) - len({*texts})),
            ("another chat's fact is there", [text for text in texts if not text.endswith(_place(self.chat))]),
        ):
            if wrong:
                self.outcome.failures.append(f"{fault} in chat {self.chat}: {wrong}")


class Witness:
    """One thread's calls. `excused` are the error codes that the fault under test may cause."""

    def __init__(self, router: Router, number: int, excused: frozenset[str], beat: Callable[[], None]) -> None:
        self.router, self.number, self.excused, self.beat = router, number, excused, beat
        self.account, self.random = Account(CHATS[number % len(CHATS)]), Random(number)
        self._numbers, self._facts = count(number * 10**6), {}

    def work(self, stop: Any) -> None:
        moves = {self.add: 8, self.forget: 3, self.look: 3, self.promote: 3}
        while not (stop.is_set() or self.account.outcome.failures):
            [move], start = self.random.choices([*moves], [*moves.values()]), time.monotonic()
            try:
                move()
            except BulkheadError as error:
                self.account.outcome.counts[f"{move.__name__} refused: {error.code}"] += 1
                if error.code not in self.excused:
                    self.account.outcome.failures.append(f"{move.__name__} gave {error.code}: {error}")
                time.sleep(0.05)
            except Exception as error:
                self.account.outcome.failures.append(f"{move.__name__} crashed: {error!r}")
            if (taken := time.monotonic() - start) > _PATIENCE:
                self.account.outcome.failures.append(f"{move.__name__} took {taken:.0f} s")

    def add(self) -> str:
        text = f"The {word('vo', next(self._numbers))} crate{_place(self.account.chat)}"
        try:
            self._facts[text] = self._session(self.random.randrange(1, 50)).add(text)  # many are new members
        except BulkheadError as error:
            if error.code != "outcome_unknown":
                self.account.absent.add(text)
            raise
        self.account.held.add(text)
        self._acknowledged("adds")
        return text

    def forget(self, text: str | None = None) -> bool:
        if not self.account.held:
            return False
        self.account.held.remove(text := text or self.random.choice(sorted(self.account.held)))
        try:
            done = self._session().forget(self._facts[text])
        except BulkheadError as error:
            if error.code != "outcome_unknown":
                self.account.held.add(text)
            raise
        self.account.absent.add(text)
        self._acknowledged("forgets")
        if not (done.complete or self.excused):
            self.account.outcome.failures.append(f"a forget was left unfinished: {done.not_reached}")
        return done.complete

    def look(self) -> None:
        session = self._session()
        session.begin_turn(question := "where is the crate?")
        session.recall(question)
        self.account.compare(session.facts())
        session.end_turn()
        self.account.outcome.counts["lists compared"] += 1

    def promote(self) -> None:
        """The operator approves a fact, a night runs, and a forget takes it out of every prompt."""
        if self.account.chat != CHATS[0]:
            return
        text = self.add()
        try:
            self.router.admin().promotions.approve(str(self._facts[text].id), scope=f"telegram:{CHATS[0]}", force=True)
            report = self.router.admin().nightly()
        except BulkheadError as error:
            if error.code != "busy":  # another thread's night
                raise
        else:
            self.account.outcome.counts["nights"] += 1
            if report.failed and not self.excused:
                self.account.outcome.failures.append(f"a night failed: {report.alerts}")
        stranger = self.router.session(member("-99"))
        self.account.outcome.counts["facts promoted"] += text in stranger.system_prompt()
        if self.forget(text) and text in stranger.system_prompt():
            self.account.outcome.failures.append("a forgotten fact is still promoted")

    def _session(self, author: int = 1) -> Any:
        return self.router.session(member(self.account.chat, author))

    def _acknowledged(self, what: str) -> None:
        self.account.outcome.counts[f"{what} acknowledged"] += 1
        self.beat()


class Crowd:
    """The processes, each with a home of its own, as their parent sees them."""

    def __init__(self, processes: int) -> None:
        self.outcome = Outcome()
        self.writes = _PROCESSES.Array("i", processes)
        self.stopped = _PROCESSES.Event()  # at the end, or at the first failure

    def wait_for(self, writes: int) -> float:
        """Wait until each process has had that many more writes acknowledged, and return the seconds."""
        start, before = time.monotonic(), list(self.writes)
        while any(now < then + writes for now, then in zip(self.writes, before, strict=True)):
            if time.monotonic() > start + _PATIENCE or self.stopped.is_set():
                self.outcome.failures.append("the writes came to a halt")
                break
            time.sleep(0.01)
        return time.monotonic() - start


@contextmanager
def crowd(
    folder: Path, url: str, processes: int, threads: int, excused: frozenset[str] = frozenset()
) -> Iterator[Crowd]:
    """Keep a database busy during the block. Then a new node must find all that was acknowledged, and nothing else."""
    seen, results = Crowd(processes), _PROCESSES.Queue()
    stop = seen.stopped
    children = []
    for number in range(processes):
        home = node(folder / f"node-{number}", url, **SETTINGS).home
        arguments = (home, number, threads, excused, seen.writes, stop, results)
        children.append(_PROCESSES.Process(target=_process, args=arguments, daemon=True))
        children[-1].start()
    try:
        yield seen
        stop.set()
        accounts = [account for _ in children for account in results.get(timeout=2 * _PATIENCE)]
    finally:
        for child in children:
            child.kill()
            child.join()
    router = node(folder / "auditor", url, **SETTINGS)
    if (report := next_night(router, _PATIENCE)) is None:  # a lease that was not given back has to run out
        seen.outcome.failures.append("no night could run afterwards")
    elif report.failed:
        seen.outcome.failures.append(f"the night afterwards failed: {report.alerts}")
    prompt = router.session(member("-99")).system_prompt()
    for account in accounts:
        account.compare(router.session(member(account.chat)).facts())
        seen.outcome += account.outcome
        seen.outcome.failures += [f"a forgotten fact is promoted: {text}" for text in account.absent if text in prompt]
    seen.outcome.failures += [f"doctor found {each.code}" for each in router.admin().doctor().problems]


def _process(
    home: Path, number: int, threads: int, excused: frozenset[str], writes: Any, stop: Any, results: Any
) -> None:
    def beat() -> None:
        with writes.get_lock():
            writes[number] += 1

    def work(witness: Witness) -> None:
        witness.work(stop)
        stop.set()

    logging.disable(logging.WARNING)
    if "lease_lost" in excused:
        leases.TERM = 2  # so that one which a fault has left behind holds up the run for less
    router = Router.open(home)
    witnesses = [Witness(router, number * threads + each, excused, beat) for each in range(threads)]
    running = [threading.Thread(target=work, args=(each,)) for each in witnesses]
    for thread in running:
        thread.start()
    for thread in running:
        thread.join()
    results.put([each.account for each in witnesses])


def _place(chat: str) -> str:
    return f" is in the {word('qz', -int(chat))} shed"
