"""Exporting a store as Markdown to read and to keep in git. The same facts always give the same bytes."""

import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

import regex

from ...scopes.errors import InputError
from ...scopes.files import make_folder, write_atomically
from ...scopes.selector import format_selector
from ...store.entities.links import Entity
from ...store.entities.mentions import Namer
from ...store.fact import Fact, Version
from ...store.ingestion import as_told_by
from ...store.store import Store
from ...store.text.screen import one_line

MARK = "<!-- Written by `bulkhead export`, which replaces or deletes this file. -->"
_INDEX, _OTHERS, _ENTITIES = "README.md", "other-facts.md", "entities"
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#]|^[-+=:]")
_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")


def render_page(store: Store) -> bytes:
    """Render a whole store as one Markdown page."""
    return _render_page(format_selector(store.scope), [], _facts(store))


def render_folder(store: Store) -> dict[str, bytes]:
    """Render a store as an index and a page for each entity, keyed by their paths in the folder."""
    namer, entities, about, others = Namer(store), dict[str, Entity](), defaultdict(list), []
    for fact in (facts := _facts(store)):
        named = namer.entities(fact)
        others += [] if named else [fact]
        for entity in named:
            entities.setdefault(entity.key, entity)
            about[entity.key].append(fact)
    pages, links = {}, []
    for key, entity in sorted(entities.items()):
        known = as_told_by([fact.text for fact in about[key]], entity)  # a shared copy's alias stays behind with it
        path, aliases = f"{_ENTITIES}/{_file_name(key)}.md", ", ".join(sorted(known.spellings[1:]))
        pages[path] = _render_page(entity.name, [f"Also called {_escape(aliases)}.", ""] if aliases else [], about[key])
        links.append(f"- [{_escape(entity.name)}]({quote(path)}) ({len(about[key])})")
    if others:
        pages[_OTHERS] = _render_page("Other facts", [], others)
        links.append(f"- [Other facts]({_OTHERS}) ({len(others)})")
    summary = (
        f"{sum(fact.live for fact in facts)} current facts. This copy is not sealed, and forget does not reach it."
    )
    return {_INDEX: _render_page(format_selector(store.scope), [summary, "", "## Pages", "", *links], []), **pages}


def write_folder(folder: Path, pages: Mapping[str, bytes]) -> int:
    """Update the folder, touching no file that an export did not write. Returns how many pages were deleted."""
    # Links spell a page's name in UTF-8, so its file has those bytes whatever the locale.
    pages = {os.fsdecode(name.encode()): content for name, content in pages.items()}
    for name in pages:
        if (path := folder / name).is_symlink() or (path.exists() and not _is_exported_file(path)):
            raise InputError("exists", f"Nothing was written: {path} is not from an export. Choose another folder.")
    make_folder(folder)
    # Before writing, as a file system may take a new page's name for that of an old one.
    earlier = (folder / _OTHERS, *(folder / _ENTITIES).glob("*.md"))
    stale = [path for path in earlier if path.relative_to(folder).as_posix() not in pages and _is_exported_file(path)]
    for path in stale:
        path.unlink()
    for name, content in pages.items():
        if not (path := folder / name).exists() or path.read_bytes() != content:
            write_atomically(path, content)
    return len(stale)


def _facts(store: Store) -> list[Fact]:
    return [fact for fact in store.facts(closed=True) if not fact.is_shared_copy and fact.merged_into is None]


def _render_page(title: str, opening: Sequence[str], facts: Sequence[Fact]) -> bytes:
    lines = [MARK, "", f"# {_escape(title)}", "", *opening]
    lines += [line for fact in facts if fact.live for line in _render_fact(fact)]
    if ended := [line for fact in facts if not fact.live for line in _render_fact(fact)]:
        lines += [*([""] if lines[-1] else []), "## No longer true", "", *ended]
    return ("\n".join(lines).rstrip() + "\n").encode()


def _render_fact(fact: Fact) -> Iterator[str]:
    """Yield a fact's lines. Trust and counts are left out: they change with use, and would fill every diff."""
    latest = fact.latest
    details = (
        f"Fact {fact.id}",
        fact.category != "general" and fact.category,
        fact.tags,
        latest.origin,
        _format_dates(latest),
    )
    yield f"- {_escape(fact.text)}"
    yield f"  - {_escape(' · '.join(detail for detail in details if detail))}"
    for version in reversed(fact.versions):
        if version is not latest:
            label = "Corrected" if version.status == "corrected" else "Earlier"
            yield f"  - {label} ({_format_dates(version)}): {_escape(version.text)}"


def _format_dates(version: Version) -> str:
    start = f"from {version.valid_from}" if version.valid_from else f"recorded {version.recorded_on}"
    return start + (f", {'until' if version.exact_end else 'ended by'} {version.valid_to}" if version.valid_to else "")


def _escape(text: str) -> str:
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def _file_name(key: str) -> str:
    """Build a file name from letters and digits of any script. A lossy name gets a hash, so that no two collide."""
    name = "-".join(regex.findall(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*", key))[:48].strip("-")
    if name == key.replace(" ", "-") and name and not _ON_WINDOWS.fullmatch(name):
        return name
    return f"{name or 'name'}--{hashlib.sha256(key.encode()).hexdigest()[:8]}"


def _is_exported_file(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return MARK.encode() in file.read(len(MARK) + 3)  # an editor may have put a BOM before it
