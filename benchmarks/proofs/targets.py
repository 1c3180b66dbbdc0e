"""Each way in for outside input, as a function that tries one case and returns whether it was accepted."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import yaml

from hermes_bulkhead import BulkheadError, Router, Session
from hermes_bulkhead.benchmarks.proofs import junk, sample
from hermes_bulkhead.benchmarks.proofs.harness import bulkhead, configure, member
from hermes_bulkhead.promotion import memory_file
from hermes_bulkhead.promotion.settings import ChatStores
from hermes_bulkhead.router.admin.nightly import run_nightly
from hermes_bulkhead.router.config.settings import Settings
from hermes_bulkhead.router.tools.table import TOOLS

ARGUMENTS = {
    **dict.fromkeys(("content", "query", "correction", "task"), "Marta keeps the ladder in the shed"),
    **dict.fromkeys(("valid_from", "valid_to", "as_of"), "2025-01-01"),
    **dict.fromkeys(("fact_id", "supersedes", "limit", "offset"), 1),
    "entities": ["Priya", "Oskar"],
    "keywords": ["ladder"],
    **dict.fromkeys(("entity", "tags", "share_id", "attempt_id", "event_id"), "Priya"),
    "category": "general",
    "origin": "said",
    "status": "all",
    "dates": "keep",
    "outcome": "useful",
    "reason": "other",
    "trust_delta": 0.1,
    "min_trust": 0.1,
    "explain": True,
    "everywhere": True,
    "from": [2],
    "expect": {"2": 1},
    "sources": [{"session_id": "s", "message_id": 1}],
    "correction_refs": [{"fact_id": 1, "version_id": 1}],
}
# Never fuzzed: whatever could send text to a model or a server, or put a key outside the home.
_OUT_OF_BOUNDS = ("embedding", "rerank", "judge", "capture", "auto_extract", "key_file")
_ROUTES = [
    {"match": "telegram:-2", "scope": "thread", "read": ["handbook"], "retention_days": 30, "forget_by": "author"},
    {"match": [{"platform": "slack", "workspace": "T1", "chat": "C1"}, "discord:5"], "room": "club"},
]
_NOTES = "---\ntags: [a]\n---\n# Shed\n- Marta has a ladder\n  - It is [[red]]\n\n|a|b|\n|-|-|\n|c|d|\n\nOskar rows"
_ROW = {"id": 3, "content": "Oskar rows on Sundays", "created_at": 1.7e9, "tags": ["a"], "category": "x", "trust": 0.5}
_HOLOGRAPHIC = {
    "facts": {
        "fact_id": 1,
        "content": "Oskar rows",
        "category": "general",
        "tags": "a",
        "trust_score": 0.5,
        "retrieval_count": 1,
        "helpful_count": 1,
        "created_at": "2025-01-01 10:00:00",
        "updated_at": 1.7e9,
    },
    "entities": {"entity_id": 1, "name": "Oskar", "aliases": "Ossi"},
    "fact_entities": {"fact_id": 1, "entity_id": 1},
    "meta": {"key": "schema_version", "value": "2"},
}


class Crash(Exception):
    """Bulkhead met an exception that it did not expect, or did harm."""


class Case:
    """`given` is the input, for the report."""

    def __init__(self, home: Path, random: Random) -> None:
        self.home, self.random, self.given = home, random, None

    def command(self, *arguments: object) -> bool:
        ran = bulkhead(self.home, *arguments)
        if "Internal fault" in ran.out + ran.err or ran.status not in {0, 1, 2}:
            raise Crash(ran.err)
        return ran.status == 0

    def session(self, chat: str = "-2") -> Session:
        return Router.open(self.home).session(member(chat, chat.lstrip("-")))

    def tool(self, session: Session, name: str, arguments: object) -> bool:
        reply = json.loads(session.call_tool(name, arguments).encode(), parse_constant=_no_constant)
        if reply.get("error_code") == "internal":
            raise Crash(reply["error"])
        return "error" not in reply

    def use(self, chat: str) -> None:
        """What was let in must not break what comes after."""
        session = self.session(chat)
        for action in ("list", "stats", "export", "entities", "review", "search", "history", "add", "forget"):
            needs = {"search": {"query": "Oskar"}, "add": {"content": "Oskar sails"}}
            self.tool(session, "fact_store", {"action": action, **needs.get(action, {"fact_id": 1})})
        session.begin_turn("does Oskar row or sail?")
        session.recall("does Oskar row or sail?")
        session.end_turn()

    def night(self) -> None:
        alerts = run_nightly(Router.open(self.home).site()).alerts
        if crashes := [alert.message for alert in alerts if alert.code == "internal"]:
            raise Crash(crashes[0])


def _no_constant(name: str) -> None:
    raise Crash(f"the reply holds {name}, which is not JSON")


def tool_arguments(case: Case) -> bool:
    random = case.random
    configure(case.home, experience=True)
    tool, action = random.choice([(tool, action) for tool in TOOLS for action in tool.actions])
    names = [*action.needs.split(), *(name for name in action.takes.split() if random.random() < 0.3)]
    good = {name: ARGUMENTS.get(name, "Priya") for name in names or ["limit"]}
    bad = junk.like(random, good)
    case.given = {"action": action.name, **bad} if isinstance(bad, dict) else bad
    if random.random() < 0.1:
        case.given = junk.spoilt(random, json.dumps(case.given).encode()).decode(errors="surrogateescape")
    return case.tool(case.session(random.choice(("-2", "1"))), tool.name, case.given)


def messages(case: Case) -> bool:
    configure(case.home, capture="rules")
    session = case.session()
    case.given = words = case.random.choice(["", "Remember that ", "I prefer "]) + junk.text(case.random)
    session.begin_turn(words)
    session.recall(words).block.encode()
    case.tool(session, "fact_store", {"action": "add", "content": words[:990]})
    session.end_turn()
    return True


def settings(case: Case) -> bool:
    random = case.random
    names = [name for name in Settings.model_fields if not name.startswith(_OUT_OF_BOUNDS)]
    good = Settings().model_dump(mode="json") | {"routes": _ROUTES, "owners": ["telegram:1"]}
    promoted = {"promote_from": ["telegram:-2", {"match": "telegram:-1", "label": "Team"}]}
    if (name := random.choice(names + ["routes", "chat_stores", "limits"] * 8)) == "chat_stores":
        key = random.choice(list(ChatStores.model_fields))
        ours = {name: promoted | {key: junk.like(random, (good[name] | promoted)[key])}}
    else:
        ours = {"chat_stores": promoted, name: junk.like(random, good[name])}
    host = {"timezone": "UTC", "memory": {"provider": "bulkhead", "memory_char_limit": 2200}}
    host = junk.like(random, host) if random.random() < 0.15 else host | {"memory": host["memory"] | {"bulkhead": ours}}
    content = yaml.safe_dump(host).encode()
    case.given = content = junk.spoilt(random, content) if random.random() < 0.3 else content
    (case.home / "config.yaml").write_bytes(content)
    parsed = Router.open(case.home).site().settings
    if parsed.embeddings or parsed.rerank or parsed.key_file:
        raise Crash("these settings are out of bounds, and were not used")
    case.use("-2")
    case.night()
    return True


def selectors(case: Case) -> bool:
    random = case.random
    good = random.choice(
        ["telegram:-2", "person:telegram:1", "room:club", "{platform: telegram, chat: '-2'}", "0a1b2c3d"]
    )
    spoilt = junk.spoilt(random, good.encode()).decode(errors="surrogateescape")
    case.given = text = random.choice([spoilt, junk.text(random), "{" + junk.text(random)]).replace("\0", "")
    commands = [("scopes", "show", "--"), ("person", "export", "--"), ("facts", "add", "Oskar rows", "--scope")]
    return case.command(*random.choice(commands), text)


def _importing(case: Case, kind: str, content: bytes | None = None) -> bool:
    path = case.home / f"input.{ {'markdown': 'md', 'holographic': 'db'}.get(kind, kind) }"
    if content is not None:
        case.given = content
        path.write_bytes(content)
    if accepted := case.command("import", kind, path, "--scope", "telegram:-8", *["-y"] * (kind != "markdown")):
        case.use("-8")
        case.command("export", "--scope", "telegram:-8", "--format", case.random.choice(("jsonl", "markdown")))
    return accepted


def import_jsonl(case: Case) -> bool:
    random, lines = case.random, [_ROW]
    if random.random() < 0.7:
        lines = list(map(json.loads, bulkhead(case.home, "export", "--scope", "telegram:-2").out.splitlines()))
    structured = random.random() < 0.8
    at = random.randrange(len(lines))
    lines[at] = junk.like(random, lines[at]) if structured else lines[at]
    content = "\n".join(map(json.dumps, lines)).encode()
    return _importing(case, "jsonl", content if structured else junk.spoilt(random, content))


def import_markdown(case: Case) -> bool:
    return _importing(case, "markdown", junk.spoilt(case.random, _NOTES.encode()))


def import_holographic(case: Case) -> bool:
    random, path = case.random, case.home / "input.db"
    table = random.choice([*_HOLOGRAPHIC, "facts", "facts"])
    bad = junk.like(random, _HOLOGRAPHIC[table])
    case.given = tables = _HOLOGRAPHIC | {table: bad if isinstance(bad, dict) else {}}
    with closing(sqlite3.connect(path)) as database, database:
        for name, good in _HOLOGRAPHIC.items():
            if row := {key: _for_sqlite(value) for key, value in tables[name].items() if key in good}:
                database.execute(f"CREATE TABLE {name} ({', '.join(row)})")
                database.execute(f"INSERT INTO {name} VALUES ({', '.join('?' * len(row))})", list(row.values()))
    if random.random() < 0.25:
        content = bytearray(path.read_bytes())
        at = random.choice([at for at, byte in enumerate(content) if byte])
        content[at], case.given = random.randrange(256), (tables, f"with byte {at} changed")
        path.write_bytes(content)
    return _importing(case, "holographic")


def _for_sqlite(value: object) -> object:
    plain = value is None or isinstance(value, float) or (isinstance(value, int) and abs(value) < 2**63)
    is_text = isinstance(value, str) and "\ud800" not in value
    return value if plain or is_text else str(value).encode(errors="surrogatepass")


def memory_md(case: Case) -> bool:
    """Whatever others wrote there, an entry can be added and taken out, and a forget and a night go through."""
    path = case.home / "memories" / sample.MEMORY
    theirs = junk.spoilt(case.random, "Oskar rows\n§\nMarta sails\r\n§\r\n  Priya swims\n".encode())
    case.given = theirs
    path.write_bytes(theirs + "\n§\n".encode() + path.read_bytes())
    try:
        file = memory_file.read(path)
    except BulkheadError:
        case.night()
        raise
    added = file.adding("Tomas skates")
    if added.entries != [*file.entries, "Tomas skates"] or added.without("Tomas skates") != file:
        raise Crash("adding an entry and taking it out changed something else")
    sample.forget(case.home, "-1", sample.STANDUP)
    case.night()
    if memory_file.read(path).entries != [entry for entry in file.entries if entry != sample.STANDUP]:
        raise Crash("forget left its entry, or touched another")
    return True


TARGETS = (tool_arguments, messages, settings, selectors, import_jsonl, import_markdown, import_holographic, memory_md)
