"""`admin.facts`: the facts of one store."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import NonNegativeInt, PositiveInt

from ....scopes.errors import StoreError
from ....scopes.scope import Scope
from ....scopes.selector import format_selector
from ....store import fact as stored
from ...admin.selectors import person_named, scope_named
from ...admin.stand_in import call_in
from ...core import audit
from ...core.call import Call
from ...core.runtime import Runtime
from ...facts import deletion, edits, queries
from ...facts.deletion import Forgotten
from ...facts.drafts import Draft
from ...facts.duplicates import find_hints, hint_candidates
from ...facts.handles import locate, not_found
from ...llm import local
from ...recall import embeddings, explanation, retrieval
from .arguments import Plan, checked
from .fact_results import AddedFact, FactHistory, StoredFact, to_fact_version, to_stored_fact
from .recall_results import RecallExplanation, to_candidate

CATEGORIES = stored.CATEGORIES  # what `add` accepts


@dataclass(frozen=True)
class ForgetPlan(Plan):
    """The fact that a forget would erase. `text` is None if it is forgotten already."""

    scope: str
    id: int
    ref: str | None
    text: str | None = field(repr=False)
    _scope: Scope = field(repr=False)


class Facts:
    """Add, find, edit and forget the facts of one store, with the operator's rights. Reading them is audited."""

    def __init__(self, runtime: Callable[[], Runtime]) -> None:
        self._runtime = runtime

    @checked
    def add(
        self, scope: str, text: str, *, category: stored.Category | None = None, keywords: Sequence[str] | None = None
    ) -> AddedFact:
        """Store a fact, also in a read-only space. The store is made if there is none."""
        draft = Draft(text=text, category=category, keywords=keywords, origin="said")
        call = self._call(scope, existing=False)
        return _with_conflicts(call, edits.add(call, draft))

    @checked
    def edit(self, scope: str, fact: int | str, text: str) -> AddedFact:
        """Give a fact a new text, and keep the old one in its history. An outdated ref raises "stale_ref".

        The fact stays its author's, so it is exported and erased with them.
        """
        call = self._call(scope)
        return _with_conflicts(call, edits.change(call, fact, Draft(text=text, origin="said")))

    @checked
    def history(self, scope: str, fact: int | str) -> FactHistory:
        """Return every text that a fact has had, or when it was forgotten."""
        call = self._reading(scope, "read_history")
        target = locate(call, fact)
        with call.reading() as store:
            if found := store.get(target.id):
                versions = tuple(map(to_fact_version, found.versions))
                return FactHistory(found.id, store.ref(found), versions, found.merged_into)
            if tombstone := store.tombstones.of(target.id):
                return FactHistory(target.id, None, (), forgotten_at=tombstone.at)
        raise not_found(target.id)

    @checked
    def search(self, scope: str, query: str, *, limit: PositiveInt = 10) -> tuple[StoredFact, ...]:
        """Find facts, best first, however little they are trusted."""
        call = self._reading(scope, "search_facts")
        return tuple(
            map(to_stored_fact, retrieval.search(call, queries.query_for(call, query, limit=limit, min_trust=0)))
        )

    @checked
    def list(
        self, scope: str, *, limit: NonNegativeInt | None = None, offset: NonNegativeInt = 0
    ) -> tuple[StoredFact, ...]:
        """List the current facts, the most trusted first."""
        hits, _ = queries.list_facts(self._reading(scope, "list_facts"), offset=offset, limit=limit)
        return tuple(map(to_stored_fact, hits))

    @checked
    def why(self, scope: str, message: str, *, person: str | None = None, context: str = "") -> RecallExplanation:
        """Show what a message would recall in the store's chat, and what stops the other facts. Nothing is counted.

        `person` is who says it, which matters for "I" and "my". `context` is the quoted or the previous message.
        """
        runtime = self._runtime()
        asker = None if person is None else person_named(runtime, person)
        call, warning = call_in(runtime, self._reading(scope, "explain_recall").access.home.scope, asker)
        notes = [warning, _wait_for_model(call)]
        found = explanation.explain(call, message, context)
        if call.settings.memory_mode == "tools":
            notes.append("memory_mode is tools, so nothing is recalled unless the model searches.")
        elif not found.asks:
            notes.append("The message is small talk or has nothing to search for, so nothing is recalled.")
        elif not found.considered:
            notes.append("No fact shares a word with the message. A keyword on a fact, or search by meaning, may help.")
        notes += [f"The {label} store cannot be read." for label in dict.fromkeys(call.progress.unreadable)]
        candidates = tuple(to_candidate(each, call.settings) for each in found.considered)
        return RecallExplanation(found.lines, candidates, tuple(filter(None, notes)))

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

    def _reading(self, scope: str, action: str) -> Call:
        call = self._call(scope)
        audit.note_event(call.runtime, action, scope=call.access.home.scope)
        return call


def _wait_for_model(call: Call) -> str | None:
    """Load the built-in model, which a running bot has and a new process lacks. Return why that failed, if it did."""
    if call.settings.embeddings == "local" and embeddings.is_allowed(call, call.access.home):
        try:
            local.load(call.settings.model_folder(call.runtime.home))
        except local.Unavailable as error:
            return f"Only words were searched. {error}"
    return None


def _with_conflicts(call: Call, written: edits.Written) -> AddedFact:
    fact, alike = written.fact, {}
    if written.status != "past_version":
        with suppress(StoreError), call.reading() as store:  # the write is done, and must not seem to have failed
            alike = {ref: other for ref, other in hint_candidates(store, fact.text).items() if other.id != fact.id}
    hints = find_hints(alike, fact.text).get("possible_conflicts", ())
    hits = (queries.Hit(call.access.home, alike[hint.fact_ref], hint.fact_ref) for hint in hints)
    return AddedFact(fact.id, written.ref, written.status, tuple(map(to_stored_fact, hits)))
