"""Where the keys and the damaged files are, for the plans that name them and the checks that protect them."""

from pathlib import Path

from ...scopes.scope import Scope
from ..core.runtime import Runtime
from . import key_rotation, repair


def key_file(runtime: Runtime) -> Path | None:
    """Return the file that the `key_file` setting names."""
    return runtime.catalog.source.key_file


def master_key_file(runtime: Runtime) -> Path | None:
    """Return the file of the master key, or None if the key is among the home's secrets."""
    return runtime.catalog.source.master_path


def retired_keys_file(runtime: Runtime) -> Path:
    """Return the file that keeps earlier master keys."""
    return key_rotation.retired_path(runtime.catalog.source)


def make_key(runtime: Runtime) -> None:
    """Make the home's keys if it has none."""
    runtime.catalog.source.ensure()


def has_secret(runtime: Runtime, name: str) -> bool:
    """Tell whether a secret of this name is set for the home."""
    return bool(runtime.catalog.source.secrets(name))


def is_reserved(runtime: Runtime, path: Path) -> bool:
    """Tell whether a resolved path is in the data folder, or is a key's file."""
    key_files = [each.resolve() for each in (key_file(runtime), retired_keys_file(runtime)) if each]
    return path.is_relative_to(runtime.catalog.source.folder.resolve()) or path in key_files


def damaged_files(runtime: Runtime, scope: Scope) -> list[Path]:
    """List the files of this scope that were set aside as damaged."""
    return runtime.catalog.set_aside(runtime.catalog.name_of(scope)) if runtime.catalog.has_data() else []


def set_aside_if_damaged(runtime: Runtime, scope: Scope) -> None:
    """Take the scope's store out of service if it is damaged. The caller holds the operations lock."""
    if runtime.catalog.exists(scope):
        repair.set_aside(runtime, runtime.catalog.path(runtime.catalog.name_of(scope)), scope)
