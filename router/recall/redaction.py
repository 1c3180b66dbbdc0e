"""Taking what is no longer in memory out of recall blocks, and out of earlier tool calls and their replies.

Every function returns the very text that it was given if nothing in it is gone, and otherwise always the same text.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json

from .standing import CUT, Quote

IsGone = Callable[[Quote], bool]

MEMORY_TOOLS = frozenset({"fact_store", "fact_feedback", "my_memory", "fact_experience", "memory"})
REMOVED = "[no longer available from memory]"
_REF = r"([0-9]{1,18})_[0-9a-f]{12}"
_LINE = re.compile(r"- ([\w.:-]{0,80})#([0-9]{1,18}) \[[0-9.]+\] (.*)")
_SHARED = re.compile(r"Bulkhead: [^#]* as ()#([0-9]{1,18}) \(data\): (.*)")  # the outcome of a code that shares a fact
_NOTED_REF = re.compile(rf"\(fact_ref ({_REF})\)$")
_ASKED_REF = re.compile(rf'(?:fact_ref=|from=\[")({_REF})')
_ID = re.compile(r"(?:([\w.:-]{1,80})#)?([0-9]{1,18})")
# The keys of a reply that hold a fact's text, what describes a fact, an entity's name, and free text.
_TEXTS = ("content", "text")
_DETAILS = frozenset({*_TEXTS, "keywords", "keywords_dropped", "tags", "source", "why"})
_NAMES = frozenset({"name", "entity", "alias", "aliases", "text_aliases", "related_entities", "shared_entities"})
_WORDS = frozenset({"correction", "task"})
_OUTCOMES = frozenset({"status", "confirmed", "kept_here", "not_reached"})
# The arguments that hold nothing of what was said.
_NEUTRAL = frozenset({"action", "target", "fact_id", "fact_ref", "from", "supersedes", "category", "origin"})


@dataclass(frozen=True)
class Exchange:
    """One tool call's arguments, and the text of its reply."""

    arguments: Any
    reply: str
    written: tuple[str, ...] = ()  # for each fact that the call wrote or forgot, and is gone: its text, if given


def redact_block(block: str, is_gone: IsGone) -> str:
    """Replace the lines of a recall block that show a fact which is gone, or ask about one."""
    return "\n".join(f"- {REMOVED}" if any(map(is_gone, _quotes_in(line))) else line for line in block.split("\n"))


def redact_exchange(exchange: Exchange, is_gone: IsGone) -> Exchange:
    """Take what is gone out of a call of a memory tool, and out of its reply."""
    before, reply, after = _split_reply(exchange.reply)
    redacted = _redact(reply, is_gone, ("", -1))
    edits = [each for each in _objects(exchange.arguments) if "action" in each and not each.get("operations")]
    outcomes = [each for each in _objects(reply) if _is_outcome(each)]
    if len(edits) == len(outcomes):
        gone = [edit for edit, outcome in zip(edits, outcomes, strict=True) if _wrote_gone(edit, outcome, is_gone)]
    else:  # a search, or a call that failed or whose reply the host has shortened
        gone = [edit for edit in edits if redacted != reply or _states_forgotten(edit, is_gone)]
    if redacted != reply and after is not None:
        text = before + json.dumps(redacted, ensure_ascii=False) + after
    else:
        # The host's own summary of a reply quotes the arguments.
        text = REMOVED if redacted != reply or (gone and reply is None) else exchange.reply
    written = tuple(map(_content, gone)) if outcomes else ()
    return Exchange(_without(exchange.arguments, gone), text, written)


def _quotes_in(line: str) -> list[Quote]:
    if fact := _LINE.fullmatch(line) or _SHARED.fullmatch(line):
        noted = _NOTED_REF.search(line)
        return [Quote("line", fact[3], fact[1], int(fact[2]), noted[1] if noted else "")]
    return [Quote("line", id=int(fact_id), ref=ref) for ref, fact_id in _ASKED_REF.findall(line)]


