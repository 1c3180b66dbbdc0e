"""Whether `import holographic` takes time and memory in proportion to the number of facts.

    python benchmarks/import_scale.py [--facts 100000]

It builds databases of a tenth, a half and all of that size, with history, merges, entities, aliases and tombstones,
and imports each in a process of its own. Start-up is measured on 100 facts and subtracted. Growth is the cost of a
fact in the largest over that in the smallest: 1 is linear and 10 quadratic. The exit status is 1 above 1.5.
"""

import argparse
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from wordfreq import top_n_list

MOST_GROWTH = 1.5
BASELINE = 100
AT = "2026-03-01 10:00:00"
SCHEMA = """
CREATE TABLE facts (fact_id INTEGER PRIMARY KEY AUTOINCREMENT, content, tags, trust_score, created_at, updated_at);
CREATE TABLE fact_versions (fact_id, seq, content, status, recorded_at, src_platform, src_chat_type, src_chat_id,
    src_user_id, src_session_id, UNIQUE (fact_id, seq));
CREATE TABLE fact_merges (from_fact_id, into_fact_id);
CREATE TABLE entities (entity_id INTEGER PRIMARY KEY, name, entity_type, aliases);
CREATE TABLE fact_entities (fact_id, entity_id);
CREATE TABLE forgotten (fact_id, forgotten_at, digests);
"""
COMMAND = "import sys; from hermes_bulkhead.router.commands.main import main; sys.exit(main())"


def build(path, count):
    chance, words = random.Random(1), [word for word in top_n_list("en", 20_000)[200:] if word.isalpha()]
    names = [" ".join(chance.sample(words, 2)).title() for _ in range(count // 20)]
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(SCHEMA)

        def insert(table, *row):
            database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

        for number, name in enumerate(names):
            insert("entities", number, name, "unknown", "" if number % 10 else f"Nick{number}")
        for number in range(1, count + 1):
            entity = chance.randrange(len(names))
            old, text = (f"{names[entity]} {' '.join(chance.sample(words, 8))}" for _ in range(2))
            source = (AT, "telegram", "group", f"-{number % 20 + 1}", str(number % 60), f"session{number // 60}")
            if number % 10 == 0:
                insert("fact_versions", number, 1, old, "changed", *source)
            insert("fact_versions", number, 2, text, "current" if number % 50 else "merged", *source)
            if number % 50:
                insert("facts", number, text, f"keywords: {chance.choice(words)}", 0.5, AT, AT)
                insert("fact_entities", number, entity)
            else:
                insert("fact_merges", number, number - 1)
                insert("forgotten", count + number // 50, AT, json.dumps([chance.randbytes(32).hex()]))


def measure(home, *arguments):
    """The report, CPU seconds and peak megabytes of one command."""
    command = [sys.executable, "-c", COMMAND, *map(str, arguments), "--home", str(home), "--json"]
    log = Path(home, "stderr.txt")
    with log.open("w") as errors, subprocess.Popen(command, cwd=home, stdout=subprocess.PIPE, stderr=errors) as process:
        report = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed:\n{log.read_text()}{report.decode()}")
    return (
        json.loads(report),
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--facts", type=int, default=100_000)
    largest = parser.parse_args().facts
    costs = {}
    for count in (BASELINE, largest // 10, largest // 2, largest):
        with tempfile.TemporaryDirectory() as folder:
            build(Path(folder, "memory_store.db"), count)
            report, *costs[count] = measure(folder, "import", "holographic", "--yes")
        if report["stores"][0]["facts"] != count:
            sys.exit(f"Only {report['stores'][0]['facts']} of {count} facts arrived.")
        print(f"{count:>8} facts  {costs[count][0]:6.1f} CPU s  {costs[count][1]:5.0f} MB", flush=True)
    growths = []
    for column, name in enumerate(("time", "memory")):
        small, large = ((costs[n][column] - costs[BASELINE][column]) / (n - BASELINE) for n in (largest // 10, largest))
        growths.append(large / small)
        print(f"growth of {name}: {large / small:.2f}")
    return int(max(growths) > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
