"""Operations that a kill, a full disk or a read-only folder cuts short, and what must hold afterwards."""

import ctypes
import os
import resource
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import NoReturn

from hermes_bulkhead import BulkheadError
from hermes_bulkhead.benchmarks.proofs import sample
from hermes_bulkhead.benchmarks.proofs.harness import Outcome, deadline
from hermes_bulkhead.benchmarks.proofs.sample import AT_FIRST, SCENARIOS, Held, Refused, Step

_CAPABILITIES_V3 = 0x20080522
_PAGE = 4096


class Broken(Exception):
    """A promise does not hold."""


class Bench:
    """Each trial gets a copy of its scenario's home, and a child process forked from this warm one."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.random = folder, Random(seed)
        self.base = folder / "base"
        sample.build(self.base)
        self.usual = sample.findings(self.base)
        self._seconds = {}
        for name, scenario in SCENARIOS.items():
            sample.copy(self.base, folder / name)
            scenario.prepare.run(folder / name)
            sample.copy(folder / name, folder / "home")
            for step in scenario.steps:  # so that no child has to load anything
                step.run(folder / "home")

    def kills(self, count: int) -> Outcome:
        outcome, home = Outcome(), self.folder / "home"
        for name in _in_turn(count):
            if name not in self._seconds:
                sample.copy(self.folder / name, home)
                self._seconds[name] = _in_child(home, name)[1]
            sample.copy(self.folder / name, home)
            log, _ = _in_child(home, name, kill_after=self.random.uniform(0, self._seconds[name]))
            outcome.counts.update({"kills": 1, "kills in mid-operation": log[-1] == "begun"})
            outcome.counts[f"kills in mid-operation: {name}"] += log[-1] == "begun"
            outcome += self._judge(home, name, log, "kill")
        return outcome

    def full_disks(self, count: int, *, mount: bool, pages: range = range(12)) -> Outcome:
        """With some `pages` left, so that the disk fills at different points of each operation."""
        outcome, disk = Outcome(), self.folder / "disk"
        home, ballast = disk / "home", disk / "ballast"
        with _small_disk(disk, mount) as mounted:
            fault = f"full disk ({'tmpfs' if mounted else 'RLIMIT_FSIZE'})"
            for name in _in_turn(count):
                sample.copy(self.folder / name, home)
                room = self.random.choice(pages) * _PAGE
                if mounted:
                    ballast.write_bytes(bytes(os.statvfs(disk).f_bavail * os.statvfs(disk).f_frsize - room))
                limit = resource.RLIM_INFINITY if mounted else room
                log, _ = _in_child(home, name, lambda n=limit: resource.setrlimit(resource.RLIMIT_FSIZE, (n, n)))
                ballast.unlink(missing_ok=True)
                outcome += self._judge(home, name, log, fault)
        return outcome

    def read_only_folders(self, count: int) -> Outcome:
        outcome, home = Outcome(), self.folder / "home"
        parts = (".", "plugin-data/bulkhead/scopes", "memories")
        for number, name in enumerate(_in_turn(count)):
            sample.copy(self.folder / name, home)
            with _read_only(home / parts[number // len(SCENARIOS) % len(parts)]):
                log, _ = _in_child(home, name, _obey_modes)
            outcome += self._judge(home, name, log, "read-only folder")
        return outcome

    def _judge(self, home: Path, name: str, log: list[str], fault: str) -> Outcome:
        outcome, scenario, done = Outcome(), SCENARIOS[name], log.count("done")
        held = scenario.prepare.after(AT_FIRST)
        for step in scenario.steps[:done]:
            held = step.after(held)
        cut = None if log[-1] == "done" else scenario.steps[done]
        if fault != "kill":
            outcome.counts[f"{fault}: {'refused with a reason' if cut else 'completed'}"] += 1
        try:
            if log[-1].startswith("crashed") or "Internal fault" in log[-1] or (fault != "kill" and log[-1] == "begun"):
                raise Broken(f"no reason was given: {log[-1]}")
            with deadline(60):
                outcome.counts[f"{fault}: left half done, and reported by doctor"] += self._recover(home, held, cut)
        except Exception as error:
            outcome.failures.append(f"{fault} in {name}, after {done} step(s): {error!r}"[:600])
        return outcome

    def _recover(self, home: Path, before: Held, cut: Step | None) -> bool:
        """Returns whether the step was found half done."""
        after = cut.after(before) if cut else before
        held, refused = sample.read(home)
        kept = {text for _, text in before} & {text for _, text in after}
        if refused or not before & after <= held <= before | after or not kept <= {text for _, text in held}:
            raise Broken(f"at once: lost {set(before - held)}, has {set(held - before - after)}, refused {refused}")
        half_done = held not in (before, after)
        if half_done and not sample.findings(home) - self.usual:
            raise Broken(f"half done, and doctor is silent: {set(after ^ held)} is still to change")
        sample.command(home, "nightly")
        held = sample.read(home)[0]
        if held not in ((after,) if half_done else (before, after)):
            raise Broken(f"the night left it half done: {set(after ^ held)} is still to change")
        if cut and (held != after or before == after):
            cut.run(home)
            if (held := sample.read(home)[0]) != after:
                raise Broken(f"a second try left {set(after ^ held)} wrong")
        if problems := {code for level, code in sample.findings(home) - self.usual if level == "problem"}:
            raise Broken(f"doctor still finds {problems}")
        gone = {text for _, text in AT_FIRST} - {text for _, text in after} | {sample.FORGOTTEN}
        for path in filter(Path.is_file, home.rglob("*")):
            if any(text.encode() in path.read_bytes() for text in gone):
                raise Broken(f"{path.name} holds forgotten text")
        return half_done


def _in_turn(count: int) -> list[str]:
    return [list(SCENARIOS)[number % len(SCENARIOS)] for number in range(count)]


def _in_child(
    home: Path, name: str, hardship: Callable[[], object] = lambda: None, kill_after: float | None = None
) -> tuple[list[str], float]:
    """What the child acknowledged over its pipe, and how long it ran."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        _perform(home, name, hardship, writer)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        try:
            first, start = pipe.readline(), time.monotonic()
            if kill_after is not None:
                time.sleep(kill_after)
                os.kill(child, signal.SIGKILL)
            return (first + pipe.read()).splitlines(), time.monotonic() - start
        finally:
            os.waitpid(child, 0)


