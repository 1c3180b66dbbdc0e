"""Truncated, bit-flipped and swapped files, and a clock that jumps."""

import json
import time
from pathlib import Path
from random import Random

from hermes_bulkhead import BulkheadError, Router
from hermes_bulkhead.benchmarks.proofs import sample
from hermes_bulkhead.benchmarks.proofs.harness import DAY, Outcome, deadline, file_of, member, word
from hermes_bulkhead.benchmarks.proofs.interruptions import Bench, Broken
from hermes_bulkhead.benchmarks.proofs.sample import AT_FIRST, CHATS, MEMORY, STORED, Held
from hermes_bulkhead.router.admin.nightly import run_nightly
from hermes_bulkhead.router.people.erasure import erase_person

_JUMPS = (3600, DAY, 90 * DAY, 20 * 365 * DAY)


def truncate(random: Random, path: Path, other: Path) -> str:
    content = path.read_bytes().rstrip(b"\n")  # a key's line end is no part of it
    length = random.choice([0, random.randrange(len(content)), random.randrange(len(content)) // 2048 * 2048])
    path.write_bytes(content[:length])
    return f"cut to {length} bytes"


def flip(random: Random, path: Path, other: Path) -> str:
    """Most of a small file is empty space, so this aims at or just before a byte that is in use."""
    content = bytearray(path.read_bytes())
    at = max(0, random.choice([at for at, byte in enumerate(content) if byte]) - random.randrange(2))
    content[at] ^= 1 << (bit := random.randrange(8))
    path.write_bytes(content)
    return f"bit {bit} of byte {at}"


def swap(random: Random, path: Path, other: Path) -> str:
    one, two = path.read_bytes(), other.read_bytes()
    path.write_bytes(two)
    other.write_bytes(one)
    return "with another"


def damaged_files(bench: Bench, count: int) -> Outcome:
    outcome, home, random = Outcome(), bench.folder / "home", bench.random
    sample.copy(bench.base, home)
    data = home / "plugin-data" / "bulkhead"
    owners = {file_of(Router.open(home), member(chat, chat.lstrip("-"))): {chat} for chat in STORED}
    owners |= {data / "registry.db": set(), data / "master.key": set(CHATS), data / "naming.key": set(CHATS)}
    for number in range(count):
        harm = (flip, truncate, flip, swap, flip)[number % 5]
        sample.copy(bench.base, home)
        path, other = random.sample(list(owners), 2)
        how = harm(random, path, other)
        try:
            with deadline(60):
                verdict = _after_damage(bench, home, owners[path] | (owners[other] if harm is swap else set()))
            if harm is not flip and verdict == "all data right":
                raise Broken("nothing reported it")
            outcome.counts[f"{harm.__name__}: {verdict}"] += 1
        except Exception as error:
            outcome.failures.append(f"{harm.__name__} of {owners[path] or path.name}, {how}: {error!r}"[:600])
    return outcome


def _after_damage(bench: Bench, home: Path, hit: set[str]) -> str:
    files = set(home.rglob("*.db"))
    held, refused = sample.read(home)
    lacking = {chat for chat, _ in AT_FIRST - held}
    if held - AT_FIRST or lacking - hit:
        raise Broken(f"wrong data {set(held - AT_FIRST)}, or harm to other chats {lacking - hit}")
    if silent := lacking - set(refused):
        raise Broken(f"chat {silent} got fewer facts, and no error")
    reported = bool(sample.findings(home) - bench.usual)
    if refused and not reported:
        raise Broken(f"doctor is silent on {refused}")
    try:
        report = run_nightly(Router.open(home).site())
    except BulkheadError:
        if hit != set(CHATS):
            raise
    else:
        if any(alert.code == "internal" for alert in report.alerts):
            raise Broken(f"the night crashed: {report.alerts}")
    if lost := held - sample.read(home)[0] or files - set(home.rglob("*.db")):
        raise Broken(f"the night then lost {set(lost)}")
    return "refused, and reported" if refused else "all data right" + ", and reported" * reported


def jumping_clock(bench: Bench, count: int) -> Outcome:
    """Writes, forgets, erasures and nights, each at another time, and then a restore of the earlier backup."""
    outcome, home = Outcome(), bench.folder / "home"
    for _ in range(count):
        sample.copy(bench.base, home)
        jumps = [bench.random.choice(_JUMPS) * bench.random.choice((-1, 1)) for _ in range(6)]
        try:
            with deadline(60):
                _live_through(home, jumps, bench.random)
            outcome.counts["clock jumps"] += len(jumps)
        except Exception as error:
            outcome.failures.append(f"jumps of {[round(jump / DAY, 2) for jump in jumps]} days: {error!r}"[:600])
    return outcome


def _live_through(home: Path, jumps: list[int], random: Random) -> None:
    held, now = AT_FIRST, time.time()
    router = Router.open(home, clock=lambda: now)
    erase = sample.SCENARIOS["erase"].steps[0]
    for number, jump in enumerate(jumps):
        now = time.time() + jump
        chat = random.choice(("-1", "-2", "2"))
        session = router.session(member(chat, "2"))
        session.observe("good morning, everybody")
        held |= {(chat, session.add(f"Ingrid named her goat {word('vo', number)}").text)}
        if number == 3:
            erase_person(router.site(), member("1", "1").person)
            held = erase.after(held)
        elif own := [memory for memory in session.facts() if memory.text != sample.ALLERGY]:
            session.forget(memory := random.choice(own))
            held -= {(chat, memory.text), (MEMORY, memory.text)}
        again = router.session(member("-2", "2")).call_tool(
            "fact_store", {"action": "add", "content": sample.FORGOTTEN}
        )
        if json.loads(again).get("status") != "forgotten" or run_nightly(router.site()).failed:
            raise Broken(f"after jump {number}, a forgotten text was let in or the night failed: {again}")
        ensure_held(home, held, f"after jump {number}")
    sample.command(home, "restore", sample.backup_of(home), "-y")
    ensure_held(home, held, "after the restore")


def ensure_held(home: Path, expected: Held, when: str) -> None:
    if (held := sample.read(home)[0]) != expected:
        raise Broken(f"{when}: lost {set(expected - held)}, has {set(held - expected)}")
