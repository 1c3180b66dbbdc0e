"""How long the console's list of chats takes in a home of 10,000, against one of 100.

    python benchmarks/console.py [--chats 10000] [--rounds 60]

Each home has its own `bulkhead serve`. A round asks both for the same pages, in turn: every order, a later page, a
search that matches many chats and one that matches few. Between rounds one chat of each is written to, and there is a
pause of half a second, so that the list is refreshed as it would be in use. Times are wall-clock, over loopback.
The exit status is 1 when the larger home's median is more than twice the smaller's.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager

from proofs.serving import Served

from hermes_bulkhead import Caller, Router

SMALL, MOST = 100, 2.0
KINDS = ("Rowing club", "Book club", "Garden", "Parents' club", "Choir")
QUERIES = ("", "sort=name", "sort=facts&page=3", "sort=size", "sort=scope", "q=club", "q=rowing+5")
OTHER_PAGES = ("review", "shared", "people", "audit")


def write(router, number, text):
    name = f"{KINDS[number % len(KINDS)]} {number}"
    caller = Caller(
        platform="telegram", chat_id=-1000 - number, chat_type="group", author_id=number + 1, chat_name=name
    )
    router.session(caller).add(text)


@contextmanager
def served(chats):
    """Yield a filled home's router, and a function that times one page."""
    with tempfile.TemporaryDirectory() as home:
        router = Router.open(home)
        for number in range(chats):
            write(router, number, f"The meeting is in room {number}")
        token = router.admin().tokens.create("operator").token
        with Served(home) as server:

            def timed(page):
                start = time.perf_counter()
                with closing(server.connect()) as connection:
                    assert connection.ask(f"/console/{page}", token, method="GET").status == 200
                return 1000 * (time.perf_counter() - start)

            timed("tokens")
            yield router, timed


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--chats", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=60)
    args, chance = parser.parse_args(), random.Random(0)
    with ExitStack() as stack:
        homes = {chats: stack.enter_context(served(chats)) for chats in (SMALL, args.chats)}
        first = {chats: timed("chats") for chats, (_, timed) in homes.items()}
        times = {chats: [] for chats in homes}
        for number in range(args.rounds):
            for chats, (router, timed) in homes.items():
                write(router, chance.randrange(chats), f"Locker {number} is free")
                times[chats] += [timed(f"chats?{query}") for query in QUERIES]
            time.sleep(0.5)
        time.sleep(70)
        for chats, (_, timed) in homes.items():
            median, slow = statistics.median(times[chats]), statistics.quantiles(times[chats], n=20)[-1]
            print(f"{chats} chats: median {median:.1f} ms, 95th percentile {slow:.1f} ms")
            print(f"  first after a start {first[chats]:.0f} ms, first after an idle minute {timed('chats'):.0f} ms")
            print("  " + ", ".join(f"{page} {timed(page):.0f} ms" for page in OTHER_PAGES))
    ratio = statistics.median(times[args.chats]) / statistics.median(times[SMALL])
    print(f"Ratio of the medians: {ratio:.2f}; the target is at most {MOST}")
    return int(ratio > MOST)


if __name__ == "__main__":
    sys.exit(main())
