"""Key management for the operator's jobs: finding, rotating, destroying and restoring a home's keys.

One machine's key file holds a second key only during a rotation, and retired keys have a file of their own. A node of
a cluster has them all in one list, newest first: unused keys, the present one, then retired ones. So operators have
one thing to distribute, and a database that is recovered to an earlier time finds its key.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path

from ..scopes.errors import StoreError
from ..scopes.files import keep_as_damaged, locked, os_errors_as_store_errors, sync_folder, write_atomically
from ..scopes.keys import Keys, KeySource, fingerprint_of, new_master
from . import key_log
from .backends.backend import REGISTRY, Backend
from .key_log import KeyLog
from .standby import Standby
from .tokens import TokenTable


class Keyring:
    """Manages the master keys and the naming secret. Reading and writing memory needs none of this."""

    def __init__(self, source: KeySource, backend: Backend) -> None:
        self._source = source
        self._backend = backend

    @property
    def folder(self) -> Path:
        """Return Bulkhead's data folder, which holds naming.key and by default the master key."""
        return self._source.folder

    @property
    def key_file(self) -> Path | None:
        """Return the file that the setting `key_file` names."""
        return self._source.key_file

    @property
    def master_path(self) -> Path | None:
        """Return the master key's file, or None when the key is among the home's secrets."""
        return self._source.master_path

    @property
    def retired_path(self) -> Path:
        """Return the file of the earlier master keys."""
        present = self.master_path or self.folder / "master.key"
        return present.with_name(f"{present.name}.retired")

    @property
    def is_ours(self) -> bool:
        """Return whether the key is in the file that Bulkhead made, and not in one that the operator manages."""
        return self.key_file is None and self._source.can_save

    def secret(self, name: str) -> str | None:
        """Return one of the home's secrets."""
        return self._source.secrets(name)

    def load(self) -> Keys | None:
        """Return the keys, or None while nothing has been stored. Raises a StoreError if they are unusable."""
        return self._source.load()

    def ensure(self) -> Keys:
        """Return the keys, made now if nothing has been stored yet."""
        return self._source.ensure()

    def masters(self) -> tuple[bytes, ...]:
        """Return the master keys, newest first, whether or not they fit the data."""
        return self._source.masters()

    def retired(self) -> tuple[bytes, ...]:
        """Return the earlier master keys, for older backups and set-aside files."""
        path = self.retired_path
        with os_errors_as_store_errors(path.name):
            return tuple((Keys(self.masters()).unwrap(path.read_bytes()) or b"").split()) if path.exists() else ()

    def earlier(self) -> tuple[bytes, ...]:
        """Return every key from before the present one, in the key file or the file of retired keys."""
        masters = self.masters()
        return (*masters[self._place() + 1 :], *self.retired())

    def unused(self, log: KeyLog) -> list[bytes]:
        """Return the keys that a cluster could rotate to, newest first."""
        return [master for master in self.masters()[: self._place()] if not log.has_used(fingerprint_of(master))]

    def log(self) -> KeyLog:
        """Return what became of each master key."""
        return key_log.read(self._backend, keys) if (keys := self.load()) else KeyLog()

    def save_log(self, log: KeyLog) -> None:
        """Replace the log. For a holder of the operations lock."""
        key_log.write(self._backend, self.ensure(), log)

    def is_rotating(self) -> bool:
        """Return whether a rotation has begun and not finished."""
        if not self._backend.cluster:
            return len(self.masters()) > 1
        leaving = self.log().leaving
        return bool(leaving) and self.ensure().fingerprints[0] not in leaving

    def add_key(self) -> bytes:
        """Put a new master key first, and return it. One machine's rotation has then begun; a cluster's has not."""
        with self._source.lock(), self._changing_file():
            self._source.save_masters([master := new_master(), *self.masters()])
        return master

    def switch_to(self, master: bytes) -> None:
        """Begin a cluster's rotation: from its next transaction on, every node wraps with this key."""
        with self._source.lock():
            keys, log, masters = self.ensure(), self.log(), self.masters()
            older = [key for key in map(fingerprint_of, masters[masters.index(master) + 1 :]) if not log.has_used(key)]
            self.save_log(replace(log, leaving=list(dict.fromkeys((keys.fingerprints[0], *older)))))
            self._source.naming.set(Keys((master,)).wrap(keys.naming))

    def wait_for_new_stores(self) -> Keys:
        """Return the keys, once a store that is being made for an older one is in place or never will be."""
        with self._source.lock():
            return self.ensure()

    def finish_rotation(self, keys: Keys, now: float) -> None:
        """Retire the keys that nothing is wrapped with any more. One machine seals them with the present key."""
        log = self.log()
        leaving = log.leaving if self._backend.cluster else keys.fingerprints[1:]
        if log != KeyLog():  # a home without a schedule keeps no log
            retired = dict.fromkeys(leaving, now)
            self.save_log(replace(log, since=now, leaving=[], retired=log.retired | retired))
        if self._backend.cluster:
            return
        earlier = dict.fromkeys((*keys.masters[1:], *self.retired()))
        with os_errors_as_store_errors("the key"), self._source.lock():
            write_atomically(self.retired_path, keys.wrap(b"\n".join(earlier)))
            self._source.naming.set(keys.wrap(keys.naming))
            if self.master_path:
                self._source.save_masters(keys.masters[:1])

    def destroy(self, fingerprints: Collection[str]) -> None:
        """Destroy retired keys here, and have every other node do so. The caller has seen that they wrap nothing."""
        keys, log = self.ensure(), self.log()
        kept = {key: at for key, at in log.retired.items() if key not in fingerprints}
        gone = [key for key in fingerprints if key != keys.fingerprints[0]]  # the operator may have gone back to one
        self.save_log(replace(log, retired=kept, destroyed=[*log.destroyed, *gone]))
        self.alert_nodes()
        self.drop_destroyed(keys)

    def alert_nodes(self) -> None:
        """Have each node of a cluster call `catch_up` when it is next used, by wrapping the naming secret anew."""
        if self._backend.cluster:
            with self._source.lock():
                keys = self.ensure()
                self._source.naming.set(keys.wrap(keys.naming))

    def catch_up(self, keys: Keys) -> None:
        """Drop the keys that another node has destroyed. A failure stops no call: the night and `doctor` report it."""
        if len(keys.masters) > 1:
            with suppress(StoreError):
                self.drop_destroyed(keys)

    def drop_destroyed(self, keys: Keys) -> None:
        """Take the destroyed keys out of this home's files, where Bulkhead may change those."""
        log = key_log.read(self._backend, keys)
        gone = set(log.destroyed) - {keys.fingerprints[0], *log.leaving}

        def without(masters: tuple[bytes, ...]) -> tuple[bytes, ...]:
            return tuple(master for master in masters if fingerprint_of(master) not in gone)

        with os_errors_as_store_errors("the key"):
            retired = self.retired()
            if self._backend.cluster and self._source.can_save and gone.intersection(keys.fingerprints):
                with self._changing_file():
                    self._source.save_masters(without(self.masters()))
            # Those that only a destroyed key opened are older than it.
            if retired and not (kept := without(self.retired())):
                self.retired_path.unlink(missing_ok=True)
                sync_folder(self.retired_path.parent)
            elif retired and kept != retired:
                write_atomically(self.retired_path, keys.wrap(b"\n".join(kept)))

    def put_back(self, keys: Keys, now: float) -> None:
        """Write the naming secret again, and the master keys if there are none. A damaged naming.key is kept."""
        naming = self.folder / "naming.key"
        with os_errors_as_store_errors("the key"), self._source.lock():
            if naming.exists() and keys.unwrap(naming.read_bytes()) is None:
                keep_as_damaged(naming, self.folder, now)
                naming.unlink(missing_ok=True)
                sync_folder(self.folder)
            self._source.naming.set(keys.wrap(keys.naming))
            if not self.masters():
                self._source.save_masters(keys.masters)

    def adopt_naming(self, naming: bytes) -> None:
        """Take another naming secret if there is no store yet. The registry goes, as its names no longer fit."""
        with os_errors_as_store_errors("the key"), self._source.lock():
            keys = self.ensure()
            if keys.naming != naming and not self._backend.names():
                if self._backend.exists(REGISTRY):
                    self._backend.drop(REGISTRY)
                Standby(self._backend).clear()
                TokenTable(self._backend, self._source).reseal(keys.naming, naming)
                self._source.naming.set(keys.wrap(naming))

    def _place(self) -> int:
        """Return where the present key stands among the master keys."""
        present, masters = self.ensure().masters[0], self.masters()
        return masters.index(present) if present in masters else 0

    @contextmanager
    def _changing_file(self) -> Iterator[None]:
        """Keep a node that drops a key from writing over one that was just added. It cannot wait for a lease."""
        path = self._backend.cluster and self.master_path and self.master_path.resolve()
        with os_errors_as_store_errors("the key"), locked(Path(f"{path}.lock")) if path else nullcontext():
            yield
