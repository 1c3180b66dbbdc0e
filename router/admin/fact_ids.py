"""Resolving the fact ids that the operator types, for promoted stores."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ...promotion import ledger
from ...promotion.confirm.candidates import SHORT_ID, short_id
from ...promotion.nightly.checks import readable_stores
from ...scopes.errors import InputError, StoreError
from ...scopes.scope import Grant, Scope
from ...store.store import id_in
from ..core.runtime import Runtime
from .selectors import scope_named, usage_error

_NUMBER = re.compile(r"(?:(?P<store>[0-9a-f]{8,32}):)?#?(?P<fact>[0-9]{1,10})(?P<proof>_[0-9a-f]{12})?")


def fact_named(runtime: Runtime, text: str, selector: str | None) -> tuple[Scope, str]:
    """Return the scope and ref that an id means. The ledger is checked first, as the store may be unreadable."""
    text = text.strip().lower()
    if SHORT_ID.fullmatch(text):
        return _by_short_id(runtime, text)
    match = _NUMBER.fullmatch(text)
    if match is None or not (match["store"] or selector):
        raise usage_error("Give an id from `bulkhead promotions list`, or a fact's number with --scope.")
    number, ref = int(match["fact"]), match["proof"] and match["fact"] + match["proof"]
    scope = None if match["store"] else scope_named(runtime, selector or "")
    for source in (source for entry in ledger.entries(runtime.promotion) for source in entry.sources):
        here = source.scope == scope if scope else runtime.catalog.name_of(source.scope).startswith(match["store"])
        if here and id_in(source.ref) == number and ref in {None, source.ref}:
            return source.scope, source.ref
    scope = scope or scope_named(runtime, match["store"])
    with runtime.catalog.read(Grant(scope)) as store:
        if (fact := store.get(number)) is None:
            raise InputError("not_found", f"That store has no fact {number}.")
        return scope, ref or store.ref(fact)


def _by_short_id(runtime: Runtime, text: str) -> tuple[Scope, str]:
    found = {(scope, ref) for name, scope, ref in _versions(runtime) if short_id(name, ref) == text}
    if len(found) > 1:
        raise usage_error("Several facts have that id. Give the fact's number with --scope.")
    if not found:
        raise InputError("not_found", "No fact of a promoted store has that id. See `bulkhead promotions list`.")
    return found.pop()


def _versions(runtime: Runtime) -> Iterator[tuple[str, Scope, str]]:
    """Yield every version that an id can name, with its store."""
    for source in (source for entry in ledger.entries(runtime.promotion) for source in entry.sources):
        yield runtime.catalog.name_of(source.scope), source.scope, source.ref
    for summary in readable_stores(runtime.promotion):
        if runtime.promotion.targets(summary.scope, summary.audience):
            with suppress(StoreError), runtime.catalog.snapshot(Grant(summary.scope)) as store:
                for fact in store.facts(closed=True):
                    yield from ((summary.name, summary.scope, store.ref(fact, version)) for version in fact.versions)
