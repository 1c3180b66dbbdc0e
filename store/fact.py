"""A fact and its history, as one value. It is sealed whole, so field names and defaults are part of the format."""

import secrets
from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from ..scopes.caller import Caller, Person

Origin = Literal["said", "confirmed", "inferred"]
Status = Literal["current", "changed", "ended", "corrected", "merged"]
Category = Literal["user_pref", "project", "tool", "general"]
CATEGORIES: tuple[Category, ...] = get_args(Category)
Kept = Literal["private", "refused"]


@dataclass(frozen=True, kw_only=True)
class Version:
    """One version of a fact: its text, its author, and when it was true."""

    number: int
    text: str
    recorded_at: float
    recorded_on: date  # a local day on which the text is known to have held
    status: Status = "current"
    origin: Origin | None = None
    by: Caller | None = None
    via: str = "tool"  # or library, operator, capture, mirror, share, import; imported values are kept
    valid_from: date | None = None
    valid_to: date | None = None
    exact_end: bool = False
    closed_at: float | None = None
    replaces: int | None = None
    trust: float | None = None  # the fact's trust when this version closed

    @property
    def author(self) -> Person | None:
        """Return the person who wrote this version, if known."""
        return self.by.person if self.by else None


@dataclass(frozen=True)
class Confirmation:
    """A record that somebody confirmed a fact."""

    at: float
    person: Person | None = None
    session: str | None = None
    heard: bool = False  # the person's own words showed it, not only the model's report


@dataclass(frozen=True)
class Vote:
    """One person's "helpful" or "unhelpful" on a fact's text. Unknown authors share one vote."""

    at: float
    helpful: bool
    moved: float  # what it added to the fact's trust, so that it can be taken back
    person: Person | None = None


@dataclass(frozen=True)
class Citation:
    """A message in the host's transcripts that a fact is based on."""

    session: str
    message: int
    digest: str


@dataclass(frozen=True, kw_only=True)
class Fact:
    """One remembered statement, with its versions, trust score and links."""

    id: int
    uid: str  # random, and kept through export and move: the erasure log names facts by it
    versions: tuple[Version, ...]
    trust: float
    updated_at: float
    category: str = "general"
    tags: str = ""
    keywords: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # the entities that it is linked to
    declared: tuple[str, ...] = ()  # those of them that somebody named, rather than a guess
    retrievals: int = 0
    helpful: int = 0
    votes: tuple[Vote, ...] = ()
    confirmations: tuple[Confirmation, ...] = ()
    citations: tuple[Citation, ...] = ()
    merged_into: int | None = None
    merged_from: tuple[int, ...] = ()
    # Never promoted. "private" holds for every later text too; "refused" is the chat's no to this text alone.
    kept: Kept | None = None

    @property
    def latest(self) -> Version:
        """Return the current version, or the last one that held."""
        return next((v for v in reversed(self.versions) if v.status != "corrected"), self.versions[-1])

    @property
    def live(self) -> bool:
        """Return whether the fact is current, and so neither ended nor merged."""
        return self.latest.status == "current"

    @property
    def text(self) -> str:
        """Return the text of the latest version."""
        return self.latest.text

    @property
    def created_at(self) -> float:
        """Return when the first version was recorded."""
        return self.versions[0].recorded_at

    @property
    def origin(self) -> Origin | None:
        """Return "confirmed" if the fact has a confirmation, and otherwise the latest version's origin."""
        return "confirmed" if self.confirmations else self.latest.origin

    @property
    def is_inference(self) -> bool:
        """Return whether this is the agent's guess, which no person has confirmed in their own words."""
        return self.latest.origin == "inferred" and not any(c.heard for c in self.confirmations)

    @property
    def people(self) -> set[Person]:
        """Return everyone who wrote a version of the fact, confirmed it or voted on it."""
        authors = (version.author for version in self.versions)
        return set(filter(None, (*authors, *(c.person for c in self.confirmations), *(v.person for v in self.votes))))

    @property
    def is_shared_copy(self) -> bool:
        """Return whether this is a copy of somebody's private fact. A copy is never edited, merged or promoted."""
        return self.versions[0].via == "share"


def clamp(trust: float) -> float:
    """Limit a trust score to the range 0 to 1, rounded to four places."""
    return round(min(1.0, max(0.0, trust)), 4)


def new_uid() -> str:
    """Return a random uid for a new fact."""
    return secrets.token_hex(8)
