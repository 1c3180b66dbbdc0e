"""Showing text that a chat's member may have written. `bulkhead --help` imports this file, so it stays light."""

from ...store.text.screen import one_line


def make_printable(text: str) -> str:
    """Return the text as one line without terminal control characters."""
    return one_line(text)
