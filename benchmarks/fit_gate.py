"""Refit the constants of the relevance filter, and print them.

    python benchmarks/fit_gate.py DATA [--only NAME] [--price 0.5] [--rounds 2]

DATA is as for recall_quality.py. Each question is matched once; then one constant at a time moves up or down while
that raises the score: automatic recall, less `--price` times the share of off-topic questions that recall something.
Every other chat is held out of the fit, and reported beside it. Copy the constants into the code only if the
held-out half gains too, and then run recall_quality.py and tests/store/search.

`--only words` needs no model. `meaning` is the filter with `embeddings: local`; check it with recall_local.py.
To fit another set of constants, add a `Fit` to `FITS`.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import mean

import numpy as np
from peers import rows
from recall_local import small_chats, translated
from recall_quality import LOCOMO, add, is_held_out, mistype, replay, stores

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.router.facts.queries import query_for
from hermes_bulkhead.router.llm.background import worker
from hermes_bulkhead.router.recall import fused
from hermes_bulkhead.store.search import fusion, gate
from hermes_bulkhead.store.search.rank import examine, relevance_of

STEPS = (0.85, 0.95, 1.05, 1.15)
RECALLED = "recalled"
# A question with this chat's names in it is hard to tell from a real one, so recalling for it costs less.
# The model can tell more of them apart.
COSTS = {"other_chat": 1.0, "assistant_request": 1.0, "name_swap": 0.1, "swap, model": 0.3}


@dataclass(frozen=True)
class Case:
    group: str  # each group counts the same in the score
    kind: str
    gold: set[int]
    recall: Callable  # from constants to the ids that are recalled
    held_out: bool


@dataclass(frozen=True)
class Fit:
    constants: object  # a frozen dataclass of floats, with today's values
    cases: Callable  # from DATA to its Cases


def rows_of(folder):
    return rows(folder / "facts.jsonl"), rows(folder / "questions.jsonl")


def chats(facts, questions, store=add):
    """Yield a call into each chat's filled store, its questions with their answers' ids, and whether it is held out."""
    for chat, system, _, asked in stores(facts, questions, store):
        yield Router.open(system.home).session(Caller(platform="cli")).call(), asked, is_held_out(chat, facts)


def by_words(index, query):
    """Return a function from constants to what the query recalls."""
    if (examined := examine([index], query)) is None:
        return lambda _: ()
    search, found = examined
    order = np.argsort(-relevance_of(found), kind="stable")
    ids = found.facts["id"][order]
    return lambda fitted: ids[gate.admit(found, search, query.min_coverage, fitted)[order]][: query.limit].tolist()


def word_cases(data):
    sets = [
        (data / LOCOMO, add, {"LoCoMo": str, "LoCoMo with typos": mistype}),
        (data / LOCOMO, replay, {"LoCoMo with its dates": str}),
        *((path.parent, add, {"Languages": str}) for path in sorted(data.glob("*-*/facts.jsonl"))),
    ]
    for folder, store, groups in sets:
        for call, asked, held in chats(*rows_of(folder), store):
            with call.reading() as opened:
                index = opened.index()
            for group, typed in groups.items():
                for row, gold in asked:
                    query = query_for(call, typed(row["text"]), limit=5, gated=True)
                    yield Case(group, RECALLED if gold else row["kind"], gold, by_words(index, query), held)


def by_meaning(call, query):
    """Return a function from constants to what the query recalls with the built-in model."""
    if (found := fused.find(call, query)) is None:
        return lambda _: ()
    return lambda fitted: [hit.fact.id for hit in fused.select(call, query, found, fitted)][: query.limit]


def meaning_cases(data):
    sets = {
        "LoCoMo": (*rows_of(data / LOCOMO), add),
        "LoCoMo with its dates": (*rows_of(data / LOCOMO), replay),
        "Six other languages": (rows(data / "en-xquad" / "facts.jsonl"), list(translated(data)), add),
        **{f"Chats of {size} facts": (*small_chats(size), add) for size in (3, 20)},
    }
    for group, given in sets.items():
        for filled, asked, held in chats(*given):
            session = Router.open(filled.runtime.home, {"embeddings": "local"}).session(filled.caller)
            session.end_turn()
            worker().wait()
            call = session.call()
            for row, gold in asked:
                kind = RECALLED if gold else row["kind"].replace("name_swap", "swap, model")
                query = query_for(call, row["text"], limit=5, gated=True)
                yield Case(group, kind, gold, by_meaning(call, query), held)


FITS = {"words": Fit(gate.FITTED, word_cases), "meaning": Fit(fusion.FITTED, meaning_cases)}


def rates(cases, constants):
    """Percentages by group and kind: of questions that recall their answer, or of off-topic ones that recall any."""
    seen = defaultdict(list)
    for case in cases:
        ids = case.recall(constants)
        seen[case.group, case.kind].append(not case.gold.isdisjoint(ids) if case.gold else bool(ids))
    return {key: 100 * mean(outcomes) for key, outcomes in sorted(seen.items())}


def score(cases, constants, price):
    found = rates(cases, constants).items()
    return sum(rate if kind == RECALLED else -price * COSTS[kind] * rate for (_, kind), rate in found)


def refit(cases, constants, price, rounds):
    best = score(cases, constants, price)
    for _ in range(rounds):
        for name, value in asdict(constants).items():
            for tried in [replace(constants, **{name: round(value * step, 3)}) for step in STEPS]:
                if (reached := score(cases, tried, price)) > best:
                    best, constants = reached, tried
    return constants


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=FITS)
    parser.add_argument("--price", type=float, default=0.5)
    parser.add_argument("--rounds", type=int, default=2)
    given = parser.parse_args()
    for name in [given.only] if given.only else FITS:
        today, cases = FITS[name].constants, list(FITS[name].cases(given.data))
        halves = [[case for case in cases if case.held_out == held] for held in (False, True)]
        fitted = refit(halves[0], today, given.price, given.rounds)
        columns = [rates(half, constants) for half in halves for constants in (today, fitted)]
        print(f"{name}: {fitted}\n{'':<44}{'fitted half':>16}{'held-out half':>16}\n{'':<44}{'   today     new' * 2}")
        for key in columns[0]:
            print(f"{': '.join(key):<44}", *(f"{column.get(key, np.nan):7.1f}" for column in columns))


if __name__ == "__main__":
    main()
