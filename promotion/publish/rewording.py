"""New wordings of a promoted entry, by the operator or the host's memory tool. Forget still reaches the entry."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from ...scopes.errors import InputError
from ...scopes.scope import Scope
from ...store.text.screen import one_line, screen
from .. import ledger
from ..confirm.prefilter import LONGEST_ENTRY
from ..context import PromotionContext
from ..ledger import LedgerEntry
from ..shared import shared_memory
from .overrides import require_entry
from .writer import finish


def reword(
    context: PromotionContext, scope: Scope, ref: str, text: str, host_blocks: Callable[[str], bool]
) -> LedgerEntry:
    """Give the entry that rests on a fact another text. It keeps its label, its sources and its place."""
    shared, target = shared_memory(context), require_entry(context, scope, ref).target
    with ledger.lock(context), shared.editing(target) as file:
        file = finish(context, target, file, shared)
        entries = [entry for entry in ledger.entries(context) if entry.target == target]
        old = next((entry for entry in entries if entry.rests_on(scope, ref)), None)
        if old is None or old.found_in(file) is None:
            raise InputError("not_found", "That entry is gone. See `bulkhead promotions list`.")
        new = replace(old, body=_body_of(text, old.label), missing=False)
        if new.line == old.line:
            return old
        if "§" in new.line or screen(new.body) or host_blocks(new.line):
            raise _refused("Bulkhead's screen or the host's blocks that text, or it holds the delimiter §")
        if new.line in {*file.entries, *(entry.line for entry in entries)}:
            raise _refused("another entry has that text. Retract this one instead")
        changed = file.replacing(old.line, new.line).without(old.line)
        if changed.size > max(context.limit(target), file.size):
            raise _refused(f"{shared.title(target)} has no room for it within the host's limit")
        # After a crash, `finish` takes out the old line, and keeps the new one if it was written.
        ledger.save(context, [_withdrawn_copy(old), replace(new, pending=shared.in_files)])
        shared.write(target, changed)
        finish(context, target, changed, shared)
    return new


def note_rewording(context: PromotionContext, old_text: str, new_text: str) -> None:
    """Update the ledger after the host replaced the entry that held `old_text` with `new_text`.

    If it is unclear which entry that was, nothing changes and the nightly run raises an alert.
    """
    old_text, new_text = old_text.strip(), new_text.strip().replace("\r\n", "\n")
    registry = context.catalog.registry
    if not (old_text and registry.look(lambda opened: any(old_text in e.line for e in opened.records(ledger.ENTRIES)))):
        return
    registry.wait_until_free()
    with ledger.lock(context):
        entries = ledger.entries(context)
        files = {entry.target: shared_memory(context).read(entry.target, entries) for entry in entries}
        matches = [
            entry
            for entry in entries
            if old_text in entry.line
            and entry.is_expected
            and not (entry.missing or entry.found_in(files[entry.target]))
            and new_text in files[entry.target].entries
        ]
        if len(matches) != 1:
            return
        [entry] = matches
        duplicates = [other for other in entries if other.target == entry.target and other.line == new_text]
        sources = tuple(replace(source, label="") for each in (entry, *duplicates) for source in each.sources)
        updated = replace(entry, body=new_text, label="", sources=sources)
        gone = (_withdrawn_copy(entry), *duplicates)
        ledger.save(context, [updated, *(replace(each, sources=()) for each in gone)], scrub=True)


def _withdrawn_copy(entry: LedgerEntry) -> LedgerEntry:
    """Return an old wording to retract. Running conversations would otherwise keep it after a forget."""
    return replace(entry, id=secrets.token_hex(8), sources=tuple(replace(s, withdrawn=True) for s in entry.sources))


def _body_of(text: str, label: str) -> str:
    body = one_line(text)
    if label:  # a listing shows it, so it is often typed again
        body = body.removeprefix(f"{label}:").strip()
    if not body:
        raise _refused("the text is empty. `bulkhead promotions retract` takes an entry out")
    if len(body) > LONGEST_ENTRY:
        raise _refused(f"an entry has at most {LONGEST_ENTRY} characters")
    return body


def _refused(cause: str) -> InputError:
    return InputError("bad_argument", f"Nothing changed: {cause}.")
