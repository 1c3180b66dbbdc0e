"""Formatting facts for tool replies, with holographic's key names."""

from collections.abc import Sequence
from datetime import UTC, datetime

from ...scopes.scope import Grant
from ..core.call import Call
from ..facts.attribution import subject_of
from ..facts.queries import Hit
from .action import Reply

_MOST_IDS = 100


def format_time(at: float | None) -> str | None:
    """Format a time as UTC "YYYY-MM-DD HH:MM:SS". None stays None."""
    return None if at is None else datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%d %H:%M:%S")


def shown_id(grant: Grant, fact_id: int) -> int | str:
    """Return a fact's id for display. Another store's id gets its label, so that it is not mistaken for a local one."""
    return f"{grant.label}#{fact_id}" if grant.label else fact_id


def row(call: Call, hit: Hit) -> Reply:
    """Format a hit as one fact of a reply."""
    fact, label = hit.fact, hit.grant.label
    return {
        "fact_id": shown_id(hit.grant, fact.id),
        "fact_ref": hit.ref,
        "content": fact.text,
        "category": fact.category,
        "tags": fact.tags,
        "trust_score": fact.trust,
        "retrieval_count": fact.retrievals,
        "helpful_count": fact.helpful,
        "created_at": format_time(fact.created_at),
        "updated_at": format_time(fact.updated_at),
        **present(about=subject_of(hit, call.caller)),
        **present(origin=fact.origin, keywords=fact.keywords, confirmations=len(fact.confirmations), store=label),
    }


def present(**fields: object) -> Reply:
    """Return only the fields that have a truthy value, for a reply's optional keys."""
    return {name: value for name, value in fields.items() if value}


def page(call: Call, key: str, items: Sequence[object], offset: int, total: int) -> Reply:
    """Build a paged reply. `items` start at `offset` in a list of `total`."""
    more = offset + len(items) < total
    return {
        key: items,
        "count": len(items),
        "total": total,
        **present(next_offset=more and offset + len(items)),
    } | report_unreadable(call)


def first_ids(**lists: Sequence[object]) -> Reply:
    """Return lists of ids for a reply. A long one is cut, and `<name>_total` gives its length."""
    totals = {f"{name}_total": len(ids) for name, ids in lists.items() if len(ids) > _MOST_IDS}
    return {name: ids[:_MOST_IDS] for name, ids in lists.items()} | totals


def report_unreadable(call: Call) -> Reply:
    """Return the reply field that lists the stores this call could not read, if any."""
    return present(unreadable_stores=list(dict.fromkeys(call.progress.unreadable)))
