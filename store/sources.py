"""Which messages of the host's transcripts erased facts came from. Only ids and times are kept."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from .fact import Fact
from .records import RecordStore, RecordType


@dataclass(frozen=True)
class Sources:
    """The messages of one session that erased facts were captured from, by time, or that they cited, by id."""

    times: tuple[float, ...] = ()
    messages: tuple[int, ...] = ()


SOURCES = RecordType("erased sources", Sources)  # by session id


def note(record_store: RecordStore, erased: Iterable[Fact]) -> None:
    """Record the sources of these facts. One that the model saved needs no record: its call is in the transcript."""
    times: defaultdict[str, set[float]] = defaultdict(set)
    messages: defaultdict[str, set[int]] = defaultdict(set)
    for fact in erased:
        for version in fact.versions:
            if version.via == "capture" and version.by and version.by.session_id:
                times[version.by.session_id].add(version.recorded_at)
        for citation in fact.citations:
            messages[citation.session].add(citation.message)
    records = record_store.records(SOURCES)
    for session in times.keys() | messages.keys():
        known = records.get(session) or Sources()
        merged = sorted({*known.times, *times[session]}), sorted({*known.messages, *messages[session]})
        records.put(session, Sources(tuple(merged[0]), tuple(merged[1])))
