"""The runtime: one home with its current settings, from which every call and command starts."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from ...promotion.context import PromotionContext
from ...promotion.settings import HostSettings
from ...store.catalog import Catalog
from ...store.registry import Registry
from ..config.settings import Settings
from ..llm.chat import Model
from ..llm.client import Remote
from .pending_lookups import PendingLookups

T = TypeVar("T")
Progress = Callable[[str, int, int], object]  # what is being done, and how many of how many items are done


@dataclass(frozen=True)
class Runtime:
    """One home's current settings, catalog of stores, clock and model clients.

    Calls and threads share it until the settings change, so neither it nor its catalog may keep what a file said.
    """

    home: Path
    settings: Settings
    host: HostSettings
    catalog: Catalog
    clock: Callable[[], float]
    remote: Remote
    refresh: Callable[[], "Runtime"]  # the same home under its settings as they are by then
    attempts: PendingLookups
    model: Model | None = None
    progress: Progress | None = None

    @property
    def now(self) -> float:
        """Return the current time in seconds since the epoch."""
        return self.clock()

    @property
    def registry(self) -> Registry:
        """Return the home's registry."""
        return self.catalog.registry

    @cached_property
    def promotion(self) -> PromotionContext:
        """Return the context that the promotion package works with."""
        settings = self.settings
        return PromotionContext(settings.chat_stores, settings, self.host, self.clock, self.catalog, self.home)

    def track(self, step: str, items: Collection[T]) -> Iterator[T]:
        """Yield the items of a long job, and report how far it is to whoever has asked."""
        for done, item in enumerate(items):
            self._report(step, done, len(items))
            yield item
        self._report(step, len(items), len(items))

    def _report(self, step: str, done: int, total: int) -> None:
        if self.progress and total:
            with suppress(Exception):  # a display that fails must not leave an erasure half done
                self.progress(step, done, total)

    def day(self, at: float | None = None) -> date:
        """Return the local date, today by default."""
        return self.promotion.day(at)
