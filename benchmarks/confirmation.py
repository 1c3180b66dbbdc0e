"""How well evidence is recognised, reported and unreported: python benchmarks/confirmation.py DATA_FOLDER

Unreported, a message counts if the rules find that it states the fact. Reported, it counts unless a veto stops it:
each row is then offered as if a model had reported it, so the rows that are not true show what a model's mistakes cost.
"""

import argparse
import json
import time
from collections import defaultdict
from datetime import date
from pathlib import Path

from hermes_bulkhead import Caller
from hermes_bulkhead.promotion.confirm.verdicts import Evidence, Report, weigh
from hermes_bulkhead.scopes.scope import Scope
from hermes_bulkhead.store.claims.stance import Stance, stance
from hermes_bulkhead.store.fact import Fact, Version
from hermes_bulkhead.store.journal import Message


def rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def counts(case: dict, *, reported: bool) -> bool:
    """A row with a `previous` message answers it, so its fact is in view."""
    by = Caller(platform="bench", chat_id="1", author_id="1", author_name=case["author"])
    version = Version(number=1, text=case["fact"], recorded_at=0, recorded_on=date.min, by=by)
    fact = Fact(id=1, uid="", versions=(version,), trust=0.5, updated_at=0)
    told = Report("model", in_view="previous" in case) if reported else None
    [row] = weigh(Scope("chat", "bench", None, "1"), {"1": fact}, Message("", case["message"], 0, by), told)
    return isinstance(row, Evidence) and row.kind != "near_miss" and not row.denies


def share(part: int, whole: int) -> str:
    return f"{part / whole:.2f} ({part}/{whole})" if whole else "-"


def report(label: str, cases: list[dict], *, reported: bool = False) -> None:
    counted = [case for case in cases if counts(case, reported=reported)]
    right = sum(case["confirms"] for case in counted)
    true = sum(case["confirms"] for case in cases)
    print(f"{label:10} precision {share(right, len(counted)):14} recall {share(right, true)}")


def report_statements(cases: list[dict]) -> None:
    groups = defaultdict(list)
    for case in cases:
        groups[case["set"], "true" if case["label"] == "supports" else "other"].append(case)
    for (name, label), group in sorted(groups.items()):
        shares = (share(sum(counts(case, reported=how) for case in group), len(group)) for how in (False, True))
        print("{:7} {:6} count unreported {:16} reported {}".format(name, label, *shares))


def report_locomo(folder: Path) -> None:
    """Its facts are a model's summaries of the turns, so most are far from the speaker's words."""
    messages = {(row["chat"], row["id"]): row for row in rows(folder / "messages.jsonl")}
    pairs = [
        (fact["text"], message["text"], message["speaker"])
        for fact in rows(folder / "facts.jsonl")
        for turn in fact["evidence"]
        if (message := messages.get((fact["chat"], turn)))
    ]
    found = [stance(*pair) for pair in pairs]
    print(f"LoCoMo recall {share(found.count(Stance.SUPPORTS), len(pairs))}")
    print(f"LoCoMo evidence taken for a denial {share(found.count(Stance.DENIES), len(pairs))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    print("statements.jsonl")
    report_statements(rows(data / "statements.jsonl"))
    print("confirmations.jsonl")
    cases = rows(data / "confirmations.jsonl")
    report("reported", cases, reported=True)
    report("unreported", cases)
    for language in dict.fromkeys(case["lang"] for case in cases):
        report(f"  {language}", [case for case in cases if case["lang"] == language])
    started = time.process_time()
    for case in cases:
        counts(case, reported=True)
    print(f"CPU time for a report {1000 * (time.process_time() - started) / len(cases):.2f} ms")
    report_locomo(data / "retrieval" / "locomo")


if __name__ == "__main__":
    main()
