"""The log of a home's master keys: which are being replaced, and which are retired or destroyed. It holds no key."""

import json
from dataclasses import asdict, dataclass, field

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from ..scopes.files import os_errors_as_store_errors
from ..scopes.keys import Keys, derive, seal, unseal
from .backends.backend import Backend

_WHAT = "the log of keys"


@dataclass(frozen=True)
class KeyLog:
    """What became of each master key, by its fingerprint. It is changed only under the operations lock."""

    since: float | None = None  # when the wait for the next rotation began
    night: float | None = None  # the last nightly run that kept the schedule
    leaving: list[str] = field(default_factory=list)  # those that a cluster's unfinished rotation replaces
    retired: dict[str, float] = field(default_factory=dict)  # with the time from which each wrapped nothing
    destroyed: list[str] = field(default_factory=list)  # for good, so that a stale key file brings none back

    def has_used(self, fingerprint: str) -> bool:
        """Return whether that key is retired or destroyed."""
        return fingerprint in self.retired or fingerprint in self.destroyed


def read(backend: Backend, keys: Keys) -> KeyLog:
    """Return the log. One that is missing or does not open is empty, which can only postpone a destruction."""
    with os_errors_as_store_errors(_WHAT):
        sealed = backend.marker("keys.sealed").read()
    plain = sealed and unseal(_cipher(keys), sealed, b"")
    return KeyLog(**json.loads(plain)) if plain else KeyLog()


def write(backend: Backend, keys: Keys, log: KeyLog) -> None:
    """Replace the log. It is sealed, so that only a holder of the master key can have a key destroyed."""
    with os_errors_as_store_errors(_WHAT):
        backend.marker("keys.sealed").set(seal(_cipher(keys), json.dumps(asdict(log)).encode(), b""))


def _cipher(keys: Keys) -> AESGCM:
    return AESGCM(derive(keys.naming, "key log"))
