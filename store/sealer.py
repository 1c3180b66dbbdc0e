"""Encryption and keyed hashes for one store. Nothing reaches a back end but through them."""

import hmac
import os
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Self

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from ..scopes.errors import StoreError
from ..scopes.keys import Keys, derive, seal, unseal
from .backends.errors import damaged, refusal

_KEY = 32


class Sealer:
    """Seals and hashes under one store's own keys. `what` names the store in errors.

    Hashes come from a fixed key, so that refs and tombstones hold for ever. Rows have a random sealing key, which a
    reseal replaces. A store from before there was one derives it from the fixed key, until its first reseal.
    """

    def __init__(self, keys: bytes, what: str) -> None:
        self._key, self._sealing_key = keys[:_KEY], keys[_KEY:]
        self._what = what

    @classmethod
    def generate(cls, what: str) -> Self:
        """Make the sealer of a new store."""
        return cls(os.urandom(2 * _KEY), what)

    @staticmethod
    def unlock(meta: Mapping[str, bytes], keys: Keys, what: str) -> "Sealer":
        """Unwrap the key among a store's meta values."""
        if "key" not in meta:
            raise damaged(what)
        key = keys.unwrap(meta["key"])
        if not key:
            raise refusal(what, "wrong_key", "was sealed with another master key, or its own key is damaged")
        return _sealer(key, what)

    @property
    def has_sealing_key(self) -> bool:
        """Return whether the rows have a key of their own, which the fixed key does not give away."""
        return bool(self._sealing_key)

    @cached_property
    def fixed(self) -> "Sealer":
        """Return a sealer that no reseal changes. It is for values outside the transaction, and never for text."""
        return Sealer(self._key, self._what)

    def renewed(self) -> "Sealer":
        """Return a sealer with the same hashes and a new sealing key."""
        return Sealer(self._key + os.urandom(_KEY), self._what)

    def wrap(self, keys: Keys) -> bytes:
        """Return the store's keys, wrapped with the present master key."""
        return keys.wrap(self._key + self._sealing_key)

    def seal(self, place: str, plain: bytes) -> bytes:
        """Encrypt a value so that it opens only in that place of this store."""
        return seal(self._cipher, plain, place.encode())

    def unseal(self, place: str, sealed: bytes) -> bytes:
        """Decrypt a value, or raise `damaged`."""
        plain = unseal(self._cipher, sealed, place.encode())
        if plain is None:
            raise self.damaged()
        return plain

    def digest(self, purpose: str, text: str) -> bytes:
        """Return a keyed hash that stands in for a value in the clear. It means nothing in any other store."""
        return hmac.digest(self._lookup_key, f"{purpose}\0{text}".encode(), "sha256")[:16]

    def subkey(self, purpose: str) -> bytes:
        """Derive a fixed key for one purpose."""
        return derive(self._key, purpose)

    def damaged(self) -> StoreError:
        """Return the error that says that this store is damaged."""
        return damaged(self._what)

    @cached_property
    def _cipher(self) -> AESGCM:
        return AESGCM(self._sealing_key or self.subkey("rows"))

    @cached_property
    def _lookup_key(self) -> bytes:
        return self.subkey("lookup")


@lru_cache(64)  # it saves deriving the subkeys. The key itself is unwrapped from the file each time
def _sealer(key: bytes, what: str) -> Sealer:
    return Sealer(key, what)
