"""What the server adds to a turn, and many clients at once, on loopback: python benchmarks/loopback.py DATA

A turn is `begin_turn`, `recall`, `system_prompt`, `tool_schemas` and `end_turn` in a chat with the 2,000 facts of
recall_speed.py. Over HTTP it is two requests on an open connection, from Python's `http.client`, whose own work counts.
The two ways take turns with the same questions, so that a busy machine slows both alike. Times are medians.

Then 64 clients, each on a connection of its own, play turns in 1,000 chats against two workers, and never pause. Every
turn stores a fact, over HTTP or MCP, and checks that it was shown no other chat's. At the end each fact is read back.
The rate limit is off. The exit status is 1 when a target is missed.
"""

import argparse
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

from peers import Table
from proofs.harness import configure, word
from proofs.serving import Served
from recall_speed import SMALL, inputs

from hermes_bulkhead import Caller, Router

CALLER = {"platform": "telegram", "chat_id": "-100", "chat_type": "group", "author_id": "7"}
MOST_ADDED_MS, CLIENTS, CHATS = 3, 64, 1000
QUERIES, WARM_UP, BATCH = 600, 50, 10


def one_client(table, home, data):
    texts, questions = inputs(data, QUERIES)
    configure(home, limits={"writes_per_hour": 0})
    router = Router.open(home)
    for text in texts[:SMALL]:
        router.session(Caller(**CALLER)).add(text)
    host = router.admin().tokens.create("host").token

    def in_process(question):
        chat = router.session(Caller(**CALLER))
        chat.begin_turn(question)
        block, _, _ = chat.recall(question).block, chat.system_prompt(), chat.tool_schemas()
        chat.end_turn()
        return block

    def over_http(question):
        begun = connection.ask("/v1/turns", host, {"caller": CALLER, "words": question}).json
        if connection.ask("/v1/turns/end", begun["turn_token"]).status != 200:
            raise SystemExit("A turn did not end.")
        return begun["block"]

    with Served(home, "--rate", 0) as server:
        connection, times, recalled = server.connect(), {in_process: [], over_http: []}, Counter()
        worker, cpu = server.workers()[0], Counter()

        def cpu_so_far():
            return time.process_time() + sum(worker.cpu_times()[:2])

        for at in range(0, QUERIES, BATCH):
            for way, taken in times.items():
                before = cpu_so_far()
                for question in questions[at : at + BATCH]:
                    began = time.perf_counter()
                    recalled[way] += bool(way(question))
                    taken.append(1000 * (time.perf_counter() - began))
                cpu[way] += 1000 * (cpu_so_far() - before) / (QUERIES - WARM_UP) * (at >= WARM_UP)
    if min(recalled.values()) < QUERIES / 2:
        raise SystemExit("Most questions recall nothing, so the times would mean nothing.")
    direct, served = (median(taken[WARM_UP:]) for taken in times.values())
    table.row("A turn in the process, ms", "", f"{direct:.2f}")
    table.row("A turn over HTTP, ms", "", f"{served:.2f}")
    table.row("  added", f"<= {MOST_ADDED_MS}", f"{served - direct:.2f}", met=served - direct <= MOST_ADDED_MS)
    table.row("  mean CPU, ms: in the process, over HTTP", "", *(f"{cpu[way]:.2f}" for way in times))


def many_clients(table, home, turns):
    configure(home)
    router = Router.open(home)
    host = router.admin().tokens.create("host").token

    def caller(number):
        return CALLER | {"chat_id": str(-1 - number % CHATS)}

    def text(number):
        return f"The {word('vo', number)} shelf holds the {word('qz', number % CHATS)} maps"

    def play(connection, number):
        words = f"What does the {word('vo', max(0, number - CHATS))} shelf hold?"
        begun = connection.ask("/v1/turns", host, {"caller": caller(number), "words": words}).json
        token, add = begun["turn_token"], {"action": "add", "content": text(number)}
        if number % 2:
            added = connection.call_over_mcp(token, "fact_store", add)
        else:
            added = connection.ask("/v1/tools/fact_store", token, add).json
        is_own = all(word("qz", number % CHATS) in fact["text"] for fact in begun["facts"])
        return connection.ask("/v1/turns/end", token).status == 200 and added["status"] == "added" and is_own

    def client(first):
        connection, played = server.connect(), []
        for number in range(first, turns, CLIENTS):
            began = time.perf_counter()
            try:
                succeeded = play(connection, number)
            except (KeyError, OSError):
                succeeded = False
            played.append((succeeded, 1000 * (time.perf_counter() - began)))
        return played

    with Served(home, "--rate", 0, "--workers", 2) as server, ThreadPoolExecutor(CLIENTS) as pool:
        server.connect_to_each()
        began = time.perf_counter()
        played = [turn for each in pool.map(client, range(CLIENTS)) for turn in each]
        seconds, largest = time.perf_counter() - began, max(each.memory_info().rss for each in server.workers())
    failed, cuts = sum(not succeeded for succeeded, _ in played), quantiles((ms for _, ms in played), n=100)
    stored = {fact.text for chat in range(CHATS) for fact in router.session(Caller(**caller(chat))).facts()}
    lost = len(set(map(text, range(turns))) - stored)
    table.row(f"{turns:,} turns from {CLIENTS} clients in {CHATS:,} chats: failed", "0", failed, met=not failed)
    table.row("  facts not read back", "0", lost, met=not lost)
    table.row("  turns a second", "", f"{turns / seconds:.0f}")
    table.row("  a turn, ms: p50, p95, p99", "", *(f"{cuts[at - 1]:.0f}" for at in (50, 95, 99)))
    table.row("  the larger worker, MB", "", largest // 2**20)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--turns", type=int, default=5000, help="of the many clients together; 0 for none")
    args, table = parser.parse_args(), Table("Bulkhead")
    with tempfile.TemporaryDirectory() as folder:
        one_client(table, Path(folder, "one"), args.data)
        if args.turns:
            many_clients(table, Path(folder, "many"), args.turns)
    return int(table.missed)


if __name__ == "__main__":
    raise SystemExit(main())
