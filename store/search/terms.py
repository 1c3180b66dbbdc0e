"""Hashed terms: all that the index knows of a text."""

from zlib import crc32

from ..text.words import words


def term(kind: str, text: str) -> int:
    return crc32(f"{kind}{text}".encode(errors="replace"))


def stems(text: str) -> set[int]:
    return {term("s", word.stem) for word in words(text) if not word.stop}
