"""Making one back end hold exactly what another holds, however much of that it has already."""

import hashlib
from collections.abc import Callable, Collection, Iterator
from typing import get_args

from ...scopes.errors import StoreError
from ...scopes.keys import Keys
from .. import copies
from ..backends.backend import REGISTRY, Backend, Marker, MarkerName
from ..backends.errors import refusal
from ..backends.slots import Slots, SlotsName
from ..copies import WHAT
from ..maintenance import rightful_name
from ..standby import Standby
from .proof import digest_of

Track = Callable[[str, Collection[str]], Iterator[str]]

_MARKERS = tuple(name for name in get_args(MarkerName) if name not in {"migration", "naming.key"})  # say who serves
# The standby copy would keep the source's sealing key. Each back end keeps its own log of master keys.
_MADE_ANEW = {"standby.sealed", "keys.sealed"}
_FAULTS_OF_ONE_STORE = {"damaged", "misplaced", "wrong_key", "newer_format"}


def all_names(backend: Backend) -> list[str]:
    """Return the name of every store, the registry's last."""
    return [*backend.names(), *([REGISTRY] if backend.exists(REGISTRY) else ())]


def empty(backend: Backend, track: Track, step: str) -> None:
    """Delete all that a back end holds, but for its naming secret and the migration's record."""
    for name in track(step, all_names(backend)):
        _drop(backend, name)
    for marker in (*map(backend.marker, _MARKERS), *map(backend.backlog_marker, backend.backlog())):
        marker.clear()
    for slots in map(backend.slots, get_args(SlotsName)):
        for key in list(slots.keys()):
            slots.delete(key)
    if backend.files:
        backend.files.drop_leftovers()


class Mirror:
    """Copies and proves stores. It asks no fence, and takes nothing on trust from an earlier run."""

    def __init__(self, source: Backend, target: Backend, keys: Keys) -> None:
        self._source, self._target, self._keys = source, target, keys
        self._proved: dict[str, bytes] = {}  # a hash of each store as the source had it then

    def copy_stores(self, track: Track, step: str, *, last: bool) -> dict[str, StoreError]:
        """Bring every store up to date, and return the faults of those that the source cannot give.

        The `last` pass waits for each write that began before the fence.
        """
        faults = {}
        for name in self._names(track, step):
            try:
                self._copy(name, *_read(self._source, name, locking=last))
            except StoreError as error:
                if error.code in {"io", *_FAULTS_OF_ONE_STORE} and not self._source.exists(name):
                    continue  # destroyed meanwhile
                if error.code not in _FAULTS_OF_ONE_STORE:
                    raise
                faults[name] = error
        names = {*all_names(self._source)}
        for name in {*all_names(self._target), *self._proved} - names:
            _drop(self._target, name)
            self._proved.pop(name, None)
        if last and not faults and not names == self._proved.keys() == {*all_names(self._target)}:
            raise _unverified()
        return faults

    def copy_the_rest(self) -> None:
        """Carry over all that is kept beside the stores. The stores come first, as their writers set markers."""
        source, target = self._source, self._target
        for name in _MARKERS:
            _set(target.marker(name), None if name in _MADE_ANEW else source.marker(name).read())
        for name in {*source.backlog(), *target.backlog()}:
            _set(target.backlog_marker(name), source.backlog_marker(name).read())
        for table in get_args(SlotsName):
            _copy_slots(source.slots(table), target.slots(table))
        standby = None
        if Standby(target).is_kept and target.exists(REGISTRY):
            with target.open(REGISTRY, WHAT, write=False) as rows:
                standby = rows.export()
        _set(target.marker("standby.sealed"), standby)

    def _names(self, track: Track, step: str) -> Iterator[str]:
        yield from track(step, self._source.names())
        if self._source.exists(REGISTRY):  # asked last, as the write that a store waited for may have made it
            yield REGISTRY

    def _copy(self, name: str, image: bytes, counters: bytes | None) -> None:
        seen = hashlib.sha256(image + (counters or b"")).digest()
        if self._proved.get(name) == seen:
            return
        with copies.opened(image, self._keys) as copy:
            if name != rightful_name(copy.scope, self._keys):
                raise refusal(WHAT, "misplaced", "was swapped or renamed")
            wanted = digest_of(copy), counters
            if self._found(name) != wanted:
                # Each end keeps deleted rows somewhere, so no sealing key is used at both.
                copy.reseal(self._keys)
                self._replace(name, copy.image(self._keys), counters)
                if self._found(name) != wanted:
                    raise _unverified()
        self._proved[name] = seen

    def _found(self, name: str) -> tuple[bytes, bytes | None] | None:
        """Read a store back from the target. One that only an older master key opens counts as missing."""
        if not self._target.exists(name):
            return None
        try:
            image, counters = _read(self._target, name)
            with copies.opened(image, Keys(self._keys.masters[:1])) as copy:
                return digest_of(copy), counters
        except StoreError as error:
            if error.code not in _FAULTS_OF_ONE_STORE:
                raise
            return None

    def _replace(self, name: str, image: bytes, counters: bytes | None) -> None:
        _drop(self._target, name)
        self._target.install(name, image)
        if counters:
            with self._target.open(name, WHAT, write=True) as rows:
                rows.write_counters(counters)


def _read(backend: Backend, name: str, *, locking: bool = False) -> tuple[bytes, bytes | None]:
    with backend.open(name, WHAT, write=locking) as rows:
        return rows.export(), rows.read_counters() or None


def _drop(backend: Backend, name: str) -> None:
    if backend.exists(name):
        backend.drop(name)


def _set(marker: Marker, content: bytes | None) -> None:
    marker.clear() if content is None else marker.set(content)
    if marker.read() != content:
        raise _unverified()


def _copy_slots(source: Slots, target: Slots) -> None:
    for key in {*source.keys(), *target.keys()}:
        value = source.get(key)
        target.delete(key) if value is None else target.put(key, value)
        if target.get(key) != value:
            raise _unverified()


def _unverified() -> StoreError:
    return StoreError(
        "not_verified", "What was read back from the target differs from what was written. The source is unharmed."
    )
