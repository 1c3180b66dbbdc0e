"""When the master key is next replaced and the old one destroyed, and what that means for erased text."""

from contextlib import suppress
from datetime import date, timedelta
from functools import cached_property

from ...scopes.errors import StoreError
from ...scopes.keys import fingerprint_of
from ...store.catalog import Node
from ...store.text.durations import DAY
from .runtime import Runtime

_ON_A_SERVER = 30  # days; the default where deleted rows stay in a log
_MISSED_NIGHTS = 2.5
_NOTICE = 7  # days in which the operator can copy a key that the night made; a database outlives a node's disk

_IN_THE_COPY = "An unfinished migration has an encrypted copy, until the operator finishes or cancels it."
_IN_THE_LOG = (
    "Deleted from live memory on every server. Encrypted copies remain in the database's files, logs, replicas and "
    "backups. The operator can read them until every copy of the old key is destroyed"
)


def days_for_old_keys(runtime: Runtime) -> int | None:
    """Return the days between rotations, and for which a retired key is kept. None means no schedule."""
    days = runtime.settings.keep_old_keys_days
    if days is None:
        return _ON_A_SERVER if runtime.catalog.cluster else None
    return days if isinstance(days, int) else None


class KeySchedule:
    """One look at the schedule of a home that has keys. Take it outside any transaction."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._keyring = runtime.catalog.keyring
        self.log = self._keyring.log()
        self.days = days_for_old_keys(runtime)

    @cached_property
    def nodes(self) -> list[Node]:
        """Return every known node, or none for one machine's files."""
        cluster = self._runtime.catalog.cluster
        return cluster.nodes() if cluster else []

    @cached_property
    def live(self) -> list[Node]:
        """Return the nodes that a rotation must not lock out: those that have the present key, and were used lately."""
        return [node for node in self._holders() if node.is_live]

    def lacking(self, master: bytes) -> list[str]:
        """Return the names of the live nodes that do not have this key."""
        return [node.name for node in self.live if fingerprint_of(master) not in node.keys]

    @property
    def notice(self) -> int:
        """Return how many days before a rotation the night makes its key."""
        return min(_NOTICE, self.days or 0)

    def night_makes_key(self) -> bool:
        """Return whether a database has no next key, and nobody would have to distribute one."""
        keyring, lately = self._keyring, max(self.days or 0, _NOTICE) * DAY
        if not keyring.is_ours or keyring.unused(self.log) or keyring.is_rotating():
            return False
        return sum(node.idle < lately for node in self._holders()) == 1

    def end_of(self, start: float | None) -> date | None:
        """Return the day on which a period ends. It counts days, so that a night a minute early is not a day late."""
        return None if start is None or self.days is None else self._runtime.day(start) + timedelta(self.days)

    def days_past(self, start: float | None) -> int:
        """Return how many days ago a period ended: 0 on its last day, and less than that before or without an end."""
        end = self.end_of(start)
        return (self._runtime.day() - end).days if end else -1

    def obstacle(self) -> str | None:
        """Say what the operator must do before a night can replace the key and later destroy it on every node."""
        if self._keyring.is_rotating():
            return "A key rotation is unfinished. Run `bulkhead doctor`."
        if not self._runtime.catalog.cluster:
            return None if self._keyring.is_ours else "The key is not in the data folder. Run `bulkhead keys rotate`."
        if fixed := [node.name for node in self.live if not node.changes_keys]:
            return (
                f"Bulkhead cannot change the keys of {', '.join(fixed)}. "
                "Put a new key first on every machine, restart them, and run `bulkhead keys rotate`."
            )
        if self.night_makes_key():
            return None
        if not (unused := self._keyring.unused(self.log)):
            return "There is no next key. Run `bulkhead keys add`, and copy the key file to every machine."
        if lacking := self.lacking(unused[-1]):
            return f"The next key has not reached {', '.join(lacking)}. Copy the key file there."
        return None

    def destruction(self) -> date | None:
        """Return the day by which the nights will have destroyed the present key, or None if they will not."""
        runtime, night, rotation = self._runtime, self.log.night, self.end_of(self.log.since)
        if not (self.days and rotation and night) or runtime.now - night > _MISSED_NIGHTS * DAY or self.obstacle():
            return None
        earliest = runtime.day() + timedelta(1 + self.notice * self.night_makes_key())
        return max(rotation, earliest) + timedelta(self.days)

    def _holders(self) -> list[Node]:
        present = self._keyring.ensure().fingerprints[0]
        return [node for node in self.nodes if present in node.keys]


def left_on_server(runtime: Runtime) -> tuple[str, ...]:
    """Describe what a database, or a migration to or from one, keeps of text that has just been erased."""
    with suppress(StoreError):
        if runtime.catalog.maintenance.unfinished_copy():
            return (*_left_in_the_log(runtime), _IN_THE_COPY)
    return _left_in_the_log(runtime)


def _left_in_the_log(runtime: Runtime) -> tuple[str, ...]:
    if not runtime.catalog.cluster:
        return ()
    with suppress(StoreError):  # the erasure is committed, and must be answered
        day = KeySchedule(runtime).destruction() if runtime.catalog.has_data() else None
        return (f"{_IN_THE_LOG}, scheduled for {day}." if day else f"{_IN_THE_LOG}, which is not scheduled.",)
    return (f"{_IN_THE_LOG}. Whether that is scheduled cannot be read just now.",)
