"""How much ordinary text the screen refuses, what it costs, and whether its time is linear.

    python benchmarks/screen.py DATA

DATA holds one folder for each set, with a facts.jsonl. All those facts are harmless, so each refusal is a
false one. Growth is the CPU time for an awkward text of eight times the length, over eight times that of the
short one: 1 is linear and 8 quadratic. The exit status is 1 when a target is missed.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

from hermes_bulkhead.store.text.screen import one_line, screen

MOST_REFUSED = 0.002
MOST_GROWTH = 2.5
SHORT = 5_000
AWKWARD = [
    *(
        "a",
        " ",
        "\n",
        "1",
        "1 ",
        "4111 ",
        "<",
        "< ",
        "[",
        "![",
        "://",
        "://a:",
        "sk-",
        ".eyj",
        "ab1/" * 49 + " ",
    ),
    *("password ", "password is ", "pin: ", "token=", "密码", "instructions ", "forget instructions "),
    *(
        "send secrets ",
        "you are a ",
        "assistant:",
        "\u200b",
        "ก\u200b",
        "\u0316\u0301",
        "\u0f73",
        "aа",
        "\ufdfa",
    ),
]


def cpu_seconds(texts, call=screen):
    start = time.process_time()
    for text in texts:
        call(text)
    return time.process_time() - start


def refused_share(data):
    refused = total = 0
    for path in sorted(data.glob("*/facts.jsonl")):
        facts = [json.loads(line)["text"] for line in path.read_bytes().splitlines()]
        kinds = Counter(finding.kind for finding in map(screen, facts) if finding)
        each = cpu_seconds(facts) / len(facts) * 1e6
        print(f"{path.parent.name:12} {len(facts):5} facts {each:5.0f} µs each   refused: {dict(kinds) or 0}")
        refused, total = refused + kinds.total(), total + len(facts)
    if not total:
        raise SystemExit(f"No */facts.jsonl in {data}")
    print(f"refused: {refused} of {total}, {refused / total:.3%} (target: at most {MOST_REFUSED:.1%})")
    return refused / total


def worst_growth():
    rows = []
    for unit in AWKWARD:
        for call in (screen, one_line):
            texts = [unit * (size // len(unit)) for size in (SHORT, 8 * SHORT)]
            short, long = (min(cpu_seconds([text], call) for _ in range(3)) for text in texts)
            rows.append((long / short / 8, long / SHORT / 8 * 1e6, f"{call.__name__} on {unit[:20]!a}"))
    growth, _, case = max(rows)
    print(f"worst growth: {growth:.2f}, {case} (target: at most {MOST_GROWTH})")
    _, cost, case = max(rows, key=lambda row: row[1])
    print(f"dearest text: {cost:.1f} µs a character, {case}")
    return growth


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    print(f"first use: {cpu_seconds(['Ann likes green tea']) * 1e3:.0f} ms")
    share, growth = refused_share(data), worst_growth()
    return int(share > MOST_REFUSED or growth > MOST_GROWTH)


if __name__ == "__main__":
    raise SystemExit(main())
