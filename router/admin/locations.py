"""The locations of key files and damaged files, for the plans that name them and the checks that protect them."""

from pathlib import Path

from ...scopes.scope import Scope
from ..core.runtime import Runtime
from . import repair


def key_file(runtime: Runtime) -> Path | None:
    """Return the file that the `key_file` setting names."""
    return runtime.catalog.keyring.key_file


def master_key_file(runtime: Runtime) -> Path | None:
    """Return the file of the master key, or None if the key is among the home's secrets."""
    return runtime.catalog.keyring.master_path


def retired_keys_file(runtime: Runtime) -> Path:
    """Return the file that keeps earlier master keys."""
    return runtime.catalog.keyring.retired_path


def make_key(runtime: Runtime) -> None:
    """Make the home's keys if it has none."""
    runtime.catalog.keyring.ensure()


def has_secret(runtime: Runtime, name: str) -> bool:
    """Return whether a secret of this name is set for the home."""
    return bool(runtime.catalog.keyring.secret(name))


def is_reserved(runtime: Runtime, path: Path) -> bool:
    """Return whether a resolved path is in the data folder, or is a key's file."""
    key_files = [each.resolve() for each in (key_file(runtime), retired_keys_file(runtime)) if each]
    return path.is_relative_to(runtime.catalog.keyring.folder.resolve()) or path in key_files


def damaged_files(runtime: Runtime, scope: Scope) -> list[Path]:
    """List the files of this scope that were set aside as damaged."""
    return runtime.catalog.set_aside(runtime.catalog.name_of(scope)) if runtime.catalog.has_data() else []


def set_aside_if_damaged(runtime: Runtime, scope: Scope) -> None:
    """Take the scope's store out of service if it is damaged. The caller holds the operations lock."""
    if runtime.catalog.exists(scope):
        repair.salvage(runtime, runtime.catalog.name_of(scope), scope)
