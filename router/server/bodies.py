"""The bodies of the chats' requests and replies, as the OpenAPI document shows them."""

from collections.abc import Callable
from dataclasses import fields
from typing import Annotated, Any, LiteralString

from pydantic import BaseModel, ConfigDict, Field, Json, ValidationError, WrapValidator, create_model
from pydantic_core import PydanticCustomError

from ...scopes.caller import Caller
from ..api.results import Memory

_LONGEST_ID = 512
_YEAR_3000 = 32_503_680_000

STRICT = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


def _or_say(expected: LiteralString) -> WrapValidator:
    """Give one message for all that can be wrong with a value."""

    def validate(value: object, check: Callable[[object], object]) -> object:
        try:
            return check(value)
        except ValidationError:
            raise PydanticCustomError("expected", expected) from None

    return WrapValidator(validate)


# JavaScript and jq round a larger number, which would give two chats or two people one id.
_Exact = Annotated[int, Field(gt=-(2**53), lt=2**53)]
_AN_ID = _or_say("should be a short string, or a whole number below 2^53. Send a larger id as a string")
Id = Annotated[Annotated[str, Field(max_length=_LONGEST_ID)] | _Exact, _AN_ID]
MessageId = Annotated[Annotated[str, Field(min_length=1, max_length=200)] | _Exact, _AN_ID]
_Time = Annotated[float, Field(ge=0, le=_YEAR_3000), _or_say("should be a number of seconds since the epoch")]
# Most models' APIs give the arguments as JSON text, which a client may pass on as it is.
ToolArguments = Annotated[dict[str, Any] | Json[dict[str, Any]], _or_say("should be a JSON object with an action")]

_CALLER = {"platform": "telegram", "chat_id": "-1001", "chat_type": "group", "author_id": "42", "author_name": "Ann"}
_WORDS = "The person's own words, without quotes or attachments; null when unsure. They count as evidence and consent."


def _caller_fields() -> dict[str, Any]:
    """Return the fields of `Caller` that a host sets. Ids may be numbers, and any name is taken and tidied."""
    given = [each for each in fields(Caller) if each.name not in {"platform", "spelt"}]
    ids = {each.name for each in given if each.type == str | None and not each.name.endswith("_name")}
    return {each.name: (Id | None if each.name in ids else each.type, each.default) for each in given}


CallerFields = create_model(
    "Caller",
    __config__=STRICT,
    __doc__="Who is speaking, as the platform says. Never fill a field from message text or a model's output.",
    platform=(Annotated[str, Field(max_length=_LONGEST_ID)], ...),
    **_caller_fields(),
)


def _example(**values: object) -> ConfigDict:
    example: Any = {"caller": _CALLER, **values}
    return STRICT | ConfigDict(json_schema_extra={"examples": [example]})


class FromCaller(BaseModel):
    """A host's request for one caller."""

    model_config = _example()
    caller: CallerFields  # type: ignore[valid-type]

    def to_caller(self) -> Caller:
        """Return the caller, or raise `bad_caller`."""
        return Caller(**vars(self.caller))


class Message(FromCaller):
    """A person's message."""

    model_config = _example(words="Stand-up is on Wednesdays", message_id="17")
    words: str | None = Field(None, description=_WORDS)
    message_id: MessageId | None = Field(None, description="Lets an edit or a deletion find the message.")
    quote: str | None = Field(None, description="The message that this one replies to. It shows what a yes is about.")
    at: _Time | None = Field(None, description="When it was sent, in seconds since the epoch.")


class NewTurn(Message):
    """A person's message that the bot will answer."""

    model_config = _example(words="When is stand-up?", message_id="18")
    context: str | None = Field(None, description="The quoted or the previous message, to recall for a follow-up.")
    message: str | None = Field(None, description="What to recall for, if that is more than the words.")


class Deletion(FromCaller):
    """A message that was deleted."""

    model_config = _example(message_id="17")
    message_id: MessageId


class Edit(Deletion):
    """A message's new words."""

    model_config = _example(message_id="17", words="Stand-up is on Thursdays")
    words: str | None = Field(description=_WORDS)


class Noticed(BaseModel):
    """The outcome of a consent code, if the words were one."""

    notice: str | None


class Done(BaseModel):
    """The request was carried out."""

    ok: bool


class TurnReply(Noticed):
    """What to give the model."""

    block: str = Field(description="Put it beside the person's message. It is empty if nothing fits.")
    facts: list[Memory]
    system_prompt: str
    tools: list[dict[str, Any]] = Field(description="Each has a name, a description and JSON Schema `parameters`.")
    turn_token: str = Field(description="For this turn's tool calls and its end. A model's runtime may hold it.")
    expires_at: float
