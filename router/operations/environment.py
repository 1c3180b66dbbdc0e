"""The home's `.env`, which Hermes loads and a plain command does not."""

import os
from pathlib import Path

from dotenv import dotenv_values

from ...scopes.files import reporting
from ...scopes.keys import KEY_VARIABLE


def saved_variables(home: Path) -> dict[str, str]:
    with reporting(".env"):
        # Latin-1 reads any bytes, and a stray one in another line must not hide the key.
        values = dotenv_values(home / ".env", encoding="latin-1")
    return {name.removeprefix("\xef\xbb\xbf"): os.fsdecode(_bytes(value)) for name, value in values.items() if value}


def adopt_variables(home: Path) -> None:
    """Give this process the key and the time zone that the bot has, unless it was given its own."""
    saved = saved_variables(home)
    for name in (KEY_VARIABLE, "HERMES_TIMEZONE"):
        if name in saved and not os.getenv(name):
            os.environ[name] = saved[name]


def _bytes(value: str) -> bytes:
    return value.encode("latin-1", "replace")
