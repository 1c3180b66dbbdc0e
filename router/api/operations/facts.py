"""`admin.facts`: the facts of one store."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pydantic import NonNegativeInt, PositiveInt

from ....scopes.scope import Scope
from ....scopes.selector import format_selector
from ....store import fact as stored
from ...admin.selectors import scope_named
from ...core.call import Call
from ...core.runtime import Runtime
from ...facts import deletion, edits, queries
from ...facts.deletion import Forgotten
from ...facts.drafts import Draft
from ...facts.handles import locate, not_found
from ...recall import retrieval
from .arguments import Plan, checked

CATEGORIES = stored.CATEGORIES  # what `add` accepts


@dataclass(frozen=True)
class StoredFact:
    """A fact with its usage counts. Times are seconds since the epoch. `ref` works wherever an id does."""

    id: int
    ref: str
    text: str = field(repr=False)
    trust: float
    origin: stored.Origin | None
    category: str
    tags: str = field(repr=False)
    keywords: tuple[str, ...] = field(repr=False)
    retrievals: int
    helpful: int
    confirmations: int
    created_at: float
    updated_at: float


@dataclass(frozen=True)
class AddedFact:
    """The result of an add. `status` is "added", or "exists" or "past_version" if a fact already had the text."""

    id: int
    ref: str
    status: str


@dataclass(frozen=True)
class ForgetPlan(Plan):
    """The fact that a forget would erase. `text` is None if it is forgotten already."""

    scope: str
    id: int
    ref: str | None
    text: str | None = field(repr=False)
    _scope: Scope = field(repr=False)


class Facts:
    """Add, find and forget the facts of one store, with the operator's rights."""

    def __init__(self, runtime: Callable[[], Runtime]) -> None:
        self._runtime = runtime

    @checked
    def add(
        self, scope: str, text: str, *, category: stored.Category | None = None, keywords: Sequence[str] | None = None
    ) -> AddedFact:
        """Store a fact, also in a read-only space. The store is made if there is none."""
        draft = Draft(text=text, category=category, keywords=keywords, origin="said")
        written = edits.add(self._call(scope, existing=False), draft)
        return AddedFact(written.fact.id, written.ref, written.status)

    @checked
    def search(self, scope: str, query: str, *, limit: PositiveInt = 10) -> tuple[StoredFact, ...]:
        """Find facts, best first, however little they are trusted."""
        call = self._call(scope)
        return tuple(
            map(_to_stored_fact, retrieval.search(call, queries.query_for(call, query, limit=limit, min_trust=0)))
        )

    @checked
    def list(
        self, scope: str, *, limit: NonNegativeInt | None = None, offset: NonNegativeInt = 0
    ) -> tuple[StoredFact, ...]:
        """List the current facts, the most trusted first."""
        hits, _ = queries.list_facts(self._call(scope), offset=offset, limit=limit)
        return tuple(map(_to_stored_fact, hits))

    @checked
    def plan_forget(self, scope: str, fact: int | str) -> ForgetPlan:
        """Look up the fact that an id or a ref names."""
        call = self._call(scope)
        target = locate(call, fact)
        with call.reading() as store:
            found = store.get(target.id)
            if found is None and store.tombstones.of(target.id) is None:
                raise not_found(target.id)  # or the plan would erase whichever fact gets that id next
            ref = target.ref or (store.ref(found) if found else None)
        return ForgetPlan(format_selector(store.scope), target.id, ref, found.text if found else None, store.scope)

    @checked
    def forget(self, plan: ForgetPlan) -> Forgotten:
        """Erase the fact, its history and every copy. Raises "stale_ref" if it has changed since the plan."""
        return deletion.forget(Call.of_operator(self._runtime(), plan._scope), plan.ref or plan.id)

    def _call(self, scope: str, *, existing: bool = True) -> Call:
        runtime = self._runtime()
        return Call.of_operator(runtime, scope_named(runtime, scope, existing=existing))


def _to_stored_fact(hit: queries.Hit) -> StoredFact:
    fact = hit.fact
    return StoredFact(
        id=fact.id,
        ref=hit.ref,
        text=fact.text,
        trust=fact.trust,
        origin=fact.origin,
        category=fact.category,
        tags=fact.tags,
        keywords=fact.keywords,
        retrievals=fact.retrievals,
        helpful=fact.helpful,
        confirmations=len(fact.confirmations),
        created_at=fact.created_at,
        updated_at=fact.updated_at,
    )