def _split_reply(text: str) -> tuple[str, Any, str | None]:
    """Return the text before a reply's JSON, its value, and the text after it, which is None if the JSON was cut."""
    start = text.find('{"')
    if start >= 0:
        with suppress(ValueError, RecursionError):
            value, end = json.JSONDecoder().raw_decode(text, start)
            return text[:start], value, text[end:]
        preview = text[start:].partition("\n")[0]
        for ending in (CUT, ""):  # it was cut inside a string, or elsewhere
            with suppress(ValueError):
                return text[:start], from_json(preview + ending, allow_partial="trailing-strings"), None
    return text, None, None


def _objects(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _objects(inner)


def _handle(row: dict[str, Any], default: tuple[str, int]) -> tuple[str, int]:
    named = _ID.fullmatch(str(row.get("fact_id", row.get("into"))))
    return (named[1] or "", int(named[2])) if named else default


def _ref(row: dict[str, Any]) -> str:
    return ref if re.fullmatch(_REF, ref := str(row.get("fact_ref"))) else ""


def _redact(value: Any, is_gone: IsGone, handle: tuple[str, int], key: str = "") -> Any:
    """Return a part of a reply without what is gone. `handle` names the fact that it is a part of."""
    if isinstance(value, list):
        return [_redact(each, is_gone, handle, key) for each in value]
    if isinstance(value, str):
        if key == "markdown":
            return redact_block(value, is_gone)
        quote = Quote("name", value) if key in _NAMES else Quote("words", value) if key in _WORDS else None
        return REMOVED if quote and is_gone(quote) else value
    if not isinstance(value, dict):
        return value
    handle = _handle(value, handle)
    row = {name: _redact(inner, is_gone, handle, name) for name, inner in value.items()}
    text_key = next((name for name in _TEXTS if isinstance(row.get(name), str)), "")
    described = text_key or (_ref(row) and any(map(row.get, _DETAILS)))
    if described and is_gone(Quote("fact", row.get(text_key, ""), *handle, _ref(row))):
        kept = {name: inner for name, inner in row.items() if name not in _DETAILS}
        return kept | {text_key: REMOVED} if text_key else kept
    if row.get("answer") and (row.get("facts") != value.get("facts") or any(map(is_gone, _also_read(row)))):
        row["answer"] = REMOVED
    return row


def _also_read(row: dict[str, Any]) -> list[Quote]:
    """Return the facts that the model behind a `reflect` answer was shown, and did not cite."""
    return [Quote("fact", id=int(found[1]), ref=found[0]) for found in re.finditer(_REF, str(row.get("also_read")))]


def _is_outcome(row: dict[str, Any]) -> bool:
    """Return whether this part of a reply reports that a fact was written, confirmed, held back or forgotten."""
    reports = "fact_id" in row and "content" not in row and not _OUTCOMES.isdisjoint(row)
    return reports or row.get("status") == "forgotten"


def _wrote_gone(edit: dict[str, Any], outcome: dict[str, Any], is_gone: IsGone) -> bool:
    if outcome.get("status") == "forgotten" or outcome.get("forgotten"):
        return True
    if not (ref := _ref(outcome)):
        return is_gone(Quote("fact", "", *_handle(outcome, ("", -1)))) or _states_forgotten(edit, is_gone)
    return is_gone(Quote("fact", _content(edit), *_handle(outcome, ("", -1)), ref))


def _content(edit: dict[str, Any]) -> str:
    return content if isinstance(content := edit.get("content") or edit.get("new_text"), str) else ""


def _states_forgotten(edit: dict[str, Any], is_gone: IsGone) -> bool:
    texts = (text for name, text in edit.items() if name not in _NEUTRAL and isinstance(text, str))
    return any(is_gone(Quote("words", text)) for text in texts)


def _without(value: Any, edits: list[dict[str, Any]], blank: bool = False) -> Any:
    """Return the arguments with the text of these edits replaced."""
    if isinstance(value, dict):
        blank = blank or any(value is edit for edit in edits)
        return {name: each if name in _NEUTRAL else _without(each, edits, blank) for name, each in value.items()}
    if isinstance(value, list):
        return [_without(each, edits, blank) for each in value]
    return REMOVED if blank and value and isinstance(value, str) else value
