"""The plans of imports, and what an import from holographic returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ....scopes.scope import Scope
from ...transfer.holographic.owners import Identities
from ...transfer.holographic.settings import Carried
from ...transfer.loader import ImportBatch
from ...transfer.outcome import Imported
from ...transfer.statements import Statement
from .arguments import Plan


@dataclass(frozen=True)
class ImportPlan(Plan):
    """What was read from an export, rows or notes, and the store that it would go to.

    Attributes:
        source: the store that an export was made from. If that is not `scope`, the facts get another audience.
        facts: how many the file holds, before any is screened or found to be there already.
        ignored_fields: the fields of plain rows that are not imported.
        warnings: what else the file holds, or lacks, that is not imported.
    """

    path: Path
    scope: str
    source: str | None
    facts: int
    ignored_fields: tuple[str, ...]
    _scope: Scope = field(repr=False)
    _content: ImportBatch | tuple[Statement, ...] = field(repr=False)
    _path_as_given: str = field(repr=False)
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class ImportStep:
    """The facts of one file that would go to one store. `remedy` is set if no chat would reach that store."""

    file: Path
    scope: str
    facts: int
    remedy: str | None


@dataclass(frozen=True)
class LeftFile:
    """A file that is not imported, with the code and the message of its error."""

    file: Path
    code: str
    reason: str


@dataclass(frozen=True)
class HolographicPlan(Plan):
    """Where the facts of holographic's files would go.

    Attributes:
        unknown_authors: facts by Slack users of no known workspace, which their erasure would miss.
        settings: the keys that would be copied to `memory.bulkhead`.
        settings_left: why each other key would not be.
    """

    steps: tuple[ImportStep, ...]
    left: tuple[LeftFile, ...]
    unknown_authors: int
    settings: tuple[str, ...]
    settings_left: Mapping[str, str]
    _identities: Identities = field(repr=False, compare=False)
    _scope: Scope | None = field(repr=False)
    _split: bool = field(repr=False)
    _carried: Carried = field(repr=False)


@dataclass(frozen=True)
class ImportedFile:
    """The result of importing one of holographic's files into one store."""

    file: Path
    store: Imported


@dataclass(frozen=True)
class HolographicImport:
    """The result of an import: the stores, the skipped files (`left`), and the `settings` that were copied."""

    stores: tuple[ImportedFile, ...]
    left: tuple[LeftFile, ...]
    settings: tuple[str, ...]

    @property
    def complete(self) -> bool:
        """Return whether every file was imported, with all that it should bring."""
        return not self.left and all(each.store.complete for each in self.stores)
