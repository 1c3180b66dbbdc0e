"""Hermes's built-in `memory` tool, acting on the caller's own store."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ....scopes.errors import AccessError, InputError
from ....store.fact import Fact
from ....store.store import Store
from ...core.call import Call
from ...core.pending_moves import follow_forget
from ...facts import deletion, edits
from ...facts.drafts import Draft, words_state
from ...facts.traces import Traces
from .coverage import keep_known

_CATEGORIES = {"memory": "general", "user": "user_pref"}
_NEEDS = {
    "add": ("content",),
    "replace": ("old_text", "content"),
    "patch": ("old_text", "content"),
    "remove": ("old_text",),
}
_EDIT_FIELDS = ("action", "target", "content", "new_text", "old_text")
_MOST_EDITS = 50


@dataclass(frozen=True)
class Edit:
    """One operation of the built-in `memory` tool."""

    action: str
    target: str
    content: str
    old_text: str


def run(call: Call, args: Mapping[str, Any], *, only_add: bool) -> dict[str, Any]:
    """Apply one edit or a batch: all of it, or none."""
    wanted = _parse_edits(args)
    actions = {edit.action for edit in wanted}
    if only_add and actions != {"add"}:
        raise AccessError("review_adds_only", "A background review may only add. Nothing changed.")
    traces = _find_traces(call, wanted)
    with call.writing(create="add" in actions) as store:
        results = [_apply(call, store, edit, traces) for edit in wanted]
    message = f"Applied {len(wanted)} operation(s) to this chat's own memory."
    reply = {"success": True, "done": True, "target": wanted[0].target, "message": message, "results": results}
    if "remove" in actions:
        propagated = call.progress.propagated
        propagated = replace(propagated, problems=propagated.problems or follow_forget(call.runtime, store.scope))
        reply["not_reached"] = deletion.not_reached(call, propagated, store.name)
    return reply


def mirror(call: Call, edit: Edit) -> None:
    """Repeat in an exempt caller's store what the built-in tool has done to the shared files."""
    if not (call.settings.mirror_memory_writes and call.access.exempt):
        return
    category = _CATEGORIES.get(edit.target)
    # The text stays as it is in the file, where the next edit will quote it from.
    draft = Draft(text=edit.content, category=category, keep_dates=True)
    traces = _find_traces(call, [edit])
    with call.writing(create=edit.action != "remove") as store:
        matching = _find_matches(store, edit.old_text) if edit.action != "add" and edit.old_text.strip() else []
        copies = [fact for fact in matching if fact.versions[0].via == "mirror" and fact.category == category]
        if len(copies) != 1:
            if edit.action != "remove":
                edits.add(call, draft)
        elif edit.action == "remove":
            deletion.forget(call, store.ref(copies[0]), traces)
        else:
            edits.change(call, store.ref(copies[0]), draft)


def _parse_edits(args: Mapping[str, Any]) -> list[Edit]:
    target, operations = args.get("target") or "memory", args.get("operations") or [args]
    if target not in tuple(_CATEGORIES):
        raise InputError("bad_argument", "target should be memory or user.")
    if not (isinstance(operations, list) and all(isinstance(each, Mapping) for each in operations)):
        raise InputError("bad_argument", "operations should be a list of {action, content, old_text}.")
    if len(operations) > _MOST_EDITS:
        raise InputError("too_long", f"Send up to {_MOST_EDITS} operations at a time.")
    wanted = []
    for given in operations:
        each = keep_known(_EDIT_FIELDS, given)
        each["content"] = each.get("content") or each.get("new_text")
        if (action := each.get("action")) not in tuple(_NEEDS):
            raise InputError("bad_argument", "action should be add, patch, replace or remove.")
        for name in _NEEDS[action]:
            if not (isinstance(each.get(name), str) and each[name].strip()):
                raise InputError("bad_argument", f"{action} needs {name}, as text. Nothing changed.")
        wanted.append(Edit(action, target, each.get("content") or "", each.get("old_text") or ""))
    return wanted


def _find_traces(call: Call, wanted: Sequence[Edit]) -> list[Traces]:
    """Search the journal for the facts that are to be removed, before the store is locked."""
    found = []
    for edit in (edit for edit in wanted if edit.action == "remove" and edit.old_text.strip()):
        with call.reading() as store:
            matching = _find_matches(store, edit.old_text)
        found += [deletion.find_traces(call, fact.id) for fact in matching if len(matching) == 1]
    return list(filter(None, found))


def _apply(call: Call, store: Store, edit: Edit, traces: Sequence[Traces]) -> dict[str, Any]:
    if edit.action == "remove":
        forgotten = deletion.forget(call, store.ref(_find_single_match(store, edit.old_text)), traces)
        return {"status": "forgotten", "fact_id": forgotten.id}
    category = _CATEGORIES[edit.target] if edit.action == "add" else None
    fact = None if edit.action == "add" else _find_single_match(store, edit.old_text)
    text = _apply_patch(fact.text, edit) if fact and edit.action == "patch" else edit.content
    draft = Draft(text=text, category=category, origin="said" if words_state(call, text) else "inferred")
    written = edits.change(call, store.ref(fact), draft) if fact else edits.add(call, draft)
    if written.status == "past_version":
        raise InputError("past_version", f"Nothing changed: fact {written.fact.id} said that once. Replace its text.")
    return {"status": written.status, "fact_id": written.fact.id, "fact_ref": written.ref}


def _apply_patch(text: str, edit: Edit) -> str:
    """Replace `old_text` with the edit's content, and keep the rest of the text."""
    exact = edit.old_text in text
    span = re.escape(edit.old_text if exact else edit.old_text.strip())
    found = list(re.finditer(f"(?=({span}))", text, 0 if exact else re.IGNORECASE))
    if len(found) != 1:
        raise InputError("bad_argument", "Nothing changed: old_text should occur once in the fact. Quote more of it.")
    start, end = found[0].span(1)
    return text[:start] + (edit.content if exact else edit.content.strip()) + text[end:]


def _find_single_match(store: Store, old_text: str) -> Fact:
    matching = _find_matches(store, old_text)
    if not matching:
        raise InputError(
            "not_found",
            "Nothing changed: no fact of this chat holds old_text. The entries that every chat sees "
            "cannot be edited from here; forgetting a fact withdraws the entry that was made from it.",
        )
    if len(matching) > 1:
        raise InputError("bad_argument", f"Nothing changed: {len(matching)} facts hold old_text. Quote more of one.")
    return matching[0]


def _find_matches(store: Store, old_text: str) -> list[Fact]:
    part = old_text.strip().casefold()
    return [fact for fact in store.facts() if part in fact.text.casefold()]
