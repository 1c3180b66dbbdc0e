"""Facts that are permanently marked to stay in their own chat."""

from collections.abc import Iterable
from dataclasses import replace

from ...store.claims.compare import compare
from ...store.claims.vetoes import Remark
from ...store.fact import Fact, Kept
from ...store.store import Store
from .prefilter import are_near, facts_near, stems_of

_MIN_SHARED_STEMS, _CONFIDED_SHARE = 0.75, 0.5


def keep(store: Store, facts: Iterable[Fact], why: Kept) -> None:
    """Mark these facts and their paraphrases to stay in the chat.

    The store is then unsettled until their entries are withdrawn.
    """
    for given in facts:
        marked = replace(given, kept=why)
        others = (fact for fact in store.get_many(facts_near(store.index(), given.text)) if covers(marked, fact.text))
        for fact in store.get_many({given.id, *(other.id for other in others)}):
            if fact.kept not in {"private", why}:
                store.put(replace(fact, kept=why))


def is_confided_in(fact: Fact, words: str) -> bool:
    """Return whether a message that asks for confidentiality contains most of this fact."""
    return Remark(fact.text, words).share > _CONFIDED_SHARE


def covers(kept: Fact, text: str) -> bool:
    """Return whether a text would reveal a fact that must stay in its chat.

    Refusing to publish one value does not block the correct value.
    """
    ours, theirs = stems_of(kept.text), stems_of(text)
    if len(ours & theirs) < max(min(len(ours), 2), 1) or not are_near(ours, theirs, _MIN_SHARED_STEMS):
        return False
    return kept.kept == "private" or compare(kept.text, text).same
