"""Replacing the master key while the bot runs. Both keys work until the last file has the new one."""

from dataclasses import dataclass, field
from pathlib import Path

from ...scopes.errors import InputError, StoreError
from ...scopes.files import os_errors_as_store_errors, write_atomically
from ...scopes.keys import KEY_VARIABLE, Keys, KeySource, new_master, parse_masters
from ...store.backends.sqlite.database import transaction
from ...store.backends.sqlite.files import WHAT
from ..core import audit
from ..core.runtime import Runtime
from ..host.variables import saved_variables
from .lock import operations_lock


@dataclass
class Rotated:
    files: int = 0
    failed: dict[str, str] = field(default_factory=dict)  # the cause, by file; while any is left both keys stay


def is_unfinished(source: KeySource) -> bool:
    return len(source.masters()) > 1


def ensure_possible(runtime: Runtime) -> None:
    source = runtime.catalog.source
    if source.load() is None:
        raise InputError("no_data", "There is no key to rotate yet. Run `bulkhead setup`.")
    if source.master_path is None:
        saved = saved_variables(runtime.home).get(KEY_VARIABLE)
        if not is_unfinished(source) or (saved and source.masters()[0] not in parse_masters(saved.encode())):
            raise InputError(
                "key_in_environment",
                f'Bulkhead cannot change {KEY_VARIABLE}. Set it to "NEW,OLD" where the bot gets it (such as .env), '
                "with NEW from `openssl rand -hex 32`. Restart the bot, then run this again.",
            )


def rotate(runtime: Runtime, *, begin: bool = True) -> Rotated:
    """Finish the rotation that is under way; if there is none, and with `begin`, do a new one."""
    source, done = runtime.catalog.source, Rotated()
    with operations_lock(runtime):
        if not is_unfinished(source):
            if not begin:
                return done
            with os_errors_as_store_errors("the key"), source.lock():
                source.save_masters([new_master(), *source.masters()])
        with source.lock():  # a file that was made for the old key is in place by now, or never will be
            keys = source.ensure()
        for path in sealed_files(runtime):
            try:
                rewrap(path, keys)
                done.files += 1
            except StoreError as error:
                if path.exists():
                    done.failed[path.stem] = str(error)
        if not done.failed:
            _retire(source, keys)
    audit.note_event(runtime, "rotate_keys", refused="unfinished" if done.failed else None)
    return done


def sealed_files(runtime: Runtime) -> list[Path]:
    registry = [runtime.registry.path] if runtime.registry.path.exists() else []
    return [*registry, *map(runtime.catalog.path, runtime.catalog.names())]


def rewrap(path: Path, keys: Keys) -> None:
    with transaction(path, keys, WHAT, write=True) as database:
        if Keys(keys.masters[:1]).unwrap(database.meta["key"]) is None:
            database.rewrap(keys)


def retired_path(source: KeySource) -> Path:
    present = source.master_path or source.folder / "master.key"
    return present.with_name(f"{present.name}.retired")


def retired(source: KeySource) -> tuple[bytes, ...]:
    """Earlier master keys, for older backups and set-aside files. They are sealed with the present one."""
    path = retired_path(source)
    with os_errors_as_store_errors(path.name):
        return tuple((Keys(source.masters()).unwrap(path.read_bytes()) or b"").split()) if path.exists() else ()


def _retire(source: KeySource, keys: Keys) -> None:
    earlier = dict.fromkeys((*keys.masters[1:], *retired(source)))
    with os_errors_as_store_errors("the key"), source.lock():
        write_atomically(retired_path(source), keys.wrap(b"\n".join(earlier)))
        write_atomically(source.naming_path, keys.wrap(keys.naming))
        if source.master_path:
            source.save_masters(keys.masters[:1])
