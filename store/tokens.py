"""What the server's tokens stand for, sealed, under a hash of each token.

They are apart from the registry, so that its faults lock nobody out, and are in no backup, so that no restore brings
back one that was revoked. Their key comes from the naming secret, which a rotation leaves as it is.
"""

import hashlib
import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from ..scopes.keys import KeySource, derive, seal, unseal
from .backends.backend import Backend
from .backends.slots import Slots

ID_LENGTH = 16
_DIGEST = 32
_LENGTH = 4


class TokenTable:
    """The lasting tokens of one home, and the state of its turns and sign-ins."""

    def __init__(self, backend: Backend, source: KeySource) -> None:
        self._tokens = backend.slots("tokens")
        self._turns = backend.slots("turns")
        self._sign_ins = backend.slots("sign-ins")
        self._backend = backend
        self._source = source

    def add(self, token: str, record: bytes) -> None:
        """Keep what a new token stands for. Makes the home's key if there is none."""
        cipher, name = _cipher(self._source.ensure().naming), id_of(token)
        self._tokens.put(name, seal(cipher, _digest(token) + record, name.encode()))

    def find(self, token: str) -> bytes | None:
        """Return what a token stands for, or None if it is unknown or revoked."""
        plain = self._open(id_of(token))
        return plain[_DIGEST:] if plain and hmac.compare_digest(plain[:_DIGEST], _digest(token)) else None

    def get(self, token_id: str) -> bytes | None:
        """Return the record of the token with this id, or None if it is gone or damaged."""
        plain = self._open(token_id)
        return plain and plain[_DIGEST:]

    def ids(self) -> list[str]:
        """Return the ids of all tokens."""
        self._ensure_right_storage()
        return self._tokens.keys()

    def remove(self, token_id: str) -> None:
        """Revoke a token. Once this returns, no process accepts it, even after a crash."""
        self._tokens.delete(token_id)

    def reseal(self, old: bytes, new: bytes) -> None:
        """Carry the tokens over to another naming secret."""
        for name in self.ids():
            if plain := unseal(_cipher(old), self._tokens.get(name) or b"", name.encode()):
                self._tokens.put(name, seal(_cipher(new), plain, name.encode()))

    def turn(self, token: str) -> "SecretSlot":
        """Return the place of a turn's state, whether or not it has any."""
        return SecretSlot(self._turns, token, self._source)

    def sign_in(self, secret: str) -> "SecretSlot":
        """Return the place of a sign-in to the console, which is kept as a turn is."""
        return SecretSlot(self._sign_ins, secret, self._source)

    def drop_turns(self, written_before: float) -> None:
        """Delete the turns that nothing has touched since that time."""
        _drop_older(self._turns, written_before)

    def drop_sign_ins(self, written_before: float) -> None:
        """Delete the sign-ins that nothing has touched since that time."""
        _drop_older(self._sign_ins, written_before)

    def _open(self, name: str) -> bytes | None:
        if not (sealed := self._tokens.get(name)):
            self._ensure_right_storage()
            return None
        keys = self._source.load()
        return unseal(_cipher(keys.naming), sealed, name.encode()) if keys else None

    def _ensure_right_storage(self) -> None:
        """Raise if the home's memory is elsewhere, so that a lost URL does not pass for revoked tokens."""
        self._backend.has_data()


@dataclass(frozen=True)
class SecretSlot:
    """A turn or a sign-in: a header that never changes and is read without waiting, then a state read under its lock.

    Both open only with its secret, which is kept nowhere. So the words of a turn that is never ended cannot be read
    from the storage, not even with the master key.
    """

    _slots: Slots
    _secret: str = field(repr=False)
    _source: KeySource = field(repr=False)

    @cached_property
    def _name(self) -> str:
        return _digest(self._secret).hex()

    @cached_property
    def _cipher(self) -> AESGCM:
        return AESGCM(hmac.digest(self._source.ensure().naming, b"turn " + self._secret.encode(), "sha256"))

    def create(self, header: bytes, state: bytes) -> None:
        """Fill a new slot."""
        sealed = seal(self._cipher, header, b"header")
        self._slots.put(self._name, len(sealed).to_bytes(_LENGTH) + sealed + seal(self._cipher, state, b"state"))

    def header(self) -> bytes | None:
        """Return the header, or None if the slot is gone or torn."""
        sealed = self._read()[0][_LENGTH:]  # first, so that a made-up secret never gets as far as the key
        return unseal(self._cipher, sealed, b"header") if sealed else None

    @contextmanager
    def held(self, timeout: float) -> Iterator[bytes | None]:
        """Keep the slot's other users out, and yield its state, or None if it is gone or torn."""
        with self._slots.hold(self._name, timeout):
            yield unseal(self._cipher, self._read()[1], b"state")

    def save(self, state: bytes) -> None:
        """Replace the state of a slot that is held."""
        if header := self._read()[0]:
            self._slots.put(self._name, header + seal(self._cipher, state, b"state"))

    def delete(self) -> None:
        """Delete the slot."""
        self._slots.delete(self._name)

    def _read(self) -> tuple[bytes, bytes]:
        value = self._slots.get(self._name) or b""
        end = _LENGTH + int.from_bytes(value[:_LENGTH])
        return value[:end], value[end:]


def id_of(token: str) -> str:
    """Return the id by which a token is listed and revoked: the start of its hash."""
    return _digest(token).hex()[:ID_LENGTH]


def _drop_older(slots: Slots, written_before: float) -> None:
    for name in slots.keys(written_before):
        slots.delete(name)


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()  # a token is random, so no slow hash is needed


@lru_cache(16)
def _cipher(naming: bytes) -> AESGCM:
    return AESGCM(derive(naming, "tokens"))
