"""What an embedding model and a reranker add to recall on LoCoMo.

    python benchmarks/recall_meaning.py DATA http://127.0.0.1:8080/v1 [--no-rerank] [--every N]

DATA is the folder that recall_quality.py takes. The server has /embeddings and /rerank under that address, as
model_server.py does. Questions go through the provider, with the default weights. The exit status is 1 when the
target is missed, or when a request failed and so left a question to the words alone.
"""

import argparse
import json
import logging
from collections import defaultdict
from pathlib import Path

from peers import SETTINGS, Table, rows
from recall_quality import LOCOMO, add, is_held_out, percentages, replay, report, stores

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.router.llm.background import worker


class Faults(logging.Handler):
    count = 0

    def emit(self, record):
        self.count += 1


def configure(system, settings):
    """Apply the settings, and end turns until every fact has its vector."""
    config = {"memory": {"provider": "bulkhead", "bulkhead": SETTINGS | settings}}
    (system.home / "config.yaml").write_text(json.dumps(config))
    before = None
    while waiting := system.tool(action="stats")["search_by_meaning"].get("waiting"):
        if waiting == before:
            raise SystemExit("No vectors are made.")
        before = waiting
        Router.open(system.home).session(Caller(platform="cli")).end_turn()
        worker().wait()


def measure(facts, questions, store, setups):
    """Percentages for each setup, all on the same stores. The second is the first setup's on the held-out chats."""
    results, held = [[] for _ in setups], []
    for chat, system, _, asked in stores(facts, questions, store):
        for settings, result in zip(setups, results, strict=True):
            configure(system, settings)
            result.append(seen := defaultdict(list))
            for question, gold in asked:
                ask(system, question, gold, seen)
        held += results[0][-1:] if is_held_out(chat, facts) else []
    return [percentages(chats) for chats in (results[0], held or results[0], *results[1:])]


def ask(system, question, gold, seen):
    recalled = system.recall(question["text"])
    if gold:
        found = system.search(question["text"])
        seen["first"].append(not gold.isdisjoint(found[:1]))
        seen["top five"].append(not gold.isdisjoint(found))
        seen["recalled"].append(not gold.isdisjoint(recalled))
        seen["lines"].append(len(recalled) / 100)
    else:
        seen[question["kind"]].append(bool(recalled))


def show(table, title, results):
    def column(name):
        return [result[name] for result in results]

    report(table, f"{title}: right fact in the top five", column("top five"), least=82)
    report(table, "  right fact first", column("first"))
    report(table, "  automatic recall", column("recalled"))
    table.row("  lines that it shows", "", *(f"{lines:.1f}" for lines in column("lines")))
    for kind in ("other_chat", "assistant_request", "name_swap"):
        report(table, f"  {kind} questions injecting", column(kind))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("url")
    parser.add_argument("--model", default="all-MiniLM-L6-v2")
    parser.add_argument("--no-rerank", action="store_true", help="the reranker takes most of the time")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="ask only every Nth question")
    given = parser.parse_args()
    logging.getLogger("hermes_bulkhead").addHandler(faults := Faults(logging.WARNING))

    embeddings = {"embeddings": True, "embedding_url": given.url, "embedding_model": given.model}
    embeddings |= {"embedding_key_env": "BENCHMARK_KEY", "embedding_timeout": 6}
    reranker = embeddings | {"rerank": True, "rerank_url": f"{given.url.rstrip('/')}/rerank", "rerank_timeout": 10}
    setups = {"embeddings": embeddings, **({} if given.no_rerank else {"+ reranker": reranker}), "words only": {}}
    table = Table("embeddings", "held out", *list(setups)[1:])
    facts, questions = (rows(given.data / LOCOMO / f"{name}.jsonl") for name in ("facts", "questions"))
    for title, store in (("LoCoMo in one sitting", add), ("LoCoMo with its dates", replay)):
        show(table, title, measure(facts, questions[:: given.every], store, list(setups.values())))
    table.row("Requests that failed", "0", faults.count, met=not faults.count)
    return int(table.missed)


if __name__ == "__main__":
    raise SystemExit(main())
