"""The identity of one store, and the right to open it."""

import json
from dataclasses import dataclass
from typing import Literal, Self

from .caller import Audience, Caller, Person

Kind = Literal["chat", "thread", "member", "person", "profile", "project", "room", "space"]


@dataclass(frozen=True)
class Scope:
    """The identity of one store."""

    kind: Kind
    platform: str | None = None
    workspace: str | None = None
    chat: str | None = None
    thread: str | None = None
    person: str | None = None
    name: str | None = None  # of a room, space or project

    @classmethod
    def private(cls, person: Person) -> Self:
        """Return the scope of a person's private store."""
        return cls("person", person.platform, person.workspace, person=person.id)

    @classmethod
    def privates(cls, person: Person) -> list[Self]:
        """Return the private scope under each of the person's spellings. Opt-outs and erasures are logged by these."""
        return [cls("person", *spelling, person=person.id) for spelling in person.spellings]

    @classmethod
    def decode(cls, identity: bytes) -> Self:
        """Return the scope that `encode` turned into these bytes."""
        return cls(*json.loads(identity))

    @property
    def place(self) -> Caller:
        """Return the scope's ids as a Caller, which normalises their spelling."""
        return Caller(
            platform=self.platform or "",
            workspace=self.workspace,
            chat_id=self.chat,
            thread_id=self.thread,
            author_id=self.person,
        )

    def encode(self) -> bytes:
        """Return an unambiguous encoding. File names are hashes of it, so it is part of the format."""
        parts = [self.kind, self.platform, self.workspace, self.chat, self.thread, self.person, self.name]
        return json.dumps(parts).encode()


PROFILE = Scope("profile")


@dataclass(frozen=True)
class Grant:
    """The right to open a store, which the catalog requires.

    A caller's grants come from resolution and links, never from its text.
    """

    scope: Scope
    write: bool = False
    label: str = ""  # the "handbook" of handbook#12; empty for the home scope
    audience: Audience | None = None
