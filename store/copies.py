"""In-memory copies of a whole store, either verified row by row or salvaged from a damaged store."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from ..scopes.errors import StoreError
from ..scopes.keys import Keys
from ..scopes.scope import Scope
from .backends.files import DamagedStore, WholeRecord
from .backends.sqlite import images
from .fact import Fact
from .fact_rows import FACTS
from .indexes.cache import IndexCache
from .records import RecordStore
from .resealing import place_of
from .sealer import Sealer
from .state import read_state
from .store import Store
from .transaction import REGISTRY_IDENTITY, Transaction

WHAT = "The file"


class Copy(Transaction):
    """An in-memory copy of a store. Changes to it do not affect the live store."""

    rows: images.Image

    @property
    def has_state(self) -> bool:
        """Return whether the copy knows which ids its store has given out."""
        return "state" in self.rows.meta

    def as_records(self, now: float) -> RecordStore:
        """Return the copy's records, which are all that a registry has."""
        return RecordStore(self, now)

    def as_store(self, now: float, scope: Scope, name: str = "") -> Store:
        """Return the copy as a scope's store, with an index cache of its own."""
        return Store(self, now, scope, name, IndexCache())

    def reseal(self, keys: Keys) -> None:
        """Encrypt every row with a new sealing key, and leave nothing in the image that the old one opens."""
        super().reseal(keys)
        self.raise_flag("scrub")
        self.rows.scrub()

    def image(self, keys: Keys | None = None) -> bytes:
        """Return the copy's bytes without anything that was deleted; with `keys`, under their present master key."""
        # Only rewrapped, its sealing key would outlive the master key that it was meant to be destroyed with.
        if keys and not self.is_wrapped_with(keys):
            self.reseal(keys)
        self.rows.scrub()
        return self.rows.export()


@contextmanager
def opened(image: bytes, keys: Keys, what: str = WHAT) -> Iterator[Copy]:
    """Open an image in the current format.

    Raise unless its pages are intact and every row decrypts where it is stored.
    """
    with images.opened(image, what) as rows:
        sealer = Sealer.unlock(rows.meta, keys, what)
        rows.ensure_intact()
        read_state(rows.meta, sealer)
        for fact_id, body, *plain_columns in rows.all_facts():
            fact = FACTS.unseal(sealer, fact_id, body)
            if plain_columns != [fact.live, int(fact.created_at), int(fact.updated_at)]:
                raise sealer.damaged()
        for number, body in rows.all_blocks():
            sealer.unseal(f"block {number}", body)
        for record in rows.all_records():
            _unseal(sealer, record)
        yield Copy(rows, sealer)


@contextmanager
def salvaged(
    wreck: DamagedStore, keys: Keys, identity: bytes, untied: Collection[str]
) -> Iterator[tuple[Copy, list[Fact]]]:
    """Yield an intact copy with a damaged store's key and readable records, and the facts to put in it.

    A record that lost its ties would outlive a forget. So if any may be lost, only the `untied` types are kept.
    """
    sealer = Sealer.unlock(wreck.meta, keys, WHAT)
    with images.blank(WHAT) as rows:
        rows.set_meta("key", wreck.meta["key"])
        rows.set_meta("identity", sealer.seal("identity", identity))
        with suppress(StoreError, KeyError):
            read_state(wreck.meta, sealer)
            rows.set_meta("state", wreck.meta["state"])
        ties = wreck.ties()
        for record in wreck.records():
            with suppress(StoreError):
                _unseal(sealer, record)
                if ties is not None or identity == REGISTRY_IDENTITY or record.kind in untied:
                    rows.add_whole(record)
        facts = []
        for fact_id, body in wreck.facts():
            with suppress(StoreError):
                facts.append(FACTS.unseal(sealer, fact_id, body))
        rows.add_ties(ties or (), {fact.id for fact in facts})
        rows.skip_positions(wreck.last_position())  # positions serve as cursors, so none is given out again
        copy = Copy(rows, sealer)
        copy.raise_flag("scrub")
        copy.flag_for_reseal()
        yield copy, facts


def _unseal(sealer: Sealer, record: WholeRecord) -> None:
    sealer.unseal(place_of(record), record.body)
