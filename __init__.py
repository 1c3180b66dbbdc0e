"""Bulkhead: long-term memory for a bot in many chats, and a Hermes MemoryProvider.

Hermes imports this file before it installs the dependencies, so the public names load on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .router.api.adapters.discord import from_discord
    from .router.api.adapters.incoming import Incoming
    from .router.api.adapters.slack import from_slack
    from .router.api.adapters.telegram import from_telegram
    from .router.api.admin import Admin
    from .router.api.awaited import AsyncRouter, AsyncSession
    from .router.api.results import Memory, Recall
    from .router.api.router import Router
    from .router.api.session import Session
    from .router.facts.agreement import Agreement
    from .router.facts.deletion import Forgotten
    from .router.llm.chat import OpenAIModel
    from .scopes.caller import Caller
    from .scopes.errors import AccessError, BulkheadError, InputError, SettingsError, StoreError

__version__ = "0.2.0"

_MODULES = {
    "Admin": ".router.api.admin",
    "Agreement": ".router.facts.agreement",
    "AsyncRouter": ".router.api.awaited",
    "AsyncSession": ".router.api.awaited",
    "Caller": ".scopes.caller",
    "Router": ".router.api.router",
    "Session": ".router.api.session",
    "OpenAIModel": ".router.llm.chat",
    "Memory": ".router.api.results",
    "Recall": ".router.api.results",
    "Forgotten": ".router.facts.deletion",
    "Incoming": ".router.api.adapters.incoming",
    **{f"from_{platform}": f".router.api.adapters.{platform}" for platform in ("discord", "slack", "telegram")},
    **dict.fromkeys(("BulkheadError", "AccessError", "InputError", "SettingsError", "StoreError"), ".scopes.errors"),
}

__all__ = [
    "AccessError",
    "Admin",
    "Agreement",
    "AsyncRouter",
    "AsyncSession",
    "BulkheadError",
    "Caller",
    "Forgotten",
    "Incoming",
    "InputError",
    "Memory",
    "OpenAIModel",
    "Recall",
    "Router",
    "Session",
    "SettingsError",
    "StoreError",
    "from_discord",
    "from_slack",
    "from_telegram",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)


def register(ctx: Any) -> None:
    """Register the provider and its guards with Hermes."""
    from .router.hermes.plugin import register as register_plugin

    register_plugin(ctx)
