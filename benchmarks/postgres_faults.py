"""Bulkhead on real PostgreSQL servers that fail, and behind a real PgBouncer. The exit status is 1 on any failure.

    python benchmarks/postgres_faults.py [PART ...] [--times 10]

rows         Statements that leave out their scope, or name another's rows. Row security must stop them.
kills        The server is killed and restarted, while processes add, forget, promote and check their facts.
failovers    The same, but a synchronous standby takes over: behind one address, or as a second host of the URL.
control      A failover to an asynchronous standby that lags. The check must find lost writes and forgets undone.
cancels      Commits that wait for a missing standby are cancelled, and then retried.
leases       A node is killed or frozen while it holds the night's lease.
pooler       The same traffic through PgBouncer in transaction mode, with 4 server connections and with 1.
             Then every entry point with 1.
refusals     Every entry point, on a node that cannot connect, or has no URL, no key, another key or other settings.
silence      Every entry point, with a database that has stopped answering.
replies      Calls lose their connection after the server has answered: at each round trip, or at `--times` of them.
"""

import argparse
import signal
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from proofs.harness import Outcome
from proofs.lease_holders import lease_holder
from proofs.lost_replies import READS, WRITES, lost_replies
from proofs.refusals import CASES, refusals
from proofs.row_security import row_security
from proofs.server_faults import cancelled_commits, failover, kills, lagging_failover
from proofs.shared_sample import SharedSample
from proofs.small_pools import one_connection, through_pooler

from hermes_bulkhead.tests.postgres_server import NO_SYNCS, PostgresServer

PARTS = ("rows", "kills", "failovers", "control", "cancels", "leases", "pooler", "refusals", "silence", "replies")


def run(part: str, top: str, server: PostgresServer, times: int) -> Iterator[Outcome]:
    def folder() -> Path:
        return Path(mkdtemp(dir=top))

    if part == "rows":
        yield row_security(SharedSample(folder(), server))
    elif part == "kills":
        yield kills(folder(), 2 * times)
    elif part == "failovers":
        yield from (failover(folder(), multi_host=bool(number % 2)) for number in range(times))
    elif part == "control":
        yield lagging_failover(folder())
    elif part == "cancels":
        yield cancelled_commits(folder())
    elif part == "leases":
        yield from (lease_holder(folder(), server, harm) for harm in (signal.SIGKILL, signal.SIGSTOP))
    elif part == "pooler":
        yield from (through_pooler(folder(), server, size, threads=8, writes=20 * times) for size in (4, 1))
        yield one_connection(SharedSample(folder(), server))
    elif part == "refusals":
        site = SharedSample(folder(), server)
        yield from (refusals(site, *case) for case in CASES if case[0] != "silent")
    elif part == "silence":
        site = SharedSample(folder(), server)
        yield from (refusals(site, *case) for case in CASES if case[0] == "silent")
    else:
        site = SharedSample(folder(), server)
        yield from (lost_replies(site, *case, most=times) for case in product((*READS, *WRITES), ("open", "refusing")))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help="by default all")
    parser.add_argument("--times", type=int, default=10, help="scales the kills, failovers, writes and lost replies")
    args, status = parser.parse_args(), 0
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    with TemporaryDirectory() as top, PostgresServer(**NO_SYNCS) as server:
        for part in args.parts or PARTS:
            total = Outcome()
            for outcome in run(part, top, server, args.times):
                total += outcome
            print(part)
            status |= total.show()
            sys.stdout.flush()
    return status


if __name__ == "__main__":
    sys.exit(main())
