"""The master key, the keys derived from it, and the names of files."""

import hmac
import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from secrets import token_hex
from typing import Literal, Protocol

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from .errors import StoreError
from .files import os_errors_as_store_errors, read_if_present, write_atomically
from .scope import Scope

KEY_VARIABLE = "BULKHEAD_KEY"
_NONCE = 12
_SHORTEST_KEY = 32
_WRONG = "The master key is the wrong key for this data, or naming.key is damaged."
_WRONG_ON_A_NODE = (
    "The master key is the wrong key for this database, or has been replaced. "
    "The operator can copy the keys from a machine that works."
)

# Gives a variable's value for one home. A process may serve several, so its environment is only the default.
Secrets = Callable[[str], str | None]


def derive(key: bytes, purpose: str) -> bytes:
    """Derive a 32-byte key for one purpose, with HKDF-SHA256."""
    return HKDF(SHA256(), 32, salt=None, info=f"bulkhead {purpose}".encode()).derive(key)


def fingerprint_of(master: bytes) -> str:
    """Return a master key's name, which is safe to show and to store."""
    return derive(master, "fingerprint")[:8].hex()


def seal(cipher: AESGCM, plain: bytes, place: bytes) -> bytes:
    """Encrypt a value, bound to the place where the result is kept."""
    nonce = os.urandom(_NONCE)
    return nonce + cipher.encrypt(nonce, plain, place)


def unseal(cipher: AESGCM, sealed: bytes, place: bytes) -> bytes | None:
    """Decrypt a sealed value. Return None if the key or the place is wrong, or the data is damaged."""
    try:
        return cipher.decrypt(sealed[:_NONCE], sealed[_NONCE:], place)
    except (InvalidTag, ValueError, TypeError):
        return None


@dataclass(frozen=True)
class Keys:
    """The master keys, and the secret that names files. The first key is the present one; the others only unwrap."""

    masters: tuple[bytes, ...] = field(repr=False)
    naming: bytes = field(default=b"", repr=False)
    source: "KeySource | None" = None

    @cached_property
    def _wrappers(self) -> list[AESGCM]:
        return [AESGCM(derive(master, "wrap")) for master in self.masters]

    @cached_property
    def fingerprints(self) -> tuple[str, ...]:
        """Return a name for each master key, which is safe to show and to store."""
        return tuple(map(fingerprint_of, self.masters))

    def wrap(self, key: bytes) -> bytes:
        """Encrypt a key with the present master key."""
        return seal(self._wrappers[0], key, b"key")

    def unwrap(self, wrapped: bytes) -> bytes | None:
        """Decrypt a wrapped key with whichever master key fits, or return None."""
        opened = (unseal(wrapper, wrapped, b"key") for wrapper in self._wrappers)
        key = next(filter(None, opened), None)
        if key is None and self.source:  # a rotation may have begun since these keys were read
            return Keys(self.source.masters()).unwrap(wrapped)
        return key

    def name(self, scope: Scope) -> str:
        """Return a store's opaque name: lower-case hex, so it is the same on every file system."""
        return _name(self.naming, scope)


@lru_cache(1024)  # each call asks for its chat's name under every spelling of the platform
def _name(naming: bytes, scope: Scope) -> str:
    return hmac.digest(naming, scope.encode(), "sha256")[:16].hex()


class WrappedSecret(Protocol):
    """The place of a wrapped secret, beside the data."""

    def read(self) -> bytes | None:
        """Return the secret, or None if there is none."""

    def set(self, content: bytes) -> None:
        """Replace the secret atomically."""


class SealedData(Protocol):
    """What key handling needs from the place where the encrypted data is stored."""

    @property
    def cluster(self) -> object | None:
        """Return None unless several machines, each with its own copy of the keys, share the data."""

    def check(self) -> None:
        """Read anew whatever is remembered of the data, or raise a StoreError."""

    def has_data(self) -> bool:
        """Return whether anything is stored, in which case a missing key must not be made anew."""

    def lock(self, name: Literal["keys"]) -> AbstractContextManager[None]:
        """Hold a lock against all other users of the data."""

    def marker(self, name: Literal["naming.key"]) -> WrappedSecret:
        """Return the place of the naming secret."""


