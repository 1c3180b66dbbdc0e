"""The night's work under `keep_old_keys_days`: rotating on schedule, and destroying old master keys."""

from dataclasses import replace

from ...promotion.report import Report
from ...scopes.keys import fingerprint_of
from ...store.text.durations import DAY
from ..core import audit
from ..core.key_schedule import KeySchedule, days_for_old_keys
from ..core.runtime import Runtime
from . import key_rotation
from .lock import operations_lock

_SAFE_PLACE = "Copy the key file to a safe place, over your earlier copy"


def keep_schedule(runtime: Runtime, report: Report) -> None:
    """Do what is due, and alert the operator to what only they can do."""
    if days_for_old_keys(runtime) is None or not runtime.catalog.has_data():
        return
    with operations_lock(runtime):
        _note_night(runtime)
        if not runtime.catalog.keyring.is_rotating():
            _destroy_due(runtime, report)
        _rotate_if_due(runtime, report)
        _prepare_next(runtime, report)
        if holders := holders_of_destroyed(KeySchedule(runtime)):
            runtime.catalog.keyring.alert_nodes()
            for name, which in holders.items():
                report.alert("old_key", f"{name} had {which} when last used, past the time for old keys.")


def holders_of_destroyed(schedule: KeySchedule) -> dict[str, str]:
    """Return the nodes that last announced a key which should be gone, each with the places of those keys."""
    holders = {}
    for node in schedule.nodes:
        if places := [str(place) for place, key in enumerate(node.keys, 1) if key in schedule.log.destroyed]:
            holders[node.name] = f"key {' and '.join(places)} of its {len(node.keys)}"
    return holders


def _note_night(runtime: Runtime) -> None:
    """Start the period of whatever has none yet, such as keys from before there was a schedule."""
    keyring, now = runtime.catalog.keyring, runtime.now
    log = keyring.log()
    earlier = () if keyring.is_rotating() else map(fingerprint_of, keyring.earlier())
    found = {key: now for key in earlier if not log.has_used(key)}
    keyring.save_log(replace(log, since=log.since or now, night=now, retired=log.retired | found))


def _destroy_due(runtime: Runtime, report: Report) -> None:
    keyring, schedule = runtime.catalog.keyring, KeySchedule(runtime)
    if due := [key for key, retired in schedule.log.retired.items() if schedule.days_past(retired) >= 0]:
        # A store may have come back from the past since the rotation.
        if failed := key_rotation.rewrap_all(runtime, keyring.ensure(), reseal=True).failed:
            message = f"Old keys were not destroyed, as {len(failed)} store(s) may need them. Run `bulkhead doctor`."
            report.alert("old_key", message, fault=True)
            return
        keyring.destroy(due)
        audit.note_event(runtime, "destroy_keys")
        report.care["destroyed_keys"] += len(due)
    else:
        keyring.drop_destroyed(keyring.ensure())  # a crash may have come between the log and the files


def _rotate_if_due(runtime: Runtime, report: Report) -> None:
    schedule = KeySchedule(runtime)
    if schedule.days_past(schedule.log.since) < 0 or schedule.night_makes_key():
        return
    if obstacle := schedule.obstacle():
        report.alert("rotation_due", f"The master key is due to be replaced. {obstacle}")
    elif failed := key_rotation.rotate_locked(runtime, scheduled=True).failed:
        report.alert("unfinished", f"{len(failed)} store(s) lack the new key. Run `bulkhead doctor`.", fault=True)
    else:
        report.care["rotated_keys"] += 1
        if not runtime.catalog.cluster:
            report.alert("new_key", f"The master key was replaced on {runtime.day()}. {_SAFE_PLACE}.")


def _prepare_next(runtime: Runtime, report: Report) -> None:
    """Make the next key of a database's only node. If that comes late, the rotation waits for the whole notice."""
    keyring, schedule = runtime.catalog.keyring, KeySchedule(runtime)
    if schedule.days and schedule.days_past(schedule.log.since) >= -schedule.notice and schedule.night_makes_key():
        since = runtime.now - (schedule.days - schedule.notice) * DAY
        keyring.save_log(replace(schedule.log, since=since))
        keyring.add_key()
        day = schedule.end_of(since)
        report.alert("new_key", f"The key file has a new master key, in use from {day}. {_SAFE_PLACE}, before then.")
