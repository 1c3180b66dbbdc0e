"""A store's own state record."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..scopes.caller import Audience
from .records import RecordType
from .sealer import Sealer


@dataclass(frozen=True)
class State:
    """A store's counters, its audience, and the analyser that built its index."""

    next_id: int = 1
    audience: Audience | None = None  # "direct" for good, once any DM has written here
    analyser: str = ""
    erasures: int = 0  # work that began at an earlier count may hold erased text
    erased_at: float = 0.0
    last_forget: int = 0  # that count after the latest forget, as against any other erasure
    forgot_at: float = 0.0


STATE = RecordType("state", State)


def read_state(meta: Mapping[str, bytes], sealer: Sealer) -> State:
    """Unseal the state among a store's meta values."""
    sealed = meta.get("state")
    return STATE.unseal(sealer, "", sealed) if sealed is not None else State()
