"""The evidence that one message gives for or against a fact. Every kind of evidence is decided here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ...scopes.caller import Caller, Person
from ...scopes.scope import Scope
from ...store.claims.compare import is_about_its_author
from ...store.claims.stance import Stance, stances
from ...store.claims.vetoes import Remark, Veto
from ...store.fact import Fact
from ...store.journal import Message
from ...store.speakers import writer_of

OF_ONE_PERSON = frozenset({"person", "member", "profile", "project"})
RULES_VERSION = 2  # raise it with any change to the rules' verdicts: the next nightly run rereads each journal
_VETOES_IGNORED_FOR_CONSENT = frozenset({Veto.WISH, Veto.UNRELATED, Veto.NOT_IN_VIEW})  # "every chat may know"

Kind = Literal["stated", "reported", "near_miss"]
Reporter = Literal["model", "application", "capture"]


@dataclass(frozen=True)
class Evidence:
    """A link from a fact to a message that supports or denies it.

    It holds no text: a quote is looked up in the journal, and so disappears with its message.
    """

    ref: str
    message: str
    at: float
    person: Person | None = None
    denies: bool = False
    upheld: bool | None = None  # the judge's verdict
    kind: Kind = "stated"
    found_by: Literal["rules"] | Reporter = "rules"
    assent: bool = False  # the message says yes, and nothing of the fact

    @property
    def key(self) -> str:
        """Return the key of this pair of fact and message."""
        return f"{self.ref} {self.message}"

    @property
    def decided_by(self) -> str:
        """Return what decided this evidence: the judge, the rules or a reporter."""
        return "judge" if self.kind == "near_miss" and self.upheld is not None else self.found_by


@dataclass(frozen=True)
class Report:
    """A report that a message's author stated or agreed with a fact."""

    by: Reporter
    in_view: bool = False
    new: bool = False  # the fact's text was made from this message
    permitted: bool = False  # they were asked whether every chat may know it, and say so in as many words


def weigh(
    scope: Scope, facts: Mapping[str, Fact], message: Message, report: Report | None = None
) -> Iterator[Evidence | Veto]:
    """Yield for each fact the evidence that the message gives, or the veto against it. `facts` is keyed by ref.

    With a report, whatever passes the vetoes is reported evidence. Without one, the rules may find the fact stated
    or denied, and what merely passes the vetoes is a near miss: so pass only facts that share many of its words.
    """
    by = message.by
    for (ref, fact), stance in zip(facts.items(), stances_on(scope, [*facts.values()], message.text, by), strict=True):
        row = Evidence(ref, message.key, message.at, by.person)
        if report is None and stance is not Stance.UNRELATED:
            yield replace(row, denies=stance is Stance.DENIES)
            continue
        remark = Remark(fact.text, message.text, fact.keywords)
        veto = remark.veto(
            stance, by.author_name, in_view=bool(report and report.in_view), new=bool(report and report.new)
        )
        if remark.touches and _is_about_other_person(scope, fact, message.text, by):
            yield Veto.OTHER_PERSON
        elif veto and not (report and report.permitted and veto in _VETOES_IGNORED_FOR_CONSENT):
            yield veto
        elif report:
            yield replace(row, kind="reported", found_by=report.by, assent=not remark.touches)
        else:
            yield replace(row, kind="near_miss")


def stances_on(scope: Scope, facts: Sequence[Fact], words: str, by: Caller) -> list[Stance]:
    """Return the rules' verdict on each fact."""
    found = stances([fact.text for fact in facts], words, by.author_name) if facts else []
    return [
        Stance.UNRELATED if stance is Stance.UNRELATED or _is_about_other_person(scope, fact, words, by) else stance
        for fact, stance in zip(facts, found, strict=True)
    ]


def _is_about_other_person(scope: Scope, fact: Fact, words: str, by: Caller) -> bool:
    """Return whether the fact and the message are about different speakers.

    What Bob says of himself is neither for nor against Ann's "I'm vegan".
    """
    own = scope.kind in OF_ONE_PERSON or (
        by.person is not None and (writer := writer_of(fact)) is not None and by.person == writer.person
    )
    return not own and is_about_its_author(fact.text, words)
