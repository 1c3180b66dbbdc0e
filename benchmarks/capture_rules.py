"""Precision and coverage of capture by rules, on the LoCoMo conversations.

    python benchmarks/capture_rules.py DATA [--show]

DATA holds locomo/messages.jsonl and locomo/facts.jsonl. Each of those facts links to the messages that are its
evidence, and nothing else is used as a label.

precision         candidates whose message is evidence for a fact, of all candidates. Picking messages at
                  random would score the base rate that is printed beside it.
strict precision  candidates that also share at least half of their content words with one of those facts.
coverage          facts with a candidate from one of their evidence messages, of all facts; and the same among
                  the facts whose own wording is a preference or a decision, which is all that rules aim at.

The facts are a summary and leave out things that were said, so both precisions count some true candidates
as wrong. Coverage is by message: the candidate may come from another sentence of it than the fact does.
"""

import argparse
import json
import re
import time
from collections import defaultdict
from pathlib import Path

import Stemmer

from hermes_bulkhead.router.capture.rules import candidates

AIMED_AT = re.compile(r"\b(?:prefers|likes|loves|enjoys|hates|dislikes|favou?rite|fan of|decided|chose)\b")
STEMMER = Stemmer.Stemmer("english")


def rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def content_words(text, speaker):
    return set(STEMMER.stemWords(re.findall(r"[a-z]{4,}", text.replace(speaker, "").lower())))


def restates(candidate, fact, speaker):
    words = content_words(candidate.text, speaker)
    return bool(words) and 2 * len(words & content_words(fact["text"], speaker)) >= len(words)


def report(label, outcomes):
    print(f"{label:40} {sum(outcomes):5} of {len(outcomes):5}  {sum(outcomes) / max(len(outcomes), 1):6.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--show", action="store_true", help="print each candidate")
    arguments = parser.parse_args()
    messages, facts = (rows(arguments.data / "locomo" / f"{name}.jsonl") for name in ("messages", "facts"))
    cited = defaultdict(list)
    for fact in facts:
        for message_id in fact["evidence"]:
            cited[fact["chat"], message_id].append(fact)

    start = time.process_time()
    found = [(each, message) for message in messages for each in candidates(message["text"], message["speaker"])]
    print(f"{(time.process_time() - start) / len(messages) * 1e3:.2f} ms of CPU a message")

    sources = [(message["chat"], message["id"]) for _, message in found]
    strict = [
        any(restates(each, fact, message["speaker"]) for fact in cited.get(source, ()))
        for (each, message), source in zip(found, sources, strict=True)
    ]
    if arguments.show:
        for (each, _), source, is_strict in zip(found, sources, strict, strict=True):
            print("strict" if is_strict else "cited " if source in cited else "      ", each.text)
    covered = [any((fact["chat"], link) in sources for link in fact["evidence"]) for fact in facts]
    report("base rate", [(message["chat"], message["id"]) in cited for message in messages])
    report("precision", [source in cited for source in sources])
    report("strict precision", strict)
    report("coverage of all facts", covered)
    aimed_at = [hit for hit, fact in zip(covered, facts, strict=True) if AIMED_AT.search(fact["text"])]
    report("coverage of preferences and decisions", aimed_at)


if __name__ == "__main__":
    main()
