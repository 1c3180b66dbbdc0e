"""Capture by a model, on the LoCoMo conversations, through the library and against the endpoint that you name.

    python benchmarks/capture_model.py DATA --url http://127.0.0.1:8080/v1 --model NAME [--calls 12] [--show]
    python benchmarks/capture_model.py DATA --checks-only

DATA holds locomo/messages.jsonl and locomo/facts.jsonl. The messages are sent to the endpoint, in order, until
--calls requests were made. Precision and coverage are defined as in capture_rules.py, with a stored fact in the
place of a candidate; coverage counts the facts whose evidence was sent.

--checks-only asks no model. It offers LoCoMo's own facts to the checks that a proposal must pass, each once with
its evidence and once with another message of the same speaker and session. That bounds what any model can get
stored in such free wording, and shows how often a wrong citation would get through.
"""

import argparse
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from capture_rules import report, restates, rows

from hermes_bulkhead import BulkheadError, Caller, OpenAIModel, Router
from hermes_bulkhead.router.capture.grounding import ground_text
from hermes_bulkhead.router.capture.proposals import parse
from hermes_bulkhead.store.journal import Message

# Longer than any pause after a failure, so that every batch that is due gets its call.
BETWEEN_MESSAGES = 4000


def caller(message):
    speaker = message["speaker"]
    return Caller(platform="locomo", chat_id=message["chat"], chat_type="group", author_id=speaker, author_name=speaker)


def checks_only(messages, facts):
    spoken = {(m["chat"], m["id"]): Message(m["id"], m["text"], 0, caller(m)) for m in messages}
    sessions = defaultdict(list)
    for message in messages:
        sessions[message["chat"], message["session"], message["speaker"]].append(message["id"])
    outcomes = defaultdict(list)
    for fact in facts:
        others = [i for i in sessions[fact["chat"], fact["session"], fact["speaker"]] if i not in fact["evidence"]]
        wrong = others[fact["id"] % len(others) :][:1] if others else []
        for label, ids in (("its evidence", fact["evidence"]), ("another message", wrong)):
            if cited := [spoken[fact["chat"], i] for i in ids if (fact["chat"], i) in spoken]:
                found = ground_text(fact["text"], cited)
                outcomes[label].append(found and found.origin)
    for label, origins in outcomes.items():
        for origin in ("said", "inferred"):
            report(f"citing {label}: {origin}", [each == origin for each in origins])


class Counted:
    def __init__(self, arguments):
        self.arguments, self.counts = arguments, Counter()

    def __call__(self, request):
        given, start = self.arguments, time.monotonic()
        self.counts.update(calls=1, characters=sum(len(turn["content"]) for turn in request))
        try:
            # A client that has failed would pause in real time, which this clock does not follow.
            reply = OpenAIModel(given.url, given.model, key_env=given.key_env, timeout=given.timeout)(request)
            if given.show:
                print(f"> {request[-1]['content']}\n< {reply}\n", flush=True)
            self.counts.update(proposals=len(parse(reply)), usable=1)
            return reply
        finally:
            self.counts["seconds"] += time.monotonic() - start


def captured(messages, model, calls):
    """The messages that were observed, and each stored fact with the message that it came from."""
    start, sent, found = time.time(), [], []
    with tempfile.TemporaryDirectory() as home:
        settings = {"capture": "model", "capture_max_per_day": 10_000}
        router = Router.open(home, settings, clock=lambda: start + len(sent) * BETWEEN_MESSAGES, model=model)
        for message in messages:
            if model.counts["calls"] >= calls:
                break
            sent.append(message)
            router.session(caller(message)).observe(message["text"])
        for message in {message["chat"]: message for message in sent}.values():
            with router.session(caller(message)).call().reading() as store:
                found += [
                    (f, sent[round((f.latest.recorded_at - start) / BETWEEN_MESSAGES) - 1]) for f in store.facts()
                ]
    return sent, found


def with_model(messages, facts, arguments):
    model = Counted(arguments)
    sent, found = captured(messages, model, arguments.calls)
    counts, calls = model.counts, max(model.counts["calls"], 1)
    print(f"{len(sent)} messages, {counts['calls']} calls, {counts['usable']} usable replies")
    print(f"{counts['characters'] / calls:.0f} characters and {counts['seconds'] / calls:.1f} s a call")
    print(f"{counts['proposals']} proposals; stored: {dict(Counter(fact.origin for fact, _ in found))}")
    cited = defaultdict(list)
    for fact in facts:
        for message_id in fact["evidence"]:
            cited[fact["chat"], message_id].append(fact)
    sources = [(message["chat"], message["id"]) for _, message in found]
    strict = [any(restates(each, fact, m["speaker"]) for fact in cited[m["chat"], m["id"]]) for each, m in found]
    if arguments.show:
        for fact, _ in found:
            print(fact.origin, fact.text)
    places = {(message["chat"], message["id"]) for message in sent}
    evidence = [{(fact["chat"], link) for link in fact["evidence"]} for fact in facts]
    report("base rate", [bool(cited[place]) for place in places])
    report("precision", [bool(cited[source]) for source in sources])
    report("strict precision", strict)
    report("coverage", [not links.isdisjoint(sources) for links in evidence if links & places])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--url", help="of an OpenAI-compatible server")
    parser.add_argument("--model", default="default")
    parser.add_argument("--key-env", default="", help="the variable that holds the server's key")
    parser.add_argument("--timeout", type=float, default=300)
    parser.add_argument("--calls", type=int, default=12)
    parser.add_argument("--skip", type=int, default=0, help="messages to leave out at the start")
    parser.add_argument("--show", action="store_true", help="print each request, reply and stored fact")
    parser.add_argument("--checks-only", action="store_true")
    arguments = parser.parse_args()
    if bool(arguments.url) == arguments.checks_only:
        parser.error("give either --url or --checks-only")
    messages, facts = (rows(arguments.data / "locomo" / f"{name}.jsonl") for name in ("messages", "facts"))
    if arguments.checks_only:
        return checks_only(messages, facts)
    try:
        OpenAIModel(arguments.url, arguments.model, timeout=arguments.timeout)
    except BulkheadError as error:
        parser.error(str(error))
    return with_model(messages[arguments.skip :], facts, arguments)


if __name__ == "__main__":
    main()
