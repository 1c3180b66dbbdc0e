"""One process of a busy bot: threads that take turns in chats, and what it measures of itself."""

import gc
import resource
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, count
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random

import psutil

from hermes_bulkhead import BulkheadError, Router
from hermes_bulkhead.benchmarks.proofs.harness import member, word
from hermes_bulkhead.store.fact import Fact, Version, new_uid

DESCRIPTORS = 256
FACTS_AT_FIRST = 5
LARGE, LOCKED = "-large", "-locked"  # two chats outside the traffic
_WRITES = 0.1  # of turns
_THINGS = ("bicycle", "garden", "invoice", "piano", "ladder", "kettle", "passport", "lantern", "canoe", "printer")


@dataclass
class Measured:
    latencies: list[float] = field(default_factory=list)
    written: list[tuple[str, str]] = field(default_factory=list)  # acknowledged: the chat, and the text
    failures: list[str] = field(default_factory=list)
    aside: list[float] = field(default_factory=list)  # how long each call to the large or the locked store took
    peak_descriptors: int = 0
    descriptors: int = 0  # this and the rest: once the threads have ended
    threads: int = 0
    megabytes: float = 0


def sentence(number: int) -> str:
    return f"The {_THINGS[number % len(_THINGS)]} of {word('vo', number)} is kept in room {number % 97}"


def fill(router: Router, chat: str, facts: int) -> None:
    """Many facts in one transaction, which is quicker than any public call."""
    call = router.session(member(chat)).call()
    with call.writing() as store:
        for number in range(facts):
            version = Version(
                number=1, text=sentence(number), recorded_at=store.now, recorded_on=call.runtime.day(), by=call.caller
            )
            store.put(Fact(id=store.new_id(), uid=new_uid(), versions=(version,), trust=0.6, updated_at=store.now))


class Bot:
    def __init__(self, home: Path, number: int, threads: int) -> None:
        self.router, self.number, self.threads = Router.open(home), number, threads
        self._seeds = count(number * 10**6)
        self._texts = count((number + 1) * 10**7)
        self._forgotten = count(1)

    def serve(self, pipe: Connection) -> None:
        resource.setrlimit(resource.RLIMIT_NOFILE, (DESCRIPTORS, DESCRIPTORS))
        for method, *arguments in iter(pipe.recv, None):
            pipe.send(getattr(self, method)(*arguments))

    def fill(self, chats: Sequence[tuple[str, int]]) -> None:
        for chat, facts in chats:
            fill(self.router, chat, facts)

    def work(self, scopes: int, seconds: float, trouble: str | None) -> Measured:
        """Every thread starts its next turn at once, so the machine is saturated and times include queueing."""
        measured, end = Measured(), time.monotonic() + seconds
        weights = list(accumulate(1 / rank for rank in range(1, scopes + 1)))

        def talk(random: Random) -> None:
            [rank] = random.choices(range(scopes), cum_weights=weights)
            self._turn(f"-{rank}", random, measured, writes=random.random() < _WRITES)

        jobs = [(talk, measured.latencies)] * self.threads
        if trouble == "locked":
            jobs.append((lambda random: self._wait_for_lock(random, measured), measured.aside))
        elif trouble == "forget" and self.number == 0:
            jobs.append((lambda random: self._forget(), measured.aside))
        threads = [
            threading.Thread(target=_repeat, args=(job, Random(next(self._seeds)), end, times, measured.failures))
            for job, times in jobs
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            while thread.is_alive():
                measured.peak_descriptors = max(measured.peak_descriptors, psutil.Process().num_fds())
                thread.join(0.1)
        time.sleep(0.05)  # a joined thread takes a moment to leave the kernel's list
        gc.collect()
        process = psutil.Process()
        measured.descriptors, measured.threads = process.num_fds(), process.num_threads()
        measured.megabytes = process.memory_info().rss / 2**20
        return measured

    def _turn(self, chat: str, random: Random, measured: Measured, *, writes: bool) -> None:
        session, number = self.router.session(member(chat, random.randint(1, 3))), random.randrange(FACTS_AT_FIRST)
        asks = random.random() < 0.5
        words = f"where is the {_THINGS[number]} of {word('vo', number)} kept?" if asks else "thanks, see you all later"
        session.begin_turn(words)
        if sentence(number) not in session.recall(words).block and asks:
            measured.failures.append(f"recall missed a fact in chat {chat}")
        if writes:
            measured.written.append((chat, session.add(sentence(next(self._texts))).text))
        session.end_turn()

    def _wait_for_lock(self, random: Random, measured: Measured) -> None:
        try:
            self._turn(LOCKED, random, measured, writes=True)
        except BulkheadError as error:
            if error.code != "busy":
                raise

    def _forget(self) -> None:
        done = self.router.session(member(LARGE, next(self._seeds))).forget(next(self._forgotten))
        if done.already or not (done.complete and done.scrubbed):
            raise AssertionError(f"a forget was left unfinished: {done}")


def _repeat(job: Callable[[Random], None], random: Random, end: float, times: list[float], failures: list[str]) -> None:
    while (start := time.monotonic()) < end:
        try:
            job(random)
        except Exception as error:
            failures.append(f"a call failed after {time.monotonic() - start:.1f} s: {error!r}")
        times.append(time.monotonic() - start)
