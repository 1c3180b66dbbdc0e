"""Size and rate limits, so that one chat or person cannot use up the machine or empty a store."""

from dataclasses import dataclass

from ...scopes.caller import Person
from ...scopes.errors import InputError
from ...store.records import RecordType
from ...store.store import Store
from ..config.settings import Limits

_HOUR = 3600


@dataclass(frozen=True)
class _Pace:
    since: float
    count: int


_PACE = RecordType("pace", _Pace)


def charge(store: Store, limits: Limits, person: Person | None, action: str, count: int = 1) -> None:
    """Count actions against their author's hourly limit in this scope. Unknown authors share one allowance."""
    name = "forgets_per_hour" if action == "forget" else "writes_per_hour"
    if count and (allowed := getattr(limits, name)):
        paces, key = store.records(_PACE), f"{name} {person and person.key}"
        pace = paces.get(key)
        if pace is None or pace.since > store.now:  # the clock was set back
            pace = _Pace(store.now, 0)
        if pace.count + count > allowed and count > 1:
            raise InputError(
                "limit",
                f"Refused: this removes more than limits.{name} ({allowed}) leaves this person. Merged copies count "
                "too. Take a few at a time, or ask the operator.",
            )
        if pace.count >= allowed:
            raise InputError(
                "limit", f"Refused: limits.{name} ({allowed}) is used up for this person. Try again later."
            )
        paces.put(key, _Pace(pace.since, pace.count + count), owner=person, expires=pace.since + _HOUR)


def ensure_room(store: Store, limits: Limits, new_facts: int = 1) -> None:
    """Raise an InputError if the new facts would exceed the store's fact limit, or it is at its size limit."""
    # Counting is slow in a large store, and there cannot be more facts than ids.
    may_be_full = new_facts and 0 < limits.facts_per_scope < store.state.next_id + new_facts
    if may_be_full and store.count(closed=True) + new_facts > limits.facts_per_scope:
        raise _full_error("facts_per_scope", limits.facts_per_scope)
    if 0 < limits.bytes_per_scope <= store.size:
        raise _full_error("bytes_per_scope", limits.bytes_per_scope)


def ensure_short(text: str, what: str, limits: Limits, name: str) -> None:
    """Raise an InputError if the text is longer than the limit called `name` allows."""
    if 0 < (allowed := getattr(limits, name)) < len(text):
        raise InputError("too_long", f"{what} is too long: limits.{name} allows {allowed} characters. Shorten it.")


def _full_error(name: str, allowed: int) -> InputError:
    return InputError("limit", f"Not stored: this memory is full (limits.{name} is {allowed}). Forget something first.")
