"""How often recall brings the right fact and how often it speaks up unasked, beside holographic and FTS5.

    python benchmarks/recall_quality.py DATA [--no-peers]

DATA holds one folder for each set, with facts.jsonl and questions.jsonl. Each chat gets a store of its own, filled
in one sitting through the provider's tool. LoCoMo is also replayed with its dates, sessions and speakers, which only
the library can set; all questions go through the provider. The exit status is 1 when a target is missed.
"""

import argparse
import random
import string
import tempfile
from collections import defaultdict
from datetime import datetime
from pathlib import Path
from statistics import mean

import regex
from peers import Bulkhead, Fts5, Holographic, Refused, Table, holographic_hurried, rows

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.scopes.errors import InputError

LOCOMO = "locomo"


def add(system, fact):
    return system.add(fact["text"])


def replay(system, fact):
    router = Router.open(system.home, clock=lambda: datetime.fromisoformat(fact["date"]))
    caller = Caller(platform="cli", author_name=fact["speaker"], session_id=str(fact["session"]))
    try:
        return router.session(caller).add(fact["text"], origin=None).id
    except InputError as error:
        raise (Refused(str(error)) if error.code == "screened" else error) from None


def mistype(text, names=False):
    """Make one edit in each of the two longest words: drop, add, replace or swap a letter.

    Without `names`, words that start with a capital are spared. The text seeds the choice.
    """
    chance, letters = random.Random(text), [letter for letter in text.lower() if letter.isalpha()]
    letters = string.ascii_lowercase if text.isascii() else letters
    found = (word for word in regex.finditer(r"[\p{L}\p{M}]{4,}", text) if names or not word[0][0].isupper())
    for word in sorted(sorted(found, key=lambda word: -len(word[0]))[:2], key=lambda word: -word.start()):
        at, letter = chance.randrange(word.start() + 1, word.end() - 1), chance.choice(letters)
        this, following = text[at : at + 2]
        edits = (following, letter + this + following, letter + following, following + this)
        text = text[:at] + chance.choice(edits) + text[at + 2 :]
    return text


def measure(make, folder, store=add):
    """Percentages for one system on one set."""
    facts, questions, seen = rows(folder / "facts.jsonl"), rows(folder / "questions.jsonl"), defaultdict(list)
    for chat in dict.fromkeys(fact["chat"] for fact in facts):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, holographic_hurried():
            system, ids = make(Path(home)), {}
            for fact in (fact for fact in facts if fact["chat"] == chat):
                try:
                    ids[fact["id"]] = store(system, fact)
                except Refused:
                    ids[fact["id"]] = None
            seen["refused"] += [stored is None for stored in ids.values()]
            for question in (question for question in questions if question["chat"] == chat):
                recalled = system.recall(question["text"])
                if gold := {ids[number] for number in question["gold"]}:
                    found = system.search(question["text"]) if make is Bulkhead else recalled
                    seen["top five"].append(not gold.isdisjoint(found))
                    seen["recalled"].append(not gold.isdisjoint(recalled))
                else:
                    seen[question["kind"]].append(bool(recalled))
    return {name: 100 * mean(outcomes) for name, outcomes in seen.items()} | {"facts": len(facts)}


def report(table, name, values, *, least=None, most=None):
    """A row whose first value is Bulkhead's."""
    target = f">= {least}%" if least else f"<= {most}%" if most else ""
    met = (least or 0) <= values[0] <= (most or 100)
    table.row(name, target, *(f"{value:.{2 if most and most < 1 else 1}f}%" for value in values), met=met)


def report_locomo(table, title, results):
    def column(name):
        return [result[name] for result in results]

    report(table, f"{title}: right fact in the top five", column("top five"), least=77)
    report(table, "  automatic recall", column("recalled"), least=72)
    report(table, "  other_chat questions injecting", column("other_chat"), most=10)
    report(table, "  assistant_request questions injecting", column("assistant_request"), most=10)
    report(table, "  name_swap questions injecting", column("name_swap"))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--no-peers", action="store_true")
    given = parser.parse_args()
    systems = [Bulkhead] if given.no_peers else [Bulkhead, Holographic, Fts5]
    table = Table(*(system.name for system in systems))

    locomo = [measure(system, given.data / LOCOMO) for system in systems]
    report_locomo(table, "LoCoMo in one sitting", locomo)
    report_locomo(table, "LoCoMo with its dates", [measure(Bulkhead, given.data / LOCOMO, replay), *locomo[1:]])

    languages = []
    for folder in sorted(path.parent for path in given.data.glob("*/facts.jsonl") if path.parent.name != LOCOMO):
        languages.append([measure(system, folder) for system in systems])
        found = [result["top five"] for result in languages[-1]]
        report(table, f"{folder.name}: top five", found, least=65 if folder.name.startswith("bn") else 77)

    def means(sets, name):
        return [mean(result[name] for result in column) for column in zip(*sets, strict=True)]

    gated = [results for results in languages if "other_chat" in results[0]]
    report(table, f"{len(languages)} languages: top five, mean", means(languages, "top five"), least=88)
    report(table, f"{len(gated)} with off-topic questions: automatic recall", means(gated, "recalled"), least=77)
    report(table, "  off-topic questions injecting", means(gated, "other_chat"), most=12)
    ours = [results[0] for results in (locomo, *languages)]
    refused = sum(result["refused"] * result["facts"] for result in ours) / sum(result["facts"] for result in ours)
    report(table, "Facts refused by the screen", [refused], most=0.2)
    return int(table.missed)


if __name__ == "__main__":
    raise SystemExit(main())
