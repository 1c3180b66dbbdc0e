"""The library's entry point."""

import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self
from zoneinfo import ZoneInfo

from ...promotion.settings import HostSettings
from ...scopes.caller import Caller
from ...scopes.errors import StoreError
from ...scopes.files import data_folder
from ...scopes.keys import Secrets
from ...store.catalog import open_catalog
from ...store.indexes.cache import IndexCache
from ..config.loader import Config, parse_config, read_config
from ..config.settings import URL_VARIABLE
from ..config.validation import ensure, seconds
from ..core.pending_lookups import PendingLookups
from ..core.runtime import Progress, Runtime
from ..host.variables import library_secrets
from ..llm.chat import Model
from ..llm.client import Remote
from ..recall.recently_shown import RecentlyShown
from .session import Session

if TYPE_CHECKING:
    from .admin import Admin


class Router:
    """All the memory of one home. It needs no closing, and threads may share it."""

    def __init__(
        self,
        home: Path,
        settings: Mapping[str, object] | None,
        clock: Callable[[], float | datetime],
        model: Model | None,
        secrets: Secrets = os.getenv,
    ) -> None:
        self.home = home
        self.repeats = RecentlyShown()
        self.cache = IndexCache()
        self._attempts = PendingLookups()
        self._given = settings
        self._clock = lambda: seconds(clock(), "The clock's time")
        self._has_own_clock = clock is not time.time
        self._model = model
        self._secrets = secrets
        self._remote = Remote(self._clock, secrets)
        self._parsed: tuple[bytes, Config] | None = None
        self._runtime: tuple[tuple[object, ...], Runtime] | None = None  # with what it was made from

    @classmethod
    def open(
        cls,
        home: str | os.PathLike[str],
        settings: Mapping[str, object] | None = None,
        *,
        clock: Callable[[], float | datetime] = time.time,
        model: Model | None = None,
        secrets: Mapping[str, str] | Secrets | None = None,
    ) -> Self:
        """Open a home. Nothing is read or created yet: each call reports bad settings until they are fixed.

        Args:
            home: the data goes to `plugin-data/bulkhead` in this folder.
            settings: what `memory.bulkhead` would hold. Without it, `config.yaml` is read on each call.
            clock: gives the time, in seconds since the epoch or as a datetime. With a database, the default is the
                server's.
            model: takes chat messages and returns the reply's text; for capture, `reflect` and the judge.
            secrets: `BULKHEAD_KEY`, `BULKHEAD_DATABASE_URL` and the servers' keys by name, as a mapping or a function.
                Without it, they come from the environment, and then from a `.env` in the home that names a database.
        """
        ensure(isinstance(home, str | os.PathLike), "home", "a folder's path")
        ensure(isinstance(settings, Mapping | None), "settings", "a mapping or None")
        ensure(callable(clock), "clock", "a function")
        ensure(model is None or callable(model), "model", "a function or None")
        folder = Path(home).expanduser().absolute()
        if secrets is None:
            secrets = library_secrets(folder)
        elif isinstance(secrets, Mapping):
            secrets = secrets.get
        ensure(callable(secrets), "secrets", "a mapping, a function or None")
        return cls(folder, settings, clock, model, partial(_secret, secrets))

    def session(self, caller: Caller) -> Session:
        """Return a session for one caller. Its rights are resolved again on every call."""
        ensure(isinstance(caller, Caller), "caller", "a Caller")
        return Session(self, caller)

    def admin(self, *, progress: Progress | None = None) -> "Admin":
        """Return the operator's API: everything the commands do, with this router's settings, clock and model.

        A job that goes through many stores calls `progress` with its step, the number that are done, and their total.
        """
        ensure(progress is None or callable(progress), "progress", "a function or None")
        from .admin import Admin  # a bot that only serves chats need not load backups and importers

        runtime = (lambda: replace(self.runtime(), progress=progress)) if progress else self.runtime
        return Admin(runtime, self.home, reads_config=self._given is None)

    def runtime(self) -> Runtime:
        """Return the runtime for the home's current settings. It is for Bulkhead's own interfaces."""
        content, parsed = read_config(self.home), self._parsed
        if parsed is None or parsed[0] != content:
            parsed = self._parsed = (content, parse_config(content, self._given))
        config, last = parsed[1], self._runtime
        key_file = config.settings.key_file and os.path.expandvars(os.path.expanduser(config.settings.key_file))  # noqa: PTH111
        url = (self._secrets(URL_VARIABLE) or "").strip() or config.settings.database_url
        inputs = (config, key_file, self._secrets("HERMES_TIMEZONE"), url)
        if last is None or last[0][0] is not config or last[0] != inputs:
            last = self._runtime = (inputs, self._new_runtime(*inputs))
        return last[1]

    site = runtime  # its name in the first release

    def _new_runtime(
        self, config: Config, key_file: str | Path | None, timezone: str | None, url: str | None
    ) -> Runtime:
        self.cache.limit = int(config.settings.cache_mb * 2**20)
        key_path = self.home / key_file if key_file else None
        clock, shared = self._clock if self._has_own_clock else None, config.shared() if url else ""
        catalog = open_catalog(data_folder(self.home), key_path, self._secrets, self.cache, clock, url, shared)
        return Runtime(
            self.home,
            config.settings,
            _with_timezone(config.host, timezone),
            catalog,
            catalog.clock,
            self._remote,
            self.runtime,
            self._attempts,
            self._model,
        )


def _with_timezone(host: HostSettings, name: str | None) -> HostSettings:
    """Apply the time zone from the home's `HERMES_TIMEZONE` variable, if it is set and valid."""
    if name:
        with suppress(KeyError, ValueError, OSError):
            return replace(host, timezone=ZoneInfo(name.strip()))
    return host


def _secret(secrets: Secrets, name: str) -> str | None:
    """Look up a secret. A failure raises: if it looked like an unset key, a new key would be made."""
    try:
        value = secrets(name)
    except Exception as error:  # its message may quote a secret
        raise StoreError("no_secrets", f"{name} could not be looked up ({type(error).__name__}).") from None
    ensure(isinstance(value, str | None), f"The secret {name}", "text or None")
    return value
