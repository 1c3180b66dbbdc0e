"""Whether a text may be stored, given what was forgotten here and who has opted out."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ...scopes.errors import AccessError, InputError, StoreError
from ...store.claims.mentions import Mentions
from ...store.claims.stance import Stance, stance
from ...store.claims.vetoes import Remark
from ...store.privacy.personal import calls
from ...store.privacy.remembering import asks_to_remember
from ...store.store import Store
from ...store.text.words import words
from ...store.tombstones import Tombstone
from ..core.actor import Actor
from ..core.call import Call
from ..core.opt_outs import OPT_OUTS, has_objected, subjects_of
from .drafts import Draft, words_state

_RESTATED_SHARE = 0.7
_FORGOTTEN = "Not stored: this was forgotten on request. It can be stored again only when a person states it anew."
_JUST_FORGOTTEN = "Not stored: this may repeat what was just forgotten. Save only what this message itself tells you."


def ensure_wanted(call: Call) -> None:
    """Refuse the model's write in the turn of a person who has opted out, unless their words ask for it."""
    if call.actor is not Actor.MODEL or asks_to_remember(call.words or ""):
        return
    if _has_opted_out(call):
        raise AccessError(
            "opted_out",
            'Not stored: this person has opted out. Their words are saved only when they ask, as in "remember that…".',
        )


def _has_opted_out(call: Call) -> bool:
    """Without the registry, the chat's own store decides, so that everybody else's facts are still saved."""
    try:
        return has_objected(call.runtime, call.caller, math.inf)
    except StoreError:
        subjects = subjects_of(call.runtime, call.caller.account) if call.caller.account else []
        with call.reading() as store:
            return any(map(store.records(OPT_OUTS).get, subjects))


def ensure_not_forgotten(call: Call, store: Store, text: str) -> bool:
    """Raise if the text is or contains a forgotten one, unless this caller may store that again.

    Returns whether it had been forgotten.
    """
    tombstone = store.tombstones.find_within(text)
    if call.actor.passes_tombstones and call.caller.context == "primary":
        return tombstone is not None
    if tombstone and not _is_stated_afresh(call, tombstone, text):
        raise InputError("forgotten", _FORGOTTEN, fact_id=tombstone.fact_id)
    # A turn that forgets still has the text, so it also knows a rewording.
    forgot = call.turn.forgot if call.turn else None
    reworded = forgot and (Mentions(forgot).are_in(text) or _is_from_earlier(call, forgot, text))
    if reworded and not words_state(call, text):
        raise InputError("forgotten", _JUST_FORGOTTEN)
    return tombstone is not None


def without_forgotten(call: Call, store: Store, draft: Draft) -> Draft:
    """Return the draft without the keywords, tags and names that would bring a forgotten text back."""

    def stays(label: str) -> bool:
        return label in (draft.text or "") or store.tombstones.find_within(label) is None

    if call.actor.passes_tombstones:
        return draft
    return replace(
        draft,
        keywords=draft.keywords and tuple(filter(stays, draft.keywords)),
        tags=draft.tags and ",".join(filter(stays, draft.tags.split(","))),
        entities=draft.entities and tuple(filter(stays, draft.entities)),
    )


def _is_from_earlier(call: Call, forgot: Sequence[str], text: str) -> bool:
    """Return whether the text takes nothing from this turn's words, apart from their naming what to forget.

    It may then be the forgotten fact in words that no comparison would recognise.
    """
    named = {word.stem for each in forgot for word in words(each) if not word.stop}
    rest = " ".join(word.text for word in words(call.words or "") if word.stem not in named)
    return bool(call.words) and not Remark(text, rest).touches


def _is_stated_afresh(call: Call, tombstone: Tombstone, text: str) -> bool:
    """Return whether a turn that began after the forget says the text, if not in the same words."""
    said, name = call.words, call.caller.author_name
    if not (call.actor is Actor.MODEL and said and call.turn and call.turn.erasures >= tombstone.erasure):
        return False
    if (taken := stance(text, said, name)) is Stance.SUPPORTS:
        return True
    remark = Remark(text, said)
    if not remark.touches or remark.veto(taken, name, new=True):
        return False
    if not all(name and calls(name, word) for word in remark.unsaid):
        return False
    return asks_to_remember(said) or (remark.shows_it if tombstone.with_author else remark.share >= _RESTATED_SHARE)
