"""Replacing the master key while the bot runs. Both keys work until the last file has the new one."""

from dataclasses import dataclass, field

from ...scopes.errors import InputError, StoreError
from ...scopes.keys import KEY_VARIABLE, parse_masters
from ...store.registry import REGISTRY
from ..core import audit
from ..core.runtime import Runtime
from ..host.variables import saved_variables
from .lock import operations_lock


@dataclass
class Rotated:
    """The progress of a key rotation."""

    files: int = 0
    failed: dict[str, str] = field(default_factory=dict)  # the cause, by file; while any is left both keys stay


def ensure_possible(runtime: Runtime) -> None:
    """Raise an InputError if there is no key, or the operator has yet to give a new one."""
    keyring = runtime.catalog.keyring
    if not runtime.catalog.has_data():
        raise InputError("no_data", "There is no key to rotate yet. Run `bulkhead setup`.")
    if keyring.master_path is None:
        saved = saved_variables(runtime.home).get(KEY_VARIABLE)
        if not keyring.is_rotating() or (saved and keyring.masters()[0] not in parse_masters(saved.encode())):
            raise InputError(
                "key_in_environment",
                f'Bulkhead cannot change {KEY_VARIABLE}. Set it to "NEW,OLD" where the bot gets it (such as .env), '
                "with NEW from `openssl rand -hex 32`. Restart the bot, then run this again.",
            )


def rotate(runtime: Runtime, *, begin: bool = True) -> Rotated:
    """Finish the rotation that is under way; if there is none, and with `begin`, do a new one."""
    keyring, maintenance, result = runtime.catalog.keyring, runtime.catalog.maintenance, Rotated()
    with operations_lock(runtime):
        if not keyring.is_rotating():
            if not begin:
                return result
            keyring.begin_rotation()
        keys = keyring.wait_for_new_stores()
        for name in runtime.track("Changing keys", maintenance.names()):
            try:
                maintenance.rewrap(name, keys, runtime.now)
                result.files += 1
            except StoreError as error:
                if maintenance.exists(name):
                    result.failed[name] = str(error)
        try:
            if runtime.registry.exists() or runtime.registry.standby.exists():
                runtime.registry.renew_standby()
        except StoreError as error:
            result.failed.setdefault(REGISTRY, str(error))
        if not result.failed:
            keyring.finish_rotation(keys)
    audit.note_event(runtime, "rotate_keys", refused="unfinished" if result.failed else None)
    return result


def sealed_files(runtime: Runtime) -> list[str]:
    """Return the names of all files that a rotation rewraps: the registry and every store."""
    return runtime.catalog.maintenance.names()
