"""A move of the isolation proof: the registry fails, callers go on, and `doctor` mends it."""

from hermes_bulkhead.benchmarks.proofs.audience import Visitor
from hermes_bulkhead.benchmarks.proofs.moves import add, chat, edit, link, list_all, look_up
from hermes_bulkhead.benchmarks.proofs.registry_faults import harmed
from hermes_bulkhead.benchmarks.proofs.stage import Stage, Violation


def outage(stage: Stage, who: Visitor) -> None:
    random, data = stage.random, stage.home / "plugin-data" / "bulkhead"
    if not (data / "standby.sealed").exists():
        return
    older = (data / "registry.db").read_bytes()
    link(stage, who)  # which the older copy lacks
    harms = ["deleted", "cut", "locked", *(["older"] if (data / "registry.db").read_bytes() != older else [])]
    harm = random.choice(harms)
    standby = harm == "locked" or random.random() < 0.5
    if not standby:
        stage.markers.links.clear()  # no store repeats them
    with harmed(stage.home, harm, random, older, standby=standby):
        for move in random.choices((add, look_up, list_all, chat), k=8):
            move(stage, stage.visitor())
        if harm != "locked":  # last, as the copies of what it changes follow only with the mending
            edit(stage, stage.visitor())
    diagnosis = stage.run("doctor", lambda: stage.router.admin().doctor(fix=True))
    if left := {problem.code for problem in diagnosis.problems} & {"registry_lost", "damaged", "unsettled", "shares"}:
        raise Violation("crash", f"after a registry that was {harm}, doctor left {left}")
    stage.outcome.counts[f"registries {harm}, {'with' if standby else 'without'} the standby"] += 1
