"""What a night costs: evidence against the journal's length, a night with nothing new, and counting many stores.

    python benchmarks/night.py DATA [--stores 10000]

DATA holds locomo/ with messages.jsonl and facts.jsonl. The journal is the largest conversation, repeated as often
as it takes, and the facts are 200 of that conversation's. Times are CPU seconds in a process that has loaded its
language data. The exit status is 1 when a target is missed.
"""

import argparse
import json
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.router.admin.nightly import run_nightly
from hermes_bulkhead.store import journal

FACTS, LENGTHS, DAY = 200, (2_000, 20_000), 86400
MOST_GROWTH, MOST_IDLE, MOST_COUNTING = 1.5, 0.1, 3.0


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def caller(chat, speaker=None):
    return Caller(platform="telegram", chat_id=chat, chat_type="group", author_id=speaker, author_name=speaker)


def timed(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def nights(facts, messages, length):
    """The first night over a journal of this length, and the next one."""
    with tempfile.TemporaryDirectory() as home:
        router = Router.open(home, {"chat_stores": {"promote_from": ["telegram:1"], "min_authors": 1}})
        chat, start = router.session(caller("1")), time.time() - 50 * DAY
        for fact in facts:
            chat.add(fact["text"])
        with chat.call().writing() as store:
            for number, row in enumerate(islice(cycle(messages), length)):
                at = start + number * 50 * DAY / length
                journal.record(store, journal.Message(str(number), row["text"], at, caller("1", row["speaker"])), 60)
        (first, report), (second, idle) = (timed(lambda: run_nightly(router.site())) for _ in range(2))
    assert not report.failed and not idle.failed
    return first, second, len(facts) - report.held["min_days"]


def counting(stores):
    """A whole night over unpromoted stores, and only opening each file to count one table. The best of three."""
    with tempfile.TemporaryDirectory() as home:
        router = Router.open(home, {})
        for number in range(stores):
            router.session(caller(str(number))).add(f"The locker code of desk {number} is kept at reception")
        site = router.site()

        def plainly():
            for name in site.catalog.names():
                with closing(sqlite3.connect(site.catalog.location(name))) as connection:
                    connection.execute("SELECT count(*) FROM facts").fetchone()

        runs = [(timed(lambda: run_nightly(site)), timed(plainly)[0]) for _ in range(3)]
    assert all(sum(store.facts for store in report.stores) == stores for (_, report), _ in runs)
    return min(ours for (ours, _), _ in runs), min(plain for _, plain in runs)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--stores", type=int, default=10_000)
    args = parser.parse_args()
    folder = next(path for path in (args.data / "locomo", args.data / "retrieval/locomo", args.data) if path.is_dir())
    facts, messages = rows(folder / "facts.jsonl"), rows(folder / "messages.jsonl")
    [(chat, _)] = Counter(fact["chat"] for fact in facts).most_common(1)
    facts, messages = ([row for row in each if row["chat"] == chat] for each in (facts, messages))

    nights(facts[:FACTS], messages, 300)
    checks, firsts = [], []
    for length in LENGTHS:
        first, second, confirmed = nights(facts[:FACTS], messages, length)
        firsts.append(first / length)
        print(
            f"{FACTS} facts, {length} messages: {first:.2f} s, {confirmed} confirmed; then {second:.3f} s", flush=True
        )
        checks.append((f"nothing new over the first night, {length} messages", second / first, MOST_IDLE))
    checks.append(("cost of a message, long journal over short", firsts[1] / firsts[0], MOST_GROWTH))
    ours, plain = counting(args.stores)
    print(f"{args.stores} stores: {ours:.2f} s; only opening and counting {plain:.2f} s")
    checks.append(("the night over only opening and counting", ours / plain, MOST_COUNTING))
    for name, value, most in checks:
        print("ok    " if value <= most else "MISSED", f"{name}: {value:.3f} (at most {most})")
    return int(any(value > most for _, value, most in checks))


if __name__ == "__main__":
    raise SystemExit(main())
