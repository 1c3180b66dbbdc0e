"""What `admin.facts` returns."""

from dataclasses import dataclass, field
from datetime import date

from ....store import fact as stored
from ...admin.selectors import format_person
from ...facts.queries import Hit


@dataclass(frozen=True)
class StoredFact:
    """A fact with its usage counts. Times are seconds since the epoch. `ref` works wherever an id does.

    Attributes:
        author: whose fact it is, as PLATFORM:ID, also after the operator's edit; None for the operator or unknown.
        author_name: their display name at that time.
        via: how that text came in: "tool", "library", "operator", "capture", "import" and so on.
        written_at: when it did. `updated_at` also moves with a vote or a new keyword.
    """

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
    author: str | None = None
    author_name: str | None = field(default=None, repr=False)
    via: str = ""
    written_at: float = 0.0


@dataclass(frozen=True)
class AddedFact:
    """The result of an add or an edit.

    Attributes:
        status: for an add, "added", or "exists" or "past_version" if the fact `id` already had the text. For an edit,
            "changed", "unchanged", "resumed" if it had ended, or "exists" if it is ended in favour of the fact `id`.
        conflicts: current facts of the store that seem to say otherwise. They are left as they are.
    """

    id: int
    ref: str
    status: str
    conflicts: tuple[StoredFact, ...] = ()


@dataclass(frozen=True)
class FactVersion:
    """One text that a fact has had. `status` is "current", "changed", "corrected", "ended" or "merged"."""

    number: int
    text: str = field(repr=False)
    status: stored.Status
    recorded_at: float
    valid_from: date | None
    valid_to: date | None
    author: str | None
    author_name: str | None = field(repr=False)
    via: str


@dataclass(frozen=True)
class FactHistory:
    """A fact's versions, oldest first. One that was forgotten has none, and no `ref`."""

    id: int
    ref: str | None
    versions: tuple[FactVersion, ...]
    merged_into: int | None = None
    forgotten_at: float | None = None


def to_stored_fact(hit: Hit) -> StoredFact:
    """Turn a hit into a result."""
    fact, latest = hit.fact, to_fact_version(hit.fact.latest)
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
        author=latest.author,
        author_name=latest.author_name,
        via=latest.via,
        written_at=latest.recorded_at,
    )


def to_fact_version(version: stored.Version) -> FactVersion:
    """Turn a stored version into a result."""
    by = version.by
    return FactVersion(
        number=version.number,
        text=version.text,
        status=version.status,
        recorded_at=version.recorded_at,
        valid_from=version.valid_from,
        valid_to=version.valid_to,
        author=format_person(by.account) if by and by.account else None,
        author_name=by.author_name if by else None,
        via=version.via,
    )
