"""Erasing everything that one person wrote, in every scope that they are in."""

from collections import Counter
from dataclasses import dataclass

from ...scopes.caller import Person
from ...scopes.errors import BulkheadError
from ...scopes.platforms import POST
from ...scopes.scope import Grant, Scope
from ...store import backlog
from ...store.author_erasure import belongs_to, count_author, erase_author, is_own_chat
from ...store.membership import MEMBERS, PRESENCE, note_presence
from ...store.records import RecordType
from ...store.registry import Erasure, log_erasure
from ..core import audit
from ..core.heirs import find_heirs
from ..core.key_schedule import left_on_server
from ..core.opt_outs import subject_of
from ..core.propagation import propagate
from ..core.runtime import Runtime
from ..facts.store_deletion import destroy
from . import links, sharing

_PENDING = RecordType("erasing", Person)
_HANDED_OVER = "{} fact(s) about nobody in particular, which other members stated too, stay under those members."


@dataclass(frozen=True)
class ErasurePreview:
    """The counts of what erasing a person would remove now, in all chats."""

    stores: int = 0
    facts: int = 0
    versions: int = 0
    messages: int = 0
    confirmations: int = 0
    shares: int = 0
    handed_over: int = 0  # impersonal facts that would stay, under another member who stated them too
    unreached: int = 0  # stores that could not be counted

    def summary(self) -> str:
        """Describe the counts, in sentences for the person."""
        notes = [
            f"This erases {self.facts} fact(s), {self.versions} version(s), {self.messages} journal message(s), "
            f"{self.confirmations} confirmation(s) and {self.shares} share(s) from {self.stores} store(s), for good.",
            self.handed_over and _HANDED_OVER.format(self.handed_over),
            self.unreached and f"{self.unreached} store(s) cannot be read just now, and may hold more.",
        ]
        return " ".join(note for note in notes if note)


@dataclass(frozen=True)
class Receipt:
    """The counts of what a person's erasure removed, and of what it could not reach."""

    stores: int = 0
    facts: int = 0
    versions: int = 0
    messages: int = 0
    confirmations: int = 0
    shares: int = 0
    links: int = 0
    retracted: int = 0
    unreached: int = 0  # stores that could not be opened; the erasure stays pending until they can
    set_aside: int = 0  # damaged files that may hold something of the person
    handed_over: int = 0  # impersonal facts that stay, under another member who stated them too
    left_on_server: tuple[str, ...] = ()  # what a database still holds and until when, in sentences

    def summary(self) -> str:
        """Describe the erasure and its limits, in sentences for the person."""
        notes = [
            f"Erased from {self.stores} store(s): {self.facts} fact(s), {self.versions} version(s), "
            f"{self.messages} journal message(s), {self.confirmations} confirmation(s), {self.shares} share(s), "
            f"{self.links} link(s) and {self.retracted} shared-memory entry(ies).",
            self.handed_over and _HANDED_OVER.format(self.handed_over),
            "What others wrote about them remains: to have it forgotten, ask the bot in the chat where it was said.",
            "The host's chat transcripts and earlier backups keep it, and running conversations keep what was said.",
            "Under Hermes, the guards hide their messages from a chat's search and take their facts out of running "
            "conversations. Any other bot has to clear its own prompts.",
            *self.left_on_server,
            self.links and "Accounts that were linked keep their own memory, and are erased from their own chats.",
            self.set_aside and "A damaged file that was set aside may hold some of it until the operator deletes it.",
            self.unreached
            and f"NOT FINISHED: {self.unreached} store(s) could not be reached. Each nightly run tries again.",
        ]
        return " ".join(note for note in notes if note)


def scopes_of(runtime: Runtime, person: Person, wait: float | None = None) -> list[Scope]:
    """Return the scopes that may hold the person's data.

    The private store comes first, as its shares are withdrawn from the others.
    """
    listed = backlog.scopes_with(runtime.catalog, person, wait)
    present = [scope for scope in listed if not _belongs_to_namesake(scope, person)]
    private, *respelt = Scope.privates(person)
    return list(dict.fromkeys((private, *runtime.catalog.existing(respelt), *present)))


def _belongs_to_namesake(scope: Scope, person: Person) -> bool:
    """Return whether the scope belongs to someone with the same id in another workspace.

    Two people with one id share what was listed before their platform's workspaces were told apart.
    """
    return scope.platform == person.platform and scope.place.workspace not in {scope.workspace, person.workspace}


