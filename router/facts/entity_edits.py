"""Edits to the home store's entities. None of them changes a fact's text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...scopes.errors import InputError
from ...store.entities import links, mentions
from ...store.entities.aliases import Alias, Deleted, Directory, Entity
from ...store.fact import Fact
from ...store.store import Store
from ...store.text.names import name_key
from ..core.call import Call
from . import handles
from .drafts import Draft, prepare

_MOST_ALIASES = 50


@dataclass(frozen=True)
class Split:
    """The result of splitting an alias off an entity."""

    alias: Alias
    rest: Entity
    moved: list[int]  # facts that are now about the alias alone
    shared: list[int]
    to_check: list[int]  # their text has neither name, so only a person can tell whose they are


def alias(call: Call, store: Store, name: str, other: str) -> tuple[Entity, bool]:
    """Add an alias to an entity. Returns the entity, and whether another entity with that name was merged into it."""
    entity, other = _find_editable(call, store, name), _validate_name(call, other)
    second, key = Directory(store).resolve(other), name_key(other)
    same = second.key == entity.key
    if not same and second.key != key:
        raise InputError("duplicate", "Not changed: that is an alias of another entity. Use split on it first.")
    merged = not same and _exists(store, second)
    if not same:
        _ensure_may_edit(call, store, second)
    aliases = [*entity.aliases, *(() if same else second.aliases)]
    if key != entity.key and not any(name_key(a.name) == key and a.source != "aka" for a in aliases):
        aliases = [*(a for a in aliases if name_key(a.name) != key), Alias(other, "user", call.caller.person)]
    return _save(store, [entity, second], replace(entity, aliases=tuple(aliases), declared=True)), merged


def rename(call: Call, store: Store, name: str, new_name: str) -> tuple[Entity, str]:
    """Rename an entity. Returns it and its previous name, which stays as an alias."""
    entity, new_name = _find_editable(call, store, name), _validate_name(call, new_name)
    _ensure_not_from_text(entity, name)
    key, aliases = name_key(new_name), entity.aliases
    if key not in entity.keys and _exists(store, Directory(store).resolve(new_name)):
        raise InputError("duplicate", "Not changed: another entity has that name. If they are one, use alias.")
    if key not in entity.keys:
        _ensure_may_edit(call, store, Entity(new_name))
    by = entity.by
    if key != entity.key:
        aliases = (*(a for a in aliases if name_key(a.name) != key), Alias(entity.name, "user", entity.by))
        by = call.caller.person
    return _save(store, [entity], Entity(new_name, aliases, True, by)), entity.name


def split(call: Call, store: Store, name: str) -> Split:
    """Make an alias an entity of its own. No "aka" joins the two again."""
    entity = _find_editable(call, store, name)
    leaving = next((alias for alias in entity.aliases if name_key(alias.name) == name_key(name)), None)
    if leaving is None:
        raise InputError("bad_argument", "Not split: that name is not an alias. `entities` lists the aliases.")
    own, rest = Entity(leaving.name), replace(entity, aliases=tuple(a for a in entity.aliases if a != leaving))
    facts = list(mentions.facts_about(store, entity))
    theirs = [fact for fact in facts if mentions.is_about(fact, own)]
    done = Split(
        leaving,
        rest,
        moved=[fact.id for fact in theirs if not mentions.is_about(fact, rest)],
        shared=[fact.id for fact in theirs if mentions.is_about(fact, rest)],
        to_check=[fact.id for fact in facts if not mentions.in_text(fact.text, entity)],
    )
    for spelling in rest.spellings:
        Deleted(store, store.tombstones).add(spelling, leaving.name)
    links.rewrite(store, [entity], [rest, replace(own, declared=True)])
    links.drop_orphans(store, [rest, own])
    return done


def delete(call: Call, store: Store, names: Sequence[str]) -> dict[str, tuple[Entity, int] | None]:
    """Delete entities. Returns, for each name, the entity and how many facts were linked to it, or None if unknown."""
    directory, deleted_names = Directory(store), Deleted(store, store.tombstones)
    named = {name: directory.resolve(name) for name in names}
    keys = {key for entity in named.values() for key in entity.keys}
    # Ended and merged facts are not in the index, and the name must leave them too.
    linked = [fact for fact in store.facts(closed=True) if not keys.isdisjoint(map(name_key, fact.names))]
    found: dict[str, tuple[Entity, int] | None] = {}
    for name, entity in named.items():
        count = sum(mentions.is_linked(fact, entity) for fact in linked)
        found[name] = (entity, count) if count or directory.get(name) else None
        if found[name]:
            _ensure_not_from_text(entity, name)
            _ensure_may_edit(call, store, entity, linked)
    deleted = list({outcome[0].key: outcome[0] for outcome in found.values() if outcome}.values())
    if deleted:
        call.charge_removals(store, len(deleted))
        links.rewrite(store, deleted, [])
        store.put(*(links.unlinked(fact, keys) for fact in linked))
        for entity in deleted:
            for spelling in (entity.name, *(alias.name for alias in entity.aliases if alias.source != "aka")):
                deleted_names.add(spelling)
        store.scrub()
    return found


def rebuild(call: Call, store: Store) -> tuple[int, int]:
    """Extract every live fact's names again with the current rules. Returns how many links were removed and added."""
    removed = added = 0
    for fact in store.facts():
        linked = links.link(store, fact)
        if linked != fact:
            handles.ensure_may_edit(call, store, fact)
            store.put(linked)
        before, after = set(map(name_key, fact.names)), set(map(name_key, linked.names))
        removed, added = removed + len(before - after), added + len(after - before)
    return removed, added


