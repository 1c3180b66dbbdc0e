"""Reading mem0's memories, which belong to several users, and keeping each user's apart."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ...scopes.errors import InputError
from ...scopes.scope import Scope
from . import csv_rows, json_rows, jsonl, rows, sources
from .rows import Row
from .statements import Statement
from .times import parse_time

PLACEHOLDER = "{user}"
_NOBODY = "none:"
_USED_FIELDS = frozenset({"userid", "user", "owner", "expirationdate"})
_LISTED = 10


def is_mem0(found: Sequence[Row]) -> bool:
    """Return whether the rows keep their text in the field that mem0 does."""
    return any(isinstance(text := row.get("memory"), str) and row.get("content") == text for row in found)


@dataclass(frozen=True)
class Export:
    """A file's memories by owner: a user's id, or for a memory with no user its run, agent or app, as `agent:coach`."""

    by_owner: Mapping[str, Sequence[Row]]
    day_first: bool | None
    warnings: tuple[str, ...]

    @classmethod
    def read(cls, path: Path, now: float) -> Self:
        """Read what `get_all` returned, as JSON in any layout or as CSV."""
        form, lines = sources.read_for(path, "jsonl", "csv")
        found = list((json_rows if form == "jsonl" else csv_rows).read(path, lines))
        if found and (jsonl.is_header(dict(found[0].fields)) or rows.is_of_graph(found[0])):
            raise sources.wrong_command(path, "jsonl")
        groups, warnings = defaultdict(list), []
        for row in found:
            if not _has_expired(row, now):
                groups[_owner_of(row)].append(row)
        if expired := len(found) - sum(map(len, groups.values())):
            warnings.append(f"Not imported: {expired} row(s) that have expired.")
        if found and found[-1].envelope.get("next"):
            warnings.append("This is one page of mem0's answer. Fetch and import the next one too.")
        if found and found[-1].envelope.get("relations"):
            warnings.append("Not imported: the graph's relations, which name no user.")
        return cls(dict(groups), rows.day_order(found), tuple(warnings))

    @property
    def userless(self) -> tuple[str, ...]:
        """Return a warning about the memories that belong to no user, if there are any."""
        others = [owner for owner, found in self.by_owner.items() if _user_of(found[0]) is None]
        return (f"Not imported, as they name no user: {self._list(others)}. Choose one with --user.",) if others else ()

    def choose(self, user: str | None) -> str:
        """Return the named owner, or the only one."""
        if user is None and len(self.by_owner) <= 1:
            return next(iter(self.by_owner), _NOBODY)
        owners = self._list(list(self.by_owner))
        if user is None:
            raise InputError(
                "several_users",
                f"Nothing was imported: the file has several users, who must not share a store: {owners}. "
                f"Choose one with --user, or give each a store with a selector like 'person:telegram:{PLACEHOLDER}'.",
            )
        if user not in self.by_owner:
            raise InputError("not_found", f"Nothing was imported: the file has no such user. It has: {owners}.")
        return user

    def selectors(self, template: str) -> Iterator[tuple[str, str]]:
        """Yield each user with their selector. An id cannot add parts to it, or name a Telegram group."""
        for owner, found in self.by_owner.items():
            if _user_of(found[0]) is not None:
                if not re.fullmatch(r"[\w+][\w.@+-]*", owner):
                    raise found[0].place.error("its user's id cannot be part of a selector. Use --user for each user")
                yield owner, template.replace(PLACEHOLDER, owner)

    def statements(self, owner: str, scope: Scope) -> list[Statement]:
        """Return an owner's statements. mem0 leaves out who is meant, which a store that is not theirs needs."""
        found = self.by_owner.get(owner, ())
        is_named = found and _user_of(found[0]) is not None and not scope.person and scope.chat != owner
        return [each.about(owner if is_named else "") for each in rows.statements(found, self.day_first)]

    def ignored_fields(self, owner: str) -> set[str]:
        """Return the names of the fields of an owner's rows that are not imported."""
        names = rows.ignored_fields(self.by_owner.get(owner, ()))
        return {name for name in names if rows.field_name(name) not in _USED_FIELDS}

    def _list(self, owners: Sequence[str]) -> str:
        listed = ", ".join(f"{owner[:60]} ({len(self.by_owner[owner])})" for owner in owners[:_LISTED])
        return listed + ", …" * (len(owners) > _LISTED)


def _user_of(row: Row) -> str | None:
    metadata = row.get("metadata")
    inner = Row(row.place, metadata if isinstance(metadata, dict) else {})
    found = (row.get("user_id"), row.get("user"), inner.get("user_id"), row.get("owner"))
    return next((str(each).strip() for each in found if each is not None), None)


def _owner_of(row: Row) -> str:
    others = (f"{kind}:{value}" for kind in ("run", "agent", "app") if (value := row.get(f"{kind}_id")))
    return _user_of(row) or next(others, _NOBODY)


def _has_expired(row: Row, now: float) -> bool:
    with suppress(ValueError):
        return (expires := row.get("expiration_date")) is not None and parse_time(expires, None) < now
    return False
