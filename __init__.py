"""Bulkhead: long-term memory for a bot in many chats, and a Hermes MemoryProvider.

Hermes imports this file before it installs the dependencies, so the public names load on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .router.agreement import Agreement
    from .router.forgetting import Forgotten
    from .router.models import OpenAIModel
    from .router.results import Memory, Recall
    from .router.router import Router
    from .router.session import Session
    from .scopes.caller import Caller
    from .scopes.errors import AccessError, BulkheadError, InputError, SettingsError, StoreError

_MODULES = {
    "Agreement": ".router.agreement",
    "Caller": ".scopes.caller",
    "Router": ".router.router",
    "Session": ".router.session",
    "OpenAIModel": ".router.models",
    "Memory": ".router.results",
    "Recall": ".router.results",
    "Forgotten": ".router.forgetting",
    **dict.fromkeys(("BulkheadError", "AccessError", "InputError", "SettingsError", "StoreError"), ".scopes.errors"),
}

__all__ = [
    "AccessError",
    "Agreement",
    "BulkheadError",
    "Caller",
    "Forgotten",
    "InputError",
    "Memory",
    "OpenAIModel",
    "Recall",
    "Router",
    "Session",
    "SettingsError",
    "StoreError",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)


def register(ctx: Any) -> None:
    """Hermes's entry point, for the provider and for its guards."""
    from .router.hermes.plugin import register as register_plugin

    register_plugin(ctx)
