"""Replaying, on a home that was put back to an earlier time, what a later backup knows to have been revoked.

Point-in-time recovery rewinds the log of erasures together with the data. Each step here can be repeated.
"""

from collections.abc import Collection, Mapping

from ....promotion import ledger
from ....promotion.publish.retraction import withdraw
from ....scopes import earlier
from ....scopes.caller import Person
from ....scopes.errors import BulkheadError, StoreError
from ....scopes.scope import Grant, Scope
from ....store.membership import MEMBERS
from ....store.records import RecordStore
from ....store.registry import ERASURES, Erasure, find_erasure, log_erasure
from ...core import erasure_replay, pending_moves
from ...core.opt_outs import OPT_OUTS, OptOut, chat_key, record_opt_out, subjects_of
from ...core.propagation import propagate
from ...core.runtime import Runtime
from ...facts import store_deletion
from ...people import erasure, links, optout
from .. import locations, tokens
from .archive import LAST_BACKUP, Manifest, last_backup


class CatchUp:
    """One replay. It does nothing unless the backup's registry is a later state of the home's own."""

    def __init__(self, runtime: Runtime, theirs: RecordStore, manifest: Manifest) -> None:
        self.replayed = 0
        self.failed: dict[str, str] = {}  # the cause, by a store's name or an erasure's subject
        self._runtime, self._theirs, self._manifest = runtime, theirs, manifest
        self._found: dict[str, Person | Scope] = {}  # by the subject that the log has for them
        self._last_word: dict[Person | Scope, float] = {}
        self._missed_a_store = False

    def run(self) -> None:
        """Apply all that the home has missed."""
        theirs = self._theirs
        with self._runtime.registry.read() as ours:
            if not ours.is_copy_of(theirs):
                return
            missed = [each for each in theirs.records(ERASURES) if _is_news(ours, each)]
            is_behind = last_backup(ours) < last_backup(theirs)
        opt_outs = {each.subject: each for each in theirs.records(OPT_OUTS)} if is_behind else {}
        if missed or opt_outs:
            self._sweep({each.subject for each in missed if each.kind == "fact"}, opt_outs)
        for entry in missed:
            try:
                self._apply(entry)
            except BulkheadError as error:
                self.failed.setdefault(entry.subject, str(error))
        if is_behind:
            self._revoke_tokens()
            self._revoke_the_rest()

    def _sweep(self, uids: Collection[str], opt_outs: Mapping[str, OptOut]) -> None:
        """Go through every store, since the log says neither where a fact was nor who a person is."""
        runtime = self._runtime
        names = runtime.track("Replaying erasures", runtime.catalog.names())
        for summary in runtime.catalog.summaries(names, on_error=self._note_fault):
            try:
                self._visit(summary.name, summary.scope, uids, opt_outs)
            except StoreError as error:
                self._note_fault(summary.name, error)

    def _note_fault(self, name: str, error: StoreError) -> None:
        self._missed_a_store = True
        self.failed[name] = f"{error} Mend it, and restore this file again."

    def _visit(self, name: str, scope: Scope, uids: Collection[str], opt_outs: Mapping[str, OptOut]) -> None:
        runtime = self._runtime
        with runtime.catalog.read(Grant(scope)) as store:
            facts, members = list(store.facts(closed=True)), list(store.records(MEMBERS))
        self._found[name] = scope
        for version in (version for fact in facts for version in fact.versions):
            keys: list[Person | Scope] = [scope, version.author] if version.author else [scope]
            for key in keys:
                self._last_word[key] = max(self._last_word.get(key, 0), version.recorded_at)
        for person in members:
            for subject in subjects_of(runtime, person):
                self._found[f"person {subject}"] = person
                choice = opt_outs.get(subject)
                if choice and (choice.everywhere or chat_key(*earlier.chats(scope.place)[0]) in choice.chats):
                    optout.drop_words(runtime, scope, person, choice)
        if gone := [fact.id for fact in facts if fact.uid in uids]:
            with runtime.catalog.write(Grant(scope, write=True), create=False) as store:
                erasure_replay.erase(runtime, store, store.get_many(gone))
            if problems := propagate(runtime, scope).problems:
                self.failed[name] = problems[0]

    def _apply(self, entry: Erasure) -> None:
        runtime = self._runtime
        for subject in self._subjects(entry):
            if self._last_word.get(subject, 0) > entry.at:
                command = "person erase" if isinstance(subject, Person) else "scopes destroy"
                message = f"It was erased, and this home has newer facts of it. To erase all, use `bulkhead {command}`."
                raise StoreError("written_since", message)
            if isinstance(subject, Person):
                erasure.erase_person(runtime, subject)
            else:
                locations.set_aside_if_damaged(runtime, subject)
                store_deletion.destroy(runtime, subject, add_tombstone=bool(subject.person))
        if entry.kind != "fact":  # the restore logs those together
            if self._missed_a_store:
                raise StoreError("unreadable", "It cannot be replayed in full while a store is unreadable.")
            with runtime.registry.write() as ours:
                log_erasure(ours, entry)  # with its own time, by which the backup's stores know it
        self.replayed += 1

    def _subjects(self, entry: Erasure) -> list[Person | Scope]:
        if entry.kind == "fact":
            return []
        if entry.kind == "person":
            return list(filter(None, [self._found.get(f"person {entry.subject}")]))
        # The store may have moved, after the time that the home is at, to the name under which it was destroyed.
        names, made = {entry.subject}, pending_moves.logged(self._runtime)
        name_of = self._runtime.catalog.name_of
        for move in reversed(list(self._theirs.records(pending_moves.MOVES))):
            if name_of(move.new) in names and move not in made:
                names.add(name_of(move.old))
        return [self._found[name] for name in names if name in self._found]

    def _revoke_tokens(self) -> None:
        table, valid = self._runtime.catalog.tokens, self._manifest.tokens
        for token_id in () if valid is None else {*table.ids()} - valid:
            record = table.get(token_id)
            if record and tokens.RECORD.validate_json(record).created_at < self._manifest.made_at:
                table.remove(token_id)
                self.replayed += 1

    def _revoke_the_rest(self) -> None:
        context, theirs = self._runtime.promotion, self._theirs
        with self._runtime.registry.write() as ours:
            for choice in theirs.records(OPT_OUTS):
                record_opt_out(ours, choice)
            for bar in theirs.records(ledger.BARS):
                ours.records(ledger.BARS).put(bar.mark, bar)
            accounts = {account for others in ours.records(links.LINKS) for account in others}
            groups = [{each, *links.linked(ours, each)} & {each, *links.linked(theirs, each)} for each in accounts]
            ours.records(links.LINKS).clear()
            for group in groups:
                links.link(ours, group)
            retracted = [
                entry
                for entry in ours.records(ledger.ENTRIES)
                if entry.at < self._manifest.made_at and theirs.records(ledger.ENTRIES).get(entry.id) is None
            ]
        if retracted:
            withdraw(context, {(source.scope, source.ref) for entry in retracted for source in entry.sources})
        self.replayed += len(retracted)
        if not self.failed:
            with self._runtime.registry.write() as ours:
                ours.records(LAST_BACKUP).put("", last_backup(theirs))


def _is_news(ours: RecordStore, entry: Erasure) -> bool:
    known = find_erasure(ours, entry.kind, entry.subject)
    return known is None or (entry.kind != "fact" and known.at < entry.at)
