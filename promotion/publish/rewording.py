"""Following a promoted entry that the host's memory tool reworded, so that forget still reaches it."""

from dataclasses import replace

from .. import ledger, memory_file
from ..context import PromotionContext


def reworded(context: PromotionContext, old_text: str, new_text: str) -> None:
    """The host replaced the entry that held `old_text` by `new_text`. When unsure which, the night alerts."""
    old_text, new_text = old_text.strip(), new_text.strip().replace("\r\n", "\n")
    if not old_text or not any(old_text in entry.line for entry in ledger.entries(context)):
        return
    with ledger.lock(context):
        entries = ledger.entries(context)
        files = {entry.target: memory_file.read(context.path(entry.target)) for entry in entries}
        fits = [
            entry
            for entry in entries
            if old_text in entry.line
            and not (entry.missing or entry.unfinished or entry.found_in(files[entry.target]))
            and new_text in files[entry.target].entries
        ]
        if len(fits) != 1:
            return
        [entry] = fits
        twins = [other for other in entries if other.target == entry.target and other.line == new_text]
        sources = tuple(replace(source, label="") for each in (entry, *twins) for source in each.sources)
        followed = replace(entry, body=new_text, label="", sources=sources)
        ledger.save(context, [followed, *(replace(twin, sources=()) for twin in twins)], scrub=True)
