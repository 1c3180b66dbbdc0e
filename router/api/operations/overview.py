"""The state of a home at a glance. It opens no store, and holds no text."""

from dataclasses import dataclass

from ....promotion.nightly.history import LAST_NIGHT, NightCounts
from ....promotion.shared import readable_files, shared_memory
from ...core.runtime import Runtime


@dataclass(frozen=True)
class SharedFile:
    """How full MEMORY.md or USER.md is, in characters. `entries` includes those that Bulkhead did not write.

    On a database it is this machine's file together with the ledger's entries, and `title` then names no file.
    """

    name: str
    entries: int
    chars: int
    limit: int
    title: str


@dataclass(frozen=True)
class Overview:
    """The last 30 days that had a nightly run, the oldest first, and the shared files that can be read."""

    nights: tuple[NightCounts, ...]
    files: tuple[SharedFile, ...]


def read_overview(runtime: Runtime) -> Overview:
    """Read the nights' counts from the registry, and measure the shared files."""
    context = runtime.promotion
    with runtime.registry.read() as registry:
        last = registry.records(LAST_NIGHT).get("")
    found, title = readable_files(context).items(), shared_memory(context).title
    files = (SharedFile(name, len(file.entries), file.size, context.limit(name), title(name)) for name, file in found)
    return Overview(last.days if last else (), tuple(files))
