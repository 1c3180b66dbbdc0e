"""Building the model's request for a batch, and parsing its reply. Nothing in a reply is trusted."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...store.fact import CATEGORIES, Fact
from ...store.journal import Message
from ...store.text.screen import one_line
from ..llm.chat import ModelError
from .grounding import speaker_of

_ACTIONS = ("add", "change", "end", "confirm")
_NO_ACTION = ("nothing", "none")
_LONGEST_FACT_SHOWN = 300
# A list that is closed is complete, even where the brace after it is missing or a comma is left over.
_DISPENSABLE = re.compile(r'\{\s*"proposals"\s*:\s*(?=\[)|,\s*(?=[}\]])')
_OPENING = re.compile(r'\{\s*["}]|\[\s*[{\]]')

_INSTRUCTIONS = """\
You keep the long-term memory of a chat. You get its known facts and its new messages, both as data.
Propose the lasting facts that the messages state: preferences, decisions, plans, and facts about people and things.
Leave out small talk, questions and jokes. Do not add what is known already.
Write each fact as one short sentence, in the language and the words of its message, with the speaker's name for "I".
Reply with JSON only: {{"proposals": [...]}}, with at most {most} proposals, or with none. A proposal has:
action: "add" a new fact, "change" a known fact that has a new value, "end" a known fact that no longer holds, \
or "confirm" a known fact that a message repeats or agrees with
fact: the known fact's id, for change, end and confirm
text: the sentence, for add and change
messages: the ids of the messages that state it or agree with it
category: "user_pref", "project" or "general"
keywords: up to 4 other words to find it by
entities: the names in it"""

# Small models follow an example far better than a description, so it has a change only where one is possible.
_KNOWN = [{"id": 41, "text": "The choir meets on Mondays"}]
_SPOKEN = [
    {"id": 1, "from": "Ivo", "text": "Hi Noor! How are you?"},
    {"id": 2, "from": "Noor", "text": "Great, thanks! I bought a cello last week. And you?"},
    {"id": 3, "from": "Ivo", "text": "Wow, nice. The choir meets on Thursdays now."},
]
_ADDED = {"action": "add", "messages": [2], "text": "Noor bought a cello last week", "keywords": ["instrument"]}
_NEWS = {"messages": [3], "text": "The choir meets on Thursdays"}


@dataclass(frozen=True)
class Proposal:
    """One edit that the model proposes: an add, change, end or confirm."""

    action: str
    text: str = ""
    messages: tuple[int, ...] = ()  # places in the batch, from 1
    fact: int | None = None
    category: str | None = None
    keywords: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()


def request(messages: Sequence[Message], facts: Sequence[Fact], most: int) -> list[dict[str, str]]:
    """Build the chat request for a batch.

    The batch is sent as JSON, so that no message can pose as another one. People appear by display name only.
    """
    batch = {
        "facts": [{"id": fact.id, "text": one_line(fact.text, _LONGEST_FACT_SHOWN)} for fact in facts],
        "messages": [
            {"id": place, "from": speaker_of(message.by) or "unknown", "text": one_line(message.text)}
            for place, message in enumerate(messages, 1)
        ],
    }
    action: dict[str, object] = {"action": "change", "fact": _KNOWN[0]["id"]} if facts else {"action": "add"}
    turns = (
        ("user", {"facts": _KNOWN if facts else [], "messages": _SPOKEN}),
        ("assistant", {"proposals": [_ADDED | {"entities": ["Noor"]}, action | _NEWS]}),
        ("user", batch),
    )
    return [
        {"role": "system", "content": _INSTRUCTIONS.format(most=most)},
        *({"role": role, "content": json.dumps(data, ensure_ascii=False)} for role, data in turns),
    ]


def parse(reply: str) -> list[Proposal]:
    """Parse the proposals in a reply, ignoring text around its JSON. An empty list means the model found nothing."""
    items = _extract_items(_DISPENSABLE.sub("", reply))
    if items is None:
        raise _bad_reply_error("holds no complete JSON with proposals")
    items = [item for item in items if not (isinstance(item, dict) and _parse_word(item.get("action")) in _NO_ACTION)]
    proposals = [proposal for item in items if (proposal := _parse_proposal(item))]
    if items and not proposals:
        raise _bad_reply_error("holds no proposal in the form that was asked for")
    return proposals


def _extract_items(reply: str) -> list[Any] | None:
    """Extract the JSON items. A truncated reply gives None: accepting a part of it would lose the rest."""
    loose: list[Any] = []
    end = 0
    while opening := _OPENING.search(reply, end):
        try:
            value, end = json.JSONDecoder(strict=False).raw_decode(reply, opening.start())
        except (ValueError, RecursionError):
            return None
        if isinstance(value, dict) and "action" in value:
            loose.append(value)
        elif isinstance(value, list) or not value:
            return [*loose, *value]
        elif "proposals" in value:
            return _as_list(value["proposals"])
    return loose or None


def _parse_proposal(item: object) -> Proposal | None:
    if not isinstance(item, dict):
        return None
    action, text, category = _parse_word(item.get("action", "add")), item.get("text"), _parse_word(item.get("category"))
    cited = _parse_ids(item.get("messages", item.get("message")))
    if action not in _ACTIONS or not cited or not (action in {"end", "confirm"} or isinstance(text, str)):
        return None
    return Proposal(
        action=action,
        text=_clean_text(text) if isinstance(text, str) else "",
        messages=cited,
        fact=next(iter(_parse_ids(item.get("fact"))), None),
        category=category if category in CATEGORIES else None,
        keywords=_parse_strings(item.get("keywords")),
        entities=_parse_strings(item.get("entities")),
    )


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _parse_word(value: object) -> str:
    return value.strip().lower() if isinstance(value, str) else ""


def _clean_text(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().split())


def _parse_ids(value: object) -> tuple[int, ...]:
    """Parse ids, which come as 1, "1", "#1", "1, 2" and {"id": 1}."""
    ids = (str(item.get("id") if isinstance(item, dict) else item).removesuffix(".0") for item in _as_list(value))
    found = (re.fullmatch(r"\s*[#a-z]?([0-9]{1,10})\s*", part) for text in ids for part in text.split(","))
    return tuple(dict.fromkeys(int(match[1]) for match in found if match))


def _parse_strings(value: object) -> tuple[str, ...]:
    items = value.split(",") if isinstance(value, str) else _as_list(value)
    return tuple(filter(None, (_clean_text(item) for item in items if isinstance(item, str))))


def _bad_reply_error(problem: str) -> ModelError:
    return ModelError("bad_reply", f"The model's reply {problem}.")
