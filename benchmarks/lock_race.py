"""How often a transaction loses its file lock because another thread closes the same file. Linux only.

    python benchmarks/lock_race.py [--seconds 15]

Two threads open and close a database while a third begins transactions, and asks the kernel whether it has the lock.
The exit status is 1 if Bulkhead's connections lose one.
"""

import argparse
import fcntl
import sqlite3
import struct
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from hermes_bulkhead.store.backends.sqlite.database import connect

FLOCK = struct.Struct("hhqqi")
PEERS = {
    "sqlite3": lambda path: sqlite3.connect(path, isolation_level=None),
    "Bulkhead": lambda path: connect(path, "The file", write=True),
}


def is_locked(file):
    answer = fcntl.fcntl(file, fcntl.F_OFD_GETLK, FLOCK.pack(fcntl.F_WRLCK, 0, 0, 0, 0))
    return FLOCK.unpack(answer)[0] != fcntl.F_UNLCK


def transactions(path, opener, seconds):
    """Return for each transaction whether it kept its lock."""
    end, kept = time.monotonic() + seconds, []

    def open_and_close():
        while time.monotonic() < end:
            opener(path).close()

    with path.open("r+b") as file, closing(opener(path)) as connection, ThreadPoolExecutor(2) as pool:
        others = [pool.submit(open_and_close) for _ in range(2)]
        while time.monotonic() < end:
            connection.execute("BEGIN IMMEDIATE")
            time.sleep(0.0002)
            kept.append(is_locked(file))
            connection.execute("ROLLBACK")
            time.sleep(0.0001)
    for other in others:
        other.result()
    return kept


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=15)
    seconds, lost = parser.parse_args().seconds, {}
    with tempfile.TemporaryDirectory() as folder:
        with closing(sqlite3.connect(path := Path(folder, "file.db"))) as connection:
            connection.execute("CREATE TABLE rows (value)")
        for name, opener in PEERS.items():
            kept = transactions(path, opener, seconds)
            lost[name] = kept.count(False)
            print(f"{name:9}{lost[name]} of {len(kept)} transactions lost their lock")
    return int(lost["Bulkhead"] > 0)


if __name__ == "__main__":
    raise SystemExit(main())
