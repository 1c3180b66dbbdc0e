"""What `admin.promotions` returns."""

from dataclasses import dataclass, field
from datetime import date

from ....scopes.scope import Scope
from .arguments import Plan


@dataclass(frozen=True)
class Promotion:
    """A fact of a promoted store, and its promotion status.

    Attributes:
        id: what the other calls take to name this version of the fact.
        status: "published", "deleted" (by hand), "unreadable", "ready", or the gate that holds it.
        target: the shared file that it is in, or would go to.
        reason: why it is held.
        personal: it is about a person. This and the figures after it are None for an entry in a listing.
        days: on how many days it was said; `authors` is by how many people.
        chat_name: what the host calls the chat that it comes from.
        pending: its chat has confirmed it, and it waits for the operator's approval.
    """

    id: str
    scope: str
    fact_id: int
    status: str
    target: str | None
    text: str = field(repr=False)
    reason: str
    personal: bool | None = None
    score: float | None = None
    days: int | None = None
    authors: int | None = None
    chat_name: str | None = field(default=None, repr=False)
    pending: bool = False


@dataclass(frozen=True)
class PromotionList:
    """The published entries and then the candidates, with an alert for stores that could not be read."""

    promotions: tuple[Promotion, ...]
    alerts: tuple[str, ...]


@dataclass(frozen=True)
class FailedGate:
    """A gate that holds a fact back.

    Attributes:
        unagreed: at most one person has said the fact.
        firm: not even a forced approval opens it.
    """

    gate: str
    reason: str
    unagreed: bool
    firm: bool = False


@dataclass(frozen=True)
class Quote:
    """A message that is evidence for or against a fact.

    Attributes:
        stance: "supports", "nearly says" or "denies".
        judge: "upheld" or "refused", or None if the judge has not seen it.
    """

    at: float
    author: str
    stance: str
    kind: str
    decided_by: str
    judge: str | None
    text: str = field(repr=False)


@dataclass(frozen=True)
class Explanation:
    """Why a fact is or is not published: the gates that it fails, its latest quotes, and its entry's days."""

    promotion: Promotion
    missing: tuple[FailedGate, ...]
    quotes: tuple[Quote, ...]
    rests_on_days: tuple[date, ...]


@dataclass(frozen=True)
class Refusal:
    """Why an id was not approved, as an error's code and message."""

    id: str
    code: str
    message: str


@dataclass(frozen=True)
class Approval:
    """The facts that were published, and the ids that were refused."""

    approved: tuple[Promotion, ...]
    refused: tuple[Refusal, ...]


@dataclass(frozen=True)
class RetractPlan(Plan):
    """The entry that a retraction would take out of the shared file `target`."""

    target: str
    text: str = field(repr=False)
    _source: tuple[Scope, str] = field(repr=False)


@dataclass(frozen=True)
class Withdrawn:
    """The result of rejecting or retracting a fact.

    Attributes:
        removed: entries that were taken out of the shared files.
        kept: entries that stay, as another chat also confirmed them.
        lost: entries that had been deleted or reworded by hand, so that a reworded copy may remain.
    """

    removed: int
    kept: int
    lost: int


@dataclass(frozen=True)
class Listed:
    """The result of allowing or disallowing promotion. `changed` is false if the settings said so already."""

    selector: str
    chat_name: str | None = field(repr=False)
    changed: bool
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Backfilled:
    """How many of a chat's earlier messages were `added` to its journal, `known` already, or `left_out`."""

    scope: str
    added: int
    known: int
    left_out: int
