"""What recall and adding cost in time, disk and memory, beside holographic and FTS5.

    python benchmarks/recall_speed.py DATA

Facts are spliced from DATA/locomo's, with a rare name in each; the queries are its questions. Times are wall-clock
medians, taken in turns so that a busy machine slows all systems alike. The exit status is 1 when a target is missed.
"""

import argparse
import gc
import json
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from statistics import median

import psutil
from peers import SETTINGS, Bulkhead, Fts5, Holographic, Table, enter, holographic_hurried, rows

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.router.facts.drafts import Draft, version_of
from hermes_bulkhead.store.entities import links
from hermes_bulkhead.store.fact import Fact, new_uid

SMALL, LARGE = 2_000, 100_000
QUERIES, ADDS, TURN = 200, 60, 20
SCOPES, FACTS_A_SCOPE, CACHE_MB = 300, 100, 2
MB = 2**20


def spliced(texts, count):
    chance, made = random.Random(0), {}
    while len(made) < count:
        head, tail = (text.rstrip(".").split() for text in chance.sample(texts, 2))
        name = "".join(random.Random(int(count ** chance.random())).choices("bdgklmnrstaeiou", k=7))
        made[" ".join([*head[: len(head) // 2], name, *tail[len(tail) // 2 :]]) + "."] = None
    return list(made)


def inputs(data, queries=QUERIES):
    texts = spliced([fact["text"] for fact in rows(data / "locomo" / "facts.jsonl")], LARGE + ADDS)
    asked = [row["text"] for row in rows(data / "locomo" / "questions.jsonl") if row["gold"]]
    return texts, random.Random(0).sample(asked, queries)


def fill(session, texts):
    """The store's bulk path: what an add stores, in one transaction."""
    call = session.call()
    with call.writing("add") as store:
        versions = (version_of(call, Draft(), text) for text in texts)
        facts = (
            Fact(id=store.new_id(), uid=new_uid(), versions=(version,), trust=0.5, updated_at=version.recorded_at)
            for version in versions
        )
        for fact in facts:
            store.put(links.link(store, fact))


def medians(actions, inputs):
    """The median milliseconds of each action."""
    times = [[] for _ in actions]
    for at in range(0, len(inputs), TURN):
        for action, taken in zip(actions, times, strict=True):
            for given in inputs[at : at + TURN]:
                start = time.perf_counter()
                action(given)
                taken.append(1000 * (time.perf_counter() - start))
    return [median(taken) for taken in times]


def compare(table, name, times, factors):
    """`factors` has the target against each peer, by its column."""
    table.row(f"{name}, ms", "", *("" if taken is None else f"{taken:.2f}" for taken in times))
    for peer, factor in factors.items():
        ratio, against = times[peer] / times[0], (Bulkhead, Holographic, Fts5)[peer].name
        table.row(f"  times faster than {against}", f">= {factor}", f"{ratio:.2f}", met=ratio >= factor)


def ensure_recalls(system, questions):
    """An empty answer would be fast."""
    if sum(bool(system.recall(question)) for question in questions) < len(questions) / 2:
        raise SystemExit(f"{system.name} recalls nothing for most questions, so its times would mean nothing.")


def small_scope(table, folder, texts, questions):
    systems = [make(folder / make.name) for make in (Bulkhead, Holographic, Fts5)]
    enter(systems[0].home)  # as in a bot, the process was started for this home
    with holographic_hurried():
        for system in systems:
            for text in texts[:SMALL]:
                system.add(text)
            ensure_recalls(system, questions[:TURN])
    disk = [system.disk_bytes() / SMALL for system in systems]
    recalls = medians([system.prefetch for system in systems], questions)
    compare(table, f"Recall at {SMALL:,} facts", recalls, {1: 25, 2: 1})
    adds = medians([system.add for system in systems], texts[SMALL : SMALL + ADDS])
    compare(table, f"Add at {SMALL:,} facts, durable", adds, {1: 10})
    table.row("Disk per fact, bytes", "<= 1000", *(f"{size:.0f}" for size in disk), met=disk[0] <= 1000)
    report_start(table, systems[0].home, questions, SMALL)


def large_scope(table, folder, texts, questions):
    ours, plain = Bulkhead(folder / "large"), Fts5(folder / "large-fts5")
    fill(Router.open(ours.home).session(Caller(platform="cli")), texts[:LARGE])
    plain.fill(texts[:LARGE])
    ensure_recalls(ours, questions[:TURN])
    mine, theirs = medians([ours.prefetch, plain.prefetch], questions)
    compare(table, f"Recall at {LARGE:,} facts", [mine, None, theirs], {2: 3})
    (both,) = medians([lambda text: (ours.add(text), ours.prefetch(text))], texts[LARGE:])
    table.row("  an add and the recall after it, ms", "", f"{both:.2f}")
    report_start(table, ours.home, questions, LARGE)


def report_start(table, home, questions, facts):
    command = [sys.executable, __file__, str(home), "--start"]
    found = json.loads(subprocess.run(command, input=json.dumps(questions), text=True, check=True, stdout=-1).stdout)
    for name, value in found.items():
        table.row(f"After a start, {facts:,} facts: {name}", "", f"{value:.1f}")


def start(home, questions):
    """Runs in a new process, which has imported Hermes and the library."""
    from hermes_bulkhead.router.hermes.routers import router_for

    before, began = psutil.Process().memory_info().rss, time.perf_counter()
    system = Bulkhead(home)
    system.recall(questions[0])
    first = 1000 * (time.perf_counter() - began)
    ensure_recalls(system, questions)
    grown = psutil.Process().memory_info().rss - before
    return {"first recall, ms": first, "index, MB": router_for(home).cache.nbytes / MB, "process grew, MB": grown / MB}


def many_scopes(table, folder, texts, questions):
    """The cache's own count, and what Python really frees when the cache goes."""
    router = Router.open(folder / "many", SETTINGS | {"cache_mb": CACHE_MB})
    callers = [
        Caller(platform="telegram", chat_id=f"-{n + 1}", chat_type="group", author_id="7") for n in range(SCOPES)
    ]
    for number, caller in enumerate(callers):
        fill(router.session(caller), texts[number * FACTS_A_SCOPE : (number + 1) * FACTS_A_SCOPE])
    router, counted = Router.open(router.home, SETTINGS | {"cache_mb": CACHE_MB}), 0
    tracemalloc.start()
    for caller in callers:
        router.session(caller).recall(questions[0])
        counted = max(counted, router.cache.nbytes)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    del router
    gc.collect()
    freed = held - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    for name, size in (("its own count at most", counted), ("as measured", freed)):
        met = 0 < size <= CACHE_MB * MB
        table.row(f"Index cache over {SCOPES} scopes, {name}, MB", f"<= {CACHE_MB}", f"{size / MB:.2f}", met=met)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--start", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--small", action="store_true", help=f"measure only the scope of {SMALL:,} facts")
    given = parser.parse_args()
    if given.start:
        print(json.dumps(start(given.data, json.load(sys.stdin))))
        return 0
    texts, questions = inputs(given.data)
    table = Table(Bulkhead.name, Holographic.name, Fts5.name)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for part in (small_scope,) if given.small else (small_scope, large_scope, many_scopes):
            part(table, Path(folder), texts, questions)
    return int(table.missed)


if __name__ == "__main__":
    raise SystemExit(main())
