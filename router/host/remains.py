"""What the host keeps of erased text, in sentences for the person who asked."""

from contextlib import suppress
from functools import lru_cache

from ...scopes.errors import SettingsError
from ..config.loader import load_yaml, read_config
from ..core.runtime import Runtime

_TRANSCRIPTS = "The host's chat transcripts keep what was said and recalled."
_PROMPTS = "Prompts of conversations that are still running keep it until they end."
_HIDDEN = "Hermes's transcripts keep what was said and recalled. A chat's search hides it; the operator can read it."
_REDACTED = (
    "Conversations that are still running no longer get it from memory, "
    "but keep what people and the bot wrote there, and any summary, until they end."
)


def in_host(runtime: Runtime, *, library: bool = False) -> tuple[str, ...]:
    """Describe what stays in transcripts and running conversations. No guard sees those of a `library` caller."""
    with suppress(SettingsError):
        if not library and _runs_guards(read_config(runtime.home)):
            guards = runtime.settings.guards
            return _HIDDEN if guards.session_search else _TRANSCRIPTS, _REDACTED if guards.conversation else _PROMPTS
    return _TRANSCRIPTS, _PROMPTS


@lru_cache(maxsize=8)
def _runs_guards(config: bytes) -> bool:
    """Return whether this config.yaml has Hermes load Bulkhead as its provider and as a plugin."""
    match load_yaml(config):
        case {"memory": {"provider": "bulkhead"}, "plugins": {"enabled": [*enabled]} as plugins}:
            return "bulkhead" in enabled and "bulkhead" not in (plugins.get("disabled") or ())
    return False
