"""Hostile input: tool arguments, messages, settings, selectors, importers and MEMORY.md. POSIX only.

    python benchmarks/fuzz.py [--cases 1000] [--only settings] [--seed 0]

Each case runs in a fresh copy of a small home. It must be accepted or refused with a reason: any other exception,
an `internal` error and a hang all fail, also where Bulkhead only logs them. Settings that could reach a model, a
server or a file outside the home are never fuzzed. `--only TARGET --seed N --cases 1` repeats a failure.
"""

import argparse
import logging
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random

from proofs import sample
from proofs.harness import Outcome, configure, deadline
from proofs.targets import TARGETS, Case, Crash

from hermes_bulkhead import BulkheadError

_HANG = 10
_HUGE = 10_000_000
_AT_ONCE = 0.5  # seconds of CPU


def fuzz(base: Path, target: Callable[[Case], bool], seeds: Iterable[int]) -> Outcome:
    outcome, home = Outcome(), base.with_name("home")
    for seed in seeds:
        sample.copy(base, home)
        case, accepted = Case(home, Random(seed)), False
        try:
            with deadline(_HANG), _no_logged_crash(), suppress(BulkheadError):
                accepted = target(case)
        except Exception as error:
            outcome.failures.append(f"{target.__name__}, seed {seed}: {error!r:.150} on {case.given!r:.400}")
        outcome.counts[f"{target.__name__}: {'accepted' if accepted else 'refused'}"] += 1
    return outcome


def huge_messages(base: Path) -> tuple[dict[str, float], Outcome]:
    """The CPU time of each call that is handed 10 MB, and whether any of it was kept."""
    home, seconds, outcome = base.with_name("home"), {}, Outcome()
    sample.copy(base, home)
    configure(home, capture="rules", chat_stores={"promote_from": "telegram:-2"})
    case = Case(home, Random(0))
    session, before = case.session(), sample.read(home)
    session.recall("明天下午三点 Marta")  # loading word lists is not the message's cost
    calls = {
        "observe": session.observe,
        "recall": session.recall,
        "search": session.search,
        "add": session.add,
        "add, as a keyword": lambda text: session.add("Priya conducts the spring concert", keywords=[text]),
        "tool add": lambda text: case.tool(session, "fact_store", {"action": "add", "content": text}),
        "tool search": lambda text: case.tool(session, "fact_store", {"action": "search", "query": text}),
        "tool call as text": lambda text: case.tool(session, "fact_store", f'{{"action": "add", "content": "{text}"}}'),
    }
    for unit in ("Remember that Marta rows. ", "a", "明天下午三点", " "):
        text = "x" + unit * (_HUGE // len(unit.encode())) + "x"
        for name, call in calls.items():
            start = time.process_time()
            with deadline(_HANG), _no_logged_crash(), suppress(BulkheadError):
                call(text)
            seconds[name] = max(seconds.get(name, 0), time.process_time() - start)
            outcome.counts["calls with 10 MB"] += 1
    if sample.read(home) != before or sum(path.stat().st_size for path in home.rglob("*")) > _HUGE // 10:
        outcome.failures.append("something of a 10 MB message was kept")
    return seconds, outcome


@contextmanager
def _no_logged_crash() -> Iterator[None]:
    logger, log = logging.getLogger("hermes_bulkhead"), BufferingHandler(1000)
    logger.addHandler(log)
    try:
        yield
    finally:
        logger.removeHandler(log)
    if crashes := [record.getMessage() for record in log.buffer if "Internal fault" in record.getMessage()]:
        raise Crash(crashes[0])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cases", type=int, default=1000, help="for each target")
    parser.add_argument("--only", choices=[target.__name__ for target in TARGETS])
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    parser.add_argument("--folder", type=Path, help="where the homes are made")
    args, outcome = parser.parse_args(), Outcome()
    with tempfile.TemporaryDirectory(dir=args.folder) as folder:
        sample.build(base := Path(folder, "base"))
        for target in TARGETS:
            if args.only in (None, target.__name__):
                outcome += fuzz(base, target, range(args.seed, args.seed + args.cases))
        if not args.only:
            seconds, huge = huge_messages(base)
            outcome += huge
            outcome.failures += [f"10 MB to {name} is slow" for name, taken in seconds.items() if taken > _AT_ONCE]
            print("CPU time for 10 MB:", ", ".join(f"{name} {taken * 1000:.0f} ms" for name, taken in seconds.items()))
    return outcome.show()


if __name__ == "__main__":
    sys.exit(main())
