"""Reading a holographic database of any schema version, without changing it or its folder."""

import json
import re
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ....scopes.caller import Caller
from ....scopes.errors import StoreError
from ....store.entities.links import Alias, Entity
from ....store.fact import Confirmation, Fact
from ....store.ingestion import DeletedEntity, Item, Skipped, Standing
from ....store.tombstones import RingKey, Tombstone
from .conversion import Converter, Row, to_count, to_text

_NEWEST = {"schema_version": 2, "history_schema": 2}
_NO_KEY = "00" * 16  # for a file that never made one; digests are sealed here, so it need not be secret


@dataclass(frozen=True)
class Sighting:
    """Where a version was written, in the host's raw ids."""

    platform: str = ""
    chat_type: str = ""
    chat_id: str = ""
    thread_id: str = ""
    session_id: str = ""
    user_id: str = ""
    user_name: str = ""


_SOURCE_COLUMNS = [f"src_{field.name}" for field in fields(Sighting)]
Identify = Callable[[Sighting], Caller | None]


class HolographicFile:
    """A reader of one holographic database.

    Its version marks do not tell the schemas apart, so a missing table reads as empty and a missing column as None.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        if not {"fact_id", "content"} <= set(self._columns("facts")):
            raise StoreError("not_holographic", "It is not a holographic database: it has no table of facts.")
        self._meta = {row["key"]: to_text(row["value"]) for row in self._rows("meta")}
        for mark, newest in _NEWEST.items():
            if to_count(self._meta.get(mark)) > newest:
                raise StoreError("newer_format", f"A newer holographic wrote it ({mark}). Upgrade Bulkhead.")

    def sightings(self) -> list[Sighting]:
        """Return the distinct sources of the file's versions, where they name a platform."""
        if columns := [column for column in self._columns("fact_versions") if column in _SOURCE_COLUMNS]:
            rows = self._connection.execute(f"SELECT DISTINCT {', '.join(columns)} FROM fact_versions")
            return [seen for row in rows if (seen := _sighting(dict(zip(columns, row, strict=True)))).platform]
        return []

    def items(self, converter: Converter, identify: Identify) -> Iterator[Item]:
        """Yield the file's content as import items: state, tombstones, entities, facts and skipped facts."""
        identify, hexed = cache(identify), self._meta.get("tombstone_key", "")
        key = RingKey("holographic", hexed if re.fullmatch("(?:[0-9a-fA-F]{2})+", hexed) else _NO_KEY)
        tombstones = {to_count(row["fact_id"]): _tombstone(row, converter) for row in self._rows("forgotten")}
        facts, removed = {}, {}
        for fact_id, row, versions in self._records():
            fact = converter.fact(fact_id, row, [(each, identify(_sighting(each))) for each in versions])
            if fact is None:
                yield Skipped(fact_id, "it has no text")
            elif row is None and (fact.live or fact_id in tombstones):
                removed[fact_id] = fact  # a release that knew no history removed it
            else:
                facts[fact_id] = fact
        self._merge(facts, removed)
        for fact in removed.values():
            digests = {digest for version in fact.versions for digest in key.digests(version.text)}
            before = tombstones.get(fact.id) or Tombstone(fact.id, fact.updated_at)
            tombstones[fact.id] = replace(before, digests=tuple(sorted({*before.digests, *digests})))
            yield Skipped(fact.id, "it was removed in holographic, and only its history was left")
        deleted = [DeletedEntity(to_text(row["digest"])) for row in self._rows("entity_tombstones")]
        last = [to_count(row["seq"]) for row in self._rows("sqlite_sequence") if row["name"] == "facts"]
        yield Standing(next_id=max(last, default=0) + 1)
        yield from [key] if tombstones or deleted else []
        yield from (
            replace(each, fact_id=-each.fact_id) if each.fact_id in facts else each for each in tombstones.values()
        )
        yield from deleted
        self._add_confirmations(facts, converter, identify)
        yield from self._name(facts)
        yield from facts.values()

    def _records(self) -> Iterator[tuple[int, Row | None, list[Row]]]:
        """Yield each fact's row, which only a current one has, and its versions."""
        ids = " UNION ".join(f"SELECT fact_id FROM {t}" for t in ("facts", "fact_versions") if self._columns(t))
        tables = [self._rows("facts", "ORDER BY fact_id"), self._rows("fact_versions", "ORDER BY fact_id, seq")]
        ahead = [next(table, None) for table in tables]
        for (fact_id,) in self._connection.execute(f"{ids} ORDER BY 1"):
            found: list[list[Row]] = [[], []]
            for number, table in enumerate(tables):
                while (row := ahead[number]) is not None and row["fact_id"] == fact_id:
                    found[number].append(row)
                    ahead[number] = next(table, None)
            if not isinstance(fact_id, int):
                raise StoreError("damaged", "It is damaged: a fact's id is not a number.")
            yield fact_id, next(iter(found[0]), None), found[1]

    def _merge(self, facts: dict[int, Fact], gone: dict[int, Fact]) -> None:
        into = {to_count(row["from_fact_id"]): to_count(row["into_fact_id"]) for row in self._rows("fact_merges")}
        copies = {copy for copy in into if copy in facts and facts[copy].latest.status == "merged"}
        for copy in sorted(copies):
            target, passed = into[copy], {copy}
            while target in copies and target not in passed:
                passed.add(target)
                target = into[target]
            if target not in facts:
                gone[copy] = facts.pop(copy)
            elif target not in passed:
                facts[copy] = replace(facts[copy], merged_into=target)

    def _add_confirmations(self, facts: dict[int, Fact], converter: Converter, identify: Identify) -> None:
        """Add confirmations to the facts.

        One names no platform, so it takes its session's, its user's, or the only one.
        """
        seen = self.sightings()
        by_session, by_user = {each.session_id: each for each in seen}, defaultdict(set)
        for each in seen:
            by_user[each.user_id].add(each.platform)
        anywhere = {each.platform for each in seen if each.user_id}
        for row in self._rows("fact_confirmations"):
            if fact := facts.get(to_count(row["fact_id"])):
                session, user = to_text(row["session_id"]), to_text(row["user_id"])
                known = (
                    {by_session[session].platform} if session and session in by_session else by_user[user] or anywhere
                )
                caller = identify(Sighting(min(known) if len(known) == 1 else "", session_id=session, user_id=user))
                at = converter.moment(row["confirmed_at"], fact.updated_at)
                confirmation = Confirmation(at, caller.person if caller else None, session or None)
                facts[fact.id] = replace(fact, confirmations=(*fact.confirmations, confirmation))

    def _name(self, facts: dict[int, Fact]) -> list[Entity]:
        """Link the facts to their entities, and return those of which more is known than a name."""
        entities, links = self._entities(), defaultdict(list)
        for row in self._rows("fact_entities"):
            if entity := entities.get(row["entity_id"]):
                links[row["fact_id"]].append(entity)
        closed = {
            row["version_id"]: fact.id
            for row in (
                self._rows("fact_versions", "WHERE status != 'current'") if self._columns("version_names") else ()
            )
            if (fact := facts.get(row["fact_id"])) and not fact.live and fact.latest.text == to_text(row["content"])
        }
        for row in self._rows("version_names"):
            if row["version_id"] in closed and (name := to_text(row["name"])):
                links[closed[row["version_id"]]].append(Entity(name, declared=True))
        for fact_id in facts.keys() & links.keys():
            names = tuple(dict.fromkeys(entity.name for entity in links[fact_id]))
            declared = tuple(dict.fromkeys(entity.name for entity in links[fact_id] if entity.declared))
            facts[fact_id] = replace(facts[fact_id], names=names, declared=declared)
        # Early releases kept the entities of a removed fact. Ended facts have no links, but still need theirs.
        linked = {name for fact in facts.values() for name in fact.names}
        ended = "\n".join(fact.text for fact in facts.values() if not fact.live).casefold()
        known = (entity for entity in entities.values() if entity.aliases or entity.declared)
        return [entity for entity in known if entity.name in linked or entity.name.casefold() in ended]

    def _entities(self) -> dict[object, Entity]:
        aliases: defaultdict[object, dict[str, Alias]] = defaultdict(dict)
        for row in self._rows("entity_aliases"):
            name, source = to_text(row["alias"]), row["source"]
            aliases[row["entity_id"]][name] = Alias(name, source if source in {"user", "aka"} else "legacy")
        entities = {}
        for row in self._rows("entities"):
            listed = {name: Alias(name, "legacy") for name in map(str.strip, to_text(row["aliases"]).split(","))}
            others = tuple(alias for name, alias in (listed | aliases.get(row["entity_id"], {})).items() if name)
            if name := to_text(row["name"]):
                entities[row["entity_id"]] = Entity(name, others, row["entity_type"] == "declared")
        return entities

    def _columns(self, table: str) -> list[str]:
        found = self._connection.execute("SELECT name FROM pragma_table_info(?)", (table,))
        return [name for (name,) in found if name != "hrr_vector" and re.fullmatch("[a-z_]+", name)]

    def _rows(self, table: str, rest: str = "") -> Iterator[Row]:
        if columns := self._columns(table):
            listed = ", ".join(f'"{column}"' for column in columns)
            for values in self._connection.execute(f"SELECT {listed} FROM {table} {rest}"):
                yield Row(zip(columns, values, strict=True))


