"""Finding holographic's files, and deciding which store each of their facts goes to."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from ....scopes.caller import Caller
from ....scopes.errors import BulkheadError, InputError
from ....scopes.routing import Routing
from ....scopes.scope import PROFILE, Scope
from ....store.entities.links import Entity
from ....store.fact import Fact
from ....store.ingestion import Item, Skipped, Standing, named_by
from ....store.tombstones import Tombstone
from ...core.runtime import Runtime
from ...host.sessions import home_of
from .. import reachability
from ..loader import PART, ImportBatch, without_versions
from . import settings
from .conversion import Converter
from .database import Sighting, open_holographic
from .owners import CHATS, USERS, Identities, Place, audience_of

_DATABASE = "memory_store.db"
UNPLACED = "it was said in a Slack workspace that is not on record; pass --workspace"


@dataclass(frozen=True)
class FileStep:
    """One line of the plan."""

    file: Path
    scope: Scope
    facts: int
    remedy: str | None  # set if no chat would reach the store


@dataclass
class Plan:
    """Where each file would go, and why the others are left out."""

    steps: list[FileStep] = field(default_factory=list)
    left: dict[Path, BulkheadError] = field(default_factory=dict)
    unknown_authors: int = 0  # facts by Slack users of no known workspace, which their erase-me would miss


def single_database(home: Path) -> Path:
    """Return the path of holographic's single, unscoped database."""
    given = str(settings.read_holographic_settings(home).get("db_path") or _DATABASE)
    return home / Path(re.sub(r"\$HERMES_HOME|\$\{HERMES_HOME\}", lambda _: str(home), given)).expanduser()


def find(home: Path, given: Path | None) -> list[Path]:
    """Return the databases of a home, of a folder laid out like one or of a scoped folder, or the one file given."""
    if given and given.is_file():
        return [given]
    single = given / _DATABASE if given else single_database(home)
    folders = [given] if given and given.name in {CHATS, USERS} else [single.parent / CHATS, single.parent / USERS]
    found = [
        path for path in (single, *(p for folder in folders for p in sorted(folder.glob("*.db")))) if path.is_file()
    ]
    if not found:
        raise InputError("not_found", f"There is no holographic database at {given or single}. Give its path.")
    return found


def is_scoped(path: Path) -> bool:
    """Return whether the file is in holographic's per-chat or per-user folder."""
    return path.parent.name in {CHATS, USERS}


@dataclass(frozen=True)
class Importer:
    """Reads holographic's files, and places their facts."""

    runtime: Runtime
    identities: Identities
    scope: Scope | None = None  # the operator's word on where everything goes
    split: bool = False

    def plan(self, files: Sequence[Path]) -> Plan:
        """Plan the import. Each file is read in full, so that what cannot be imported is known before anything is."""
        plan = Plan()
        for path in files:
            try:
                batches = self.batches(path)
            except BulkheadError as error:
                plan.left[path] = error
                continue
            for batch, place in batches:
                facts = batch.facts
                remedy = reachability.remedy(place.scope, place.witnesses, self.runtime.settings) if facts else None
                if remedy and batch.scope == PROFILE and not self.split:
                    remedy += " To give each chat the facts that were said in it instead, pass --split."
                plan.steps.append(FileStep(path, batch.scope, len(facts), remedy))
                plan.unknown_authors += sum(any(_lacks_workspace(v.by) for v in fact.versions) for fact in facts)
        return plan

    def batches(self, path: Path) -> list[tuple[ImportBatch, Place]]:
        """Read one file into a batch for each store that its facts go to."""
        converter = Converter(path.stem if self._has_owner(path) else "", self.runtime.now, self.runtime.day)
        with open_holographic(path) as file:
            sightings, items = file.sightings(), list(file.items(converter, self.identities.caller))
        if not any(isinstance(item, Fact | Skipped | Tombstone) for item in items):
            return []  # holographic makes a file for each chat that it sees
        if self.split and not is_scoped(path):
            return _split(self.runtime, items)
        own = self._own_place(path, sightings)
        place = own
        if self.scope and self.scope != own.scope:
            # That the source was a group does not show that this store's chat is one.
            place = Place(self.scope, "direct" if own.audience == "direct" else None)
        return [(ImportBatch(place.scope, [*items, Standing(audience=place.audience)], own.scope), place)]

    def _has_owner(self, path: Path) -> bool:
        """Return whether the file is one chat's or one person's.

        That includes one that was taken out of its folder, which must not land in the store that everybody may share.
        """
        return is_scoped(path) or (bool(re.match("[a-z_]+-", path.name)) and path != single_database(self.runtime.home))

    def _own_place(self, path: Path, sightings: Sequence[Sighting]) -> Place:
        try:
            if is_scoped(path):
                return self.identities.place(path, sightings, self.runtime.settings)
            if self._has_owner(path):
                raise InputError("unclear", "Its name may be that of one chat's or one person's file.")
        except InputError:
            if self.scope is None:
                raise
        callers = list(filter(None, map(self.identities.caller, sightings)))
        direct = path.parent.name == USERS or audience_of(callers) == "direct"
        return Place(PROFILE, "direct" if direct else None)


def _split(runtime: Runtime, items: Sequence[Item]) -> list[tuple[ImportBatch, Place]]:
    """Split the items by the chat where each version was said. Tombstones name no chat, so every store gets them."""
    home = cache(lambda caller: _home(caller, runtime.settings))
    facts: defaultdict[Scope, list[Fact]] = defaultdict(list, {PROFILE: []})
    callers: defaultdict[Scope, dict[Caller, None]] = defaultdict(dict)
    skipped = [item for item in items if isinstance(item, Skipped)]
    for fact in (item for item in items if isinstance(item, Fact)):
        homes = {version.number: home(version.by) for version in fact.versions}
        for scope in dict.fromkeys(homes.values()):
            if scope is None:
                skipped.append(Skipped(fact.id, UNPLACED))
                continue
            elsewhere = {number for number in homes if homes[number] != scope}
            part = without_versions(runtime, fact, elsewhere) if elsewhere else fact
            if fact.latest.number in elsewhere:
                part = replace(part, uid=f"{fact.uid}{PART}{part.versions[0].number}")
            facts[scope].append(part)
            callers[scope] |= dict.fromkeys(version.by for version in part.versions if version.by)
    entities = [item for item in items if isinstance(item, Entity)]
    common = [item for item in items if not isinstance(item, Fact | Entity | Skipped)]
    batches = []
    for scope, own in facts.items():
        place = Place(scope, audience_of([*callers[scope]]), tuple(callers[scope]))
        notes = skipped if scope == PROFILE else []
        content: list[Item] = [*common, Standing(audience=place.audience), *named_by(own, entities), *own, *notes]
        batches += [(ImportBatch(scope, content), place)] if own or notes else []
    return batches


def _home(caller: Caller | None, routing: Routing) -> Scope | None:
    """Return the chat's current store or, if that is the profile store or none, the one it would have by default."""
    if caller is None or not caller.chat_id:
        return PROFILE
    if caller.platform == "slack" and not caller.workspace:
        return None
    for home in (home_of(caller, routing), home_of(caller, Routing())):
        if home and home != PROFILE:
            return home
    return Scope("chat", caller.platform, caller.workspace, caller.chat_id)


def _lacks_workspace(caller: Caller | None) -> bool:
    return bool(caller and caller.platform == "slack" and caller.author_id and not caller.workspace)
