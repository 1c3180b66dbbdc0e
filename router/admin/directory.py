"""The people whose data a home holds, with their names. It opens no fact."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...scopes.caller import Person
from ...scopes.errors import StoreError
from ...scopes.scope import Grant
from ...store.membership import MEMBERS
from ...store.names import DISPLAY_NAMES, Name
from ..core.runtime import Runtime
from .inventory import LABEL


@dataclass
class Member:
    """How many stores hold something of a person, and the names that they have there."""

    stores: int = 0
    names: list[Name] = field(default_factory=list)


def find_members(runtime: Runtime, unreadable: list[str], only: Iterable[str] | None = None) -> dict[Person, Member]:
    """Collect the members of these stores, or of all. The label of one that cannot be read is added to `unreadable`."""
    catalog, found = runtime.catalog, defaultdict[Person, Member](Member)
    tracked = runtime.track("Reading members", catalog.names()) if only is None else only
    for summary in catalog.summaries(tracked, on_error=lambda name, _: unreadable.append(name[:LABEL])):
        try:
            with catalog.read(Grant(summary.scope)) as store:
                people = set(store.records(MEMBERS))
                names = {name.person: name for name in store.records(DISPLAY_NAMES)}
        except StoreError:
            unreadable.append(summary.name[:LABEL])
            continue
        for person in people:
            found[person].stores += 1
            found[person].names += [names[person]] if person in names else []
    return dict(found)