@dataclass(frozen=True)
class KeySource:
    """Reads a data folder's keys. It does so on each use, so a rotation takes effect at once."""

    folder: Path
    data: SealedData = field(repr=False, compare=False)
    key_file: Path | None = None
    secrets: Secrets = field(default=os.getenv, repr=False, compare=False)
    # Called when a cluster's keys are first loaded, and whenever they or the wrapped naming secret have changed.
    on_change: Callable[[Keys], object] = field(default=lambda keys: None, repr=False, compare=False)
    # The last keys, by the content of naming.key and the master keys. They serve only while both read the same.
    _unwrapped: dict[object, Keys] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def master_path(self) -> Path | None:
        """Return the master key's file, or None when the key is among the home's secrets."""
        return None if self.secrets(KEY_VARIABLE) else self._file

    @cached_property
    def _file(self) -> Path:
        return self.key_file or self.folder / "master.key"

    @cached_property
    def naming(self) -> WrappedSecret:
        """Return the place of the secret from which store names are made."""
        # A secret of its own, so that a rotation renames nothing. Unwrapping it also proves the master key right.
        return self.data.marker("naming.key")

    def lock(self) -> AbstractContextManager[None]:
        """Hold the lock under which the keys change and new stores are put in place."""
        return self.data.lock("keys")

    def load(self) -> Keys | None:
        """Return the keys, or None while nothing has been stored."""
        with os_errors_as_store_errors("the key"):
            wrapped = self.naming.read()
            if wrapped is None and not self.data.has_data():
                return None
            masters = self.masters()
            if not masters:
                raise StoreError(
                    "key_missing",
                    f"The master key is missing, but data exists. Put the key file back, or set {KEY_VARIABLE}.",
                )
            # Another process may have stored the home's first data since the first look.
            if wrapped is None and (wrapped := self.naming.read()) is None:
                raise StoreError("key_missing", "naming.key is missing, but data exists. Restore it from a backup.")
            if known := self._unwrapped.get((wrapped, masters)):
                return known
            keys = self._unlock(wrapped, masters)
            if keys is None:  # a rotation may have come between the two reads, or since the back end last looked
                if self.data.cluster:
                    self.data.check()
                wrapped, masters = self.naming.read() or b"", self.masters()
                keys = self._unlock(wrapped, masters)
        if keys is None:
            raise StoreError("wrong_key", _WRONG_ON_A_NODE if self.data.cluster else _WRONG)
        self._unwrapped.clear()
        self._unwrapped[wrapped, masters] = keys
        if self.data.cluster:
            self.on_change(keys)
        return keys

    def _unlock(self, wrapped: bytes, masters: tuple[bytes, ...]) -> Keys | None:
        for master in masters:
            if naming := Keys((master,)).unwrap(wrapped):
                # In a cluster the present key is the one that wraps this secret. Other nodes may lack a newer one.
                present = master if self.data.cluster else masters[0]
                return Keys((present, *(other for other in masters if other != present)), naming, self)
        return None

    def ensure(self) -> Keys:
        """Return the keys, made now if nothing has been stored yet."""
        if keys := self.load():
            return keys
        with self.lock(), os_errors_as_store_errors("the key"):
            if keys := self.load():
                return keys
            if not self.masters():
                self.save_masters([new_master()])
            keys = Keys(self.masters(), os.urandom(32), self)
            self.naming.set(keys.wrap(keys.naming))
            return keys

    def masters(self) -> tuple[bytes, ...]:
        """Read the master keys, newest first, from the home's secrets or else from the key file."""
        if given := self.secrets(KEY_VARIABLE):
            return parse_masters(os.fsencode(given))
        content = read_if_present(self._file)
        return () if content is None else parse_masters(content)

    def save_masters(self, masters: Sequence[bytes]) -> None:
        """Write the master keys to the key file. Raise a StoreError if the key is among the home's secrets."""
        if self.master_path is None:
            raise StoreError("key_in_environment", f"The key is in {KEY_VARIABLE}, which Bulkhead cannot change.")
        # Through a link, or the file behind it would keep the old keys.
        write_atomically(self.master_path.resolve(), b"".join(master + b"\n" for master in masters))

    @property
    def can_save(self) -> bool:
        """Return whether Bulkhead can change the master keys: they are in a file that it may replace."""
        path = self.master_path and self.master_path.resolve()
        # A container may have just the file mounted, and nothing can be renamed over that.
        return bool(path and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK) and not path.is_mount())


def new_master() -> bytes:
    """Generate a random master key, as hex text."""
    return token_hex(32).encode()


def parse_masters(content: bytes) -> tuple[bytes, ...]:
    """Parse master keys from text, separated by commas or white space. Raw random bytes are taken as one key."""
    content = content.removeprefix(b"\xef\xbb\xbf")
    masters = content.replace(b",", b" ").split() if content.isascii() else [content.hex().encode()]
    if not masters or len(content) < _SHORTEST_KEY or min(map(len, masters)) < _SHORTEST_KEY:
        raise StoreError(
            "bad_key",
            f"A master key has at least {_SHORTEST_KEY} characters and no spaces, as from `openssl rand -hex 32`.",
        )
    return tuple(masters)
