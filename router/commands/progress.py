"""The line on which a long job shows how far it is."""

import shutil
import sys
from time import monotonic

from ..api.printing import make_printable

_QUIET_SECONDS = 0.5  # a job that is over by then shows nothing
_REDRAW_SECONDS = 0.1
_BAR = 20


class ProgressLine:
    """Draws on stderr if that is a terminal, and leaves nothing behind."""

    def __init__(self) -> None:
        self._due: float | None = None
        self._drawn = 0

    def show(self, step: str, done: int, total: int) -> None:
        """Show that `done` of a step's `total` items are done."""
        if not (sys.stderr and sys.stderr.isatty()):
            return
        self._due = self._due or monotonic() + _QUIET_SECONDS
        if done >= total:
            self.clear()
        elif monotonic() >= self._due:
            self._due = monotonic() + _REDRAW_SECONDS
            line = f"[{'#' * (_BAR * done // total):{_BAR}}] {done} of {total}  {make_printable(step)}"
            self._draw(line[: shutil.get_terminal_size().columns - 1])

    def clear(self) -> None:
        """Wipe the line, before anything else is printed."""
        if self._drawn:
            self._draw("")

    def _draw(self, line: str) -> None:
        print(f"\r{line:{self._drawn}}\r", end="", file=sys.stderr, flush=True)
        self._drawn = len(line)
