"""How settings and commands name chats, people and stores."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Self, cast

from pydantic import BeforeValidator, PlainValidator

from .caller import Audience, Caller, Person, workspace_on
from .scope import Kind, Scope

ANY = "*"
_FIELDS = ("platform", "workspace", "chat", "thread", "person")
_NAME = re.compile(r"\w[\w.-]{0,63}")
_FORMS = (
    "a selector is PLATFORM:CHAT[:THREAD], person:PLATFORM:ID, profile, space:NAME, room:NAME, "
    "or a mapping of platform, workspace, chat, thread and person"
)


@dataclass(frozen=True)
class Selector:
    platform: str | None = None
    workspace: str | None = None
    chat: str | None = None
    thread: str | None = None
    person: str | None = None
    named: Scope | None = None  # the profile, a space, a room or a project; no other field is set then

    @classmethod
    def parse(cls, value: object) -> Self:
        """Read the text or the mapping form. The ValueError does not quote it: chats get to see the error."""
        if isinstance(value, cls):
            return value
        if isinstance(value, Mapping):
            return cls._from_fields(value)
        if not isinstance(value, str):
            raise ValueError(_FORMS)
        head, _, rest = value.partition(":")
        if value == "profile":
            return cls(named=Scope("profile"))
        if head in {"space", "room"}:
            return cls(named=Scope(cast(Kind, head), name=check_name(rest)))
        if head == "person":
            platform, _, person = rest.partition(":")
            return cls._from_fields({"platform": platform, "person": person})
        parts = [ANY, ANY] if value == ANY else value.split(":")
        if len(parts) not in {2, 3}:
            raise ValueError(_FORMS)
        return cls._from_fields(dict(zip(("platform", "chat", "thread"), parts, strict=False)))

    @classmethod
    def _from_fields(cls, fields: Mapping[object, object]) -> Self:
        values = {key: str(value) for key, value in fields.items() if type(value) in {str, int}}
        usable = all(value and value == value.strip() for value in values.values())
        if not usable or len(values) < len(fields) or "platform" not in values or set(values) - set(_FIELDS):
            raise ValueError(_FORMS)
        platform = values["platform"]
        # "Telegram:5" would quietly match nothing, and a `none` route must never do that.
        if platform != platform.lower():
            raise ValueError("a selector's platform is written in lower case")
        workspace = workspace_on(platform, values.get("workspace"))
        return cls(platform, workspace, values.get("chat"), values.get("thread"), values.get("person"))

    @property
    def fixed(self) -> dict[str, str]:
        """The fields that name one value. The more there are, the more specific the selector."""
        return {name: value for name in _FIELDS if (value := getattr(self, name)) not in {None, ANY}}

    @property
    def is_exact(self) -> bool:
        wild = any(getattr(self, name) == ANY for name in _FIELDS)
        return self.named is not None or (not wild and bool(self.chat or self.person))

    @property
    def is_private(self) -> bool:
        return self.person is not None and self.chat is None

    def matches(self, caller: Caller) -> bool:
        """Whether the caller is in a place that this names. A chat includes its threads."""
        if self.named or (self.is_private and not caller.is_one_to_one):
            return False
        thread = caller.thread_id or ("1" if caller.platform == "telegram" else None)
        return self._fits(caller.platform, caller.workspace, caller.chat_id, thread, caller.author_id)

    def is_person(self, person: Person | None) -> bool:
        return bool(person and self._fits(person.platform, person.workspace, None, None, person.id))

    def selects(self, scope: Scope, audience: Audience | None) -> bool:
        """Whether this names the store. A wildcard reaches only stores that are known to be a group's."""
        if self.named:
            return scope == self.named
        kinds = {self._kind(), "chat"} if self.thread == ANY else {self._kind()}
        if not self.is_exact and (audience != "group" or scope.kind not in {"chat", "thread"}):
            return False
        return scope.kind in kinds and self._fits(
            scope.platform, scope.workspace, scope.chat, scope.thread, scope.person
        )

    def scope(self) -> Scope:
        """The one store that an exact selector names."""
        if not self.is_exact:
            raise ValueError("this needs a selector that names one store, without *")
        return self.named or Scope(self._kind(), self.platform, self.workspace, self.chat, self.thread, self.person)

    def _kind(self) -> Kind:
        if self.person:
            return "member" if self.chat else "person"
        return "thread" if self.thread else "chat"

    def _fits(self, *values: str | None) -> bool:
        actual = dict(zip(_FIELDS, values, strict=True))
        return all(actual[name] == value for name, value in self.fixed.items())


def spell(scope: Scope) -> str:
    """The selector of a store, for the operator: the short form where it is unambiguous, else JSON."""
    if scope.kind in {"profile", "room", "space", "project"}:
        return ":".join(filter(None, (scope.kind, scope.name, scope.person)))
    fields = {name: value for name in _FIELDS if (value := getattr(scope, name))}
    if scope.workspace or scope.kind == "member" or any(":" in value for value in fields.values()):
        return json.dumps(fields, ensure_ascii=False)
    return ("person:" if scope.kind == "person" else "") + ":".join(fields.values())


def check_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError("the name of a room or space has up to 64 letters, digits, dots, dashes and underscores")
    return name


def parse_person(value: object) -> Selector:
    """PLATFORM:ID, or a mapping of platform, workspace and person."""
    if isinstance(value, str):
        value = "person:" + value.removeprefix("person:")
    selector = Selector.parse(value)
    if not (selector.is_private and selector.is_exact):
        raise ValueError("a person is PLATFORM:ID, or a mapping of platform, workspace and person, without *")
    return selector


def listed(value: object) -> object:
    """Let a setting that takes a list take a single item too."""
    return value if isinstance(value, list | tuple) else [value]


Selectors = Annotated[tuple[Annotated[Selector, PlainValidator(Selector.parse)], ...], BeforeValidator(listed)]
People = Annotated[tuple[Annotated[Selector, PlainValidator(parse_person)], ...], BeforeValidator(listed)]
