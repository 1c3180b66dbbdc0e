"""The interface for small values beside the stores, which every process and machine sees at once."""

from contextlib import AbstractContextManager
from typing import Literal, Protocol

# A write to "tokens" survives a crash. One to the others costs no sync, so a crash may lose or tear it.
SlotsName = Literal["tokens", "turns", "sign-ins"]


class Slots(Protocol):
    """A table of sealed values, by keys in hex. It is in no export or backup. Every failure is a StoreError."""

    def keys(self, written_before: float | None = None) -> list[str]:
        """Return all keys, or those that were last written before that time on the storage's clock."""

    def get(self, key: str) -> bytes | None:
        """Return a value, without waiting. Of one that is being replaced, only the unchanged bytes are certain."""

    def put(self, key: str, value: bytes) -> None:
        """Add or replace a value."""

    def delete(self, key: str) -> None:
        """Delete a value, if it exists."""

    def hold(self, key: str, timeout: float) -> AbstractContextManager[None]:
        """Keep every other thread and process from holding a turn, or raise `busy`. A missing key needs no lock."""
