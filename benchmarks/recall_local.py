"""What the built-in model adds to recall, and what it costs.

    python benchmarks/recall_local.py DATA [--only locomo|languages|small|cost]

DATA is the folder that recall_quality.py takes, and `bulkhead setup --embeddings local` gets the model. Questions go
through the provider, with the default settings. The exit status is 1 when a target is missed.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import median

import numpy as np
import yaml
from peers import Bulkhead, Refused, Table, rows
from recall_meaning import configure, measure
from recall_quality import LOCOMO, add, replay, report

from hermes_bulkhead.router.llm import local

SETUPS = [{"embeddings": "local"}, {}]
LANGUAGES = ("es", "de", "ru", "zh", "ar", "hi")
FACTS = 2000


def translated(data):
    """Yield the other languages' XQuAD questions, as questions about the English facts.

    The sets hold the same passages, but split them into different sentences. So each sentence is paired with an English
    one, keeping their order, such that the pairs are as close in meaning as can be.
    """
    encoder, english = local.load(None), rows(data / "en-xquad" / "facts.jsonl")
    for chat in dict.fromkeys(fact["chat"] for fact in english):
        own = [fact for fact in english if fact["chat"] == chat]
        vectors = encoder.embed([fact["text"] for fact in own])
        for language in LANGUAGES:
            folder, twin = data / f"{language}-xquad", chat.replace("en", language, 1)
            facts = [fact for fact in rows(folder / "facts.jsonl") if fact["chat"] == twin]
            totals = encoder.embed([fact["text"] for fact in facts]) @ vectors.T
            for place in range(1, len(totals)):
                totals[place] += np.maximum.accumulate(totals[place - 1])
            paired, last = {}, len(own) - 1
            for fact, row in zip(facts[::-1], totals[::-1], strict=True):
                last = int(row[: last + 1].argmax())
                paired[fact["id"]] = own[last]["id"]
            for row in rows(folder / "questions.jsonl"):
                if row["chat"] == twin:
                    yield row | {"chat": chat, "gold": [paired[number] for number in row["gold"]]}


def small_chats(size):
    """Return the facts and questions of small_chat.yaml, dealt into chats of this many facts."""
    given = yaml.safe_load(Path(__file__).with_name("small_chat.yaml").read_text("utf-8"))
    facts = [{"chat": number // size, "id": text, "text": text} for number, text in enumerate(given["facts"])]
    questions = [fact | {"text": text, "gold": [fact["id"]]} for fact in facts for text in given["facts"][fact["id"]]]
    for chat in range(facts[-1]["chat"] + 1):
        questions += [{"chat": chat, "text": text, "gold": [], "kind": "other_chat"} for text in given["others"]]
    return facts, questions


def show(table, title, results, top_five=None, recalled=None, **most):
    def column(name):
        return [result[name] for result in results]

    report(table, f"{title}: right fact in the top five", column("top five"), least=top_five)
    report(table, "  automatic recall", column("recalled"), least=recalled)
    table.row("  lines that it shows", "", *(f"{lines:.1f}" for lines in column("lines")))
    for kind, limit in most.items():
        report(table, f"  {kind} questions injecting", column(kind), most=limit)


def locomo(table, data):
    facts, questions = (rows(data / LOCOMO / f"{name}.jsonl") for name in ("facts", "questions"))
    for title, store in (("LoCoMo in one sitting", add), ("LoCoMo with its dates", replay)):
        results = measure(facts, questions, store, SETUPS)
        show(table, title, results, 82, 78, other_chat=5, assistant_request=5, name_swap=35)


def languages(table, data):
    results = measure(rows(data / "en-xquad" / "facts.jsonl"), list(translated(data)), add, SETUPS)
    show(table, "Asked in six other languages", results, 84, 55, other_chat=6)


def small(table, _):
    for size in (3, 20):
        show(table, f"Chats of {size} facts", measure(*small_chats(size), add, SETUPS), other_chat=None)


def cost(table, data):
    """Each setup gets a process of its own, in which the facts get their vectors and are then asked for."""
    command = [sys.executable, __file__, str(data), "--cost-of"]
    ours, words = (json.loads(subprocess.check_output([*command, json.dumps(settings)])) for settings in SETUPS)
    for name, unit, most in (("recall", "ms", 30), ("recall's CPU time", "ms", None), ("peak memory", "MB", 250)):
        target, cells = f"+{most} {unit}" if most else "", [f"{each[name]:.1f} {unit}" for each in (ours, words)]
        table.row(
            f"{FACTS} facts: {name}", target, cells[0], "", cells[1], met=not most or ours[name] - words[name] <= most
        )
    table.row("  loading the model and making all vectors, CPU time", "", f"{ours['vectors']:.0f} s")


def cost_of(data, settings):
    texts = (row["text"] for name in (LOCOMO, "en-xquad", "es-xquad") for row in rows(data / name / "facts.jsonl"))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        system = Bulkhead(Path(home))
        for text in islice(texts, FACTS):
            with suppress(Refused):
                system.add(text)
        started = time.process_time()
        configure(system, settings)
        vectors, walls, cpus = time.process_time() - started, [], []
        for question in rows(data / LOCOMO / "questions.jsonl")[:300]:
            wall, cpu = time.perf_counter(), time.process_time()
            system.recall(question["text"])
            walls.append(1000 * (time.perf_counter() - wall))
            cpus.append(1000 * (time.process_time() - cpu))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {
        "recall": median(walls),
        "recall's CPU time": median(cpus),
        "peak memory": peak / 1e6,
        "vectors": vectors,
    }


def main():
    # The cost comes first, because a child process starts with the peak memory of its parent.
    parts = {part.__name__: part for part in (cost, locomo, languages, small)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--cost-of", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.cost_of:
        print(json.dumps(cost_of(given.data, json.loads(given.cost_of))))
        return 0
    local.find(None)
    table = Table("local", "held out", "words only")
    for name in [given.only] if given.only else parts:
        parts[name](table, given.data)
    return int(table.missed)


if __name__ == "__main__":
    raise SystemExit(main())
