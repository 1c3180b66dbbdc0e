"""The text of Markdown blocks, and where one fact in it ends and the next begins."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markdown_it.tree import SyntaxTreeNode as Node

# Pasted text has bullets of its own, and no-break spaces where markup needs plain ones.
_BULLET = re.compile(r"^([ \t]*)[•◦▪‣]\s+")
_MARKER = re.compile(r"^\s*(?:[-*+>]|#+|[0-9]+[.)])\s+")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[.!?؟।]\s)|(?<=[。！？\n])")
_OPEN_END = re.compile(r"(?:,|\b[^\W\d]{1,3}|\bwith|\bfrom)$")  # a comma, or a word as short as "by" and "the"
_STOPS = tuple(".!?؟।。！？")
_WRAPPED_FROM = 55  # characters; editors wrap at 60 or more
_LABEL_WORDS, _LABEL_CHARACTERS = 3, 40


def plain_marker(line: str) -> str:
    """Return a line with its bullet or other marker spelt as Markdown needs it."""
    return _MARKER.sub(lambda marker: marker[0].replace("\xa0", " "), _BULLET.sub(r"\1- ", line.rstrip()))


def indent_of(line: str) -> int:
    """Return how far a line is indented."""
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def without_comments(text: str) -> str:
    """Return the text without HTML comments."""
    return _COMMENT.sub("", text).strip()


def text_of(node: Node) -> str:
    """Return a block's text. Only bold counts as markup: the marks in 2*3*4 and __init__ are part of the text."""
    inside = "".join(map(text_of, node.children))
    if node.type == "link":
        return inside if node.markup == "autolink" else f"{inside} ({node.attrs['href']})"
    if node.type in {"em", "strong"}:
        return inside if node.markup == "**" else f"{node.markup}{inside}{node.markup}"
    if node.type in {"softbreak", "hardbreak"}:
        return "\n"
    if node.type == "html_inline":
        return without_comments(node.content)
    return node.content if node.type in {"text", "code_inline"} else inside


def is_label(text: str) -> bool:
    """Return whether a text only names something, as "Ann Lee" does, and states nothing."""
    return len(text) <= _LABEL_CHARACTERS and len(text.split()) <= _LABEL_WORDS and not text.endswith(_STOPS)


def facts_by_line(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield each line of a paragraph with its offset, but a sentence that was wrapped over lines in one piece."""
    lines = [line.strip() for line in lines]
    is_prose = _is_prose(lines)
    start = 0
    for end, line in enumerate(lines, 1):
        if end == len(lines) or not _is_wrapped(lines[start], line, lines[end], is_prose=is_prose):
            yield start, " ".join(lines[start:end]).strip()
            start = end


def split_long(text: str, longest: int) -> list[str]:
    """Split a text between sentences, into pieces of at most `longest` characters. With 0 there is no limit."""
    pieces = [""]
    for sentence in _SENTENCE_END.split(text) if 0 < longest < len(text) else [text]:
        if 0 < longest < len(pieces[-1]) + len(sentence):
            pieces.append("")
        pieces[-1] += sentence
    return [piece.strip() for piece in pieces if piece.strip()]


def _is_prose(lines: Sequence[str]) -> bool:
    """Return whether a paragraph ends a sentence, and most of its open lines break where no new one seems to begin."""
    inside = [
        not following[:1].isupper() or bool(_OPEN_END.search(line))
        for line, following in pairwise(lines)
        if not _ends_sentence(line)
    ]
    return _ends_sentence(lines[-1]) and 2 * sum(inside) >= len(inside)


def _is_wrapped(opening: str, line: str, following: str, *, is_prose: bool) -> bool:
    """Return whether a line goes on in the next. No sign is enough alone: lists have long and lower-case lines too."""
    if _ends_sentence(line) or line.endswith((":", "：")):
        return False
    falls_to_lower_case = following.partition(" ")[0].islower() and not opening[:1].islower()
    return line.endswith((",", "，", "、")) or is_prose + (len(line) >= _WRAPPED_FROM) + falls_to_lower_case >= 2


def _ends_sentence(line: str) -> bool:
    return line.rstrip("\"')”’»").endswith(_STOPS)
