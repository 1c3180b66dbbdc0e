"""A bot in 10,000 chats with Zipf traffic: 4 processes of 8 threads, with 256 descriptors each. Linux only.

    python benchmarks/load.py [--scopes 10000] [--seconds 20] [--large 100000] [--folder DIR]

A turn is begin_turn, recall and end_turn; half of them recall a fact, and one in ten also adds one. The same
processes serve a tenth of the scopes, then all of them, then all of them beside a store of 100,000 facts that is
being forgotten from, and beside a store that is locked. Every acknowledged write is read back at the end.
"""

import argparse
import multiprocessing
import sqlite3
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np
from proofs.harness import Outcome, configure, file_of, member
from proofs.traffic import FACTS_AT_FIRST, LARGE, LOCKED, Bot, Measured, fill

from hermes_bulkhead import Router

CACHE_MB = 8  # small enough to fill, so that what grows beyond it is a leak
_MOST_SLOWDOWN = 1.5
_MOST_GROWTH = 1.15
_GAUGES = ("descriptors", "peak_descriptors", "threads", "megabytes")


@dataclass(frozen=True)
class Size:
    scopes: int = 10_000
    seconds: float = 20
    large: int = 100_000
    processes: int = 4
    threads: int = 8


Phases = dict[str, list[Measured]]


def run(home: Path, size: Size) -> tuple[Phases, Outcome]:
    configure(home, cache_mb=CACHE_MB)
    router, few, phases = Router.open(home), size.scopes // 10, {}
    fill(router, LOCKED, FACTS_AT_FIRST)
    with _bots(home, size) as pipes:

        def populate(chats: list[tuple[str, int]]) -> None:
            _send(pipes, [("fill", chats[number :: len(pipes)]) for number in range(len(pipes))])
            _gather(pipes)

        def phase(name: str, scopes: int, trouble: str | None = None) -> None:
            with closing(sqlite3.connect(file_of(router, member(LOCKED)), isolation_level=None)) as lock:
                if trouble == "locked":
                    lock.execute("BEGIN EXCLUSIVE")
                _send(pipes, [("work", scopes, size.seconds, trouble)] * len(pipes))
                time.sleep(size.seconds)
            phases[name] = _gather(pipes)

        populate([(f"-{rank}", FACTS_AT_FIRST) for rank in range(few)])
        phase("warm-up", few)
        phase("a tenth", few)
        populate([(f"-{rank}", FACTS_AT_FIRST) for rank in range(few, size.scopes)])
        phase("all", size.scopes)
        phase("locked file", size.scopes, "locked")
        phase("all again", size.scopes)
        # Last, and filled from here, because the allocator keeps what work on a large store once needed.
        fill(router, LARGE, size.large)
        phase("large forget", size.scopes, "forget")
    return phases, _verify(router, phases)


@contextmanager
def _bots(home: Path, size: Size) -> Iterator[list[Connection]]:
    context, pipes, processes = multiprocessing.get_context("fork"), [], []
    try:
        for number in range(size.processes):
            ours, theirs = context.Pipe()
            processes.append(context.Process(target=Bot(home, number, size.threads).serve, args=(theirs,)))
            processes[-1].start()
            theirs.close()
            pipes.append(ours)
        yield pipes
    finally:
        for process in processes:
            process.kill()
            process.join()


def _send(pipes: Sequence[Connection], orders: Sequence[tuple]) -> None:
    for pipe, order in zip(pipes, orders, strict=True):
        pipe.send(order)


def _gather(pipes: Sequence[Connection]) -> list[Measured]:
    return [pipe.recv() for pipe in pipes]


def _verify(router: Router, phases: Phases) -> Outcome:
    outcome, written = Outcome(), defaultdict(set)
    for name, bots in phases.items():
        for bot, first in zip(bots, phases["warm-up"], strict=True):
            outcome.counts.update({"turns": len(bot.latencies), "writes acknowledged": len(bot.written)})
            outcome.failures += [f"{name}: {failure}" for failure in bot.failures]
            if bot.descriptors > first.descriptors or bot.threads > first.threads:
                outcome.failures.append(f"{name}: {bot.descriptors} descriptors and {bot.threads} threads are left")
            for chat, text in bot.written:
                written[chat].add(text)
    for chat, texts in written.items():
        stored = {memory.text for memory in router.session(member(chat)).facts()}
        outcome.counts["writes read back"] += len(texts & stored)
        if not texts <= stored or len(stored) != len(texts) + FACTS_AT_FIRST:
            outcome.failures.append(f"chat {chat} lost {len(texts - stored)} writes, and has {len(stored)} facts")
    return outcome


def _percentile(bots: list[Measured], percent: int) -> float:
    return float(np.percentile([seconds for bot in bots for seconds in bot.latencies], percent)) * 1000


def _show(phases: Phases, size: Size) -> list[str]:
    """Print the figures, and return the targets that they miss."""
    print(f"{size}\n{'':14}turns/s  p50 ms  p95 ms  p99 ms  max ms  descriptors (peak)  threads  MB, largest process")
    for name, bots in phases.items():
        times = "".join(f"{_percentile(bots, percent):8.1f}" for percent in (50, 95, 99, 100))
        most = {key: max(getattr(bot, key) for bot in bots) for key in _GAUGES}
        print(
            f"{name:14}{sum(len(bot.latencies) for bot in bots) / size.seconds:7.0f}{times}"
            f"{most['descriptors']:13} ({most['peak_descriptors']:>4}){most['threads']:9}{most['megabytes']:7.0f}"
        )
    for name in ("locked file", "large forget"):
        aside = [seconds for bot in phases[name] for seconds in bot.aside]
        print(f"{name}: {len(aside)} calls to that store, the longest {max(aside):.1f} s")
    pairs = (("all", "a tenth"), ("locked file", "all again"), ("large forget", "all again"))
    ratios = [
        (f"p95, {name} to {base}", _percentile(phases[name], 95) / _percentile(phases[base], 95), _MOST_SLOWDOWN)
        for name, base in pairs
    ]
    before, after = (sum(bot.megabytes for bot in phases[name]) for name in ("a tenth", "all again"))
    ratios.append(("memory, all again to a tenth", after / before, _MOST_GROWTH))
    for name, ratio, most in ratios:
        print(f"{name}: {ratio:.2f} (at most {most})")
    return [f"{name} is {ratio:.2f}" for name, ratio, most in ratios if ratio > most]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in vars(Size()).items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--folder", type=Path, help="where the home is made; its disk is part of the result")
    args = vars(parser.parse_args())
    with tempfile.TemporaryDirectory(dir=args.pop("folder")) as home:
        phases, outcome = run(Path(home), Size(**args))
    outcome.failures += _show(phases, Size(**args))
    return outcome.show()


if __name__ == "__main__":
    sys.exit(main())
