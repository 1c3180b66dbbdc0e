"""Running the server: its socket, its workers, its log and its shutdown."""

import os
import signal
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from typing import Any

from ...scopes.errors import InputError
from ..api.router import Router
from .options import Options
from .warm_up import warm_up

_PACKAGES = ("fastapi", "uvicorn", "prometheus_client", "mcp", "mcp_types")  # the last came with mcp 2
_IDLE_SECONDS = 75  # longer than clients and proxies keep a connection, so that they are the ones to close it

# Other libraries quote requests in their messages and tracebacks, and a path may hold whatever a client put there.
_LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain"},
        "none": {"class": "logging.NullHandler"},
    },
    "root": {"handlers": ["none"]},
    "loggers": {
        "hermes_bulkhead": {"handlers": ["stderr"], "level": "INFO"},
        "uvicorn.error": {"handlers": ["stderr"], "level": "WARNING"},
    },
}


def ensure_installed() -> None:
    """Raise an InputError that says what to install, unless the `server` extra is there."""
    if not all(map(find_spec, _PACKAGES)):
        raise InputError("no_server_extra", "The server needs more packages: pip install 'hermes-bulkhead[server]'")


def free_port(host: str, port: int) -> int:
    """Return the port if it can be listened on, or for 0 any that can."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or "there is no such port"
        raise InputError("cannot_listen", f"Cannot listen there: {cause}. Pass another --host or --port.") from None


def serve(router: Router, options: Options, worker: str, ready: Callable[[], None]) -> None:
    """Serve until SIGINT or SIGTERM, then finish the requests in flight.

    `worker` names, as `module:function`, what builds the application in each further process. `ready` is called once
    the port takes connections.
    """
    with _shared_metrics():
        import uvicorn

        from .schedule import scheduled

        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # uvicorn raises it again when it has shut down
        threading.Thread(target=_when_listening, args=(options, ready), daemon=True).start()
        with scheduled(router, options):
            uvicorn.run(
                worker if options.workers > 1 else lambda: application(router, options),
                factory=True,
                host=options.host,
                port=options.port,
                workers=options.workers,
                ws="none",
                log_config=_LOGGING,
                access_log=False,
                server_header=False,
                proxy_headers=False,
                timeout_keep_alive=_IDLE_SECONDS,
                timeout_worker_healthcheck=60,  # a worker's imports can take long on a busy machine
            )


def application(router: Router, options: Options) -> object:
    """Return the application of one worker, ready for traffic."""
    from .app import create_app  # slow, and a process that only supervises workers has no use for it

    warm_up()
    return create_app(router, options)


def _when_listening(options: Options, ready: Callable[[], None]) -> None:
    """Wait by connecting, since uvicorn does not tell its first process that a worker has started."""
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(options.host, options.host)
    while True:
        with suppress(OSError), socket.create_connection((host, options.port), timeout=1):
            break
        time.sleep(0.05)
    ready()


@contextmanager
def _shared_metrics() -> Iterator[None]:
    """Give the workers a folder to count in. prometheus_client must not have been imported yet."""
    with tempfile.TemporaryDirectory(prefix="bulkhead-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        yield
