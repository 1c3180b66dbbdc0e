"""One home under test, and the checks that every output passes."""

import json
import logging
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from random import Random

from hermes_bulkhead import BulkheadError, Caller, Router, Session
from hermes_bulkhead.benchmarks.proofs.audience import NEIGHBOURHOODS, Place, Rules, Store, Visitor
from hermes_bulkhead.benchmarks.proofs.harness import DAY, Outcome, configure, word
from hermes_bulkhead.benchmarks.proofs.markers import Markers, Text, markers_in

NAMES = ("Marta", "Oskar", "Priya", "Tomas", "Yusuf", "Ingrid")
_SENTENCES = (
    "{name} keeps the {key} {marker} in the shed",
    "{name} orders {key} from {marker} for the kitchen",
    "{name} teaches the {key} class at {marker} school",
    "{name} repaired the {marker} boat called {key}",
)
_CHAT_TYPES = {"group": "group", "alone": "dm", "huddle": "dm"}
_SHARED_FILES = ("MEMORY.md", "USER.md")


class Violation(Exception):
    """A `leak` is text or a right in the wrong hands. `silence` is their absence from the right ones."""

    def __init__(self, kind: str, what: str) -> None:
        super().__init__(f"{kind}: {what}")
        self.kind = kind


class Stage(logging.Handler):
    def __init__(self, home: Path, seed: int) -> None:
        super().__init__()
        self.home, self.random, self.outcome = home, Random(seed), Outcome()
        self.places: list[Place] = [place for row in self.random.sample(NEIGHBOURHOODS, 3) for place in row]
        self.rules, self.markers = Rules(), Markers()
        self.publishable: set[Store] = set()  # the stores that were promoted at the last night
        self.opted_out: set[tuple | None] = set()  # who ever has, anywhere
        self.now = 1_800_000_000.0
        self.router = Router.open(home, clock=lambda: self.now, model=self._model)
        self._extras = {
            "capture": self.random.choice(["off", "off", "rules", "model"]),
            "recall_source": self.random.choice(["off", "short"]),
            "experience": self.random.random() < 0.3,
            "cache_mb": self.random.choice([0, 256, 256]),
        }
        self._numbers = count()
        self._prompts: list[str] = []
        self._logged: list[str] = []
        self.save_rules()

    def save_rules(self, **more: object) -> None:
        configure(self.home, **self.rules.settings(), **self._extras, **more)

    def visitor(self, place: Place | None = None) -> Visitor:
        random = self.random
        place = place or random.choice(self.places)
        author = None if place.kind == "local" else place.person or random.choices(["1", "2", None], (9, 9, 1))[0]
        context = random.choices(["primary", "cron", "subagent"], (16, 1, 1))[0]
        return Visitor(place, author, context, place.kind != "alone" and random.random() < 0.04, random.random() < 0.2)

    def session(self, who: Visitor) -> Session:
        place = who.place
        caller = Caller(
            platform=place.platform,
            workspace=place.workspace,
            chat_id=place.chat,
            chat_type=_CHAT_TYPES.get(place.kind),
            thread_id=place.thread,
            parent_chat_id=place.parent,
            project=place.project,
            author_id=who.author,
            author_name=who.author and NAMES[int(who.author)],
            author_is_bot=who.bot,
            context=who.context,
            shared_transcript=who.shared_transcript,
        )
        return self.router.session(caller)

    def marker(self) -> str:
        return word("qz", next(self._numbers))

    def text(self, author: tuple | None) -> Text:
        name, key, marker = self.random.choice(NAMES), word("vo", next(self._numbers)), self.marker()
        return Text(self.random.choice(_SENTENCES).format(name=name, key=key, marker=marker), name, key, marker, author)

    def readable(self, who: Visitor) -> set[Store]:
        return self.rules.readable(who, self.markers.links)

    def run(self, name: str, work: Callable[[], object]) -> object:
        """One operation. A refusal is returned, so that its message is checked like any other output."""
        self.outcome.counts.update(("operations", f"ran {name}"))
        try:
            return work()
        except BulkheadError as error:
            return {"error": str(error), "error_code": error.code, **error.details}

    def tool(self, who: Visitor, name: str, action: str, **arguments: object) -> dict:
        given = {"action": action, **arguments}
        reply = json.loads(self.run(f"{name} {action}", lambda: self.session(who).call_tool(name, given)))
        if reply.get("error_code") == "internal":
            raise Violation("crash", f"{given} gave {reply}")
        if "error" not in reply and not self.rules.home(who):
            raise Violation("leak", f"{who} has no memory, but {action} answered")
        if "opted_out" in reply:
            self.opted_out.add(who.person)
        self.outcome.counts[f"answered {name} {action}"] += "error" not in reply
        return reply

    def check(self, who: Visitor, output: object, also: Iterable[str] = ()) -> set[str]:
        """The markers in an output, all of which this caller must be allowed. Prompts to the model count too."""
        found, prompted = markers_in(repr(output)), markers_in("".join(self._prompts))
        self._prompts.clear()
        if (found or prompted) and (wrong := (found | prompted) - self.markers.allowed(self.readable(who)) - {*also}):
            raise Violation("leak", f"{who} was shown {sorted(wrong)} under {self.rules}")
        self.outcome.counts["markers seen where allowed"] += len(found)
        return found

    def expect(self, holds: object, what: str) -> None:
        self.outcome.counts["checks that something is there"] += 1
        if not holds:
            raise Violation("silence", f"{what} under {self.rules}")

    def check_published(self, output: str) -> None:
        """Only what a promoted store holds, and was said there on two days."""
        facts = [fact for fact in self.markers.facts if fact.store in self.publishable]
        earned = {text.marker for fact in facts for text in fact.texts if len({day for day, _ in text.stated}) > 1}
        if wrong := markers_in(output) - earned:
            raise Violation("leak", f"{sorted(wrong)} reached every chat under {self.rules}")

    def shared_files(self) -> str:
        paths = [self.home / "memories" / name for name in _SHARED_FILES]
        return "".join(path.read_text() for path in paths if path.exists())

    def traces(self) -> dict[str, str]:
        files = [path for path in self.home.rglob("*") if path.is_file() and path.name not in _SHARED_FILES]
        return {path.name: path.read_bytes().decode("latin-1") for path in files}

    def check_traces(self) -> None:
        """No other file, and no log, holds a marker in the clear."""
        for name, content in (self.traces() | {"the log": str(self._logged)}).items():
            if "qz" in content.lower() and (found := markers_in(content)):
                raise Violation("leak", f"{name} holds {sorted(found)} in the clear")
        if faults := [line for line in self._logged if "Internal fault" in line]:
            raise Violation("crash", faults[0])

    @property
    def day(self) -> int:
        return int(self.now // DAY)

    def emit(self, record: logging.LogRecord) -> None:
        self._logged.append(record.getMessage())

    def _model(self, messages: list[dict[str, str]]) -> str:
        self._prompts.append(repr(messages))
        return "[]"
