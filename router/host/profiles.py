"""Per-profile homes and secrets. One process may serve many profiles, each with its own secrets on any thread."""

import os
import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

_RAW = re.compile(r"\s#|\$\{")


def has_hermes() -> bool:
    """Return whether Hermes can be imported."""
    return find_spec("hermes_constants") is not None


def hermes_home() -> Path:
    """Return the home that Hermes is currently using."""
    from hermes_constants import get_hermes_home

    return Path(get_hermes_home())


def home_of(profile: str | None) -> Path:
    """Return the home of the profile that a message was routed to. Hermes 0.19 switches to it only for a turn."""
    from hermes_cli.profiles import get_profile_dir, profile_exists

    return Path(get_profile_dir(profile)) if profile and profile_exists(profile) else hermes_home()


def keeps_profiles_apart() -> bool:
    """Return whether each profile has its own plugins and its own keys for models. In 0.19 they are the process's."""
    from agent import secret_scope

    return hasattr(secret_scope, "serves_routed_profile")


def started_for(home: Path) -> bool:
    """Return whether this process's environment is this profile's."""
    import hermes_constants

    own = getattr(hermes_constants, "get_routing_process_hermes_home", hermes_constants.get_process_hermes_home)
    return same_home(Path(own()), home)


def is_elsewhere(home: Path) -> bool:
    """Return whether this thread is known to work for another profile."""
    from hermes_constants import get_hermes_home_override

    return bool(get_hermes_home_override()) and not same_home(hermes_home(), home)


def same_home(one: Path, other: Path) -> bool:
    """Return whether two paths name the same home."""
    return one == other or one.resolve() == other.resolve()


@contextmanager
def hermes_at(home: Path) -> Iterator[None]:
    """Point Hermes's modules at this home, whichever one they were imported under."""
    from hermes_constants import reset_hermes_home_override, set_hermes_home_override

    token = set_hermes_home_override(home)
    try:
        yield
    finally:
        reset_hermes_home_override(token)


@contextmanager
def acting_for(home: Path, variables: Mapping[str, str] | None = None) -> Iterator[None]:
    """Point Hermes at this home and its secrets. A worker thread has no secrets, or another profile's."""
    from agent.secret_scope import reset_secret_scope, set_secret_scope

    token = set_secret_scope(_secret_scope(home) if variables is None else variables)
    try:
        with hermes_at(home):
            yield
    finally:
        reset_secret_scope(token)


def secret(home: Path, name: str) -> str | None:
    """Return one of the profile's secrets, or None."""
    from agent.secret_scope import get_secret

    with acting_for(home):
        value: str | None = get_secret(name)
    return value


def read_host_variables(home: Path) -> Mapping[str, str] | None:
    """Return the profile's variables as Hermes reads them, or None if the bot's own came through another reader."""
    if not (has_hermes() and keeps_profiles_apart()):
        return None
    from agent.secret_scope import build_profile_secret_scope

    return dict(build_profile_secret_scope(home))


def _secret_scope(home: Path) -> Mapping[str, str]:
    from agent import secret_scope as host

    meant_for = getattr(host, "current_secret_scope_home", lambda: None)() or hermes_home()
    scope = host.current_secret_scope() if same_home(Path(meant_for), home) else None
    own = started_for(home)
    if scope is None and (host.is_multiplex_active() or not own):
        scope = host.build_profile_secret_scope(home)
    if not own:
        return dict(scope or {})
    if not keeps_profiles_apart():  # 0.19 leaves comments and references in these, but not in the environment's
        scope = {name: text for name, text in (scope or {}).items() if not (name in os.environ and _RAW.search(text))}
    # A key that the service was started with belongs to the profile that it was started for.
    return ChainMap(dict(scope or {}), os.environ)
