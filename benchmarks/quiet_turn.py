"""A turn that stores nothing, against the first release: python benchmarks/quiet_turn.py DATA

A chat has the 2,000 facts of recall_speed.py, and each turn is `begin_turn`, `recall` and `end_turn` with one of its
questions. Each version runs in a process of its own, on a copy of one home, and they take turns so that a busy machine
slows both alike. Times are medians. The exit status is 1 when a target is missed.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from statistics import median

import released
from hermes_bulkhead import Caller, Router

CALLERS = {
    "group": Caller(platform="telegram", chat_id="-100", chat_type="group", author_id="7", session_id="group"),
    "private chat": Caller(platform="telegram", chat_id="7", chat_type="dm", author_id="7", session_id="private"),
}
CONFIG = {"memory": {"provider": "bulkhead", "bulkhead": {"limits": {"writes_per_hour": 0}}}}
# The first release does more work in each turn while the facts are under a day old.
AGES = {"today's facts": 0, "older facts": 2 * 86400}
QUERIES, BATCH, FACTOR = 600, 10, 3


def fill(home, texts):
    (home / "config.yaml").write_text(json.dumps(CONFIG))
    router = Router.open(home)
    for caller in CALLERS.values():
        for text in texts:
            router.session(caller).add(text)


def serve(home):
    """Answer each line of questions with each turn's wall-clock and CPU milliseconds, and whether it recalled."""
    routers = {age: Router.open(home, clock=lambda later=later: time.time() + later) for age, later in AGES.items()}
    for line in sys.stdin:
        chat, age, questions = json.loads(line)
        turns = []
        for question in questions:
            wall, cpu = time.perf_counter(), time.thread_time()
            session = routers[age].session(CALLERS[chat])
            session.begin_turn(question)
            recalled = bool(session.recall(question).facts)
            session.end_turn()
            turns.append((1000 * (time.perf_counter() - wall), 1000 * (time.thread_time() - cpu), recalled))
        print(json.dumps(turns), flush=True)


def compare(table, chat, age, processes, questions):
    turns = [[] for _ in processes]
    for at in range(0, len(questions), BATCH):
        for process, taken in zip(processes, turns, strict=True):
            print(json.dumps([chat, age, questions[at : at + BATCH]]), file=process.stdin, flush=True)
            taken += json.loads(process.stdout.readline())
    if any(sum(turn[2] for turn in taken) < len(taken) / 2 for taken in turns):
        raise SystemExit("A version recalls nothing for most questions, so its times would mean nothing.")
    wall, cpu = ([median(turn[part] for turn in taken) for taken in turns] for part in (0, 1))
    table.row(f"A turn in a {chat}, {age}, ms", "", *(f"{taken:.2f}" for taken in wall))
    table.row("  times as fast", f">= {FACTOR}", f"{wall[1] / wall[0]:.1f}", met=wall[1] >= FACTOR * wall[0])
    table.row("  of which CPU, ms", "", *(f"{taken:.2f}" for taken in cpu))


def measure(data):
    from peers import Table  # these two import what the first release lacks
    from recall_speed import SMALL, inputs

    texts, questions = inputs(data, QUERIES)
    table = Table("Bulkhead", released.COMMIT)
    with released.checkout() as old, tempfile.TemporaryDirectory() as folder:
        theirs, ours = Path(folder, "theirs"), Path(folder, "ours")
        theirs.mkdir()
        released.run(old, __file__, theirs, "--fill", given=texts[:SMALL])
        shutil.copytree(theirs, ours)
        with (
            released.start(None, __file__, ours, "--serve") as today,
            released.start(old, __file__, theirs, "--serve") as first,
        ):
            # Each takes its own questions, so that none finds its words in a cache.
            for at, (age, chat) in enumerate(product(AGES, CALLERS)):
                compare(table, chat, age, (today, first), questions[at :: len(AGES) * len(CALLERS)])
    return int(table.missed)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--fill", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.fill:
        return print(json.dumps(fill(given.data, json.load(sys.stdin))))
    return serve(given.data) if given.serve else measure(given.data)


if __name__ == "__main__":
    raise SystemExit(main())