def _perform(home: Path, name: str, hardship: Callable[[], object], pipe: int) -> NoReturn:
    def tell(line: str) -> None:
        os.write(pipe, f"{line}\n".encode())

    try:
        hardship()
        with deadline(60):
            for step in SCENARIOS[name].steps:
                tell("begun")
                step.run(home)
                tell("done")
    except (BulkheadError, Refused) as error:
        tell(f"refused {error}")
    except BaseException as error:
        tell(f"crashed {error!r}")
    finally:
        os._exit(0)


@contextmanager
def _small_disk(folder: Path, mount: bool) -> Iterator[bool]:
    """Whether a tmpfs could be mounted there."""
    folder.mkdir(exist_ok=True)
    mounted = False
    with suppress(FileNotFoundError):
        command = ["mount", "-t", "tmpfs", "-o", "size=2m", "bulkhead-faults", folder]
        mounted = mount and subprocess.run(command, capture_output=True).returncode == 0
    try:
        yield mounted
    finally:
        if mounted:
            subprocess.run(["umount", folder], check=True)


@contextmanager
def _read_only(part: Path) -> Iterator[None]:
    modes = {path: path.stat().st_mode for path in (part, *part.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def _obey_modes() -> None:
    """No mode stops root until it has given up its capabilities, which it can on Linux."""
    if os.getuid() == 0:
        this_process, none = (ctypes.c_uint32 * 2)(_CAPABILITIES_V3, 0), (ctypes.c_uint32 * 6)()
        if ctypes.CDLL(None, use_errno=True).capset(this_process, none):
            raise OSError(ctypes.get_errno(), "root cannot give up its capabilities")
