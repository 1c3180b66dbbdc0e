"""What a forget costs beside a long journal, and what it does to a busy group. Each also runs on the first release.

python benchmarks/forget.py [--messages 20000] [--turns 12] [--only journal|versions|busy]
"""

import argparse
import json
import multiprocessing
import random
import shutil
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from wordfreq import top_n_list

import released
from hermes_bulkhead import BulkheadError, Caller, Router
from hermes_bulkhead.store import journal

SETTINGS = {"chat_stores": {"promote_from": ["telegram:-100"]}, "limits": {"writes_per_hour": 0}}
PROCESSES, THREADS, FORGET_EVERY = 4, 8, 6
FACT = "The workshop rent is {} a month"
# The first release parses every message that may share a few of a fact's words. So short, common words cost it most.
FACTS = (
    FACT.format(2500),
    "The workshop rent is due monthly",
    "Ann has a shoulder injury",
    "Bob works from home on most days of the week",
    "Zofia keeps quokkas in Vellamo",
)
PARTS = ("journal", "versions", "busy")


def member(router, number):
    fields = {"platform": "telegram", "chat_type": "group", "author_name": f"Member{number}"}
    return router.session(Caller(chat_id="-100", author_id=str(number + 1), **fields))


def kept(chat):
    with chat.call().reading() as store:
        return [message.text for message in store.records(journal.JOURNAL)]


def fill(home, messages):
    """Messages of 6 to 30 English words, drawn with their natural frequencies. One in a thousand states the fact."""
    chance, words = random.Random(0), top_n_list("en", 5000)
    weights = [1 / (rank + 3) for rank in range(len(words))]
    router = Router.open(home, settings=SETTINGS)
    callers = [member(router, number).caller for number in range(20)]
    with member(router, 0).call().writing() as store:
        for number in range(messages):
            text = " ".join(chance.choices(words, weights, k=chance.randint(6, 30)))
            text = text if number % 1000 else FACT.format(2500)
            journal.record(store, journal.Message(str(number), text, time.time(), chance.choice(callers)), 60)


def forget_once(home, versions):
    """Forget one fact while another member keeps writing, and note their longest wait."""
    router = Router.open(home, settings=SETTINGS)
    chat, other = member(router, 0), member(router, 1)
    chat.observe("warming up")
    fact = chat.add(FACT.format(2500))
    for number in range(1, versions):
        fact = chat.change(fact, FACT.format(2500 + 10 * number))
    waits, done = [0.0], threading.Event()

    def keep_writing():
        while not done.wait(0.2):
            began = time.perf_counter()
            try:
                other.add(f"Locker {len(waits)} is taken")
            except BulkheadError:
                waits.append(float("inf"))
            waits.append(time.perf_counter() - began)

    writer = threading.Thread(target=keep_writing)
    writer.start()
    began = time.process_time()
    chat.forget(fact)
    seconds = time.process_time() - began
    done.set()
    writer.join()
    return {"cpu": seconds, "wait": max(waits), "left": kept(chat).count(FACT.format(2500))}


def talk(router, number, turns):
    chat, counts = member(router, number), Counter()
    for turn in range(turns):
        try:
            if (number + turn) % FORGET_EVERY == 0:
                chat.forget(chat.add(f"Parcel {number}-{turn} waits at the depot"))
            words = f"I planted {number * 1000 + turn} tulips"
            chat.begin_turn(words)
            chat.recall(words)
            time.sleep(0.05)  # the model answers
            chat.end_turn()
            counts["said"] += 1
        except BulkheadError:
            counts["failed"] += 1
        chat = member(router, number)
    return counts


def talk_in_threads(home, first, turns):
    router = Router.open(home, settings=SETTINGS)
    with ThreadPoolExecutor(THREADS) as pool:
        return sum(pool.map(lambda number: talk(router, number, turns), range(first, first + THREADS)), Counter())


def busy_group(home, turns):
    chat = member(Router.open(home, settings=SETTINGS), 0)
    chat.add("The group has a memory")
    with multiprocessing.get_context("spawn").Pool(PROCESSES) as pool:
        jobs = [(home, first, turns) for first in range(0, PROCESSES * THREADS, THREADS)]
        counts = sum(pool.starmap(talk_in_threads, jobs), Counter())
    return {"said": counts["said"], "failed": counts["failed"], "dropped": counts["said"] - len(kept(chat))}


def forget_each(home, _):
    """The CPU time of forgetting each of FACTS, in a process that has forgotten something before."""
    chat = member(Router.open(home, settings=SETTINGS), 0)
    chat.forget(chat.add("Zorblax quuxes"))
    seconds = []
    for fact in map(chat.add, FACTS):
        began = time.process_time()
        chat.forget(fact)
        seconds.append(time.process_time() - began)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=20_000)
    parser.add_argument("--turns", type=int, default=12, help="for each member of the busy group")
    parser.add_argument("--only", choices=PARTS)
    arguments = parser.parse_args()
    parts = [arguments.only] if arguments.only else PARTS
    with released.checkout() as old, tempfile.TemporaryDirectory() as folder:
        peers, top = {released.COMMIT: old, "now": None}, Path(folder)

        def run(peer, job, home, number):
            return released.run(peer, __file__, "--job", given=[job, str(home), number])

        def beside(messages, job, number=0):
            run(old, "fill", full := top / job, messages)
            return [run(peer, job, shutil.copytree(full, top / f"{job} {n}"), number) for n, peer in peers.items()]

        if "journal" in parts:
            print(f"Forget beside {arguments.messages} messages, in CPU seconds of {released.COMMIT} and now")
            for text, before, now in zip(FACTS, *beside(arguments.messages, "forget_each"), strict=True):
                print(f"  {before:5.2f} {now:5.2f} {before / now:5.1f} times as fast: {text}")
        if "versions" in parts:
            print(f"Forget of 31 versions beside {arguments.messages // 4} messages")
            for name, each in zip(peers, beside(arguments.messages // 4, "forget_once", 31), strict=True):
                wait = f"another member's longest write {each['wait']:.2f} s"
                print(f"  {name:8}{each['cpu']:.2f} s of CPU, {wait}, {each['left']} statements of it left")
        if "busy" in parts:
            print(f"One group, {PROCESSES} processes of {THREADS} threads, a forget before one turn in {FORGET_EVERY}")
            for name, peer in peers.items():
                each = run(peer, "busy_group", top / f"busy {name}", arguments.turns)
                print(f"  {name:8}{each['failed']} failed calls, {each['dropped']} of {each['said']} messages dropped")


if __name__ == "__main__":
    if sys.argv[1:] == ["--job"]:
        job, home, number = json.load(sys.stdin)
        jobs = {each.__name__: each for each in (fill, forget_each, forget_once, busy_group)}
        print(json.dumps(jobs[job](Path(home), number)))
    else:
        main()
