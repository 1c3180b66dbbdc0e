"""How often recall brings the right fact and how often it speaks up unasked, beside holographic and FTS5.

    python benchmarks/recall_quality.py DATA [--no-peers] [--only locomo|languages]

DATA holds one folder for each set, with facts.jsonl and questions.jsonl. Each chat gets a store of its own, filled
in one sitting through the provider's tool. LoCoMo is also replayed with its dates, sessions and speakers, which only
the library can set; all questions go through the provider, one after another in one conversation. "held out" is the
same figure on the chats that fit_gate.py does not fit on. The exit status is 1 when a target is missed.
"""

import argparse
import random
import string
import tempfile
from collections import defaultdict
from datetime import datetime
from functools import partial
from itertools import zip_longest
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


def is_held_out(chat, facts):
    """Whether fit_gate.py leaves this chat out of its fit, as it does every other chat of a set."""
    return list(dict.fromkeys(fact["chat"] for fact in facts)).index(chat) % 2 == 1


def stores(facts, questions, store=add, make=Bulkhead):
    """Yield each chat's name, its filled system, its facts' ids, and its questions with the ids of their answers."""
    for chat in dict.fromkeys(fact["chat"] for fact in facts):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, holographic_hurried():
            system, ids = make(Path(home)), {}
            for fact in (fact for fact in facts if fact["chat"] == chat):
                try:
                    ids[fact["id"]] = store(system, fact)
                except Refused:
                    ids[fact["id"]] = None
            asked = [(row, {ids[number] for number in row["gold"]}) for row in questions if row["chat"] == chat]
            yield chat, system, ids, asked


def percentages(chats):
    """Pool the outcomes of several chats."""
    names = {name for seen in chats for name in seen}
    return {name: 100 * mean(outcome for seen in chats for outcome in seen.get(name, ())) for name in names}


def measure(make, folder, store=add, typings=(str,)):
    """For each way of typing the questions, one system's percentages on one set and on its held-out chats."""
    facts, questions = rows(folder / "facts.jsonl"), rows(folder / "questions.jsonl")
    results = [{} for _ in typings]
    for chat, system, ids, asked in stores(facts, questions, store, make):
        for typed, result in zip(typings, results, strict=True):
            seen = result[chat] = defaultdict(list, refused=[stored is None for stored in ids.values()])
            for row, gold in asked:
                recalled = system.recall(typed(row["text"]))
                if gold:
                    found = system.search(typed(row["text"])) if make is Bulkhead else recalled
                    seen["top five"].append(not gold.isdisjoint(found))
                    seen["recalled"].append(not gold.isdisjoint(recalled))
                else:
                    seen[row["kind"]].append(bool(recalled))
    return [
        (
            percentages(result.values()) | {"facts": len(facts)},
            percentages([seen for chat, seen in result.items() if is_held_out(chat, facts)] or result.values()),
        )
        for result in results
    ]


def report(table, name, values, *, least=None, most=None):
    """A row whose first value is Bulkhead's."""
    target, digits = f">= {least}%" if least else f"<= {most}%" if most else "", 2 if most and most < 1 else 1
    met = (least or 0) <= round(values[0], digits) <= (most or 100)
    table.row(name, target, *(f"{value:.{digits}f}%" for value in values), met=met)


def report_locomo(table, title, results, top_five=None, recalled=None, *most):
    def column(name):
        return [result[name] for result in results]

    report(table, f"{title}: right fact in the top five", column("top five"), least=top_five)
    report(table, "  automatic recall", column("recalled"), least=recalled)
    for kind, limit in zip_longest(("other_chat", "assistant_request", "name_swap"), most):
        report(table, f"  {kind} questions injecting", column(kind), most=limit)


def locomo(table, data, peers):
    """The targets without typos are the figures of the first release."""
    typings = (str, mistype, partial(mistype, names=True))
    ours = measure(Bulkhead, data / LOCOMO, typings=typings)
    theirs = [[whole for whole, _ in measure(peer, data / LOCOMO, typings=typings)] for peer in peers]
    clean, typos, names = ([*own, *others] for own, *others in zip(ours, *theirs, strict=True))
    report_locomo(table, "LoCoMo in one sitting", clean, 79.8, 77.1, 3.0, 2.6, 67.0)
    dated = [*measure(Bulkhead, data / LOCOMO, replay)[0], *clean[2:]]
    report_locomo(table, "LoCoMo with its dates", dated, 81.0, 79.0, 5.0, 2.6, 69.6)
    report_locomo(table, "LoCoMo with two typos", typos, 76, 72, 6, 6)
    report_locomo(table, "The same, in names too", names)
    return [clean[0]]


def languages(table, data, peers):
    sets = []
    for folder in sorted(path.parent for path in data.glob("*/facts.jsonl") if path.parent.name != LOCOMO):
        sets.append([*measure(Bulkhead, folder)[0], *(measure(peer, folder)[0][0] for peer in peers)])
        found = [result["top five"] for result in sets[-1]]
        report(table, f"{folder.name}: top five", found, least=65 if folder.name.startswith("bn") else 77)

    def means(chosen, name):
        return [mean(result[name] for result in column) for column in zip(*chosen, strict=True)]

    gated = [results for results in sets if "other_chat" in results[0]]
    report(table, f"{len(sets)} languages: top five, mean", means(sets, "top five"), least=92.8)
    report(table, f"{len(gated)} with off-topic questions: automatic recall", means(gated, "recalled"), least=84.4)
    report(table, "  off-topic questions injecting", means(gated, "other_chat"), most=7.8)
    return [results[0] for results in sets]


def main():
    parts = {part.__name__: part for part in (locomo, languages)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--only", choices=parts)
    given = parser.parse_args()
    peers = [] if given.no_peers else [Holographic, Fts5]
    table = Table(Bulkhead.name, "held out", *(peer.name for peer in peers))
    ours = [each for name in ([given.only] if given.only else parts) for each in parts[name](table, given.data, peers)]
    refused = sum(result["refused"] * result["facts"] for result in ours) / sum(result["facts"] for result in ours)
    report(table, "Facts refused by the screen", [refused], most=0.2)
    return int(table.missed)


if __name__ == "__main__":
    raise SystemExit(main())
