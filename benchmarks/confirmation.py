"""Precision and recall of the confirmation rule, and its speed: python benchmarks/confirmation.py DATA_FOLDER"""

import argparse
import json
import time
from pathlib import Path

from hermes_bulkhead.store.claims.stance import Stance, stance


def rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def supports(fact: str, message: str, author: str | None) -> bool:
    return stance(fact, message, author) is Stance.SUPPORTS


def share(part: int, whole: int) -> str:
    return f"{part / whole:.2f} ({part}/{whole})" if whole else "-"


def report(label: str, cases: list[dict]) -> None:
    counted = [case for case in cases if supports(case["fact"], case["message"], case["author"])]
    right = sum(case["confirms"] for case in counted)
    true = sum(case["confirms"] for case in cases)
    print(f"{label:4} precision {share(right, len(counted)):14} recall {share(right, true)}")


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
    cases = rows(data / "confirmations.jsonl")
    report("all", cases)
    for language in dict.fromkeys(case["lang"] for case in cases):
        report(language, [case for case in cases if case["lang"] == language])
    started = time.process_time()
    for case in cases:
        stance(case["fact"], case["message"], case["author"])
    print(f"CPU time for a pair {1000 * (time.process_time() - started) / len(cases):.2f} ms")
    report_locomo(data / "retrieval" / "locomo")


if __name__ == "__main__":
    main()
