"""The two ends of a migration: a home's data folder, and a database. No fence keeps these out."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...scopes.keys import KeySource, Secrets
from ..backends import choice, fence
from ..backends.backend import Backend
from ..backends.migration_record import progress_of
from ..backends.sqlite.backend import SqliteBackend


class End:
    """One end of a migration. With a `visit` it is the database."""

    def __init__(
        self, backend: Backend, folder: Path, key_file: Path | None, secrets: Secrets, visit: choice.Visit | None = None
    ) -> None:
        self.backend = backend
        self.label = backend.address
        self.naming = backend.marker("naming.key")
        self.keys = KeySource(folder, _PastTheFence(backend), key_file, secrets)
        self._visit = visit

    @property
    def is_closed(self) -> bool:
        """Return whether its users are refused."""
        return fence.is_closed(self.naming.read())

    @property
    def is_home(self) -> bool:
        """Return whether the data folder says that its memory is here."""
        if choice.database_of(self.keys.folder) is None:
            return self._visit is None and self.backend.has_data()
        return self._visit is not None

    def make_home(self) -> None:
        """Record in the data folder that its memory is here."""
        choice.bind(self.keys.folder, self._visit.database if self._visit else None)

    def close(self) -> None:
        """Refuse its users. From now on, nobody changes a store whose write lock has been free."""
        with self.backend.lock("promotion"), self.backend.lock("keys"):  # no retraction or new store is half made
            self.naming.set(fence.MOVING + (self.keys.naming.read() or b""))
        if cluster := self.backend.cluster:
            cluster.wait_for_transactions()

    def open(self) -> None:
        """Let its users in."""
        if self.is_closed:
            self.naming.set(wrapped) if (wrapped := self.keys.naming.read()) else self.naming.clear()


@dataclass(frozen=True)
class _PastTheFence:
    """A back end as its keys' source sees it, and the place of its naming secret."""

    backend: Backend

    @property
    def cluster(self) -> object | None:
        return self.backend.cluster

    def check(self) -> None:
        self.backend.check()

    def has_data(self) -> bool:
        return self.backend.has_data()

    def lock(self, name: Literal["keys"]) -> AbstractContextManager[None]:
        return self.backend.lock(name)

    def marker(self, name: Literal["naming.key"]) -> "_PastTheFence":
        return self

    def read(self) -> bytes | None:
        return fence.behind(self.backend.marker("naming.key").read())

    def set(self, content: bytes) -> None:
        self.backend.marker("naming.key").set(content)


def open_ends(folder: Path, key_file: Path | None, secrets: Secrets, url: str) -> tuple[End, End]:
    """Return the folder's files and the database, each whether or not it is the one that the home uses."""
    files = End(SqliteBackend(folder), folder, key_file, secrets)
    visit = choice.Visit(folder)
    return files, End(choice.open_database(url, visit), folder, key_file, secrets, visit)


def is_in_files(folder: Path) -> bool:
    """Return whether the folder's own files hold its memory, or would."""
    progress = progress_of(SqliteBackend(folder))
    return choice.database_of(folder) is None and (progress is None or progress.stage == "copying")
