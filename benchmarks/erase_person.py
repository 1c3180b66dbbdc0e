"""Erasing one person takes time in proportion to the scopes that they are in, not to all scopes.

    python benchmarks/erase_person.py [--scopes 10000]

Each scope has a fact by a resident. Visitors write in 1, 10 and 100 of them, and are erased once when there are
100 scopes and once when there are all of them.
"""

import argparse
import tempfile
import time

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.router.people.erasure import erase_person

SPREADS = (1, 10, 100)


def member(chat: int, author: str) -> Caller:
    return Caller(platform="telegram", chat_id=f"-{chat}", chat_type="group", author_id=author)


def erase_visitor(router: Router, scopes: int, spread: int) -> float:
    visitor = f"visitor-{scopes}-{spread}"
    for chat in range(0, scopes, scopes // spread)[:spread]:
        router.session(member(chat, visitor)).add(f"A visitor left note {scopes + spread}")
    person = member(0, visitor).person
    start = time.perf_counter()
    receipt = erase_person(router.site(), person)
    seconds = time.perf_counter() - start
    assert (receipt.stores, receipt.facts, receipt.unreached) == (spread, spread, 0), receipt
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scopes", type=int, default=10_000)
    with tempfile.TemporaryDirectory() as home:
        router, made, times = Router.open(home), 0, {}
        for scopes in (max(SPREADS), parser.parse_args().scopes):
            for chat in range(made, scopes):
                router.session(member(chat, f"resident-{chat}")).add("The resident keeps bees")
            made = scopes
            for spread in SPREADS:
                seconds = erase_visitor(router, scopes, spread)
                ratio = seconds / times.setdefault(spread, seconds)
                print(
                    f"{scopes:>6} scopes, person in {spread:>3}: {seconds * 1000:7.0f} ms, "
                    f"{seconds * 1000 / spread:5.1f} ms a scope, {ratio:.2f}x the time among {max(SPREADS)}"
                )


if __name__ == "__main__":
    main()
