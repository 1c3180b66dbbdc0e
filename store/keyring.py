"""Key management for the operator's jobs: finding, rotating and restoring a home's keys."""

from pathlib import Path

from ..scopes.files import keep_as_damaged, os_errors_as_store_errors, sync_folder, write_atomically
from ..scopes.keys import Keys, KeySource, new_master
from .backends.backend import REGISTRY, Backend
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

    def is_rotating(self) -> bool:
        """Return whether a rotation has begun and not finished."""
        return len(self.masters()) > 1

    def begin_rotation(self) -> None:
        """Put a new master key before the present one."""
        with os_errors_as_store_errors("the key"), self._source.lock():
            self._source.save_masters([new_master(), *self.masters()])

    def wait_for_new_stores(self) -> Keys:
        """Return the keys, once a store that is being made for an older one is in place or never will be."""
        with self._source.lock():
            return self.ensure()

    def finish_rotation(self, keys: Keys) -> None:
        """Keep only the newest master key in use, and seal the others with it."""
        earlier = dict.fromkeys((*keys.masters[1:], *self.retired()))
        with os_errors_as_store_errors("the key"), self._source.lock():
            write_atomically(self.retired_path, keys.wrap(b"\n".join(earlier)))
            self._source.naming.set(keys.wrap(keys.naming))
            if self.master_path:
                self._source.save_masters(keys.masters[:1])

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
