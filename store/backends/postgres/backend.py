"""The PostgreSQL back end."""

import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass

from ....scopes.errors import StoreError
from ..backend import REGISTRY, Backend, LockName, Marker, MarkerName, Usage
from ..cluster import Applicant
from ..rows import Rows
from ..slots import Slots, SlotsName
from . import transfer
from .admission import Admission
from .connection import options_of
from .head import Head, Waiting, read_ahead, version_of
from .leases import leased
from .pool import Pool
from .rows import PostgresRows
from .schema import ALL, STORE_TABLES, id_of, name_of
from .session import Session
from .values import MarkerRow, SlotRows

_BACKLOG = "backlog/"


class PostgresBackend(Backend):
    """Keeps the stores of one database. `Backend` says what each method does."""

    def __init__(self, url: str, applicant: Applicant) -> None:
        options = options_of(url)
        self._where = f"{options.get('host', '')}:{options.get('port', 5432)}/{options.get('dbname', '')}"
        self._pool = Pool.of(url)
        self._admission = Admission(self._pool, applicant, self.session)
        self._local = threading.local()

    @property
    def address(self) -> str:
        return f"postgresql://{self._where}"

    @property
    def files(self) -> None:
        return None

    @property
    def cluster(self) -> Admission:
        return self._admission

    def session(self) -> Session:
        """Return this thread's session."""
        session: Session | None = getattr(self._local, "session", None)
        if session is None:
            session = self._local.session = Session(self._pool, self._admission)
        return session

    def check(self) -> None:
        self._admission.admit()

    def has_data(self) -> bool:
        return bool(self.session().ask(ALL, "SELECT 1 FROM bulkhead.stores LIMIT 1"))

    def names(self) -> list[str]:
        rows = self.session().ask(ALL, "SELECT store::text FROM bulkhead.stores")
        return sorted({name_of(store) for (store,) in rows} - {REGISTRY})

    def exists(self, name: str) -> bool:
        return version_of(self.session(), id_of(name)) is not None

    def existing(self, names: Collection[str]) -> set[str]:
        found = read_ahead(self.session(), [id_of(name) for name in (*names, REGISTRY)])
        return {name for name in names if id_of(name) in found}

    def reading_ahead(self) -> AbstractContextManager[None]:
        return self.session().reading_ahead()

    def location(self, name: str) -> str:
        return f"{self.address}#{name}"

    def usage(self, name: str) -> Usage:
        store = id_of(name)
        rows = self.session().ask(store, "SELECT size, changed FROM bulkhead.stores WHERE store = %s", (store,))
        return Usage(*rows[0]) if rows else Usage()

    def usages(self, names: Collection[str]) -> dict[str, Usage]:
        sql = "SELECT store::text, size, changed FROM bulkhead.stores WHERE store = ANY(%s::uuid[])"
        rows = self.session().ask(ALL, sql, (f"{{{','.join(map(id_of, names))}}}",)) if names else []
        return dict.fromkeys(names, Usage()) | {name_of(store): Usage(*rest) for store, *rest in rows}

    def open(
        self, name: str, what: str, *, write: bool, wait: float | None = None, counting: bool = False
    ) -> AbstractContextManager[Rows]:
        return self._writing(name, what, wait, durable=True) if write else self._reading(name, what, counting)

    def hold(self, name: str, what: str, wait: float) -> AbstractContextManager[Rows]:
        return self._writing(name, what, wait, durable=False)

    def create(self, name: str, image: bytes, provided: Callable[[], bool]) -> None:
        with self.lock("keys"):
            if provided():
                self.install(name, image)

    def install(self, name: str, image: bytes) -> bool:
        return transfer.install(self.session(), id_of(name), image)

    def drop(self, name: str) -> None:
        session, store = self.session(), id_of(name)
        with ExitStack() as stack:
            try:
                if not session.is_writing(store):
                    stack.enter_context(self._writing(name, "The store", None, durable=True))
            except StoreError as error:
                if error.code != "damaged":
                    raise
                stack.enter_context(session.writing(store))  # nobody else can open it either
            for table in STORE_TABLES:
                session.tell(store, f"DELETE FROM bulkhead.{table} WHERE store = %s", (store,))

    def lock(self, name: LockName, timeout: float = 30) -> AbstractContextManager[None]:
        return leased(self.session(), self._pool, name, timeout, f"Another process holds the {name} lock. Try again.")

    def marker(self, name: MarkerName) -> Marker:
        return _Naming(self) if name == "naming.key" else MarkerRow(self.session, name)

    def slots(self, name: SlotsName) -> Slots:
        return SlotRows(self.session, self._pool, name, durable=name == "tokens")

    def backlog_marker(self, name: str) -> Marker:
        return MarkerRow(self.session, _BACKLOG + name)

    def backlog(self) -> list[str]:
        sql = "SELECT name FROM bulkhead.markers WHERE starts_with(name, %s) ORDER BY name"
        return [name.removeprefix(_BACKLOG) for (name,) in self.session().ask(None, sql, (_BACKLOG,))]

    @contextmanager
    def _reading(self, name: str, what: str, counting: bool) -> Iterator[Rows]:
        session, store = self.session(), id_of(name)
        if session.is_writing(store):  # that transaction would show it half a change
            session = Session(self._pool, self._admission, urgent=True)
        # Each of the registry's records stands by itself, and it changes too often for a check of its version.
        steady = not (counting or name == REGISTRY)
        with nullcontext() if counting else session.reading():
            yield PostgresRows(session, store, what, Head.read(session, store, what), write=False, steady=steady)

    @contextmanager
    def _writing(self, name: str, what: str, wait: float | None, *, durable: bool) -> Iterator[Rows]:
        session, store, waiting = self.session(), id_of(name), Waiting(what, wait)
        ours = session.is_writing(store)  # a row lock would not keep its own holder out
        while True:
            with session.writing(store, durable=False):
                if not ours and (head := Head.lock(session, store, what)):
                    session.durable |= durable
                    rows = PostgresRows(session, store, what, head, write=True, steady=False)
                    yield rows
                    rows.save()
                    return
                version = version_of(session, store)
            waiting.pause(version)


@dataclass(frozen=True)
class _Naming:
    """The naming secret is in the cluster's row, so that a change of it reaches every node's next transaction."""

    backend: PostgresBackend
    location = "the table bulkhead.cluster"

    def exists(self) -> bool:
        return self.read() is not None

    def read(self) -> bytes | None:
        return self.backend.cluster.naming()

    def set(self, content: bytes | None = b"") -> None:
        try:
            self.backend.session().change("UPDATE bulkhead.cluster SET naming = %s", (content,))
        finally:
            self.backend.cluster.forget()

    def clear(self) -> None:
        self.set(None)
