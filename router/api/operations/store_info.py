"""The results of `admin.scopes`: a store's name, counts and rules, and no fact."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class StoreInfo:
    """One store in a listing.

    Attributes:
        label: the start of its opaque name, which works wherever a selector does.
        scope: its selector; None, like `kind` and `facts`, if a broken store cannot tell.
        changed: when it was last written, in seconds since the epoch.
        error: the code of what keeps it from being read.
        name: what the host calls its chat or person. Members choose it, so it proves and selects nothing.
    """

    label: str
    scope: str | None
    kind: str | None
    facts: int | None
    bytes: int
    changed: float
    promoted: bool
    error: str | None
    name: str | None = field(default=None, kw_only=True, repr=False)


@dataclass(frozen=True)
class StorePage:
    """A page of stores. `total`, `facts` and `broken` count the whole home, and `matching` the search."""

    stores: tuple[StoreInfo, ...]
    total: int
    facts: int
    broken: int
    matching: int


@dataclass(frozen=True)
class StoreDetails(StoreInfo):
    """One store's counts, and the rules that the settings give it. `embeddings` and `rerank` say what is allowed.

    Attributes:
        wildcards: those in the settings that promote it, and other chats with it.
        review: what it confirms would wait for the operator's approval.
    """

    audience: str | None
    ended_or_merged: int
    forgotten: int
    people: int
    journal_messages: int
    capture_pending: int
    capture_set_aside: int
    format: int
    file: str
    files_set_aside: int
    capture: str
    forget_by: str
    retention_days: int
    embeddings: bool
    rerank: bool
    wildcards: tuple[str, ...] = ()
    review: bool = False
