"""Keeping one member's facts from filling a whole answer."""

from dataclasses import replace

from ...store.search.rank import Query
from ..core.call import Call
from ..facts.queries import Hit, search_words, with_valid_citations


def with_another_author(call: Call, query: Query, hits: list[Hit], places: int) -> list[Hit]:
    """If one person wrote the first `places` hits, give the last of them to the best answer by anybody else.

    It applies where members cannot edit each other's facts, since there a few near copies would hide one just as well.
    """
    authors = {hit.fact.latest.author for hit in hits[:places]}
    # A fact without an author may be the same person's, through a scheduled job.
    if call.access.policy.forget_by != "author" or len(hits) < places or len(authors - {None}) > 1:
        return hits
    left_out = tuple(author.key if author else "" for author in authors)
    with call.readable() as stores:
        found = search_words(call, stores, replace(query, limit=1, without_authors=left_out))
    others = with_valid_citations(call, found)
    rest = (hit for hit in hits[places - 1 :] if all(hit.ref != other.ref for other in others))
    return [*hits[: places - 1], *others, *rest]
