"""Finding the texts and tool calls in a request to a model: Chat Completions, Responses, Anthropic or Bedrock."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

_OPENING, _CLOSING = "<memory-context>\n[System note: ", "</memory-context>"
_CALL_IDS = ("toolUseId", "call_id", "id")
_RESULT_IDS = ("tool_call_id", "tool_use_id", "toolUseId", "call_id")
# With a subscription, Hermes sends its tools to Anthropic under other names.
_ALIASES = {"chat_history_lookup": "session_search", "context_notes": "memory"}


@dataclass(frozen=True)
class Slot:
    """The place of one value in a request."""

    holder: dict[str, Any]
    key: str

    @property
    def value(self) -> Any:
        """Return what is there now."""
        return self.holder.get(self.key)

    def set(self, value: object) -> bool:
        """Put a value there, and return whether it differs."""
        if value == self.value:
            return False
        self.holder[self.key] = value
        return True


@dataclass
class ToolCall:
    """One of the model's earlier tool calls, with the texts of its result."""

    name: str
    slot: Slot
    results: list[Slot] = field(default_factory=list)

    @property
    def arguments(self) -> Any:
        """Return the arguments, parsed, or None if they are not JSON."""
        try:
            return json.loads(self.slot.value) if isinstance(self.slot.value, str) else self.slot.value
        except (ValueError, RecursionError):
            return None

    @property
    def tools(self) -> set[str]:
        """Return the tool's name; for Hermes 0.22's `tool_call`, the names of the tools that it calls."""
        if self.name != "tool_call" or not isinstance(arguments := self.arguments, dict):
            return {self.name}
        calls = arguments.get("calls")
        named = calls if isinstance(calls, list) else [arguments]
        return {str(each.get("name")) for each in named if isinstance(each, dict)}

    def set_arguments(self, arguments: object) -> bool:
        """Replace the arguments, in the form that they had, and return whether they differ."""
        if arguments == self.arguments:
            return False
        as_text = isinstance(self.slot.value, str)
        return self.slot.set(json.dumps(arguments, ensure_ascii=False) if as_text else arguments)


class ModelRequest:
    """The parts of a request, which can be changed in place."""

    def __init__(self, request: dict[str, Any]) -> None:
        self.system = [*_texts(request, "system"), *_texts(request, "instructions")]
        self.user: list[Slot] = []
        self.calls: list[ToolCall] = []
        self._latest: dict[str, ToolCall] = {}  # some models number their calls anew in each turn
        for message in _dicts(request.get("messages") or request.get("input")):
            self._read(message)

    def _read(self, message: dict[str, Any]) -> None:
        role = message.get("role")
        if role in ("system", "developer"):
            self.system += _texts(message, "content")
            return
        if role == "user":
            self.user += _texts(message, "content")
        for part in (message, *_dicts(message.get("tool_calls")), *_dicts(message.get("content"))):
            self._read_tool(part.get("toolUse") or part.get("toolResult") or part)

    def _read_tool(self, part: dict[str, Any]) -> None:
        call = part.get("function") or part
        if "name" in call and (key := next(filter(call.__contains__, ("arguments", "input")), None)):
            name = str(call["name"]).removeprefix("mcp__")
            self.calls.append(ToolCall(_ALIASES.get(name, name), Slot(call, key)))
            self._latest[_first(part, _CALL_IDS)] = self.calls[-1]
        elif (call_id := _first(part, _RESULT_IDS)) and (answered := self._latest.get(call_id)):
            answered.results += [*_texts(part, "content"), *_texts(part, "output")]


def rewrite_recalled(text: str, rewrite: Callable[[str], str]) -> str:
    """Return a user message with `rewrite` applied to each block of recalled memory that Hermes added to it."""
    typed, *blocks = text.split(_OPENING)
    parts = (block.partition(_CLOSING) for block in blocks)
    return _OPENING.join((typed, *(rewrite(inside) + end + rest for inside, end, rest in parts)))


def _first(part: dict[str, Any], keys: tuple[str, ...]) -> str:
    return next((str(part[key]) for key in keys if part.get(key)), "")


def _dicts(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _texts(holder: dict[str, Any], key: str) -> Iterator[Slot]:
    """Yield the text under a key, or that of each of its parts."""
    if isinstance(holder.get(key), str):
        yield Slot(holder, key)
    yield from (Slot(part, "text") for part in _dicts(holder.get(key)) if isinstance(part.get("text"), str))
