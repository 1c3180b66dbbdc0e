"""The journal's messages about a fact that is being forgotten.

They are found before the store is locked, since a journal can be long, and deleted together with the fact.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from ...promotion.confirm import evidence
from ...promotion.confirm.prefilter import facts_near
from ...promotion.confirm.verdicts import Evidence, stances_on, weigh
from ...scopes.caller import Caller
from ...scopes.scope import Grant
from ...store.claims.mentions import Mentions
from ...store.claims.stance import Stance
from ...store.fact import Fact
from ...store.journal import JOURNAL, JOURNAL_WORDS, Message, Speaker, Words
from ...store.store import Store
from ...store.text.memo import reusing_analysis
from ..core.call import Call

_PAGE = 2000


class Traces:
    """The messages that go with a fact and its merged copies, and the denials of other facts that they hold."""

    def __init__(self, call: Call, grant: Grant, facts: Sequence[Fact]) -> None:
        self._call, self._grant, self._facts = call, grant, facts
        self._ids, self._texts = {fact.id for fact in facts}, _texts_of(facts)
        authors = (version.by for fact in facts for version in fact.versions)
        self._involved = {by.author_id for by in (call.caller, *authors) if by}
        self._mentions = Mentions(self._texts)
        self._position = 0
        self._found: set[str] = set()
        self._denials: list[Evidence] = []

    def are_of(self, facts: Sequence[Fact]) -> bool:
        """Return whether the search was for these facts, with the texts that they have now."""
        return ({fact.id for fact in facts}, _texts_of(facts)) == (self._ids, self._texts)

    @reusing_analysis()
    def find(self) -> None:
        """Read the messages that have not been read yet. Outside a transaction, it locks only to fetch a page."""
        while True:
            with self._call.reading(self._grant) as store:
                page = list(islice(store.records(JOURNAL_WORDS).scan(self._position), _PAGE))
            self._position = page[-1][0] if page else self._position
            self._take([words.key for _, words in page if self._is_mention(words)], tied=False)
            if len(page) < _PAGE:
                break
        with self._call.reading(self._grant) as store:
            tied = {words.key for each in self._ids for words in store.records(JOURNAL_WORDS).about(each)}
        self._take(tied - self._found, tied=True)

    def drop(self, store: Store) -> None:
        """Delete the messages, with any that came since `find`. Their denials of other facts stand without them."""
        self.find()
        for row in self._denials:
            evidence.keep_denial(store, row)
        for key in self._found:
            store.records(JOURNAL).delete(key)

    def _is_mention(self, words: Words) -> bool:
        return self._mentions.are_in(words.text, words.by.author_name, loosely=self._is_involved(words.by))

    def _take(self, keys: Collection[str], *, tied: bool) -> None:
        if not keys:
            return
        with self._call.reading(self._grant) as store:
            index, messages = store.index(), list(filter(None, map(store.records(JOURNAL).get, keys)))
        for message in messages:
            others = self._load(set(facts_near(index, message.text, message.by.author_name)) - self._ids)
            rows = [row for row in weigh(self._grant.scope, others, message) if isinstance(row, Evidence)]
            stated = [others[row.ref] for row in rows if row.kind == "stated" and not row.denies]
            if tied or not self._belongs_to_another(message, stated):
                self._found.add(message.key)
                if not self._call.settings.chat_stores.excludes(message.text, message.by):
                    self._denials += [row for row in rows if row.denies]

    def _load(self, ids: set[int]) -> dict[str, Fact]:
        if not ids:
            return {}
        with self._call.reading(self._grant) as store:
            return {store.ref(fact): fact for fact in store.get_many(ids) if fact.live}

    def _belongs_to_another(self, message: Message, stated: Sequence[Fact]) -> bool:
        """Return whether the message only states a fact that stays, and so gives away no more than that fact does.

        Otherwise adding and forgetting the opposite of a fact, or a part of it, would erase that fact's support.
        """
        alike = [fact for fact in stated if self._mentions.are_in(fact.text)]
        if any(fact.id < min(self._ids) and not self._is_involved(fact.latest.by) for fact in alike):
            return True
        return bool(alike) and Stance.SUPPORTS not in stances_on(
            self._grant.scope, self._facts, message.text, message.by
        )

    def _is_involved(self, by: Caller | Speaker | None) -> bool:
        return by is not None and by.author_id in self._involved


def with_copies(store: Store, fact: Fact) -> list[Fact]:
    """Return a fact and the copies that were merged into it."""
    return [fact, *store.get_many(fact.merged_from)]


def _texts_of(facts: Iterable[Fact]) -> set[str]:
    return {version.text for fact in facts for version in fact.versions}