def _validate_name(call: Call, name: str) -> str:
    names = prepare(call, Draft(entities=[name]), "changed").entities
    if not names or not any(map(str.isalnum, names[0])):
        raise InputError("bad_argument", "Not changed: a name needs a letter or a digit.")
    return " ".join(names[0].split())


def _exists(store: Store, entity: Entity) -> bool:
    facts = map(store.get, mentions.linked(store, entity))
    return bool(Directory(store).get(entity.name)) or any(fact and mentions.is_linked(fact, entity) for fact in facts)


def _find_editable(call: Call, store: Store, name: str) -> Entity:
    """Return the entity as the store spells it. Any name in a fact's text will do, though nobody has declared it."""
    record = Directory(store).get(name)
    entity = record or Entity(_validate_name(call, name))
    facts = list(mentions.facts_about(store, entity))
    if not (record or facts):
        raise not_known()
    for fact in facts:
        handles.ensure_may_edit(call, store, fact)
    spelled = (Entity(other) for fact in facts for other in fact.names if name_key(other) == entity.key)
    return record or next(spelled, entity)


def _ensure_may_edit(call: Call, store: Store, entity: Entity, more: Sequence[Fact] = ()) -> None:
    """Check that the caller may edit every fact about the entity, since an edit changes what finds each of them."""
    for fact in (*mentions.facts_about(store, entity), *(fact for fact in more if mentions.is_linked(fact, entity))):
        handles.ensure_may_edit(call, store, fact)


def _ensure_not_from_text(entity: Entity, name: str) -> None:
    if any(alias.source == "aka" and name_key(alias.name) == name_key(name) for alias in entity.aliases):
        raise InputError(
            "bad_argument",
            "Not changed: only a fact's text makes that an alias. Use the entity's own name, or split it off first.",
        )


def _save(store: Store, old: Sequence[Entity], entity: Entity) -> Entity:
    if len(entity.aliases) > max(_MOST_ALIASES, len(old[0].aliases)):
        raise InputError("limit", f"Not changed: an entity has at most {_MOST_ALIASES} aliases.")
    for spelling in entity.spellings:
        Deleted(store, store.tombstones).lift(spelling)
    links.rewrite(store, old, [entity])
    return entity


def not_known() -> InputError:
    """Make the error for an entity that the caller's own store does not have."""
    return InputError("not_found", "This chat's own memory has no such entity. `entities` lists them.")
