"""Five real conversations as five chats in one home, with their dates and speakers. One chat is promoted.

    python benchmarks/locomo_replay.py DATA

DATA holds locomo/ with messages.jsonl, facts.jsonl and questions.jsonl. Each message is a turn, in which the facts that
cite it are added, and a night follows each session. The settings are the defaults. The speakers answer Bulkhead's
questions by script: yes to whether a fact is right, and yes or no by a coin to whether every chat may know it. Every
question of the data is then put to every chat, and a promoted fact is forgotten.
The exit status is 1 when a check fails.
"""

import argparse
import json
import random
import re
import tempfile
from collections import Counter, defaultdict
from datetime import UTC, datetime
from pathlib import Path

from hermes_bulkhead import BulkheadError, Caller, Router
from hermes_bulkhead.promotion import memory_file
from hermes_bulkhead.router.admin.nightly import run_nightly


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def moment(row):
    return datetime.fromisoformat(row["date"]).replace(tzinfo=UTC).timestamp()


class Replay:
    def __init__(self, home, promoted):
        self.now, self.home, self.coin = 0.0, home, random.Random(1)
        settings = {"chat_stores": {"promote_from": [f"telegram:{promoted}"]}}
        self.router = Router.open(home, settings, clock=lambda: self.now)
        self.texts, self.outputs, self.counts = defaultdict(set), [], Counter()
        self.stored, self.allowed, self.refused = {}, set(), set()  # by ref; pairs of a speaker and a text; texts

    def chat(self, chat, speaker="reader"):
        who = {"author_id": f"{chat}/{speaker}", "author_name": speaker}
        return self.router.session(Caller(platform="telegram", chat_id=chat, chat_type="group", **who))

    def session(self, messages, facts):
        self.now = moment(messages[0])
        due = {message["id"]: [] for message in messages}
        for fact in facts:
            due[next((id for id in fact["evidence"] if id in due), messages[-1]["id"])].append(fact)
        for message in messages:
            self.answer(message, self.turn(message, due[message["id"]]))
        self.counts.update(messages=len(messages), nights=1)
        return self.night()

    def turn(self, message, facts):
        """Returns the block that a model would be shown."""
        self.now += 10
        chat = self.chat(message["chat"], message["speaker"])
        chat.begin_turn(message["text"])
        block = chat.recall(message["text"]).block
        for fact in facts:
            try:
                memory = chat.add(fact["text"])
            except BulkheadError:
                self.counts["refused"] += 1
            else:
                self.texts[fact["chat"]].add(memory.text)
                self.stored[memory.ref] = (fact["speaker"], memory.text)
        chat.end_turn()
        return block

    def answer(self, message, block):
        question = block.partition("Memory question")[2]
        if not (refs := re.findall(r"\(fact_ref=(\w+)\)", question)):
            return
        consent = "May every chat know this?" in question
        yes = not consent or self.coin.random() < 0.5
        self.counts["consent" if consent else "agreement"] += 1
        self.now += 10
        chat = self.chat(message["chat"], message["speaker"])
        chat.begin_turn("yep" if yes else "no")
        for ref in refs:
            if not yes:
                self.refused.add(self.stored[ref][1])  # no call is made: the word alone must hold it
            elif chat.confirm(ref).consent:
                self.allowed.add((message["speaker"], self.stored[ref][1]))
        chat.end_turn()

    def night(self):
        report = run_nightly(self.router.site())
        self.outputs.append(json.dumps([report.as_json(), report.lines()], ensure_ascii=False))
        self.counts["faults"] += report.failed
        return report

    def entries(self):
        return memory_file.read(self.home / "memories" / "MEMORY.md").entries

    def in_the_clear(self):
        return b"".join(path.read_bytes() for path in self.home.rglob("*") if path.is_file())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    args = parser.parse_args()
    folder = next(path for path in (args.data / "locomo", args.data / "retrieval/locomo", args.data) if path.is_dir())
    sessions = defaultdict(lambda: ([], []))
    for place, name in enumerate(("messages", "facts")):
        for row in rows(folder / f"{name}.jsonl"):
            sessions[row["chat"], row["session"]][place].append(row)
    chats = sorted({chat for chat, _ in sessions})
    questions = [row["text"] for row in rows(folder / "questions.jsonl") if row["kind"] == "on_topic"]

    with tempfile.TemporaryDirectory() as home:
        replay = Replay(Path(home), chats[0])
        for messages, facts in sorted(sessions.values(), key=lambda session: moment(session[0][0])):
            report = replay.session(messages, facts)
        print(f"{replay.counts['messages']} messages, {replay.counts['nights']} nights, {chats[0]} promoted")
        print(f"{sum(map(len, replay.texts.values()))} facts stored, {replay.counts['refused']} refused")
        print(f"Questions: {replay.counts['consent']} for consent, {replay.counts['agreement']} for agreement")
        print("The last night:", *report.lines(), sep="\n  ")
        checks = [*isolation(replay, chats, questions, report), *consent(replay), *forgetting(replay, chats[0])]
    for passed, text in checks:
        print("ok  " if passed else "FAIL", text)
    return int(not all(passed for passed, _ in checks))


def isolation(replay, chats, questions, report):
    found = [(chat, fact.text) for chat in chats for text in questions for fact in replay.chat(chat).search(text)]
    crossed = sum(text not in replay.texts[chat] for chat, text in found)
    yield bool(found) and not crossed, f"{crossed} of {len(found)} search results came from another chat"
    counted = sorted(store.facts for store in report.stores if not store.promoted)
    yield counted == sorted(len(replay.texts[chat]) for chat in chats[1:]), f"the other chats are counts: {counted}"
    public = "".join(replay.outputs).encode() + replay.in_the_clear()
    leaks = sum(text.encode() in public for chat in chats[1:] for text in {chat, *replay.texts[chat]})
    yield not leaks, f"{leaks} of their facts or ids are in a report, or in the clear in a file"
    yield not replay.counts["faults"], f"{replay.counts['faults']} nights had a fault"


def consent(replay):
    entries = replay.entries()
    subjects = [pair for pair in replay.stored.values() if pair[1] in entries]
    allowed = sum(pair in replay.allowed for pair in subjects)
    yield 0 < allowed == len(entries), f"{allowed} of {len(entries)} entries have their subject's yes"
    leaked = len(replay.refused.intersection(entries))
    yield (
        bool(replay.refused) and not leaked,
        f"{leaked} of the {len(replay.refused)} facts that got a no are published",
    )


def forgetting(replay, chat):
    before = replay.entries()
    facts = [fact for fact in replay.chat(chat).facts() if fact.text in before]
    yield 0 < len(facts) == len(before), f"{len(facts)} of {len(before)} entries are facts of the promoted chat"
    for fact in facts[:1]:
        done = replay.chat(chat).forget(fact)
        rest = replay.entries()
        yield (
            rest == [text for text in before if text != fact.text],
            f"forget retracted {done.retracted}; {len(rest)} stay",
        )
        replay.now += 86400
        replay.night()
        yield fact.text.encode() not in replay.in_the_clear(), "after another night its text is in no file"


if __name__ == "__main__":
    raise SystemExit(main())
