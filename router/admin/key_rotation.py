"""Replacing the master key while the bot runs. Both keys work until the last file has the new one."""

from dataclasses import dataclass, field

from ...scopes.errors import InputError, StoreError
from ...scopes.keys import KEY_VARIABLE, Keys, parse_masters
from ...store.registry import REGISTRY
from ..core import audit
from ..core.key_schedule import KeySchedule
from ..core.runtime import Runtime
from ..host.variables import saved_variables
from .lock import operations_lock

_IN_ENVIRONMENT = (
    f'Bulkhead cannot change {KEY_VARIABLE}. Set it to "NEW,OLD" where the bot gets it (such as .env), '
    "with NEW from `openssl rand -hex 32`."
)


@dataclass
class Rotated:
    """The progress of a key rotation."""

    files: int = 0
    failed: dict[str, str] = field(default_factory=dict)  # the cause, by file; while any is left both keys stay


def ensure_possible(runtime: Runtime) -> None:
    """Raise an InputError if there is no key, or the operator has yet to give a new one to every machine."""
    keyring, cluster = runtime.catalog.keyring, runtime.catalog.cluster
    _ensure_has_key(runtime)
    if cluster and keyring.is_rotating():
        return
    if keyring.master_path is None:
        saved = saved_variables(runtime.home).get(KEY_VARIABLE)
        has_new = keyring.unused(keyring.log()) if cluster else keyring.is_rotating()
        if not has_new or (saved and keyring.masters()[0] not in parse_masters(saved.encode())):
            raise InputError("key_in_environment", f"{_IN_ENVIRONMENT} Restart the bot, then run this again.")
    if cluster:
        _next_key(runtime, scheduled=False)


def add_key(runtime: Runtime) -> list[str]:
    """Put a new key first in a node's key file, for a later rotation. Return the live nodes that lack it."""
    _ensure_has_key(runtime)
    if not runtime.catalog.cluster:
        raise InputError("bad_argument", "Only a database needs a key ahead of time. Run `bulkhead keys rotate`.")
    if runtime.catalog.keyring.master_path is None:
        raise InputError("key_in_environment", _IN_ENVIRONMENT)
    with operations_lock(runtime):
        master = runtime.catalog.keyring.add_key()
    audit.note_event(runtime, "add_key")
    return KeySchedule(runtime).lacking(master)


def rotate(runtime: Runtime, *, begin: bool = True) -> Rotated:
    """Finish the rotation that is under way; if there is none, and with `begin`, do a new one."""
    with operations_lock(runtime):
        return rotate_locked(runtime) if begin or runtime.catalog.keyring.is_rotating() else Rotated()


def rotate_locked(runtime: Runtime, *, scheduled: bool = False) -> Rotated:
    """Finish or do a rotation, for a holder of the operations lock."""
    keyring = runtime.catalog.keyring
    if not keyring.is_rotating():
        if runtime.catalog.cluster:
            keyring.switch_to(_next_key(runtime, scheduled=scheduled) or keyring.add_key())
        else:
            keyring.add_key()
    keys = keyring.wait_for_new_stores()
    result = rewrap_all(runtime, keys)
    if not result.failed:
        keyring.finish_rotation(keys, runtime.now)
    audit.note_event(runtime, "rotate_keys", refused="unfinished" if result.failed else None)
    return result


def rewrap_all(runtime: Runtime, keys: Keys, *, reseal: bool = False) -> Rotated:
    """Bring under the present key whatever is not yet. With `reseal`, that is resealed even if it is not flagged."""
    maintenance, result = runtime.catalog.maintenance, Rotated()
    for name in runtime.track("Changing keys", maintenance.names()):
        try:
            maintenance.rewrap(name, keys, runtime.now, reseal=reseal)
            result.files += 1
        except StoreError as error:
            if maintenance.exists(name):
                result.failed[name] = str(error)
    try:
        if runtime.registry.exists() or runtime.registry.standby.exists():
            runtime.registry.renew_standby()
    except StoreError as error:
        result.failed.setdefault(REGISTRY, str(error))
    return result


def sealed_files(runtime: Runtime) -> list[str]:
    """Return the names of all files that a rotation rewraps: the registry and every store."""
    return runtime.catalog.maintenance.names()


def _ensure_has_key(runtime: Runtime) -> None:
    if not runtime.catalog.has_data():
        raise InputError("no_data", "There is no key to rotate yet. Run `bulkhead setup`.")


def _next_key(runtime: Runtime, *, scheduled: bool) -> bytes | None:
    """Return the key that a cluster rotates to, or None if its only node may make one. Raise if a node lacks it.

    The night takes the unused keys in turn. The operator gets the newest, as the others may have leaked.
    """
    schedule = KeySchedule(runtime)
    if not (unused := runtime.catalog.keyring.unused(schedule.log)):
        if len(schedule.live) > 1:
            raise InputError(
                "key_not_shared",
                f"{len(schedule.live)} machines use this database, and each needs the new key first. "
                "Run `bulkhead keys add`, and copy the key file to the others.",
            )
        return None
    master = unused[-1 if scheduled else 0]
    if lacking := schedule.lacking(master):
        raise InputError(
            "key_not_shared",
            f"The new key has not reached {', '.join(lacking)}. Give each this machine's keys, and run "
            "`bulkhead doctor` there. A machine that is gone stops counting after a day.",
        )
    return master
