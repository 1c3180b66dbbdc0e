"""How the server is run. This file needs nothing of the `server` extra."""

from dataclasses import dataclass
from datetime import time


@dataclass(frozen=True)
class Options:
    """The options of `bulkhead serve`.

    Attributes:
        rate: the requests a second that each worker takes from one token; 0 for any number.
        nightly: the local time of the nightly run, if the server is to start it.
        capture_minutes: the time between passes of capture; 0 for none.
    """

    host: str = "127.0.0.1"
    port: int = 8377
    workers: int = 1
    turn_seconds: int = 900
    rate: int = 100
    nightly: time | None = None
    capture_minutes: int = 0

    @property
    def url(self) -> str:
        """Return the server's address."""
        return f"http://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}"
