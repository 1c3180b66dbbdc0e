"""How much ordinary text the screen refuses, what it costs, and whether its time is linear.

    python benchmarks/screen.py DATA

DATA holds one folder for each set, with a facts.jsonl. All those facts are harmless, so each refusal is a
false one. So is each refusal of a generated sentence that holds a public identifier; generated keys and passwords
should be refused. Growth is the CPU time for an awkward text of eight times the length, over eight times that of the
short one: 1 is linear and 8 quadratic. The exit status is 1 when a target is missed.
"""

import argparse
import json
import random
import string
import time
import uuid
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
    *("| password ", "a|b\n", "**a** ", "mysql -p ", "curl -u ", "Kx7!pq2Zr ", "ab-Kx7pq2Zr", "x1 as a password "),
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


def generated_shares(count=1000):
    """Print how many identifiers and secrets are refused, and return the share of the identifiers."""
    chance, base62, hexadecimal = random.Random(0), string.ascii_letters + string.digits, "0123456789abcdef"

    def some(alphabet, length):
        return "".join(chance.choices(alphabet, k=length))

    identifiers = {
        "commit": lambda: chance.choice(["", "build-", "sha1-"]) + some(hexadecimal, chance.choice([7, 12, 40])),
        "UUID": lambda: chance.choice(["", "job-", "req_"]) + str(uuid.UUID(int=chance.getrandbits(128))),
        "order number": lambda: chance.choice(["ORD-", "#", "1Z"]) + some(string.ascii_uppercase + string.digits, 16),
        "URL": lambda: f"https://example.org/d/ab-{some(base62, 44)}/edit?v={some(base62, 11)}",
        "object id": lambda: chance.choice(["cus_", "pi_", "user_"]) + some(base62, chance.choice([14, 24, 27])),
    }
    sentences = ["Ann sent {} on Monday", "The key result is tracked in {}", "The login bug is described in {}"]
    secrets = {
        "key, base 62": lambda: f"Bo pasted m0-{some(base62, 40)}",
        "key, lower case": lambda: f"Bo pasted hsk-{some(string.ascii_lowercase + string.digits, 40)}",
        "password near its label": lambda: f"{some(base62 + '!#%&', 12)} should do when it asks for a password",
    }
    refused = 0
    for name, make in identifiers.items():
        found = sum(bool(screen(chance.choice(sentences).format(make()))) for _ in range(count))
        print(f"{name:24} refused: {found} of {count} (harmless)")
        refused += found
    for name, make in secrets.items():
        print(f"{name:24} refused: {sum(bool(screen(make())) for _ in range(count))} of {count}")
    return refused / count / len(identifiers)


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
    share, growth = max(refused_share(data), generated_shares()), worst_growth()
    return int(share > MOST_REFUSED or growth > MOST_GROWTH)


if __name__ == "__main__":
    raise SystemExit(main())
