"""The settings that decide which stores a caller gets."""

from itertools import combinations
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from .selector import People, Selector, Selectors, check_name, listed

# YAML reads a bare `off` as false.
Off = BeforeValidator(lambda value: "off" if value is False else value)
Mode = Literal["auto", "chat", "thread", "user", "project", "profile", "none"]
Capture = Annotated[Literal["off", "rules", "model"], Off]
ForgetBy = Literal["anyone", "author"]
Name = Annotated[str, AfterValidator(check_name)]


def _as_mode(value: object) -> object:
    word = str(value).strip().lower() if isinstance(value, str | bool) else value
    return "none" if word in ("off", "false", "no") else word


SpeltMode = Annotated[Mode, BeforeValidator(_as_mode)]


class Section(BaseModel):
    """A block of settings: unknown keys are errors, and an empty value means the default."""

    # No defer_build: it is not safe when the first calls come from several threads.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _drop_empty(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        return {key: value for key, value in values.items() if value not in (None, "") or key not in cls.model_fields}


class Route(Section):
    """One item of `routes`: the stores and rules for the chats that its selectors match."""

    scope: SpeltMode | None = None
    match: Annotated[Selectors, Field(min_length=1)]
    room: Name | None = None
    read: Annotated[tuple[Name, ...], BeforeValidator(listed)] = ()
    capture: Capture | None = None
    forget_by: ForgetBy | None = None
    retention_days: Annotated[int, Field(ge=0, le=36_500)] | None = None
    embeddings: bool | None = None
    rerank: bool | None = None

    @model_validator(mode="before")
    @classmethod
    def _refuse_empty_scope(cls, values: Any) -> Any:
        if isinstance(values, dict) and values.get("scope", "auto") in (None, ""):
            raise ValueError("scope has no value, as if the route were half written. Give one, or leave the key out")
        return values

    @field_validator("match")
    @classmethod
    def _check_ids(cls, match: tuple[Selector, ...], info: ValidationInfo) -> tuple[Selector, ...]:
        for selector in match if info.data.get("scope") == "none" else ():
            selector.ensure_ids()  # here a typo would leave memory on
        return match

    @model_validator(mode="after")
    def _check(self) -> Self:
        if any(selector.named for selector in self.match):
            raise ValueError("a route matches chats and people, not profile, space: or room:")
        if self.room and self.scope:
            raise ValueError("a route takes room or scope, not both")
        if (self.room or self.scope == "profile") and not all(selector.is_exact for selector in self.match):
            raise ValueError("room and scope: profile widen an audience, so they take selectors without *")
        if "chat" in self.read:
            raise ValueError("a space cannot be called chat: that label marks the facts of a thread's chat")
        return self


class Routing(Section):
    """The settings that map callers to stores."""

    scope: SpeltMode = "auto"
    private_in_groups: bool = False
    owners: People = ()
    routes: tuple[Route, ...] = ()
    cron_writes: bool = True
    capture: Capture = "off"
    forget_by: ForgetBy = "anyone"

    @model_validator(mode="after")
    def _refuse_ties(self) -> Self:
        ranked = [
            (number, selector, selector.fixed)
            for number, route in enumerate(self.routes)
            for selector in route.match
            if route.scope != "none"
        ]
        for (first, one, ours), (second, other, theirs) in combinations(ranked, 2):
            if first != second and one.is_private == other.is_private and _is_tie(ours, theirs):
                raise ValueError(f"routes.{first} and routes.{second} are a tie: make one more specific, or join them")
        return self


def _is_tie(one: dict[str, str], other: dict[str, str]) -> bool:
    return len(one) == len(other) and all(other.get(name, value) == value for name, value in one.items())
