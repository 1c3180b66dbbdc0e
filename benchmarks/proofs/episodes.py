"""Runs of random moves, each in a home of its own, and the bugs that are planted to test the test."""

import logging
import tempfile
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from hermes_bulkhead import Caller
from hermes_bulkhead.benchmarks.proofs.harness import Outcome
from hermes_bulkhead.benchmarks.proofs.moves import MOVES, reroute
from hermes_bulkhead.benchmarks.proofs.outages import outage
from hermes_bulkhead.benchmarks.proofs.stage import Stage, Violation
from hermes_bulkhead.promotion.settings import ChatStores
from hermes_bulkhead.scopes.scope import Scope

OPERATIONS = 400  # in one episode, so that stores stay small
ALL_MOVES = MOVES | {outage: 0.5}
_encode = Scope.encode

PLANTS = {
    "the workspace is left out of a store's identity": lambda: patch.object(
        Scope, "encode", lambda scope: _encode(replace(scope, workspace=None))
    ),
    "every DM is taken to hold one person": lambda: patch.object(
        Caller, "is_one_to_one", property(lambda caller: caller.chat_type == "dm")
    ),
    "every store is promoted": lambda: patch.object(ChatStores, "label_of", lambda *arguments: ""),
}


def episode(seed: int, folder: Path | None = None, plant: str | None = None) -> Outcome:
    with tempfile.TemporaryDirectory(dir=folder) as home, PLANTS[plant]() if plant else nullcontext():
        return play(Stage(Path(home), seed), seed, ALL_MOVES)


def play(stage: Stage, seed: int, moves: dict[Callable, float], operations: int = OPERATIONS) -> Outcome:
    """It ends at its first violation, after which the model no longer describes the home."""
    logger = logging.getLogger("hermes_bulkhead")
    logger.addHandler(stage)
    try:
        _play(stage, moves, operations)
    except Violation as violation:
        stage.outcome.counts[f"violations: {violation.kind}"] += 1
        stage.outcome.failures.append(f"seed {seed}, operation {stage.outcome.counts['operations']}: {violation}")
    finally:
        logger.removeHandler(stage)
    return stage.outcome


def hunt(plant: str, seeds: Iterable[int], folder: Path | None = None) -> Outcome:
    """Play with a planted bug until a leak shows."""
    total = Outcome()
    for seed in seeds:
        total += episode(seed, folder, plant)
        if total.counts["violations: leak"]:
            break
    return total


def _play(stage: Stage, moves: dict[Callable, float], operations: int) -> None:
    for _ in range(stage.random.randrange(12)):
        reroute(stage, stage.visitor())
    while stage.outcome.counts["operations"] < operations:
        stage.random.choices([*moves], [*moves.values()])[0](stage, stage.visitor())
        stage.check_published(stage.shared_files())
    stage.check_traces()
