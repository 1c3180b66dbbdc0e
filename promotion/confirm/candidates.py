"""Candidates for promotion: a promoted store's facts, each with its evidence, failed gates and score."""

import hashlib
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ...scopes.caller import Person
from ...scopes.scope import Grant, Scope
from ...store.catalog import StoreSummary
from ...store.claims.compare import compare, is_preference
from ...store.fact import Fact
from ...store.privacy.confidence import asks_confidence
from ...store.speakers import are_of_two
from ...store.text.dates import event_day
from ...store.text.durations import DAY
from ...store.text.screen import one_line, screen
from ..context import PromotionContext
from ..ledger import line_of
from ..policy import Policy, Target
from ..question_queue import ASKED, PendingQuestion
from .consent import CONSENTS, Subjects, subjects_of
from .evidence import gather
from .holds import covers
from .meaning import Embed
from .members import Members
from .prefilter import facts_near
from .support import HOURS_APART, Support
from .verdicts import Evidence

_JOINER = "\u200d"  # part of many emoji, but the host blocks any entry that has one
_ID_LETTERS, _ID_LENGTH = "ghjkmnpqrstuvwxyz", 6  # none that looks like a digit, or like a store's label
SHORT_ID = re.compile(f"[{_ID_LETTERS}]{{{_ID_LENGTH}}}")
FORCE_OPENS = frozenset({"min_days", "min_authors", "denied", "overtaken", "inferred", "trust", "citations"})
_KEPT_REASONS = {"private": "its chat asked to keep it there", "refused": "its chat was asked, and said no"}


@dataclass(frozen=True)
class PromotionChecks:
    """Checks supplied by the caller, because they need data that this package cannot access."""

    host_blocks: Callable[[str], bool] = lambda text: False
    citations_stand: Callable[[Scope, Fact], bool] = lambda scope, fact: not fact.citations
    main_account: Callable[[Person], Person] = lambda person: person  # linked accounts are one author
    min_trust: float = 0.0
    judge_mode: str = "off"
    embedder: Callable[[Scope], Embed | None] = lambda scope: None  # the built-in model, where the scope may use it


@dataclass(frozen=True)
class Hold:
    """The reason that a fact is not promoted. It never quotes stored text."""

    gate: str
    reason: str
    unagreed: bool = False  # nobody, or only one person, has said it


