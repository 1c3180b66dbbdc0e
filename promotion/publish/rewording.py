"""Tracking of a promoted entry that the host's memory tool reworded, so that forget still reaches it."""

from dataclasses import replace

from .. import ledger
from ..context import PromotionContext
from ..shared import shared_memory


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
        ledger.save(context, [updated, *(replace(duplicate, sources=()) for duplicate in duplicates)], scrub=True)
