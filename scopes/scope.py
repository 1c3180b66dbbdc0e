"""The identity of one store, and the right to open it."""

import json
from dataclasses import dataclass
from typing import Literal, Self

from .caller import Audience, Caller, Person

Kind = Literal["chat", "thread", "member", "person", "profile", "project", "room", "space"]


@dataclass(frozen=True)
class Scope:
    kind: Kind
    platform: str | None = None
    workspace: str | None = None
    chat: str | None = None
    thread: str | None = None
    person: str | None = None
    name: str | None = None  # of a room, space or project

    @classmethod
    def private(cls, person: Person) -> Self:
        return cls("person", person.platform, person.workspace, person=person.id)

    @classmethod
    def privates(cls, person: Person) -> list[Self]:
        """The private scope under each of the person's spellings. Opt-outs and erasures are logged by these."""
        return [cls("person", *spelling, person=person.id) for spelling in person.spellings]

    @classmethod
    def decode(cls, identity: bytes) -> Self:
        return cls(*json.loads(identity))

    @property
    def place(self) -> Caller:
        """Its ids as a caller's, which are in today's spelling."""
        return Caller(
            platform=self.platform or "",
            workspace=self.workspace,
            chat_id=self.chat,
            thread_id=self.thread,
            author_id=self.person,
        )

    def encode(self) -> bytes:
        """An unambiguous encoding. File names are hashes of it, so it is part of the format."""
        parts = [self.kind, self.platform, self.workspace, self.chat, self.thread, self.person, self.name]
        return json.dumps(parts).encode()


PROFILE = Scope("profile")


@dataclass(frozen=True)
class Grant:
    """What the catalog needs to open a store. A caller's come from resolution and links, never from its text."""

    scope: Scope
    write: bool = False
    label: str = ""  # the "handbook" of handbook#12; empty for the home scope
    audience: Audience | None = None
