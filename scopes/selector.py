"""Selectors: the syntax by which settings and commands name chats, people and stores."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Self, cast

from pydantic import BeforeValidator, PlainValidator

from .caller import Audience, Caller, Person, workspace_on
from .platforms import platform_named, rules_of, split_post
from .scope import Kind, Scope

ANY = "*"
_FIELDS = ("platform", "workspace", "chat", "thread", "person")
_NAME = re.compile(r"\w[\w.-]{0,63}")
_OWN_ID = r"[\w.-]+"
_FORMS = (
    "a selector is PLATFORM:CHAT[:THREAD], person:PLATFORM:ID, profile, space:NAME, room:NAME, "
    "or a mapping of platform, workspace, chat, thread and person"
)
_FIND_THE_ID = (
    "To find a chat's id, run `hermes send --list` or `bulkhead scopes list`; for a person's, have them send /whoami. "
    'Put it in quotes, and one with colons in a mapping: {platform: NAME, chat: "ID"}'
)


@dataclass(frozen=True)
class Selector:
    """A pattern that names chats, people or stores."""

    platform: str | None = None
    workspace: str | None = None
    chat: str | None = None
    thread: str | None = None
    person: str | None = None
    named: Scope | None = None  # the profile, a space, a room or a project; no other field is set then

    @classmethod
    def parse(cls, value: object) -> Self:
        """Parse a selector from the settings, refusing one that can never match, as it would leave a chat unprotected.

        The ValueError does not quote it: chats get to see the error.
        """
        if isinstance(value, cls):
            return value
        if isinstance(value, str) and ("," in value or "://" in value):
            raise _selector_error("a selector is one id: not a link, and several go in a list")
        selector = cls.literal(value)
        if selector.named:
            return selector
        platform = platform_named(selector.platform or "")
        selector = replace(selector, platform=platform)
        selector._ensure_possible()
        channel, post = split_post(platform, selector.chat)
        workspace = workspace_on(platform, selector.workspace)
        return replace(selector, workspace=workspace, chat=channel, thread=post or selector.thread)

    @classmethod
    def literal(cls, value: object) -> Self:
        """Read the text or the mapping form as it is spelt, so that it can name any store that exists."""
        if isinstance(value, Mapping):
            return cls._from_fields(value)
        if not isinstance(value, str):
            raise _selector_error(_FORMS)
        value = value.strip()
        head, _, rest = value.partition(":")
        head = head.lower()
        if value.lower() == "profile":
            return cls(named=Scope("profile"))
        if head in {"space", "room"}:
            return cls(named=Scope(cast(Kind, head), name=check_name(rest.strip())))
        if head == "person":
            platform, _, person = rest.partition(":")
            return cls._from_fields({"platform": platform, "person": person})
        parts = [ANY, ANY] if value == ANY else value.split(":")
        if len(parts) not in {2, 3}:
            raise _selector_error(_FORMS)
        return cls._from_fields(dict(zip(("platform", "chat", "thread"), parts, strict=False)))

    @classmethod
    def _from_fields(cls, fields: Mapping[object, object]) -> Self:
        if "platform" not in fields or set(fields) - set(_FIELDS):
            raise _selector_error(_FORMS)
        # Exact types: a number that YAML has respelt, such as +49 or 017, arrives as a subclass.
        values = {key: str(value).strip() for key, value in fields.items() if type(value) in {str, int}}
        if len(values) < len(fields) or not all(values.values()):
            raise _selector_error("an id is empty, or YAML has read it as something else than it says")
        return cls(
            values["platform"], values.get("workspace"), values.get("chat"), values.get("thread"), values.get("person")
        )

    def _ensure_possible(self) -> None:
        rules, fixed = rules_of(self.platform), self.fixed
        if any(ANY in value for value in fixed.values()):
            raise _selector_error("* stands for a whole id, never for a part of one")
        if self.platform == ANY and (self.chat or "").startswith("@"):
            raise _selector_error("a @handle is no chat's id")
        if re.search(r"[,/|]", self.platform or ""):
            raise _selector_error("a selector starts with one platform's name")
        self.ensure_ids(or_else=_OWN_ID)  # a library's caller may have ids of its own on a known platform
        if "workspace" in fixed and rules.workspace == "ignored" and not ("chat" in fixed or self._is_one_person):
            raise _selector_error(
                "Bulkhead is not told a chat's workspace or guild on that platform, so list its chats"
            )

    def ensure_ids(self, or_else: str = "(?!)") -> None:
        """Raise ValueError unless each id matches its platform's format, or the pattern `or_else`."""
        for name in ("chat", "thread", "person"):
            shape = f"(?:{getattr(rules_of(self.platform), name)})|{or_else}"
            if name in self.fixed and not re.fullmatch(shape, getattr(self, name)):
                raise _selector_error(f"no {name} on that platform has such an id, and a name, @handle or link is none")

    @property
    def _is_one_person(self) -> bool:
        return self.is_private and self.person != ANY

    @cached_property
    def fixed(self) -> dict[str, str]:
        """Return the fields that name one value, as they are compared.

        The more there are, the more specific the selector.
        """
        return {
            name: self._normalise(name, value) for name in _FIELDS if (value := getattr(self, name)) not in {None, ANY}
        }

    @property
    def is_exact(self) -> bool:
        """Return whether the selector names one store, without wildcards."""
        wild = any(getattr(self, name) == ANY for name in _FIELDS)
        return self.named is not None or (not wild and bool(self.chat or self.person))

    @property
    def is_private(self) -> bool:
        """Return whether the selector names a person and no chat."""
        return self.person is not None and self.chat is None

    def matches(self, caller: Caller) -> bool:
        """Return whether the caller is in a place that this names. A chat includes its threads."""
        if self.named or (self.is_private and not caller.is_one_to_one):
            return False
        thread = caller.thread_id or ("1" if caller.platform == "telegram" else None)
        return self._matches_fields(caller.platform, caller.workspace, caller.chat_id, thread, caller.author_id)

    def may_match(self, caller: Caller) -> bool:
        """Like `matches`, but count what the host has left unproven as a match. Used for disabling memory."""
        workspace = self.workspace if caller.workspace else None
        direct = self.is_private and caller.audience == "direct"
        if workspace == self.workspace and not direct:
            return self.matches(caller)
        return replace(self, workspace=workspace, chat=ANY if direct else self.chat).matches(caller)

    def is_person(self, person: Person | None) -> bool:
        """Return whether the selector names this person."""
        return bool(person and self._matches_fields(person.platform, person.workspace, None, None, person.id))

    def selects(self, scope: Scope, audience: Audience | None) -> bool:
        """Return whether this names the store. A wildcard reaches only stores that are known to be a group's."""
        if self.named:
            return scope == self.named
        kinds = {self._kind(), "chat"} if self.thread == ANY else {self._kind()}
        if not self.is_exact and (audience != "group" or scope.kind not in {"chat", "thread"}):
            return False
        # A post's separate store matches both its channel's selector and its own.
        channel, post = split_post(scope.platform, scope.chat)
        fits = self._matches_fields(scope.platform, scope.workspace, channel, post or scope.thread, scope.person)
        return fits and (scope.kind in kinds or bool(post and scope.kind == "chat" and "thread" in kinds))

    def scope(self) -> Scope:
        """Return the one store that an exact selector names."""
        if not self.is_exact:
            raise ValueError("this needs a selector that names one store, without *")
        return self.named or Scope(self._kind(), self.platform, self.workspace, self.chat, self.thread, self.person)

    def _kind(self) -> Kind:
        if self.person:
            return "member" if self.chat else "person"
        return "thread" if self.thread else "chat"

    def _matches_fields(self, *values: str | None) -> bool:
        actual = dict(zip(_FIELDS, values, strict=True))
        return all(self._normalise(name, actual[name] or "") == value for name, value in self.fixed.items())

    def _normalise(self, name: str, value: str) -> str:
        if name == "platform":
            return value.strip().lower()
        return rules_of(self.platform).fold(value) if name in {"chat", "person"} else value


