"""Reading Markdown notes, and Hermes's MEMORY.md, as statements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from ...scopes.errors import InputError
from .markdown_export import MARK
from .statements import Statement
from .textfile import read_lines

_SUFFIXES = {".md", ".markdown"}
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n\s*[\w-]+:.*?\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
# Pasted text has bullets of its own, and no-break spaces where markup needs plain ones.
_BULLET = re.compile(r"^([ \t]*)[•◦▪‣]\s+")
_MARKER = re.compile(r"^\s*(?:[-*+>]|#+|[0-9]+[.)])\s+")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[.!?؟।]\s)|(?<=[。！？\n])")
_LISTS = {"bullet_list", "ordered_list"}


def files_in(path: Path) -> list[Path]:
    """Return the given file, or the Markdown files under a folder, skipping hidden ones."""
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() in _SUFFIXES and file.is_file())
    shown = sorted(file for file in found if not any(part.startswith(".") for part in file.relative_to(path).parts))
    if not shown:
        raise InputError("not_found", f"There is no Markdown file in {path}.")
    return shown


def statements(path: Path, longest: int) -> Iterator[Statement]:
    """Yield a statement for each entry, paragraph, list item or table row. A long one is split between sentences."""
    lines = read_lines(path)
    found = _entries(path, lines) if any(line.strip() == "§" for line in lines) else _Page(path).read(lines)
    for each in found:
        yield from (replace(each, text=piece) for piece in _split_text(each.text, longest) if piece)


def _entries(path: Path, lines: Sequence[str]) -> Iterator[Statement]:
    for is_divider, run in groupby(enumerate(lines, 1), key=lambda numbered: numbered[1].strip() == "§"):
        if not is_divider and (entry := [(number, line.rstrip()) for number, line in run if line.strip()]):
            yield Statement(path, entry[0][0], "\n".join(line for _, line in entry))


class _Page:
    """A parser of one Markdown page.

    Headings become tags, and a line that ends in a colon is put before each item of the list that follows it.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._headings: dict[str, str] = {}

    def read(self, lines: Sequence[str]) -> Iterator[Statement]:
        text = "\n".join(map(_plain_marker, lines))
        text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text)
        blocks = Node(MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").parse(text)).children
        if not text.lstrip().startswith(MARK):
            yield from self._blocks(blocks, "")
            return
        # A page of an export has its current facts first, each with its details beneath it.
        for block in blocks:
            if block.tag == "h2":
                return
            if block.type in _LISTS:
                yield from self._blocks([item.children[0] for item in block.children if item.children], "")

    def _blocks(self, blocks: Sequence[Node], lead: str) -> Iterator[Statement]:
        inner = lead
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            if block.type == "heading":
                above = {level: title for level, title in self._headings.items() if level < block.tag}
                self._headings = above | {block.tag: _text(block).strip()}
            elif block.type in _LISTS:
                for item in block.children:
                    yield from self._blocks(item.children, inner)
            elif block.type == "blockquote":
                yield from self._blocks(block.children, inner)
            elif block.type == "table":
                titles, *rows = (row for part in block.children for row in part.children)
                for row in rows:
                    cells = zip(map(_text, titles.children), map(_text, row.children), strict=False)
                    yield self._statement(row, inner, "; ".join(f"{t}: {c}" if t else c for t, c in cells if c))
            elif block.type != "hr":
                text = (_text(block) if block.type == "paragraph" else _COMMENT.sub("", block.content)).strip()
                if (
                    text.endswith((":", "："))
                    and following
                    and following.type in {*_LISTS, "fence", "table", "blockquote"}
                ):
                    inner = f"{lead}{text} "
                    continue
                yield self._statement(block, inner, text)
            inner = lead

    def _statement(self, block: Node, lead: str, text: str) -> Statement:
        tags = ", ".join(filter(None, self._headings.values()))
        return Statement(self._path, (block.map or (0, 0))[0] + 1, text and lead + text, tags=tags)


def _plain_marker(line: str) -> str:
    return _MARKER.sub(lambda marker: marker[0].replace("\xa0", " "), _BULLET.sub(r"\1- ", line.rstrip()))


def _text(node: Node) -> str:
    """Return a block's text. Only bold counts as markup: the marks in 2*3*4 and __init__ are part of the text."""
    inside = "".join(map(_text, node.children))
    if node.type == "link":
        return inside if node.markup == "autolink" else f"{inside} ({node.attrs['href']})"
    if node.type in {"em", "strong"}:
        return inside if node.markup == "**" else f"{node.markup}{inside}{node.markup}"
    if node.type in {"softbreak", "hardbreak"}:
        return " "
    if node.type == "html_inline":
        return _COMMENT.sub("", node.content)
    return node.content if node.type in {"text", "code_inline"} else inside


def _split_text(text: str, longest: int) -> list[str]:
    pieces = [""]
    for sentence in _SENTENCE_END.split(text) if 0 < longest < len(text) else [text]:
        if 0 < longest < len(pieces[-1]) + len(sentence):
            pieces.append("")
        pieces[-1] += sentence
    return [piece.strip() for piece in pieces]
