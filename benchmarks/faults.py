"""Kills, a full disk, a read-only folder, damaged files, a jumping clock and a failing registry. POSIX only.

    python benchmarks/faults.py [--kills 1000] [--full-disks 140] [--read-only 21] [--damaged 1000] [--clocks 30]
        [--registries 100]

Add, forget, promote, erase, move, rotate and restore each run in a child process that acknowledges every step over
a pipe. After the fault, all that was acknowledged holds and nothing forgotten is back; `doctor` reports a step that
is half done, and one night finishes it. A kill does not empty the system's cache, so this is no test of power cuts.
The full disk is a tmpfs where one may be mounted, and else a limit on the size of files.
"""

import argparse
import logging
import sys
import tempfile
from pathlib import Path

from proofs.damage import damaged_files, jumping_clock
from proofs.interruptions import Bench
from proofs.registry_faults import registry_faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"kills": 1000, "full-disks": 140, "read-only": 21, "damaged": 1000, "clocks": 30}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--registries", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--folder", type=Path, help="where the homes are made")
    args = parser.parse_args()
    logging.disable(logging.WARNING)  # each refusal is logged too
    with tempfile.TemporaryDirectory(dir=args.folder) as folder:
        bench = Bench(Path(folder), args.seed)
        outcome = bench.kills(args.kills)
        outcome += bench.full_disks(args.full_disks, mount=True)
        outcome += bench.read_only_folders(args.read_only)
        outcome += damaged_files(bench, args.damaged)
        outcome += jumping_clock(bench, args.clocks)
        outcome += registry_faults(bench, args.registries)
    return outcome.show()


if __name__ == "__main__":
    sys.exit(main())
