"""The two markers beside the registry: a serial number that shows its loss, and a sealed copy that stands in for it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from ..scopes.errors import StoreError
from ..scopes.files import os_errors_as_store_errors
from ..scopes.keys import Keys
from . import copies
from .backends.backend import Backend
from .backends.sqlite import images
from .copies import Copy
from .records import RecordStore, RecordType
from .sealer import Sealer
from .transaction import REGISTRY_IDENTITY

_WHAT = "the registry's standby copy"


@dataclass(frozen=True)
class Serial:
    """Counts the registry's changes. It is kept in the registry, and after each commit in a marker too."""

    number: int = 0
    copied: int = 0  # the number of the last change that the standby copy must have
    lost: bool = False  # only in the marker: whatever its number, the registry has to be rebuilt


SERIAL = RecordType("serial", Serial)


def serial_in(registry: RecordStore) -> Serial:
    """Return the serial that an open registry holds."""
    return registry.records(SERIAL).get("") or Serial()


class Standby:
    """Keeps the registry's serial and its standby copy, outside the registry."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def expected(self) -> Serial | None:
        """Return the serial that the registry has reached, or None if that is not recorded."""
        with os_errors_as_store_errors(_WHAT), suppress(ValueError):
            return SERIAL.parse(self._backend.marker("registry.serial").read() or b"")
        return None

    def expect(self, serial: Serial) -> None:
        """Record the serial that the registry has reached."""
        self._backend.marker("registry.serial").set(SERIAL.dump(serial))

    def mark_lost(self) -> None:
        """Record that the registry must not be believed until it is rebuilt."""
        self.expect(replace(self.expected() or Serial(), lost=True))

    @property
    def is_kept(self) -> bool:
        """Return whether there should be a copy. On a server no writer holds up a reader, and no file goes missing."""
        return self._backend.cluster is None

    def exists(self) -> bool:
        """Return whether there is a copy, usable or not."""
        return self._backend.marker("standby.sealed").exists()

    def save(self, registry: RecordStore, keys: Keys) -> None:
        """Replace the copy with a registry that is open for writing. A damaged one raises, and the copy stays."""
        if not self.is_kept:
            return
        marker = self._backend.marker("standby.sealed")
        with copies.opened(registry.rows.export(), keys, registry.rows.what) as copy:
            image = copy.image()  # wrapped as the registry is, so that both change keys together
        try:
            marker.set(image)
        except StoreError:  # a full disk must not stop an erasure, nor the old copy outlast one
            with os_errors_as_store_errors(_WHAT):
                marker.clear()

    @contextmanager
    def opened(self, keys: Keys, now: float) -> Iterator[Copy | None]:
        """Open the copy in memory. Yield None if there is none or it is out of date, and raise if it is damaged."""
        expected = self.expected() or Serial()
        with os_errors_as_store_errors(_WHAT):
            image = self._backend.marker("standby.sealed").read()
        if image is None:
            yield None
            return
        with images.opened(image, _WHAT) as rows:
            copy = Copy(rows, Sealer.unlock(rows.meta, keys, _WHAT))
            current = copy.identity == REGISTRY_IDENTITY and serial_in(copy.as_records(now)).number >= expected.copied
            yield copy if current else None

    def verified(self, keys: Keys, now: float) -> bytes | None:
        """Return the copy's image, if it is up to date and every row of it is intact."""
        with suppress(StoreError), self.opened(keys, now) as copy:
            if copy:
                with copies.opened(image := copy.rows.export(), keys):
                    return image
        return None

    def clear(self) -> None:
        """Delete both markers, for a home that takes another home's registry."""
        with os_errors_as_store_errors(_WHAT):
            self._backend.marker("standby.sealed").clear()
            self._backend.marker("registry.serial").clear()
