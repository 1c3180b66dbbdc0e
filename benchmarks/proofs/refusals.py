"""A node that cannot or may not use the database says why at every entry point, in bounded time, and keeps nothing."""

import logging
import multiprocessing
import os
import shutil
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from hermes_bulkhead import BulkheadError, Router
from hermes_bulkhead.benchmarks.proofs.entry_points import ENTRIES, Replies, group
from hermes_bulkhead.benchmarks.proofs.harness import Outcome, Ran, configure, deadline
from hermes_bulkhead.benchmarks.proofs.relay import Relay
from hermes_bulkhead.benchmarks.proofs.sample import SETTINGS
from hermes_bulkhead.benchmarks.proofs.shared_sample import VARIABLE, SharedSample, relayed
from hermes_bulkhead.scopes.files import data_folder, write_atomically
from hermes_bulkhead.scopes.keys import new_master

NODES = ("running", "restarted", "new")  # a new one has no data folder, and so no key
_BOUND = 30  # seconds
_AT_ONCE = 24  # they mostly wait
_REVOKE = "bulkhead tokens revoke 0123456789"
_OUTAGE = ("database cannot be reached", "database did not confirm")


@dataclass(frozen=True)
class Fault:
    cause: Callable[[Path, Relay], object]
    reasons: tuple[str, ...]  # the answer must have one of them
    nodes: tuple[str, ...] = NODES[:2]
    spared: tuple[str, ...] = ()  # entry points that need not refuse


FAULTS = {
    "refusing": Fault(lambda home, relay: setattr(relay, "mode", "refusing"), _OUTAGE, NODES),
    "silent": Fault(lambda home, relay: setattr(relay, "mode", "silent"), _OUTAGE, NODES),
    "no key": Fault(
        lambda home, relay: (data_folder(home) / "master.key").unlink(missing_ok=True),
        ("master key is missing", "No available key"),
        NODES,
        (_REVOKE, "bulkhead restore ~/backup.zip -y"),  # this backup has the key, and puts it back
    ),
    "another key": Fault(
        lambda home, relay: write_atomically(data_folder(home) / "master.key", new_master()),
        ("wrong key", "No available key"),
        spared=(_REVOKE,),
    ),
    "other settings": Fault(lambda home, relay: configure(home, **SETTINGS, experience=True), ("settings differ",)),
    "no URL": Fault(
        lambda home, relay: os.environ.pop(VARIABLE),
        ("no URL is set",),
        spared=("Hermes's system prompt", "the server, in a turn"),  # the turn's recall, or the next turn, says it
    ),
}
CASES = [(name, node) for name, fault in FAULTS.items() for node in fault.nodes]


def refusals(site: SharedSample, fault: str, node: str, names: Iterable[str] = ENTRIES) -> Outcome:
    """Each case of silence has a process of its own, so that none learns from another's wait."""
    site.reset()
    names = [name for name in names if name not in FAULTS[fault].spared]
    before, case, total = site.rows(), partial(_case, site.base, site.url, fault, node), Outcome()
    if fault == "silent":
        with multiprocessing.get_context("fork").Pool(_AT_ONCE, maxtasksperchild=1) as pool:
            results = pool.map(case, names, chunksize=1)
        total.counts[f"silent, {node} node: seconds of the slowest"] = round(max(taken for _, taken in results))
    else:
        results = list(map(case, names))
    total.counts[f"{fault}, {node} node: entry points tried"] = len(results)
    faults = [each for found, _ in results for each in found]
    faults += [f"the table {table} changed" for table, rows in site.rows().items() if rows != before[table]]
    total.failures = [f"{fault}, {node} node: {each}" for each in faults]
    return total


def _case(base: Path, url: str, fault: str, node: str, name: str) -> tuple[list[str], float]:
    with TemporaryDirectory() as folder, relayed(url) as relay:
        home = Path(shutil.copytree(base, folder, dirs_exist_ok=True))
        router = Router.open(home)
        if node == "new":
            shutil.rmtree(data_folder(home))
        elif node == "running":
            group(router).facts()
        FAULTS[fault].cause(home, relay)
        before, start = _files(home), time.monotonic()
        answer = _answer(name, router)
        taken, faults = time.monotonic() - start, []
        for part in answer if isinstance(answer, Replies) else [answer]:
            explained = any(reason in str(part) for reason in FAULTS[fault].reasons)
            if not explained or (isinstance(part, Ran) and not part.status):
                faults.append(f"{name} gave {str(part)[-300:]}")
        if changes := before.items() ^ _files(home).items():
            faults.append(f"{name} wrote {sorted({path for path, _ in changes})}")
    return faults, taken


def _answer(name: str, router: Router) -> object:
    logging.disable(logging.WARNING)
    try:
        with deadline(_BOUND):
            return ENTRIES[name](router)
    except BulkheadError as error:
        return error
    except Exception as error:
        return f"a crash: {type(error).__name__}"
    finally:
        logging.disable(logging.NOTSET)


def _files(home: Path) -> dict[str, bytes]:
    """All but locks, the hashes of the local settings, and what Hermes puts in any home that it sees."""
    files = (path for path in home.rglob("*") if path.is_file() and path.name not in {"SOUL.md", "state.db"})
    return {path.name: path.read_bytes() for path in files if path.suffix not in {".outline", ".lock"}}
