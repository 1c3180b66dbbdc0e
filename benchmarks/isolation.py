"""Random callers, settings, tools, shares and nights, checked against a model of who may see what.

    python benchmarks/isolation.py [--operations 1000000] [--processes 2] [--folder /dev/shm]
    python benchmarks/isolation.py --plant
    python benchmarks/isolation.py --served [--operations 100000]
    python benchmarks/isolation.py --postgres [--operations 100000]

Every fact holds a marker. Each reply, recall block, error, prompt to a model, nightly report, shared file and log
is searched for markers, and whoever may read a fact must also find it. An operation is one call to Bulkhead.
A failure names its seed, which `--seed N --operations 1` plays again.

With --served, the chats' calls go over HTTP and MCP to `bulkhead serve` with two workers, each to either one. Hosts
with narrow selectors also make up callers, and tokens are tried where they must not work.

With --postgres, two homes share one database on a server that it starts, and each call goes to either. Both start each
night at once, the promoted entries are read from the other home after each move, and the tables are searched too.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from tempfile import TemporaryDirectory

from proofs.episodes import OPERATIONS, PLANTS, episode, hunt
from proofs.harness import Outcome


def show_plants(seed: int, folder: Path | None) -> int:
    missed = 0
    for plant in PLANTS:
        outcome = hunt(plant, range(seed, seed + 100), folder)
        caught = outcome.counts["violations: leak"]
        missed += not caught
        print(f"{'Caught' if caught else 'MISSED'} within {outcome.counts['operations']:,} operations: {plant}")
        print(*(f"    {failure[:200]}" for failure in outcome.failures[-1:]))
    return int(missed > 0)


def in_processes(seeds: range, folder: Path | None, processes: int) -> Iterator[Outcome]:
    with Pool(processes) as pool:
        yield from pool.imap_unordered(partial(episode, folder=folder), seeds)


def served(seeds: range, folder: Path | None) -> Iterator[Outcome]:
    from proofs.remote import served_episode, two_workers

    with TemporaryDirectory(dir=folder) as home, two_workers(Path(home)) as site:
        yield from (served_episode(site, seed) for seed in seeds)


def shared(seeds: range) -> Iterator[Outcome]:
    from proofs.two_homes import shared_episode

    from hermes_bulkhead.tests.postgres_server import NO_SYNCS, PostgresServer

    with PostgresServer(**NO_SYNCS) as server:
        yield from (shared_episode(server, seed) for seed in seeds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--operations", type=int, default=20_000)
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0, help="of the first episode")
    parser.add_argument("--folder", type=Path, help="where the homes are made")
    parser.add_argument("--plant", action="store_true", help="show that each of three planted bugs is caught")
    parser.add_argument("--served", action="store_true", help="go through a server, in one process")
    parser.add_argument("--postgres", action="store_true", help="use two homes on one database, in one process")
    args = parser.parse_args()
    if args.plant:
        return show_plants(args.seed, args.folder)
    seeds = range(args.seed, args.seed - (-args.operations // OPERATIONS))
    total, start = Outcome(), time.monotonic()
    outcomes = served(seeds, args.folder) if args.served else in_processes(seeds, args.folder, args.processes)
    for done, outcome in enumerate(shared(seeds) if args.postgres else outcomes, 1):
        total += outcome
        if done % 100 == 0:
            print(f"{total.counts['operations']:,} operations, {len(total.failures)} failures", file=sys.stderr)
    status = total.show()
    print(
        f"{total.counts['operations']:,} operations in {len(seeds):,} homes: {total.counts['violations: leak']} leaks. "
        f"{time.monotonic() - start:.0f} s in {args.processes} process(es)."
    )
    return status


if __name__ == "__main__":
    sys.exit(main())
