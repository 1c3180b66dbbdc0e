"""The runtime: one home with its current settings, from which every call and command starts."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from ...promotion.context import PromotionContext
from ...promotion.settings import HostSettings
from ...store.catalog import Catalog
from ...store.registry import Registry
from ..config.settings import Settings
from ..llm.chat import Model
from ..llm.client import Remote
from .pending_lookups import PendingLookups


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

    def day(self, at: float | None = None) -> date:
        """Return the local date, today by default."""
        return self.promotion.day(at)