def _selector_error(problem: str) -> ValueError:
    return ValueError(f"{problem}. {_FIND_THE_ID}")


def format_selector(scope: Scope) -> str:
    """Return the selector of a store, for the operator: the short form where it is unambiguous, else JSON."""
    if scope.kind in {"profile", "room", "space", "project"}:
        return ":".join(filter(None, (scope.kind, scope.name, scope.person)))
    fields = {name: value for name in _FIELDS if (value := getattr(scope, name))}
    if scope.workspace or scope.kind == "member" or any(":" in value for value in fields.values()):
        return json.dumps(fields, ensure_ascii=False)
    return ("person:" if scope.kind == "person" else "") + ":".join(fields.values())


def check_name(name: str) -> str:
    """Return a room or space name unchanged, or raise ValueError if it is invalid."""
    if not _NAME.fullmatch(name):
        raise ValueError("the name of a room or space has up to 64 letters, digits, dots, dashes and underscores")
    return name


def parse_person(value: object, parse: Callable[[object], Selector] = Selector.parse) -> Selector:
    """Parse a person's selector: PLATFORM:ID, or a mapping of platform, workspace and person."""
    if isinstance(value, str):
        value = "person:" + re.sub(r"(?i)^\s*person:", "", value)
    selector = parse(value)
    if not (selector.is_private and selector.is_exact):
        raise _selector_error("a person is PLATFORM:ID, or a mapping of platform, workspace and person, without *")
    return selector


def listed(value: object) -> object:
    """Wrap a single item in a list, so that a list setting accepts either."""
    return value if isinstance(value, list | tuple) else [value]


Selectors = Annotated[tuple[Annotated[Selector, PlainValidator(Selector.parse)], ...], BeforeValidator(listed)]
People = Annotated[tuple[Annotated[Selector, PlainValidator(parse_person)], ...], BeforeValidator(listed)]
