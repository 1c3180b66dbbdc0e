"""What PostgreSQL costs beside SQLite, on loopback, with both durable and on the same disk.

    python benchmarks/postgres.py DATA [--only speed|scopes|registry] [--scopes 100000]

Facts and questions are those of recall_speed.py, and calls go through the library. Times are wall-clock medians,
taken in turns so that a busy machine slows all alike. Round trips are counted on the wire, apart from the timing.
The servers have PostgreSQL's default settings. The exit status is 1 when a target is missed.
"""

import argparse
import multiprocessing
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import median, quantiles

from peers import Table
from proofs.harness import member
from proofs.many_scopes import FACTS_A_SCOPE, chat_of, multiply
from proofs.nodes import UNLIMITED, node
from proofs.pooler import pooled
from proofs.relay import Relay
from recall_speed import ADDS, SMALL, TURN, fill, inputs, medians

from hermes_bulkhead import Router, Session
from hermes_bulkhead.store.membership import note_presence
from hermes_bulkhead.tests.postgres_server import PostgresServer, changed

FEW_SCOPES = 1_000
COUNTED = 20  # calls of each kind whose round trips are counted
_BYTES = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"


def whole_turn(chat: Session, words: str) -> None:
    chat.begin_turn(words)
    chat.recall(words)
    chat.end_turn()


