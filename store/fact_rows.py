"""How a fact is written in its row: as JSON, and after that the pages of a long history."""

import struct
from collections.abc import Iterator
from dataclasses import replace

from .fact import Fact
from .records import RecordType
from .versions import Page, Versions

_END_OF_JSON = b"\0"
_PAGE_HEADER = struct.Struct(">IQ?I")  # its size, last number, whether any held, and its length in bytes


class _FactType(RecordType[Fact]):
    def dump(self, value: Fact) -> bytes:
        versions = value.history.packed()
        if not versions.pages:
            return super().dump(value)
        head = super().dump(replace(value, versions=(versions.first, *versions.recent)))
        pages = (_PAGE_HEADER.pack(p.size, p.last, p.held, len(p.packed)) + p.packed for p in versions.pages)
        return b"".join((head, _END_OF_JSON, *pages))

    def parse(self, plain: bytes) -> Fact:
        head, _, pages = plain.partition(_END_OF_JSON)
        fact = super().parse(head)
        if not pages:
            return fact
        return replace(fact, versions=Versions(fact.versions[0], tuple(_read_pages(pages)), tuple(fact.versions[1:])))


FACTS = _FactType("fact", Fact)


def _read_pages(plain: bytes) -> Iterator[Page]:
    end = 0
    while end < len(plain):
        size, last, held, length = _PAGE_HEADER.unpack_from(plain, end)
        end += _PAGE_HEADER.size + length
        yield Page(size, last, held, plain[end - length : end])
