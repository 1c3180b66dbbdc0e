"""The table of tools: their schemas, and the checks that come before any action runs."""

import json
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cache
from typing import Any

from pydantic import ValidationError

from ...scopes.errors import AccessError, InputError
from ..config.validation import explain
from ..core import limits
from ..core.call import Call
from . import editing, entities, experience, personal, reading, reflect, review
from .action import Action, Reply, Tool
from .arguments import Arguments
from .leniency import as_meant
from .replies import present

TOOLS = (
    Tool(
        "fact_store",
        "This chat's memory. add a lasting fact (content; name people, add keywords; origin=said if the speaker "
        "said it). search (query), list; as_of reads the past. With fact_id: change, correct (was wrong), end (no "
        "longer true), update (metadata), merge (from), forget (on request). probe, related (entity), reason "
        "(entities). alias, rename (entity, content).",
        (*editing.ACTIONS, *reading.ACTIONS, *entities.ACTIONS, *review.ACTIONS, *reflect.ACTIONS),
    ),
    Tool(
        "fact_feedback",
        "confirmed when the speaker agrees with or repeats a fact, even just yep. keep_here: not for other chats.",
        editing.FEEDBACK,
    ),
    Tool(
        "my_memory",
        "The speaker's own data, on their request.",
        personal.ACTIONS,
    ),
    Tool("fact_experience", "Inspect or rate a memory attempt.", experience.ACTIONS),
)
_ACTIONS = {tool.name: {action.name: action for action in tool.actions} for tool in TOOLS}
# Accepted, but left out of the schemas: those are sent on every turn, and must stay under 900 tokens together.
_UNLISTED = frozenset(
    {"supersedes", "dates", "expect", "status", "explain", "min_trust", "reason", "task", "correction_refs"}
)


def all_schemas() -> list[dict[str, Any]]:
    """Return the schemas of all tools, for a host that fixes its table before it knows the caller."""
    return _build_schemas(lambda action: True, frozenset())


def schemas(call: Call) -> list[dict[str, Any]]:
    """Return the tool schemas with only the actions that this caller can use."""
    if call.settings.memory_mode == "context":
        return []
    hidden = frozenset() if call.access.home.scope.kind == "project" else frozenset({"sources"})
    return _build_schemas(lambda action: action.offered(call) and (call.access.home.write or not action.writes), hidden)


def schemas_when_off() -> list[dict[str, Any]]:
    """Return minimal schemas for a caller without memory, so that the model can ask and be told why."""
    return _build_schemas(lambda action: action.name in {"add", "search", "list", "forget"}, frozenset({"sources"}))


def action_named(tool: str, arguments: object) -> str:
    """Return the action's name, or "unknown". The audit trail must hold none of the model's own text."""
    action = arguments.get("action") if isinstance(arguments, Mapping) else None
    return action if isinstance(action, str) and action in _ACTIONS.get(str(tool), ()) else "unknown"


def decode_arguments(arguments: object) -> object:
    """Parse arguments that were given as JSON text, or return None if it is invalid. Other values pass through."""
    try:
        return json.loads(arguments) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return None


def run(call: Call, tool: str, arguments: object) -> Reply:
    """Validate a tool call, run its action and return the reply."""
    if call.settings.memory_mode == "context":
        raise AccessError("tools_off", "Memory tools are disabled here (memory_mode: context). Recall still works.")
    if str(tool) not in _ACTIONS:
        raise InputError("bad_argument", f"Unknown tool. Use one of: {', '.join(_ACTIONS)}.")
    if not isinstance(arguments, Mapping):
        raise InputError("bad_argument", "The arguments should be a JSON object with an action.")
    action = _ACTIONS[tool].get(action_named(tool, arguments))
    if action is None:
        raise InputError("bad_argument", f"Unknown or missing action. Use one of: {', '.join(_ACTIONS[tool])}.")
    _ensure_readable(call, arguments)
    given = as_meant(arguments)
    args = _validate_arguments(call, action, given)
    # Models fill in more than an action takes, so that is no error. But they must not think that it had an effect.
    taken = {"action", "fact_ref", *action.arguments}
    ignored = ", ".join(name for name, value in given.items() if value and name not in taken)
    try:
        return action.run(call, args) | present(ignored=ignored and f"{ignored}: without effect. {action.usage}")
    except InputError as error:
        if error.code != "forgotten" or action.name != "add":
            raise
        return {"status": "forgotten", "stored": False, "hint": str(error), **error.details}


def _ensure_readable(call: Call, arguments: Mapping[Any, object]) -> None:
    for name, value in arguments.items():
        text = value if isinstance(value, str) else json.dumps(value, default=str, ensure_ascii=False)
        what = name if name in _properties() else "An argument"
        limits.ensure_short(text, what, call.settings.limits, "argument_chars")
        if text.encode(errors="ignore").decode() != text:
            raise InputError("bad_argument", f"{what} is not valid Unicode.")


def _validate_arguments(call: Call, action: Action, given: Mapping[Any, object]) -> Arguments:
    _ensure_readable(call, given)  # again, since a list that came as text may have held escapes
    if any(name not in _properties() for name in given):
        raise InputError(
            "bad_argument", f"Unknown argument. {action.usage} The host alone chooses whose memory this is."
        )
    if "as_of" in given and "as_of" not in action.arguments and not action.writes:
        raise InputError("bad_argument", "as_of works only with search and list.")
    stands_for = {"fact_id": "fact_ref"}
    if missing := [name for name in action.needs.split() if name not in given and stands_for.get(name) not in given]:
        raise InputError("bad_argument", f"Missing argument: {', '.join(missing)} (left out or empty). {action.usage}")
    try:
        return Arguments.model_validate(given)
    except ValidationError as error:
        raise InputError("bad_argument", f"Wrong argument. {explain(error, Arguments)}") from None


@cache
def _properties() -> dict[str, dict[str, Any]]:
    properties = {}
    for name, schema in Arguments.model_json_schema()["properties"].items():
        plain = schema.get("anyOf", [schema])[0]
        properties[name] = {key: plain[key] for key in ("type", "items", "enum") if key in plain}
        if "const" in plain:
            properties[name]["enum"] = [plain["const"]]
    return properties


def _build_schemas(offered: Callable[[Action], bool], hidden: frozenset[str]) -> list[dict[str, Any]]:
    found = []
    for tool in TOOLS:
        if actions := list(filter(offered, tool.actions)):
            names = {name for action in actions for name in action.arguments} - hidden - _UNLISTED
            names |= {"fact_ref"} if any(action.writes and "fact_id" in action.needs for action in actions) else set()
            properties = {"action": {"type": "string", "enum": [action.name for action in actions]}}
            properties |= {name: schema for name, schema in _properties().items() if name in names}
            parameters = {"type": "object", "properties": properties, "required": ["action"]}
            found.append({"name": tool.name, "description": tool.description, "parameters": parameters})
    return deepcopy(found)  # hosts edit schemas in place
