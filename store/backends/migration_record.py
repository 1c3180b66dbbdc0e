"""The record that a migration keeps at each of its ends."""

from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter

from ...scopes.errors import StoreError
from ...scopes.files import os_errors_as_store_errors
from . import fence
from .backend import Backend

# A source goes through the first three, and stays retired. A target goes through the last two, and then has no record.
Stage = Literal["copying", "proved", "retired", "filling", "filled"]


@dataclass(frozen=True)
class Progress:
    """How far one end of a migration is. It holds no secret."""

    id: str
    stage: Stage
    other_end: str  # for the operator
    home: str  # the fingerprint of the naming secret
    before: "Progress | None" = None  # what a target goes back to if the migration is cancelled


_FORM = TypeAdapter(Progress)


def progress_of(backend: Backend) -> Progress | None:
    """Return the back end's record, or None if it is no end of a migration."""
    marker = backend.marker("migration")
    with os_errors_as_store_errors("the migration's record"):
        if (content := marker.read()) is None:
            return None
        try:
            progress = _FORM.validate_json(content)
        except ValueError:
            raise StoreError("damaged", f"The record of a migration is damaged: {marker.location}.") from None
        # The operator may have taken a retired source's fence away, to start anew in it.
        is_void = progress.stage == "retired" and not fence.is_closed(backend.marker("naming.key").read())
    return None if is_void else progress


def record(backend: Backend, progress: Progress | None) -> None:
    """Replace or remove the back end's record."""
    marker = backend.marker("migration")
    marker.set(_FORM.dump_json(progress)) if progress else marker.clear()