@contextmanager
def open_holographic(path: Path) -> Iterator[HolographicFile]:
    """Open one consistent view of the file. Use nothing that was read unless the block ends without an error."""
    try:
        with ExitStack() as stack:
            path = path.resolve(strict=True)
            before = _file_stamps(path)
            uri, locks = _choose_uri(path, stack)
            connection = stack.enter_context(closing(sqlite3.connect(uri, uri=True, isolation_level=None)))
            connection.text_factory = lambda raw: raw.decode(errors="replace")
            connection.execute("BEGIN")
            yield HolographicFile(connection)
            if not locks and _file_stamps(path) != before:
                raise StoreError("busy", "It changed while it was read. Stop Hermes, and run the import again.")
    except (sqlite3.Error, UnicodeDecodeError) as error:  # its message may quote a fact
        cause = getattr(error, "sqlite_errorname", None) or type(error).__name__
        raise StoreError("damaged", f"It is damaged, locked, or not a database ({cause}).") from None
    except OSError as error:
        raise StoreError("io", f"It cannot be read: {error.strerror}.") from None


def _choose_uri(path: Path, stack: ExitStack) -> tuple[str, bool]:
    """Return a URI for the file, and whether it takes locks.

    A plain read-only open would create or rewrite the WAL's files.
    """
    wal, shm, journal = (Path(f"{path}-{suffix}") for suffix in ("wal", "shm", "journal"))
    if wal.exists() and shm.exists():
        return f"{path.as_uri()}?mode=ro&readonly_shm=1", True
    if not (pending := [file for file in (wal, journal) if file.exists() and file.stat().st_size]):
        return f"{path.as_uri()}?immutable=1", False
    # Recovery has to write, so it is done on a private copy.
    folder = Path(stack.enter_context(TemporaryDirectory(prefix="bulkhead-")))
    for file in (path, *pending):
        shutil.copyfile(file, folder / file.name)
    return (folder / path.name).as_uri(), False


def _file_stamps(path: Path) -> list[Any]:
    files = (path, Path(f"{path}-wal"))
    return [(file.stat().st_mtime_ns, file.stat().st_size) for file in files if file.exists()]


def _sighting(row: dict[str, Any]) -> Sighting:
    return Sighting(*(to_text(row.get(column)) for column in _SOURCE_COLUMNS))


def _tombstone(row: Row, converter: Converter) -> Tombstone:
    try:
        digests = json.loads(to_text(row["digests"]) or "[]")
    except ValueError:
        digests = None
    if not isinstance(digests, list):
        raise StoreError("damaged", f"It is damaged: the tombstone of fact {to_count(row['fact_id'])} cannot be read.")
    at = converter.moment(row["forgotten_at"], converter.now)
    return Tombstone(to_count(row["fact_id"]), at, tuple(sorted(set(map(str, digests)))))
