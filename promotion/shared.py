"""What promotion works with."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..scopes.routing import Routing
from ..store.catalog import Catalog
from .settings import ChatStores, HostSettings


@dataclass(frozen=True)
class Shared:
    home: Path
    catalog: Catalog
    settings: ChatStores
    routing: Routing
    host: HostSettings
    clock: Callable[[], float]
