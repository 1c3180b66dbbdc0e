"""The checks that `doctor` runs on promotion. They change nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...scopes.errors import StoreError
from ...scopes.scope import Grant
from ...scopes.selector import format_selector
from ...store.catalog import StoreSummary
from ...store.journal import JOURNAL
from .. import ledger
from ..confirm.candidates import short_id
from ..confirm.consent import subjects_of
from ..confirm.members import Members
from ..confirm.support import Support
from ..context import PromotionContext
from ..ledger import LedgerEntry
from ..policy import TARGETS, Target
from ..shared import readable_notes, shared_memory, within_limit
from .history import LAST_NIGHT
from .lock import was_interrupted


@dataclass(frozen=True)
class Problem:
    """A problem or a warning about promotion, with its remedy."""

    code: str
    message: str
    remedy: str
    is_warning: bool = False


def problems(context: PromotionContext) -> list[Problem]:
    """Return all promotion problems. Raise a StoreError only when the registry or the key cannot be read."""
    stores = readable_stores(context) if context.settings.promote_from or context.settings.preferences_from else []
    return [
        *_check_files(context),
        *_check_settings(context, stores),
        *_check_min_authors(context, stores),
        *_check_personal_entries(context),
    ]


def last_night(context: PromotionContext) -> float | None:
    """Return when the last nightly run finished."""
    with context.catalog.registry.read() as registry:
        last = registry.records(LAST_NIGHT).get("")
    return last.at if last else None


def readable_stores(context: PromotionContext) -> list[StoreSummary]:
    """Return a summary of every readable store. The file check reports the others."""
    return list(context.catalog.summaries())


def _check_files(context: PromotionContext) -> Iterator[Problem]:
    entries = ledger.entries(context)
    if any(entry.unfinished for entry in entries):
        yield Problem("unfinished_apply", "A promotion or retraction was interrupted.", "Run `bulkhead nightly`.")
    elif was_interrupted(context):
        yield Problem("unfinished_night", "The last nightly run was interrupted.", "Run `bulkhead nightly`.")
    for target in TARGETS:
        if not shared_memory(context).in_files:
            yield from _check_notes(context, target, entries)
        try:
            file = shared_memory(context).read(target, entries)
        except StoreError as error:
            yield Problem("memory_unreadable", str(error), "Fix it: promotion there is held up meanwhile.")
            continue
        expected = (entry for entry in entries if entry.target == target and entry.is_expected and not entry.missing)
        if gone := sum(entry.found_in(file) is None for entry in expected):
            yield Problem(
                "entry_missing",
                f"Promoted entries that are no longer in {target} as written: {gone}.",
                "The next run takes them as deleted for good. Remove any reworded copy: forget cannot reach it.",
            )


def _check_notes(context: PromotionContext, target: Target, entries: Sequence[LedgerEntry]) -> Iterator[Problem]:
    """Check this machine's file, where it should hold only notes."""
    notes, lines = readable_notes(context, target), shared_memory(context).promoted(target, entries)
    if left_out := len(lines) - len(within_limit(lines, notes, context.limit(target))):
        yield Problem(
            "entries_left_out",
            f"Promoted entries that this machine's prompts lack, as they do not fit beside its {target}: {left_out}.",
            "Shorten that file, retract or edit entries, or raise the limit.",
        )
    with context.catalog.registry.read() as registry:
        copies = sum(note in lines or ledger.was_retracted(registry, note) for note in notes.entries)
    if copies:
        yield Problem(
            "entry_copied",
            f"Entries of this machine's {target} that repeat one that is or was promoted: {copies}.",
            f"Delete them from {context.path(target)}: forget cannot reach them there.",
            is_warning=True,
        )


def _check_settings(context: PromotionContext, stores: Sequence[StoreSummary]) -> Iterator[Problem]:
    settings = context.settings
    for number, listing in enumerate(settings.promote_from):
        for selector in listing.match:
            if not any(selector.selects(store.scope, store.audience) for store in stores):
                name = f" ({format_selector(selector.scope())})" if selector.is_exact else ""
                yield Problem(
                    "no_such_store",
                    f"chat_stores.promote_from.{number}{name} matches no store that can be read.",
                    "Unless nobody has spoken there yet, compare it with `bulkhead scopes list`. A DM is "
                    "person:PLATFORM:ID, a room is room:NAME, and a chat that moved needs its new id.",
                    is_warning=True,
                )
    for number, selector in enumerate(settings.preferences_from):
        if not (selector.is_exact and "USER.md" in context.targets(selector.scope(), None)):
            yield Problem(
                "not_an_owner",
                f"chat_stores.preferences_from.{number} is not an owner's private store or the profile.",
                "Write it as person:PLATFORM:ID, and list that person under owners.",
            )
    if settings.min_days > settings.journal_days + 1:
        yield Problem("journal_too_short", "The journal never holds min_days days.", "Raise chat_stores.journal_days.")


def _check_min_authors(context: PromotionContext, stores: Sequence[StoreSummary]) -> Iterator[Problem]:
    for store in stores:
        needed = Support.needed(context.settings, store.scope).authors
        if needed == 1 or not store.has_journal or not context.targets(store.scope, store.audience):
            continue
        with suppress(StoreError):
            with context.catalog.snapshot(Grant(store.scope)) as opened:
                speakers = {(message.by.person, message.by.is_one_to_one) for message in opened.records(JOURNAL)}
            nameless = not any(person for person, _ in speakers)
            alone = len(speakers) == 1 and all(one_to_one for _, one_to_one in speakers)
            if speakers and (nameless or alone):
                cause = "the host names no authors there" if nameless else "it is a one-to-one chat"
                yield Problem(
                    "no_authors",
                    f"{format_selector(store.scope)} can never reach min_authors ({needed}): {cause}.",
                    "Set chat_stores.min_authors to 1, best with mode: review, or have the host pass each author "
                    "(on Telegram, turn observe_unmentioned_group_messages off).",
                )


def _check_personal_entries(context: PromotionContext) -> Iterator[Problem]:
    """Report entries that look personal, and that neither their subject nor the operator has allowed."""
    unvetted = defaultdict(list)
    for entry in ledger.entries(context) if context.settings.personal != "promote" else ():
        if not (entry.missing or any(source.consents or source.approved for source in entry.sources)):
            for source in entry.standing[:1]:
                if not context.settings.is_private(source.scope):
                    unvetted[source.scope].append((source.ref, entry.line))
    for scope, published in unvetted.items():
        with suppress(StoreError), context.catalog.snapshot(Grant(scope)) as store:
            members = Members.of(store, store.facts(closed=True))
            for message in store.records(JOURNAL):
                members.meet(message)
            for ref, line in published:
                if (fact := store.current(ref)) and subjects_of(fact, members):
                    yield Problem(
                        "personal_entry",
                        f"A published entry looks personal, and nobody has allowed it: {line}",
                        f"bulkhead promotions retract {short_id(store.name, ref)}, or approve it to keep it",
                        is_warning=True,
                    )