def preview(runtime: Runtime, person: Person) -> ErasurePreview:
    """Count what `erase_person` would remove. It changes nothing."""
    runtime.registry.wait_until_free()
    counts = Counter(shares=len(sharing.shares_of(runtime, person)[0]))
    for scope in runtime.catalog.existing(scopes_of(runtime, person)):
        counts["stores"] += 1
        try:
            with runtime.catalog.read(Grant(scope)) as store:
                everything = belongs_to(scope, person) or is_own_chat(store, person)
            heirs = {} if everything else find_heirs(runtime.promotion, scope, person)
            with runtime.catalog.snapshot(Grant(scope)) as store:
                counts.update(count_author(store, person, heirs, everything=everything))
        except BulkheadError:
            counts["unreached"] += 1
    return ErasurePreview(**counts)


def erase_person(runtime: Runtime, person: Person, via: str = "operator") -> Receipt:
    """Erase everything that a person wrote, in every scope.

    The erasure is logged before it starts, and each step can be repeated: after a crash, `resume` does the rest.
    """
    subject = subject_of(runtime, person)
    # A store of the backlog that cannot be opened may hold anybody's data.
    counts = Counter(shares=len(sharing.shares_of(runtime, person)[0]), unreached=backlog.clear(runtime.catalog))
    with runtime.registry.write() as registry:
        registry.records(_PENDING).put(person.key, person)
        log_erasure(registry, Erasure("person", subject, runtime.now))
        counts["links"] = links.unlink(registry, person)
        for scope in registry.records(PRESENCE).owned_by(person):
            note_presence(registry, person, scope)  # `resume` will not know how this caller spelt its platform
    scopes = scopes_of(runtime, person)
    for scope in runtime.track("Erasing", scopes):
        try:
            counts.update(_erase_in(runtime, scope, person))
        except BulkheadError:
            counts["unreached"] += 1
    if not counts["unreached"]:
        with runtime.registry.write() as registry:
            later = set(registry.records(PRESENCE).owned_by(person)) - set(scopes)
            registry.drop_owned(person)
            registry.records(_PENDING).delete(person.key)
            for scope in later:
                note_presence(registry, person, scope)
        _restore_presence(runtime, scopes, person)
    audit.note_event(runtime, "erase_person", via=via)
    return Receipt(**counts, left_on_server=left_on_server(runtime))


def pending(runtime: Runtime) -> list[Person]:
    """Return the people whose erasure is not finished."""
    with runtime.registry.read() as registry:
        return list(registry.records(_PENDING))


def resume(runtime: Runtime) -> list[Receipt]:
    """Run every unfinished erasure again."""
    return [erase_person(runtime, person, "resumed") for person in pending(runtime)]


def _erase_in(runtime: Runtime, scope: Scope, person: Person) -> Counter[str]:
    name = runtime.catalog.name_of(scope)
    counts = Counter(stores=int(runtime.catalog.exists(scope)), set_aside=len(runtime.catalog.set_aside(name)))
    with runtime.catalog.read(Grant(scope)) as store:
        own_chat = is_own_chat(store, person)
    # A file under an earlier identity is emptied and stays: the next store would not inherit its tombstones.
    earlier = own_chat or (scope.platform, scope.workspace) != person.spellings[0] or POST in (scope.chat or "")
    if belongs_to(scope, person) and not earlier:
        destroyed = destroy(runtime, scope, add_tombstone=True)
        counts.update(facts=destroyed.facts, versions=destroyed.versions, messages=destroyed.messages)
        propagated = destroyed.propagated
    else:
        everything = own_chat or belongs_to(scope, person)
        heirs = {} if everything else find_heirs(runtime.promotion, scope, person)
        with runtime.catalog.write(Grant(scope, write=True), create=False) as store:
            counts.update(erase_author(store, person, runtime.day(), heirs, everything=everything))
        propagated = propagate(runtime, scope, scrub_pending=store.scrub_pending)
    counts.update(
        retracted=propagated.retraction.removed, unreached=int(bool(propagated.problems) or propagated.scrub_pending)
    )
    return counts


def _restore_presence(runtime: Runtime, scopes: list[Scope], person: Person) -> None:
    """Record the person's presence again where they wrote during the erasure, so that a later one finds it."""
    for scope in scopes:
        with runtime.catalog.write(Grant(scope, write=True), create=False) as store:  # waits for a write under way
            is_member = store.records(MEMBERS).get(person.key) is not None
        if is_member:
            with runtime.registry.write() as registry:
                note_presence(registry, person, scope)
