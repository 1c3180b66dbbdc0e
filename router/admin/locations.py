"""The locations of key files and damaged files, for the plans that name them and the checks that protect them."""

from pathlib import Path

from ...scopes.scope import Scope
from ..core.runtime import Runtime
from . import repair


def is_reserved(runtime: Runtime, path: Path) -> bool:
    """Return whether a resolved path is in the data folder, or is a key's file."""
    keyring = runtime.catalog.keyring
    key_files = [each.resolve() for each in (keyring.key_file, keyring.retired_path) if each]
    return path.is_relative_to(keyring.folder.resolve()) or path in key_files


def damaged_files(runtime: Runtime, scope: Scope) -> list[Path]:
    """List the files of this scope that were set aside as damaged."""
    return runtime.catalog.set_aside(runtime.catalog.name_of(scope)) if runtime.catalog.has_data() else []


def set_aside_if_damaged(runtime: Runtime, scope: Scope) -> None:
    """Take the scope's store out of service if it is damaged. The caller holds the operations lock."""
    if runtime.catalog.exists(scope):
        repair.salvage(runtime, runtime.catalog.name_of(scope), scope)
