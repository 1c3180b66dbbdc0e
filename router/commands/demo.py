"""`bulkhead demo`: the real router on a short conversation, in a home that is thrown away."""

import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from ...scopes.caller import Caller
from ..api.router import Router
from .console import Commands, Run, command

_LONGEST_DAY = 25 * 3600


def register(commands: Commands) -> None:
    """Add `demo`."""
    command(commands, "demo", "Play a short conversation in a temporary home. Your own is not touched.", demo)


def demo(run: Run) -> None:
    """Play the script, and print what happens."""
    script = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory(prefix="bulkhead-demo-") as home:
        stage = _Stage(Path(home), script, time.time())
        lines = [line for step in script["steps"] for line in stage.play(step)][1:]
    run.report({"lines": lines}, *lines)


@dataclass
class _Stage:
    home: Path
    script: dict[str, Any]
    now: float

    @property
    def router(self) -> Router:
        """Open the demo's home with the script's settings and clock, and without your own key or database."""
        return Router.open(self.home, self.script["settings"], clock=lambda: self.now, secrets={})

    def play(self, step: dict[str, Any]) -> Iterator[str]:
        """Run one step of the script, and yield the lines to print."""
        self.now += step.get("days_later", 0) * _LONGEST_DAY
        if "title" in step:
            yield from ("", step["title"])
        if step.get("night"):
            yield from (f"  {line}" for line in self.router.admin().nightly().lines())
            yield self._shared_memory()
        if "chat" in step:
            yield from self._turn(step)

    def _turn(self, step: dict[str, Any]) -> Iterator[str]:
        who, words = step["who"], step.get("says") or step["asks"]
        caller = Caller(**self.script["chats"][step["chat"]], author_id=self.script["people"][who], author_name=who)
        chat = self.router.session(caller)
        yield f"  [{step['chat']}] {who}: {words}"
        chat.begin_turn(words)
        if "asks" in step:
            yield f"      recalled: {'; '.join(fact.text for fact in chat.recall(words)) or 'nothing'}"
        if "saves" in step:
            fact = chat.add(step["saves"])
            yield f"      saved #{fact.id}: {fact.text}"
        if "agrees" in step:
            agreement = chat.confirm(fact := chat.search(step["agrees"])[0])
            yield f"      agreed with #{fact.id}: {'counted' if agreement else agreement.reason}"
        if "forgets" in step:
            done = chat.forget(chat.search(step["forgets"])[0])
            yield f"      forgot #{done.id}; entries retracted: {done.retracted}"
            yield f"    {self._shared_memory()}"
        chat.end_turn()

    def _shared_memory(self) -> str:
        listed = self.router.admin().promotions.list().promotions
        entries = dict.fromkeys(each.text for each in listed if each.status == "published")
        return f"  MEMORY.md, which every chat sees: {' § '.join(entries) or '(empty)'}"
