"""A backup: a zip of sealed files, and a sealed manifest that alone says what they are."""

import os
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from ....scopes.errors import InputError, StoreError
from ....scopes.files import draft, os_errors_as_store_errors, sync_folder
from ....scopes.keys import KEY_VARIABLE, Keys, parse_masters
from ....scopes.scope import Scope
from ....store import copies
from ....store.records import RecordStore, RecordType
from ....store.registry import ERASURES, LOST, REGISTRY
from ...core import audit, erasure_replay, pending_moves
from ...core.runtime import Runtime
from ...people import erasure
from ..lock import operations_lock

_FORMAT = 1
_LARGEST_MANIFEST = 2**28


@dataclass(frozen=True)
class Member:
    """Describes one store in a backup."""

    name: str  # in the zip, and never used as a path
    size: int
    scope: Scope | None = None  # None is the registry


@dataclass(frozen=True)
class Manifest:
    """Says what a backup holds."""

    format: int
    made_at: float
    naming: str  # hex
    members: tuple[Member, ...]
    known: frozenset[str]  # the erasures and moves that were complete before any file was copied
    tokens: frozenset[str] | None = None  # only the ids of those that were valid


_MANIFEST = RecordType("manifest", Manifest)
LAST_BACKUP = RecordType("last_backup", float)  # in the registry: a home that has an earlier one was rewound


@dataclass
class Saved:
    """Reports what a backup wrote."""

    file: Path
    stores: int = 0
    holds_key: bool = False
    left_out: dict[str, str] = field(default_factory=dict)  # the cause, by file


def write(
    runtime: Runtime, target: Path, only: Sequence[Scope] = (), *, incomplete: bool = False, log_only: bool = False
) -> Saved:
    """Write a backup of these stores, of all, or with `log_only` of the registry alone and without the key.

    Each store is copied at a moment of its own. The registry is last, so its log covers every copy.
    An earlier backup may be the only copy of what this one lacks, so an incomplete one is put beside it.
    """
    keyring, maintenance = runtime.catalog.keyring, runtime.catalog.maintenance
    if not runtime.catalog.has_data():
        raise InputError("no_data", "There is nothing to back up yet.")
    saved, members = Saved(target, holds_key=not log_only and keyring.master_path == keyring.folder / "master.key"), []
    with operations_lock(runtime), os_errors_as_store_errors("the backup's folder"), draft(target) as new:
        keys, known = keyring.ensure(), _known(runtime)
        names = [REGISTRY] if log_only else {*map(keys.name, only)} or (*runtime.catalog.names(), REGISTRY)
        with zipfile.ZipFile(new, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name in runtime.track("Backing up", names):
                try:
                    if name == REGISTRY:
                        with runtime.registry.read():
                            pass  # what remains of a lost one would pass for whole in another home
                        _stamp(runtime)
                    members.append(_add(runtime, archive, name, keys))
                except StoreError as error:
                    if maintenance.exists(name) or error.code == LOST:
                        saved.left_out[name] = str(error)
            saved.stores = sum(member.scope is not None for member in members)
            if saved.left_out and not saved.stores:
                raise StoreError("unreadable", "No store could be read, so no backup was made. Run `bulkhead doctor`.")
            made_at, tokens = runtime.now, frozenset(runtime.catalog.tokens.ids())
            manifest = Manifest(_FORMAT, made_at, keys.naming.hex(), tuple(members), known, tokens)
            archive.writestr("manifest", keys.wrap(_MANIFEST.dump(manifest)))
            if saved.holds_key:
                archive.writestr("master.key", b"\n".join(keys.masters))
        with new.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists() and (incomplete or saved.left_out):
            saved.file = target.with_name(f"{target.name}.partial")
        new.replace(saved.file)
        sync_folder(target.parent)
    if not log_only:  # one every few minutes would push the operator's other jobs out of the audit trail
        audit.note_event(runtime, "backup", scope=only[0] if len(only) == 1 else None)
    return saved


def last_backup(registry: RecordStore) -> float:
    """Return when the registry was last backed up, or 0. It only grows, whatever the clock does."""
    return registry.records(LAST_BACKUP).get("") or 0


def _stamp(runtime: Runtime) -> None:
    with suppress(StoreError), runtime.registry.write() as registry:  # a full disk must not stop a backup
        registry.records(LAST_BACKUP).put("", max(runtime.now, last_backup(registry) + 0.001))


def _known(runtime: Runtime) -> frozenset[str]:
    try:
        return _erasure_marks(runtime) | {move.id for move in pending_moves.logged(runtime) if move.done}
    except StoreError:
        return frozenset()  # a restore then replays all that the live log has


def _add(runtime: Runtime, archive: zipfile.ZipFile, name: str, keys: Keys) -> Member:
    with runtime.catalog.maintenance.checked(name, keys) as copy:
        scope, content = copy.scope, copy.image(keys)  # one key opens the whole backup, also during a rotation
    member = Member(f"scopes/{name}.db" if scope else f"{name}.db", len(content), scope)
    archive.writestr(member.name, content)
    return member


class Archive:
    """Reads a backup whose manifest one of the keys opens."""

    def __init__(self, path: Path, file: zipfile.ZipFile, masters: Sequence[bytes]) -> None:
        self.path = path
        self._file = file
        self.own_masters = parse_masters(self._read("master.key", 2**16)) if "master.key" in file.namelist() else ()
        self.keys = Keys((*self.own_masters, *masters))
        plain = self.keys.unwrap(self._read("manifest", _LARGEST_MANIFEST))
        if plain is None:
            raise StoreError(
                "wrong_key",
                f"No available key opens this backup. Give the key that it was made with: --old-key FILE, "
                f"key_file or {KEY_VARIABLE}.",
            )
        try:
            self.manifest = _MANIFEST.parse(plain)
        except ValueError:
            raise _unreadable() from None
        if self.manifest.format > _FORMAT:
            raise StoreError("newer_format", "This backup has a newer format. Upgrade Bulkhead to restore it.")
        self.naming = bytes.fromhex(self.manifest.naming)

    def open(self, member: Member) -> AbstractContextManager[copies.Copy]:
        """Open one store of the backup in memory, with every row checked."""
        return copies.opened(self._read(member.name, member.size), self.keys)

    def _read(self, name: str, most: int) -> bytes:
        try:
            with self._file.open(name) as file:
                return file.read(most + 1)
        except (KeyError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
            raise _unreadable() from None


@contextmanager
def read(path: Path, masters: Sequence[bytes]) -> Iterator[Archive]:
    """Open a backup with its own key or one of these."""
    with os_errors_as_store_errors("the backup"):
        try:
            file = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, RuntimeError, ValueError):
            raise _unreadable() from None
    with file:
        yield Archive(path, file, masters)


def _unreadable() -> StoreError:
    return StoreError("bad_backup", "This is not a backup by `bulkhead backup`, or it is damaged.")


def _erasure_marks(runtime: Runtime) -> frozenset[str]:
    """The erasures of stores and people that are complete now. "Since" is told by these, and by no clock."""
    with runtime.registry.read() as registry:
        logged = [each for each in registry.records(ERASURES) if each.kind != "fact"]
    unfinished = {runtime.catalog.name_of(Scope.private(person)) for person in erasure.pending(runtime)}
    return frozenset(erasure_replay.mark(each) for each in logged if each.subject not in unfinished)
