"""A home's variables for a command, which is not always started with them as the bot is."""

import os
import sys
from functools import cache
from pathlib import Path

from dotenv import dotenv_values

from ...scopes.files import os_errors_as_store_errors
from ...scopes.keys import Secrets
from ..config.settings import URL_VARIABLE
from . import profiles


def default_home() -> Path:
    """Return the home that Hermes would use by default."""
    if given := os.getenv("HERMES_HOME", "").strip():
        return Path(given).expanduser()
    if sys.platform == "win32":
        return Path(os.getenv("LOCALAPPDATA", "").strip() or Path.home() / "AppData" / "Local") / "hermes"
    return Path.home() / ".hermes"


def root_of(home: Path) -> Path:
    """Return the folder that holds every profile. It is also the home of the default one."""
    return home.parent.parent if home.parent.name == "profiles" else home


def variables_of(home: Path) -> dict[str, str]:
    """Return the home's variables and this process's, except those that it inherited from another profile."""
    others = {default_home().resolve(), root_of(home).resolve()} - {home.resolve()}
    foreign = {
        pair for other in others if os.access(other / ".env", os.R_OK) for pair in saved_variables(other).items()
    }
    inherited = {name: value for name, value in os.environ.items() if value and (name, value) not in foreign}
    saved = saved_variables(home)
    # A named profile's jobs are started with the environment of a gateway that may be another profile's.
    return saved | inherited if root_of(home) == home else inherited | saved


def library_secrets(home: Path) -> Secrets:
    """Return the environment's variables, and behind them those of a `.env` that names a database.

    Commands read that file. A bot that did not would start an empty memory of its own beside the database.
    """

    @cache
    def saved() -> dict[str, str]:
        file = home / ".env"  # some name their virtual environment so
        found = saved_variables(home) if os.access(file, os.R_OK) and file.is_file() else {}
        return found if URL_VARIABLE in found else {}

    return lambda name: os.getenv(name) or saved().get(name)


def saved_variables(home: Path) -> dict[str, str]:
    """Return the variables saved for the home, as its host reads them or else from its `.env`."""
    with os_errors_as_store_errors(".env"):
        if not (home / ".env").exists():
            return {}
        with (home / ".env").open(encoding="latin-1") as file:  # any bytes: a stray one must not hide the key
            if (kept := profiles.read_host_variables(home)) is not None:
                return {name: value for name, value in kept.items() if value}
            values = dotenv_values(stream=file)
    return {name.removeprefix("\xef\xbb\xbf"): os.fsdecode(_to_bytes(value)) for name, value in values.items() if value}


def _to_bytes(value: str) -> bytes:
    return value.encode("latin-1", "replace")
