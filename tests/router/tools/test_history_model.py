"""The history actions against a model small enough to be read: a stack of what was believed."""

import tempfile
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from world import World, tool

ids = st.integers(1, 3)


@dataclass
class Belief:
    """`spans` are (text, first day, day after the last); `undo` holds the spans before each change or correction."""

    spans: list[tuple[str, date, date | None]]
    undo: list[list] = field(default_factory=list)
    merged_into: int | None = None

    @property
    def live(self):
        return self.spans[-1][2] is None

    def close(self, day):
        self.spans = [*self.spans[:-1], (*self.spans[-1][:2], day)]


class History(RuleBasedStateMachine):
    @initialize()
    def start(self):
        self.folder = tempfile.TemporaryDirectory()
        self.world = World(Path(self.folder.name))
        self.chat, self.first = self.world.group(), self.world.site.day()
        self.facts, self.texts = {}, 0
        for _ in range(3):
            text, today = self.step()
            self.facts[self.do("add", content=text, valid_from=str(today))["fact_id"]] = Belief([(text, today, None)])

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    def step(self):
        self.world.wait(days=1)
        self.texts += 1
        return f"The gauge reads {self.texts}", self.world.site.day()

    def do(self, action, **arguments):
        return tool(self.chat, action, **arguments)

    def attempt(self, allowed, action, fact_id, **arguments):
        """The model's fact, if the action must succeed; and a check that it did exactly then."""
        fact = self.facts.get(fact_id)
        expected = fact is not None and fact.merged_into is None and bool(allowed(fact))
        assert ("error" not in self.do(action, fact_id=fact_id, **arguments)) == expected
        return fact if expected else None

    @rule(fact_id=ids)
    def change(self, fact_id):
        text, today = self.step()
        if fact := self.attempt(lambda fact: True, "change", fact_id, content=text, valid_from=str(today)):
            fact.undo.append(fact.spans)
            if fact.live:
                fact.close(today)
            fact.spans = [*fact.spans, (text, today, None)]

    @rule(fact_id=ids)
    def correct(self, fact_id):
        text, _ = self.step()
        if fact := self.attempt(lambda fact: True, "correct", fact_id, content=text):
            fact.undo.append([*fact.spans[:-1], (*fact.spans[-1][:2], None)])
            fact.spans = [*fact.spans[:-1], (text, *fact.spans[-1][1:])]

    @rule(fact_id=ids)
    def end(self, fact_id):
        _, today = self.step()
        if fact := self.attempt(lambda fact: fact.live, "end", fact_id, valid_to=str(today)):
            fact.close(today)

    @rule(fact_id=ids)
    def revert(self, fact_id):
        if fact := self.attempt(lambda fact: fact.undo or not fact.live, "revert", fact_id):
            if fact.live:
                fact.spans = fact.undo.pop()
            else:
                fact.close(None)

    @rule(fact_id=ids, copy_id=ids)
    def merge(self, fact_id, copy_id):
        copy = self.facts.get(copy_id)
        again = copy is not None and copy.merged_into == fact_id
        fits = copy is not None and copy_id != fact_id and (copy.live or again)
        if self.attempt(lambda fact: fact.live and fits, "merge", fact_id, **{"from": [copy_id]}) and not again:
            copy.close(self.world.site.day())
            for other in self.facts.values():
                if other is copy or other.merged_into == copy_id:
                    other.merged_into = fact_id

    @rule(fact_id=ids, really=st.integers(0, 3))
    def forget(self, fact_id, really):
        if really == 3:
            assert self.do("forget", fact_id=fact_id)["forgotten"]
            self.facts = {i: fact for i, fact in self.facts.items() if fact_id not in (i, fact.merged_into)}

    @rule(days=st.integers(0, 20))
    def as_of(self, days):
        day = min(self.first + timedelta(days), self.world.site.day())
        spans = [span for fact in self.facts.values() for span in fact.spans]
        reply = self.do("list", as_of=str(day))
        assert {entry["content"] for entry in reply["facts"]} == {
            text for text, start, stop in spans if start <= day < (stop or date.max)
        }
        assert reply["undetermined"] == []

    @invariant()
    def current_facts_agree(self):
        expected = {i: fact.spans[-1][0] for i, fact in self.facts.items() if fact.live}
        assert {fact.id: fact.text for fact in self.chat.search("gauge")} == expected


TestHistory = pytest.mark.storage(History.TestCase)
TestHistory.settings = settings(max_examples=20, stateful_step_count=25)
