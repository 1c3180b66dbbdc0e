"""Search by words and by the built-in model together."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import regex
from numpy.typing import NDArray

from ...scopes.scope import Grant
from ...store.claims.grammar import likeliest_language, score_languages
from ...store.entities import mentions
from ...store.entities.aliases import Directory
from ...store.indexes import vectors
from ...store.privacy.speaker import is_about_author
from ...store.search import fusion
from ...store.search.index import largest
from ...store.search.match import standing
from ...store.search.message import own_words
from ...store.search.query import Flags, Floats, read
from ...store.search.rank import Query, rank
from ...store.speakers import is_anothers
from ...store.store import Store
from ...store.text.words import words
from ..core.call import Call
from ..facts.queries import Hit, prefetch
from . import embeddings

_BY_WORDS, _BY_MEANING, _EXAMINED = 40, 20, 12
_RECALLED_BY_MEANING = 3
_LONGEST_VIEW = 300
_QUESTION = regex.compile(r"(?<![^.!?\n。！？؟।])[^.!?\n。！？؟।]++[?？؟]")

_Key = tuple[int, int]  # a store's position, and a fact's id


@dataclass(frozen=True, eq=False)
class Found:
    """The best candidates for a query, in order, and what the filter needs to know of them."""

    hits: list[Hit]
    candidates: fusion.Candidates
    named: NDArray[np.int_]


def find(call: Call, query: Query) -> Found | None:
    """Gather and order the candidates. Returns None for small talk, and while the model or the vectors are not there.

    Call it with no store open: none is while the model runs.
    """
    if (encoder := embeddings.ready_model(call)) is None:
        return None
    space = embeddings.local_space(call.settings, encoder)
    with call.readable() as stores:
        search = read(query, query.now, [store.index() for _, store in stores])
        # The model cannot tell which day is tomorrow.
        if search is None or search.agenda or not _matrices(call, stores, space):
            return None
    asked = encoder.embed(_views(search.text))
    with call.readable() as stores:
        return _gather(call, query, stores, _matrices(call, stores, space), asked)


def select(call: Call, query: Query, found: Found, fitted: fusion.Constants = fusion.FITTED) -> list[Hit]:
    """Return the candidates that a search lists, or that automatic recall may show."""
    settings, floor = call.settings, call.settings.embedding_min_score
    if query.gated:
        is_set = "embedding_prefetch_facts" in settings.model_fields_set
        most = settings.embedding_prefetch_facts if is_set else _RECALLED_BY_MEANING
        close = fusion.is_close(found.candidates, found.named, floor, fitted) & bool(most)
        kept = fusion.admit(found.candidates, close, query.min_coverage, fitted)
        wordless = found.candidates.words == 0
        kept &= ~_outranked_by_own(call, query, found, kept)
        kept &= ~wordless | (np.cumsum(kept & wordless) <= most)
    else:
        kept = fusion.is_related(found.candidates, floor)
    return [hit for hit, keep in zip(found.hits, kept, strict=True) if keep]


def names_in(text: str) -> list[str]:
    """Return the capitalised names in a query.

    Embeddings put Peter's birthday very close to Lena's. Only the name tells them apart.
    """
    found = [
        text[word.start : word.end]
        for word in own_words(text, words(text))
        if not word.stop
        and text[word.start : word.end].istitle()
        and text[: word.start].rstrip(" \"'«“(¿¡")[-1:] not in ("", *".!?:\n")
    ]
    # In German every noun has a capital.
    return [] if found and likeliest_language(score_languages(text)).language == "de" else found


def _outranked_by_own(call: Call, query: Query, found: Found, kept: Flags) -> Flags:
    """Return what others said of themselves, once the asker's own fact answers "I". The words' filter does the same."""
    selves = np.zeros(len(kept), bool)
    if call.caller.audience == "group" and any(word.me for word in words(query.text)):
        selves[kept] = [is_about_author(hit.fact.text) for hit in compress(found.hits, kept)]
    others = selves.copy()
    others[selves] = [is_anothers(hit.grant.scope, hit.fact, call.caller) for hit in compress(found.hits, selves)]
    outranked: Flags = others & ~found.candidates.admitted & (selves & ~others).any()
    return outranked


def _views(text: str) -> list[str]:
    """Return the texts that stand for a message: its end, and its last question without the chatter around it."""
    views = [text, *_QUESTION.findall(text)[-1:]]
    return list(dict.fromkeys(view.strip()[-_LONGEST_VIEW:] for view in views))


def _matrices(call: Call, stores: Sequence[tuple[Grant, Store]], space: vectors.Space) -> dict[int, vectors.Matrix]:
    matrices = {}
    for source, (grant, store) in enumerate(stores):
        if embeddings.is_allowed(call, grant):
            with call.tolerating(grant):
                matrices[source] = vectors.load(store, space)
    return {source: matrix for source, matrix in matrices.items() if matrix.count}


def _gather(
    call: Call,
    query: Query,
    stores: Sequence[tuple[Grant, Store]],
    matrices: dict[int, vectors.Matrix],
    asked: vectors.Floats,
) -> Found:
    indexes, wide = [store.index() for _, store in stores], replace(query, limit=max(query.limit, _BY_WORDS))
    admitted = {(each.source, each.fact_id): each for each in rank(indexes, wide)} if query.gated else {}
    matched = admitted | {(each.source, each.fact_id): each for each in rank(indexes, replace(wide, gated=False))}
    closeness: dict[_Key, float] = {}
    for source, matrix in matrices.items():
        ids, values = matrix.closeness(asked)
        index = indexes[source]
        allowed = np.isin(ids, index.facts["id"][index.allowed(query.min_trust, query.label)])
        ids, values = ids[allowed], values[allowed]
        wanted = np.isin(ids, [fact_id for at, fact_id in matched if at == source])
        wanted[largest(values.astype(float), max(query.limit, _BY_MEANING))] = True
        closeness.update(zip(((source, each) for each in ids[wanted].tolist()), values[wanted].tolist(), strict=True))

    keys = list(dict.fromkeys((*matched, *closeness)))
    every = fusion.Candidates(
        words=np.array([matched[key].score if key in matched else 0.0 for key in keys]),
        closeness=np.array([closeness.get(key, np.nan) for key in keys]),
        admitted=np.array([key in admitted for key in keys], bool),
        searched=sum(map(len, indexes)),
        asked_words=sum(not word.stop for word in words(query.text)),
    )
    by_words, by_meaning = fusion.scores(every, call.settings.embedding_weight)
    by_meaning *= _standing(stores, keys, query)
    hits, places = [], []
    examined = np.argsort(-(by_words + by_meaning), kind="stable")[: max(query.limit, _EXAMINED)].tolist()
    prefetch(stores, [keys[place] for place in examined])
    for place in examined:
        (grant, store), ranked = stores[keys[place][0]], matched.get(keys[place])
        # Halved, since each of the two reaches about 1.
        why = {name: part * by_words[place] / ranked.score / 2 for name, part in ranked.why.items()} if ranked else {}
        why = {name: float(part) for name, part in (why | {"meaning": by_meaning[place] / 2}).items()}
        with call.tolerating(grant):
            fact = store.indexed(keys[place][1])
            hits.append(Hit(grant, fact, store.ref(fact), min(max(sum(why.values()), 0.0), 1.0), why, not ranked))
            places.append(place)
    best = replace(every, words=every.words[places], closeness=every.closeness[places], admitted=every.admitted[places])
    return Found(hits, best, _named(dict(stores), hits, query.text if query.gated else ""))


def _standing(stores: Sequence[tuple[Grant, Store]], keys: Sequence[_Key], query: Query) -> Floats:
    """Return each fact's factor for trust and age, which the word scores hold already."""
    tables = [store.index().facts for _, store in stores]
    rows = [tables[source][tables[source]["id"].searchsorted(fact_id)] for source, fact_id in keys]
    trust, age = standing(np.array(rows, tables[0].dtype), query)
    return trust * age


def _named(stores: dict[Grant, Store], hits: Sequence[Hit], text: str) -> NDArray[np.int_]:
    """Return 1 for a fact that has one of the text's names, -1 for one that lacks them all, and otherwise 0."""
    names, named = names_in(text)[:_EXAMINED], np.zeros(len(hits), int)
    entities = {grant: [Directory(store).resolve(name) for name in names] for grant, store in stores.items()}
    for place, hit in enumerate(hits if names else ()):
        if any(mentions.is_about(hit.fact, entity) for entity in entities[hit.grant]):
            named[place] = 1
        elif _script_of(hit.fact.text) in map(_script_of, names):  # "Омар" may be "Omar"
            named[place] = -1
    return named


def _script_of(text: str) -> str:
    return next((unicodedata.name(letter, "").partition(" ")[0] for letter in text if letter.isalpha()), "")
