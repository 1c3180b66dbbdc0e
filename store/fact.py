"""A fact and its history, as one value. It is sealed whole, so field names and defaults are part of the format."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import GetPydanticSchema, PlainSerializer

from ..scopes.caller import Person
from .versions import Origin as Origin
from .versions import Status as Status
from .versions import Version as Version
from .versions import Versions

Category = Literal["user_pref", "project", "tool", "general"]
CATEGORIES: tuple[Category, ...] = get_args(Category)
Kept = Literal["private", "refused"]
_AS_TUPLE = GetPydanticSchema(lambda _, schema_of: schema_of(tuple[Version, ...]))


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
    versions: Annotated[Sequence[Version], _AS_TUPLE, PlainSerializer(tuple, return_type=tuple[Version, ...])]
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
    def history(self) -> Versions:
        """Return the versions, with the ways to find one that do not read them all."""
        return Versions.of(self.versions)

    @property
    def latest(self) -> Version:
        """Return the current version, or the last one that held."""
        last = self.versions[-1]
        return last if last.status != "corrected" else next(self.history.held(), last)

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
        return {*self.current_people, *filter(None, (version.author for version in self.versions))}

    @property
    def current_people(self) -> set[Person]:
        """Return those who wrote the latest version, confirmed it or voted on it."""
        others = (*(c.person for c in self.confirmations), *(v.person for v in self.votes))
        return set(filter(None, (self.latest.author, *others)))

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