@dataclass(frozen=True)
class Candidate:
    """A live fact of a promoted store, with everything needed to decide whether to publish it."""

    policy: Policy = field(repr=False)
    checks: PromotionChecks = field(repr=False)
    store: StoreSummary
    ref: str
    fact: Fact = field(repr=False)
    evidence: Sequence[Evidence] = ()
    asked_at: float | None = None  # when its chat was asked about a denial
    near: Callable[[str], Iterable[Fact]] = field(default=lambda text: (), repr=False)  # in its own store
    kept: Sequence[Fact] = field(default=(), repr=False)  # facts that must stay in this chat
    members: Members = field(default_factory=Members, repr=False)
    consents: frozenset[Person] = frozenset()
    approval: Literal["approved", "forced"] | None = None  # given by the operator

    @property
    def id(self) -> str:
        """Return the short id that the operator uses for this fact."""
        return short_id(self.store.name, self.ref)

    @cached_property
    def subjects(self) -> Subjects | None:
        """Return the people that the fact concerns, or None if it is not personal or is exempt from that check."""
        settings = self.policy.settings
        exempt = settings.is_private(self.store.scope) or settings.personal == "promote"
        return None if exempt else subjects_of(self.fact, self.members)

    @cached_property
    def target(self) -> Target | None:
        """Return the shared file that the fact would be written to, or None if there is none."""
        targets = self.policy.targets(self.store.scope, self.store.audience)
        if "USER.md" in targets and is_preference(self.fact.text):
            return "USER.md"
        return "MEMORY.md" if "MEMORY.md" in targets else None

    @property
    def label(self) -> str:
        """Return the prefix that `promote_from` sets for the entry. Only MEMORY.md entries have one."""
        listed = self.policy.settings.label_of(self.store.scope, self.store.audience)
        return listed if listed and self.target == "MEMORY.md" else ""

    @cached_property
    def body(self) -> str:
        """Return the fact's text on one line."""
        return one_line(self.fact.text)

    @property
    def needed(self) -> Support:
        """Return the support needed to confirm a fact in this store."""
        return Support.needed(self.policy.settings, self.store.scope)

    @cached_property
    def statements(self) -> list[Evidence]:
        """Return the evidence that counts as support."""
        return [row for row in self.evidence if self.counts(row)]

    def counts(self, row: Evidence) -> bool:
        """Return whether an evidence row counts as support in the current judge mode."""
        mode = self.checks.judge_mode
        if row.kind == "near_miss":
            return mode == "confirm" and bool(row.upheld)
        return not row.denies and (mode != "veto" or bool(row.upheld))

    @property
    def near_misses(self) -> list[Evidence]:
        """Return the near misses that the judge has not decided."""
        return [row for row in self.evidence if row.kind == "near_miss" and row.upheld is None]

    @cached_property
    def claims(self) -> list[Evidence]:
        """Return the statements, plus those that the judge has vetoed or has yet to review."""
        return [row for row in self.evidence if self.counts(row) or not (row.denies or row.kind == "near_miss")]

    @cached_property
    def support(self) -> Support:
        """Return the number of days and authors behind the fact's statements."""
        return self.support_in(self.statements)

    @property
    def is_confirmed(self) -> bool:
        """Return whether the fact has the support that it needs."""
        return self.support.reaches(self.needed)

    def support_in(self, rows: Iterable[Evidence]) -> Support:
        """Count the days and authors in these rows. Linked accounts count as one author."""
        account = self.checks.main_account
        return Support.of((row.person and account(row.person), self.policy.day(row.at), row.at) for row in rows)

    @cached_property
    def denials(self) -> list[Evidence]:
        """Return the unresolved denials. One from before the fact was first stated is history, not a dispute."""
        first = min([self.fact.latest.recorded_at, *(row.at for row in self.claims)])
        return [row for row in self.evidence if row.denies and row.at >= first and not self._is_answered(row)]

    def _is_answered(self, denial: Evidence) -> bool:
        """Return whether the denial's author has since stated the fact, or the chat was asked and someone said yes."""
        confirmations = [(yes.person, yes.at) for yes in self.fact.confirmations if yes.heard]
        asked = self.asked_at
        if asked is not None and denial.at <= asked and any(at >= asked and at > denial.at for _, at in confirmations):
            return True
        later = [*confirmations, *((row.person, row.at) for row in self.statements)]
        return denial.person is not None and any(person == denial.person and at > denial.at for person, at in later)

    def _is_overtaken(self) -> bool:
        last = max([self.fact.latest.recorded_at, *(row.at for row in self.claims)])
        later = (other for other in self.near(self.body) if other.latest.recorded_at > last and not other.is_inference)
        return any(
            compare(self.body, other.text).conflict and not are_of_two(None, self.fact, other) for other in later
        )

    @cached_property
    def hold(self) -> Hold | None:
        """Return the first gate that the fact fails, or None."""
        return next(self.holds(), None)

    def holds(self) -> Iterator[Hold]:
        """Yield every hard gate that the fact fails, cheapest checks first."""
        if self.fact.kept:
            yield Hold("kept_here", _KEPT_REASONS[self.fact.kept])
        for holds in (self._support_holds(), self.lasting_holds(), self._personal_holds()):
            yield from (hold for hold in holds if not (self.approval == "forced" and hold.gate in FORCE_OPENS))

    def _support_holds(self) -> Iterator[Hold]:
        support, needed = self.support, self.needed
        upheld = " (counting only what the judge upheld)" if self.checks.judge_mode == "veto" else ""
        unagreed = support.authors < min(needed.authors, 2)
        if support.days < needed.days:
            state = "nobody has agreed" if unagreed else f"waiting for another day, at least {HOURS_APART} hours on"
            count = f"stated on {support.days} of the {needed.days} days needed{upheld}"
            yield Hold("min_days", f"{state}: {count}", unagreed)
        if support.authors < needed.authors:
            state = "nobody has agreed" if unagreed else "waiting for another person"
            count = f"stated by {support.authors} of the {needed.authors} people needed{upheld}"
            yield Hold("min_authors", f"{state}: {count}", unagreed)

    def _personal_holds(self) -> Iterator[Hold]:
        if (subjects := self.subjects) is None:
            return
        if self.policy.settings.personal == "never":
            yield Hold("personal", f"{subjects.description}, and chat_stores.personal is never")
        elif subjects.unreachable and not self.approval:
            yield Hold("personal", f"waiting for the operator: {subjects.description}, and no member can allow it")
        elif subjects.people - self.consents and not self.approval:
            yield Hold("personal", f"waiting for a yes from whom it concerns, or the operator: {subjects.description}")

    def lasting_holds(self) -> Iterator[Hold]:
        """Yield the failed gates that no further agreement or consent can open."""
        fact, line = self.fact, line_of(self.label, self.body)
        if not fact.kept and (asks_confidence(fact.text) or any(covers(each, fact.text) for each in self.kept)):
            yield Hold("kept_here", _KEPT_REASONS["private"])
        if self.denials:
            yield Hold("denied", "somebody in its chat denied it, and the chat has not settled that")
        if self._is_overtaken():
            yield Hold("overtaken", "a later fact of its chat contradicts it, and nobody has stated it since")
        if fact.is_inference:
            yield Hold("inferred", "it is the agent's guess, and nobody in its chat has said yes to it")
        if fact.is_shared_copy:
            yield Hold("shared_copy", "it was shared from a private chat with this one only")
        if fact.trust < self.checks.min_trust:
            yield Hold("trust", "its trust is under min_trust_threshold")
        if self.target is None:
            yield Hold("not_a_preference", "only lasting preferences are promoted from this store")
        if "§" in line or _JOINER in fact.text or screen(fact.text) or self.checks.host_blocks(line):
            yield Hold("quarantined", "Bulkhead's screen or the host's blocks it, or it holds the delimiter §")
        if event_day(fact.text, fact.latest.recorded_on):
            yield Hold("event", "it is a dated event")
        if fact.citations and not self.checks.citations_stand(self.store.scope, fact):
            yield Hold("citations", "a message that it cites is gone or has changed")

    @cached_property
    def score(self) -> float:
        """Return a score from hermes-dreaming's six signals and weights.

        It only ranks facts that passed the gates, and never admits one.
        """
        fact, days = self.fact, self.support.days
        last = max([fact.updated_at, *(row.at for row in self.statements[-1:])])
        signals = (
            (0.30, 0.6 * fact.trust + 0.4 * min(fact.helpful / 3, 1)),
            (0.24, (fact.retrievals + len(self.statements)) / 6),
            (0.15, days / 3),
            (0.15, math.exp(min(0, last - self.policy.clock()) / (30 * DAY))),
            (0.10, max((fact.updated_at - fact.created_at) / (14 * DAY), (days - 1) / 3, 0)),
            (0.06, sum(bool(tag.strip()) for tag in fact.tags.split(",")) / 3),
        )
        return round(sum(weight * min(value, 1) for weight, value in signals), 4)


