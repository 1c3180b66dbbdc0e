"""One scope's store, open for one transaction."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..scopes.scope import Scope
from . import lookup_log, sources
from .digests.normalise import normalise
from .entities import links
from .fact import Fact, Version
from .fact_rows import FACTS
from .indexes import vectors
from .indexes.cache import IndexCache
from .journal import JOURNAL
from .records import RecordType
from .search.blocks import Document, fingerprint
from .speakers import writer_of
from .state import STATE
from .text.casing import same_text
from .tombstones import Tombstone
from .transaction import Transaction

ERASED = RecordType("erased", str)  # uids that the registry's erasure log has yet to learn


class Store(links.FactWriter):
    """Reads and writes one scope's facts."""

    def __init__(self, transaction: Transaction, now: float, scope: Scope, name: str, cache: IndexCache) -> None:
        super().__init__(transaction, now, scope, name, cache)
        self.touched: dict[int, None] = {}  # the ids that this transaction wrote or erased, in order
        self._saved = self.state

    # Reading

    def with_text(self, text: str) -> list[Fact]:
        """Return the facts that have this text in any version."""
        # The digest ignores case, which in a link is part of the text.
        alike = self.get_many(self.rows.facts_with(self._digest(text)))
        return [fact for fact in alike if any(same_text(version.text, text) for version in reversed(fact.versions))]

    def ref(self, fact: Fact, version: Version | None = None) -> str:
        """Return an opaque handle of exactly this store, fact and version. It holds no text, and is safe to keep."""
        version = version or fact.latest
        proof = self.sealer.digest("ref", json.dumps([fact.id, fact.uid, version.number, version.text]))
        return f"{fact.id}_{proof[:6].hex()}"

    def current(self, ref: str) -> Fact | None:
        """Return the fact behind a ref, if that version still holds."""
        fact = self.get(id_in(ref))
        return fact if fact and fact.live and self.ref(fact) == ref else None

    def still_current(self, refs: Collection[str]) -> list[str]:
        """Return those of the refs whose version still holds, in their order."""
        holding = {self.ref(fact) for fact in self.get_many(map(id_in, refs)) if fact.live}
        return [ref for ref in refs if ref in holding]

    @property
    def unsettled(self) -> bytes | None:
        """Return a token if a change or erasure may not have reached the copies outside this store yet."""
        return self.rows.meta.get("unsettled")

    @property
    def needs_reindex(self) -> bool:
        """Return whether the index was made by another analyser."""
        return self.state.analyser != _analyser()

    # Writing

    def set_state(self, **changes: Any) -> None:
        """Change fields of the state, which `finish` writes."""
        self.state = replace(self.state, **changes)

    def mark_unsettled(self) -> None:
        """Record that a change or erasure has yet to reach the copies outside this store."""
        self._transaction.raise_flag("unsettled")

    def mark_settled(self, token: bytes) -> None:
        """Record that the outside copies are up to date, unless `unsettled` has changed since it was `token`."""
        self.rows.lower_flag("unsettled", token)

    def new_id(self) -> int:
        """Allocate a fact id. Ids are never reused, so one in an old transcript cannot come to mean another fact."""
        self.set_state(next_id=self.state.next_id + 1)
        return self.state.next_id - 1

    def put(self, *facts: Fact) -> None:
        """Add or replace facts. Many in one transaction take time in proportion to their number."""
        for fact in facts:
            old = self.get(fact.id)
            if old and old.live and (not fact.live or self.ref(old) != self.ref(fact)):
                self.mark_unsettled()
                vectors.invalidate(self, fact.id)
            if old and fact.kept and not old.kept:
                self.mark_unsettled()  # its entry has to leave the shared files
            edited = fact.history.apart_from(old.history) if old else fact.versions
            self._file_texts(fact, edited, old.history.apart_from(fact.history) if old else ())
            sealed = FACTS.seal(self.sealer, fact.id, fact)
            self.rows.put_fact(fact.id, fact.live, int(fact.created_at), int(fact.updated_at), sealed)
            self.counters.drop(fact.id)
            if not old or replace(old, retrievals=fact.retrievals) != fact:
                self.reindex(fact)
            self.reserve(fact.id)
            self.touched[fact.id] = None
            self.people |= {*fact.current_people, *filter(None, (version.author for version in edited))}

    def count_retrievals(self, refs: Sequence[str]) -> None:
        """Count a retrieval for each of these refs that still holds."""
        self.prefetch(map(id_in, refs))
        for fact in filter(None, map(self.current, refs)):
            self.counters.add(fact.id)

    def reserve(self, fact_id: int) -> None:
        """Keep this id and all lower ones from being given out."""
        if fact_id >= self.state.next_id:
            self.set_state(next_id=fact_id + 1)

    def add_tombstone(self, tombstone: Tombstone) -> None:
        """Save a tombstone, and reserve its fact's id."""
        self.tombstones.put(tombstone)
        self.reserve(tombstone.fact_id)

    def erase(self, facts: Sequence[Fact], *, add_tombstone: bool = True, with_author: bool = False) -> list[Fact]:
        """Physically remove facts, their merged copies and all that is tied to them. Return the erased facts.

        With `add_tombstone` tombstones stay. Facts that go `with_author` were not forgotten: others' messages stay.
        """
        copies = self.get_many(copy for fact in facts for copy in fact.merged_from)
        gone = {fact.id: fact for fact in (*facts, *copies)}
        if not gone:
            return []
        self.note_erasure()
        if add_tombstone and not with_author:
            self.set_state(last_forget=self.state.erasures, forgot_at=max(self.now, self.state.forgot_at))
        for fact in gone.values():
            self._forget_texts(fact)
            self.rows.delete_fact(fact.id)
            self.counters.drop(fact.id)
            self._postings.set(fact.id, None)
            self.touched[fact.id] = None
            self.records(ERASED).put(fact.uid, fact.uid)
            if add_tombstone:
                self.add_tombstone(
                    replace(
                        self.tombstones.make(fact.id, [version.text for version in fact.versions]),
                        refs=tuple(self.ref(fact, version) for version in fact.versions),
                        erasure=self.state.erasures,
                        next_id=self.state.next_id,
                        with_author=with_author,
                    )
                )
        for target in self.get_many({fact.merged_into for fact in facts if fact.merged_into is not None}):
            self.put(self._without_copies(target, gone))
        self.drop_about(gone, sparing=JOURNAL.name if with_author else "")
        texts = list({version.text for fact in gone.values() for version in fact.versions})
        if add_tombstone:
            lookup_log.drop_mentions(self, texts)
        sources.note(self, gone.values())
        links.release(self, list(gone.values()))
        return list(gone.values())

    def note_erasure(self) -> None:
        """Mark this transaction as one that removes text for good."""
        self.set_state(erasures=self._saved.erasures + 1, erased_at=max(self.now, self.state.erased_at))
        self.mark_unsettled()
        self.scrub()

    def reindex(self, fact: Fact) -> None:
        """Update a live fact in the search index, or remove a closed one."""
        version, writer = fact.latest, writer_of(fact)
        document = Document(
            id=fact.id,
            text=version.text,
            keywords=(*fact.keywords, *filter(None, (tag.strip() for tag in fact.tags.split(",")))),
            entities=links.spellings(self, fact),
            labels=(f"category:{fact.category}", *links.labels(self, fact)),
            author=version.author.key if version.author else "",
            session=(version.by and version.by.session_id) or "",
            at=version.recorded_at,
            trust=fact.trust,
            author_name=(writer and writer.author_name) or "",
            author_id=writer.person.id if writer and writer.person else "",
            day=version.recorded_on,
        )
        self._postings.set(fact.id, document if fact.live else None)

    def rebuild_index(self) -> None:
        """Rebuild the search index from the facts."""
        self._postings.clear()
        links.refile(self)
        for fact in self.facts():
            self.reindex(fact)
        self.set_state(analyser=_analyser())

    def finish(self) -> None:
        """Write the buffered changes. The catalog calls it before the commit."""
        self._postings.flush()
        if self.state.erasures != self._saved.erasures:
            self._postings.evict()
        if self.state != self._saved:
            self.rows.set_meta("state", STATE.seal(self.sealer, "", self.state))

    def _without_copies(self, target: Fact, gone: Mapping[int, Fact]) -> Fact:
        """Return the merge target without its erased copies and the keywords that they gave it.

        Those keywords can reveal as much as the copies' text.
        """
        left = self.get_many(copy for copy in target.merged_from if copy not in gone)
        lost = {word for copy in target.merged_from if copy in gone for word in gone[copy].keywords}
        lost -= {word for copy in left for word in copy.keywords}
        keywords = tuple(word for word in target.keywords if word not in lost)
        return replace(target, merged_from=tuple(copy.id for copy in left), keywords=keywords)

    def _digest(self, text: str) -> bytes:
        return self.sealer.digest("text", normalise(text))

    def _file_texts(self, fact: Fact, edited: Sequence[Version], before: Sequence[Version]) -> None:
        """Bring the digests of a fact's texts up to date, given the part of its history that was edited."""
        texts, old_texts = ({version.text for version in versions} for versions in (edited, before))
        if gone := old_texts - texts:
            for text in gone:
                self.rows.drop_text(self._digest(text), fact.id)
            texts, old_texts = {version.text for version in fact.versions}, set()  # one that stays may share a digest
        for digest in set(map(self._digest, texts - old_texts)):
            self.rows.add_text(digest, fact.id)

    def _forget_texts(self, fact: Fact) -> None:
        for version in fact.versions:
            self.rows.drop_text(self._digest(version.text), fact.id)


def _analyser() -> str:
    return fingerprint() + links.fingerprint()


def id_in(ref: str) -> int:
    """Return the fact's id in a ref."""
    return int(ref.partition("_")[0])
