"""`doctor`'s look at Bulkhead's own settings and the services that they name, under any host."""

from collections.abc import Iterator
from pathlib import Path

from ...core.runtime import Runtime
from ...host.homes import serves_hermes
from ...llm import local
from .findings import Finding, warning


def examine(runtime: Runtime) -> list[Finding]:
    """Return the settings that widen a fact's audience, and the services that cannot work."""
    return [*_routing(runtime), *_services(runtime)]


def how_to_edit(home: Path) -> str:
    """Return the remedy that opens the home's settings."""
    return "hermes config edit" if serves_hermes(home) else f"edit {home / 'config.yaml'}, or the router's settings"


def _how_to_set(home: Path, key: str, value: str) -> str:
    if serves_hermes(home):
        return f"hermes config set memory.bulkhead.{key} {value}"
    return f"set memory.bulkhead.{key} to {value}"


def _routing(runtime: Runtime) -> Iterator[Finding]:
    settings, home = runtime.settings, runtime.home
    unguarded = ", and no guard applies" if serves_hermes(home) else ""
    if settings.private_in_groups:
        message = "With private_in_groups, replies in a group can show what a person said in private."
        yield warning("private_in_groups", message, _how_to_set(home, "private_in_groups", "false"))
    if settings.scope == "profile":
        message = f"With scope: profile, all chats share one store{unguarded}."
        yield warning("profile_scope", message, _how_to_set(home, "scope", "auto"))
    for number, route in enumerate(settings.routes):
        if route.scope == "profile":
            message = f"routes.{number} gives a chat the operator's own store{unguarded}."
            yield warning("profile_scope", message, f"give it a room instead: {how_to_edit(home)}")


def _services(runtime: Runtime) -> Iterator[Finding]:
    settings = runtime.settings
    withheld = not settings.embedding_key_name and runtime.catalog.keyring.secret(settings.embedding_key_env)
    if settings.embeddings == "local":
        try:
            local.load(settings.model_folder(runtime.home))
        except local.Unavailable as error:
            yield warning(error.code, f"{error.cause} Only words are searched.", error.remedy)
    elif settings.embeddings and withheld and settings.embedding_url.startswith("https:"):
        message = "No key is named for embedding_url, which is not OpenAI's, so none is sent there."
        remedy = _how_to_set(runtime.home, "embedding_key_env", "VARIABLE (an unset one, if it needs no key)")
        yield warning("no_server_key", message, remedy)
