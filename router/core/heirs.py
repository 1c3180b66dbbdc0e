"""Who keeps a fact when its author is erased: another member who stated it too, if it is about nobody."""

from collections.abc import Iterable, Iterator

from ...promotion.confirm import evidence
from ...promotion.confirm.consent import subjects_of
from ...promotion.confirm.members import Members
from ...promotion.confirm.prefilter import facts_near
from ...promotion.confirm.support import grounds_of
from ...promotion.confirm.verdicts import Evidence, weigh
from ...promotion.context import PromotionContext
from ...scopes.caller import Caller, Person
from ...scopes.scope import Grant, Scope
from ...store.fact import Fact
from ...store.store import Store
from ...store.text.memo import reusing_analysis


@reusing_analysis()
def find_heirs(context: PromotionContext, scope: Scope, person: Person) -> dict[str, Caller]:
    """Return the heirs in a live store, by ref. It also reads the journal, with the store closed meanwhile."""
    with context.catalog.snapshot(Grant(scope)) as store:
        facts = {fact.id: (store.ref(fact), fact) for fact in _written_by(store, person)}
        index, members = store.index(), Members.of(store, store.facts(closed=True) if facts else ())
    said: list[Evidence] = []
    for _, message in evidence.iter_messages(context, scope, 0) if facts else ():
        members.meet(message)
        if message.by.person not in {None, person}:
            near = (facts[each] for each in facts_near(index, message.text, message.by.author_name) if each in facts)
            said += [row for row in weigh(scope, dict(near), message) if isinstance(row, Evidence)]
    with context.catalog.snapshot(Grant(scope)) as store:
        return heirs_in(store, person, members, said)


def heirs_in(
    store: Store, person: Person, members: Members | None = None, said: Iterable[Evidence] = ()
) -> dict[str, Caller]:
    """Return the heirs that an open store's records and these further statements show, by ref."""
    members = members or Members.of(store, store.facts(closed=True))
    stated: dict[str, list[Person | None]] = {}
    for row in said:
        if row.kind != "near_miss" and not row.denies:
            stated.setdefault(row.ref, []).append(row.person)
    heirs = {}
    for fact in _written_by(store, person):
        ref = store.ref(fact)
        others = (other for other in (*_witnesses(store, fact), *stated.get(ref, ())) if other and other != person)
        if (heir := next(others, None)) and not fact.kept and subjects_of(fact, members) is None:
            name = members.names.get(heir, (None,))[-1]
            heirs[ref] = Caller(platform=heir.platform, workspace=heir.workspace, author_id=heir.id, author_name=name)
    return heirs


def _written_by(store: Store, person: Person) -> Iterator[Fact]:
    return (fact for fact in store.facts() if fact.latest.author == person and not fact.is_shared_copy)


def _witnesses(store: Store, fact: Fact) -> Iterator[Person | None]:
    ref = store.ref(fact)
    yield from (confirmation.person for confirmation in fact.confirmations if confirmation.heard)
    yield from (row.person for row in store.records(evidence.REPORTS).about(fact.id) if row.ref == ref)
    yield from (ground.person for ground in grounds_of(store, ref))
