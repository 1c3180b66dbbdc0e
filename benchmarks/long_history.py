"""What a fact's history costs: a turn that recalls it, and a change, with 1,000 versions against 100.

    python benchmarks/long_history.py [--rounds 300]

A turn is `begin_turn`, a recall that shows the fact, and `end_turn`. Times are CPU time, and the two homes take turns.
The exit status is 1 when a target is missed.
"""

import argparse
import tempfile
import time
from pathlib import Path

from hermes_bulkhead import Caller, Router

FEW, MANY, MOST_GROWTH = 100, 1000, 2.0
CALLER = Caller(platform="telegram", chat_id="1", chat_type="group", author_id="7", author_name="Ann")
QUESTION = "how many pounds does the kitty hold?"
CHATS = {"a chat": {}, "a promoted chat": {"chat_stores": {"promote_from": ["telegram:1"]}}}


def chat_with(home, settings, versions):
    chat = Router.open(home, {"prefetch_repeat_turns": 0, **settings}).session(CALLER)
    chat.add("The kitty holds 0 pounds")
    for number in range(1, versions):
        change(chat, -number)
    return chat


def turn(chat, _):
    chat.begin_turn(QUESTION)
    assert chat.recall(QUESTION).facts
    chat.end_turn()


def change(chat, number):
    chat.change(1, f"The kitty holds {5000 + number} pounds")


def milliseconds(work, chats, rounds):
    spent = [0] * len(chats)
    for number in range(rounds):
        for place, chat in enumerate(chats):
            start = time.process_time()
            work(chat, number)
            spent[place] += time.process_time() - start
    return [1000 * seconds / rounds for seconds in spent]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=300)
    rounds, missed = parser.parse_args().rounds, False
    for name, settings in CHATS.items():
        with tempfile.TemporaryDirectory() as folder:
            chats = [chat_with(Path(folder, str(versions)), settings, versions) for versions in (FEW, MANY)]
            milliseconds(turn, chats, 5)
            for work, times in ((turn, rounds), (change, FEW // 2)):
                few, many = milliseconds(work, chats, times)
                missed |= many / few > MOST_GROWTH
                print(
                    "ok    " if many / few <= MOST_GROWTH else "MISSED",
                    f"a {work.__name__} in {name}: {few:.1f} ms with {FEW} versions, {many:.1f} ms with {MANY}: "
                    f"{many / few:.2f} times (at most {MOST_GROWTH})",
                )
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
