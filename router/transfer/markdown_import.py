"""Reading Markdown notes, and Hermes's MEMORY.md, as statements that keep their subject."""

import re
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from ...scopes.errors import InputError
from .markdown_export import MARK
from .markdown_text import facts_by_line, indent_of, is_label, plain_marker, split_long, text_of, without_comments
from .sources import read_for
from .statements import Statement
from .textfile import Place

_SUFFIXES = {".md", ".markdown"}
_GENERAL_NAMES = {"index", "memory", "notes", "readme", "user"}
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n\s*[\w-]+:.*?\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_TITLE = re.compile(r"^(?:title|name):(.+)$", re.MULTILINE)
_LISTS = {"bullet_list", "ordered_list"}
_LED = {*_LISTS, "fence", "code_block", "table", "blockquote"}
_COLONS = (":", "：")
_BOLD_LEVEL = "h7"  # a short line in bold serves as a heading, below all others


def statements(path: Path, longest: int) -> Iterator[Statement]:
    """Yield the statements of a file, or of the Markdown files under a folder."""
    for file in _files_in(path):
        _, lines = read_for(file, "markdown")
        # Among many pages, such as one for each member, a file's name may be all that says who is meant.
        title = "" if file == path or file.stem.lower() in _GENERAL_NAMES else file.stem
        if any(line.strip() == "§" for line in lines):
            yield from _entries(file, lines, longest)
        else:
            yield from _Page(file, title, longest).read(lines)


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() in _SUFFIXES and file.is_file())
    shown = sorted(file for file in found if not any(part.startswith(".") for part in file.relative_to(path).parts))
    if not shown:
        raise InputError("not_found", f"There is no Markdown file in {path}.")
    return shown


def _entries(path: Path, lines: Sequence[str], longest: int) -> Iterator[Statement]:
    for is_divider, run in groupby(enumerate(lines, 1), key=lambda numbered: numbered[1].strip() == "§"):
        if not is_divider and (entry := [(number, line.rstrip()) for number, line in run if line.strip()]):
            pieces = split_long("\n".join(line for _, line in entry), longest)
            yield from (Statement(Place(path, entry[0][0]), piece) for piece in pieces)


@dataclass(frozen=True)
class _Context:
    """What a block stands under: list items and labels, and the lines that end in a colon."""

    labels: tuple[str, ...] = ()
    lead: str = ""

    def under(self, text: str) -> "_Context":
        if text.endswith(_COLONS):
            return replace(self, lead=f"{self.lead}{text} ")
        return _Context((*self.labels, self.lead.rstrip(":： "), text.rstrip(".")))


class _Page:
    """A parser of one Markdown page. Each fact begins with the headings and list items that it stands under."""

    def __init__(self, path: Path, title: str, longest: int) -> None:
        self._path = path
        self._title = title
        self._longest = longest
        self._headings: dict[str, str] = {}
        self._lines: Sequence[str] = ()

    def read(self, lines: Sequence[str]) -> Iterator[Statement]:
        self._lines = lines
        text = "\n".join(map(plain_marker, lines))
        if front := _FRONT_MATTER.match(text):
            self._title = title[1].strip(" \"'") if (title := _TITLE.search(front[0])) else self._title
            text = "\n" * front[0].count("\n") + text[front.end() :]
        blocks = Node(MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").parse(text)).children
        if not text.lstrip().startswith(MARK):
            yield from self._blocks(blocks, _Context())
            return
        # A page of an export has its current facts first, each with its details beneath it.
        self._title = ""
        for block in blocks:
            if block.tag == "h2":
                return
            for item in block.children if block.type in _LISTS else ():
                yield from self._blocks(item.children[:1], _Context(), in_item=True)

    def _blocks(self, blocks: Sequence[Node], outer: _Context, *, in_item: bool = False) -> Iterator[Statement]:
        context = outer
        blocks = [block for block in blocks if block.type != "html_block" or without_comments(block.content)]
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            if block.type == "paragraph":
                context = yield from self._paragraph(block, following, outer, context, in_item=in_item)
                outer = context if in_item and block is blocks[0] else outer
                continue
            if block.type == "heading":
                yield from self._heading(block, following)
            elif block.type in _LISTS:
                for item in block.children:
                    yield from self._blocks(item.children, context, in_item=True)
            elif block.type == "blockquote":
                yield from self._blocks(block.children, context)
            elif block.type == "table":
                titles, *rows = (row for part in block.children for row in part.children)
                for row in rows:
                    cells = zip(map(text_of, titles.children), map(text_of, row.children), strict=False)
                    yield from self._state(
                        _line(row), context, "; ".join(f"{t}: {c}" if t else c for t, c in cells if c)
                    )
            elif block.type != "hr":
                yield from self._state(_line(block), context, without_comments(block.content))
            # A list that changes its kind of bullet goes on under the same label.
            context = context if block.type in _LISTS and following and following.type in _LISTS else outer

    def _heading(self, block: Node, following: Node | None) -> Iterator[Statement]:
        text = " ".join(text_of(block).split())
        self._headings = {level: title for level, title in self._headings.items() if level < block.tag}
        if following is None or (following.type == "heading" and following.tag <= block.tag):
            yield from self._state(_line(block), _Context(), text)  # nothing below it would carry its words
        self._headings[block.tag] = text

    def _paragraph(
        self, block: Node, following: Node | None, outer: _Context, context: _Context, *, in_item: bool
    ) -> Generator[Statement, None, _Context]:
        """Yield a paragraph's facts, and return the context of the block that follows it."""
        lines = text_of(block).split("\n")
        facts = [(0, " ".join(lines).strip())] if in_item else list(facts_by_line(lines))
        bold = {text_of(node) for inline in block.children for node in inline.children if node.type == "strong"}
        numbers = [_line(block) + offset for offset, _ in facts]
        indents = [indent_of(self._lines[min(number, len(self._lines)) - 1]) for number in numbers]
        leads = following is not None and following.type in _LED
        after = outer
        for index, (_, text) in enumerate(facts):
            is_last = index == len(facts) - 1
            has_more = not is_last or (following is not None and following.type not in {"heading", "hr"})
            has_children = leads if is_last else indents[index + 1] > indents[index]
            if index and indents[index] < indents[index - 1]:
                context = outer
            if has_more and not (in_item or has_children) and text in bold and is_label(text):
                self._headings[_BOLD_LEVEL], context, after = text, outer, outer
            elif has_more and (text.endswith(_COLONS) or (has_children and (is_label(text) or text in bold))):
                if text in bold and not in_item:
                    self._headings.pop(_BOLD_LEVEL, None)
                context = after = outer.under(text)
            else:
                yield from self._state(numbers[index], context, text)
                after = outer.under(text) if in_item and has_children else outer
        return after

    def _state(self, line: int, context: _Context, text: str) -> Iterator[Statement]:
        headings = [title for title in self._headings.values() if title]
        title = "" if "h1" in self._headings else self._title
        subjects = (title, *(heading.rstrip(":： ") for heading in headings), *context.labels)
        whole = Statement(Place(self._path, line), context.lead + text, tags=", ".join(headings))
        room = self._longest and max(self._longest - (len(whole.about(*subjects).text) - len(text)), 1)
        for piece in split_long(text, room):
            yield replace(whole, text=context.lead + piece).about(*subjects)


def _line(block: Node) -> int:
    return (block.map or (0, 0))[0] + 1