def speed(table: Table, folder: Path, texts: list[str], questions: list[str]) -> None:
    with PostgresServer() as server, Relay(server.port, delay=0.002) as relay:
        direct, behind, counted = (server.create_database() for _ in range(3))
        with pooled(behind, 4) as bounced:
            urls = (None, direct, bounced, changed(counted, port=relay.port))
            routers = [node(folder / str(number), url, **UNLIMITED) for number, url in enumerate(urls)]
            *chats, spied = (router.session(member("-1")) for router in routers)
            for chat in (*chats, spied):
                fill(chat, texts[:SMALL])
            file = next((folder / "0").rglob("scopes/*.db")).stat().st_size
            table.row("Disk for each fact, bytes", "", file // SMALL, server.sql(_BYTES, url=direct)[0][0] // SMALL)
            ensure_alike(table, [*chats, spied], questions)
            fresh = texts[SMALL : SMALL + 2 * ADDS]
            for name, call, given, most_time, most_trips in (
                ("Recall", Session.recall, questions, 2.5, 5),
                ("A turn that stores nothing", whole_turn, questions, None, None),
                ("Add", Session.add, fresh, 1.5, None),
                ("Forget", Session.forget, range(1, ADDS + 1), None, None),
            ):
                times = medians([lambda each, chat=chat, call=call: call(chat, each) for chat in chats], given)
                ratios = [taken / times[0] for taken in times[1:]]
                table.row(f"{name}, at {SMALL:,} facts, ms", "", *(f"{taken:.2f}" for taken in times))
                _report(table, "  times SQLite's", most_time, ratios[0], "", *(f"{each:.2f}" for each in ratios))
                trips = [_trips(relay, call, spied, each) for each in (given if most_trips else given[:COUNTED])]
                spread = f"{median(trips):.0f}, {max(trips)}"
                _report(table, "  round trips: median, most", most_trips, max(trips), "", spread)


def ensure_alike(table: Table, chats: Sequence[Session], questions: list[str]) -> None:
    """An empty or a different answer could be fast."""
    answers = [[[(fact.id, fact.text) for fact in chat.recall(each).facts] for chat in chats] for each in questions]
    alike = sum(all(each == first for each in others) for first, *others in answers)
    found = sum(bool(first) for first, *_ in answers)
    table.row("Recalls with identical results", len(questions), "", alike, met=alike == len(questions))
    table.row("  that hold a fact", "", found, met=found > len(questions) / 2)


def scopes(table: Table, folder: Path, texts: list[str], many: int) -> None:
    """Each call goes to a scope that none has used before, picked from all. So no index is cached, at either size."""
    with PostgresServer() as few_server, PostgresServer() as many_server:
        routers, picks = [], []
        for server, size in ((few_server, FEW_SCOPES), (many_server, many)):
            routers.append(node(folder / str(size), url := server.create_database(), **UNLIMITED))
            fill(routers[-1].session(chat_of(0)), texts[:FACTS_A_SCOPE])
            multiply(routers[-1], server, url, size)
            picks.append(Random(0).sample(range(size), FEW_SCOPES))
        disk = many_server.sql(_BYTES, url=url)[0][0] // many
        table.row(f"Disk for each scope of {FACTS_A_SCOPE} facts, bytes", "", "", disk)
        for name, work, share in (
            ("Recall", lambda chat, at: _recall(chat, texts[at % FACTS_A_SCOPE]), range(FEW_SCOPES // 2)),
            ("Add", lambda chat, at: chat.add(texts[SMALL + at]), range(FEW_SCOPES // 2, FEW_SCOPES)),
        ):
            times = [[], []]
            for first in share[::TURN]:
                for router, picked, taken in zip(routers, picks, times, strict=True):
                    for at in range(first, first + TURN):
                        taken.append(_timed(work, router.session(chat_of(picked[at])), at))
            few, most = (quantiles(taken, n=20)[-1] for taken in times)
            for size, taken, p95 in zip((FEW_SCOPES, many), times, (few, most), strict=True):
                table.row(f"{name} among {size:,} scopes: median, p95, ms", "", "", f"{median(taken):.1f}, {p95:.1f}")
            _report(table, "  p95, times that among the fewer", 1.5, most / few, "", f"{most / few:.2f}")
        admin = routers[0].admin()
        for name, job in (
            ("The night", admin.nightly),
            ("A rotation", lambda: admin.keys.rotate(admin.keys.plan_rotate())),
        ):
            table.row(f"{name}, for each of {FEW_SCOPES:,} scopes, ms", "", "", f"{_timed(job) / FEW_SCOPES:.1f}")


def registry(table: Table, folder: Path, seconds: float = 3) -> None:
    """The write that a chat's new member causes. All scopes' such writes queue for one lock."""
    with PostgresServer() as server:
        homes = [node(folder / name, url).home for name, url in (("files", None), ("rows", server.create_database()))]
        for home in homes:
            Router.open(home).session(member("-1")).add("The ladder is in the shed")
        for processes in (1, 4):
            with multiprocessing.get_context("fork").Pool(processes) as pool:
                done = [sum(pool.starmap(_enrol, [(home, seconds)] * processes, 1)) for home in homes]
            table.row(
                f"Registry writes a second, from {processes} process(es)", "", *(round(n / seconds) for n in done)
            )


def _enrol(home: Path, seconds: float) -> int:
    router, random, done = Router.open(home), Random(), 0
    scope, end = router.session(member("-1")).call().access.home.scope, time.monotonic() + seconds
    while time.monotonic() < end:
        with router.site().registry.write() as opened:
            note_presence(opened, member("-1", random.randrange(1, 10**9)).person, scope)
        done += time.monotonic() < end
    return done


def _recall(chat: Session, text: str) -> None:
    if text not in [fact.text for fact in chat.recall(text).facts]:
        raise SystemExit("A scope did not recall its fact, so its times would mean nothing.")


def _timed(work: Callable, *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def _trips(relay: Relay, work: Callable, *arguments: object) -> int:
    before = relay.trips
    work(*arguments)
    time.sleep(5 * relay.delay)  # for what the client sent last, and did not wait for
    return relay.trips - before


def _report(table: Table, name: str, most: float | None, value: float, *cells: str) -> None:
    table.row(name, f"<= {most}" if most else "", *cells, met=not most or value <= most)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=("speed", "scopes", "registry"))
    parser.add_argument("--scopes", type=int, default=100_000, help=f"at least {FEW_SCOPES + 1:,}")
    args = parser.parse_args()
    texts, questions = inputs(args.data)
    table = Table("SQLite", "PostgreSQL", "PgBouncer")
    for name, part in {
        "speed": lambda folder: speed(table, folder, texts, questions),
        "registry": lambda folder: registry(table, folder),
        "scopes": lambda folder: scopes(table, folder, texts, args.scopes),
    }.items():
        if args.only in {None, name}:
            with tempfile.TemporaryDirectory() as folder:
                part(Path(folder))
    return int(table.missed)


if __name__ == "__main__":
    raise SystemExit(main())