def short_id(store: str, ref: str) -> str:
    """Return the id that the operator uses for a fact.

    It names one version, so an approval cannot apply to a later text.
    """
    digest = hashlib.sha256(f"{store} {ref}".encode()).digest()
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest[:_ID_LENGTH])


def survey(context: PromotionContext, checks: PromotionChecks, store: StoreSummary, *, save: bool) -> list[Candidate]:
    """Return a candidate for each live fact of a promoted store, using only that store's journal as evidence."""
    found = gather(context, store.scope, save=save, embed=checks.embedder(store.scope))
    disputed = [ref for ref, rows in found.evidence.items() if any(row.denies for row in rows)]
    with context.catalog.read(Grant(store.scope)) as open_store:
        asked = {
            ref: question.at
            for ref in disputed
            if (question := open_store.records(ASKED).get(PendingQuestion("denied", (ref,), 0).key))
        }
        index, by_id = open_store.index(), {fact.id: fact for fact in found.facts.values()}
        consents = defaultdict(set)
        for consent in open_store.records(CONSENTS):
            consents[consent.ref].add(consent.person)

    def near(text: str) -> Iterator[Fact]:
        return filter(None, map(by_id.get, facts_near(index, text)))

    return [
        Candidate(
            context,
            checks,
            store,
            ref,
            fact,
            found.evidence.get(ref, ()),
            asked.get(ref),
            near,
            found.kept,
            found.members,
            frozenset(consents[ref]),
        )
        for ref, fact in found.facts.items()
    ]
