"""Carrying an edit over to the text that a person wrote, so that only the edited lines change.

The YAML library indents all lists alike, and hangs each comment on the value before it. So the comments after a list's
item would go with that item, and a new item would land below the comment that introduces the next key.
"""

from contextlib import suppress
from difflib import SequenceMatcher

import yaml


def carry_over(written: str, before: str, after: str) -> str:
    """Return `written` with the edit, and with every comment that it had.

    `before` and `after` are the library's renderings of the text without and with the edit.
    """
    same_lines = [line.split() for line in written.splitlines()] == [line.split() for line in before.splitlines()]
    for base in (written, before) if same_lines else (before,):
        mended = "".join(f"{line}\n" for line in _merge(base.splitlines(), before, after))
        with suppress(yaml.YAMLError):
            if yaml.safe_load(mended) == yaml.safe_load(after):
                return mended
    return after


def _merge(base: list[str], before: str, after: str) -> list[str]:
    old, new = before.splitlines(), after.splitlines()
    had, has = _comments(before), _comments(after)
    lines: list[str] = []
    for step, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if step == "equal":
            lines += base[start:end]
            continue
        at, added = len(lines), new[new_start:new_end]
        while step == "insert" and at and not _has_value(lines[at - 1]):
            at -= 1
        at = at or len(lines)  # a comment at the top of the file stays there
        shift = _shift(base, old[:end], added)
        lines[at:at] = [" " * (_indent(line) + shift * _has_value(line)) + line.lstrip(" ") for line in added]
        for line, comment in zip(base[start:end], had[start:end], strict=True):
            if comment and comment not in has[new_start:new_end] and has.count(comment) < had.count(comment):
                # Without the note, it would seem to describe the next item.
                lines.append(" " * _indent(line) + comment + " (removed)" * line.lstrip().startswith("-"))
            elif not line and "" not in added:
                lines.append(line)
    return lines


def _shift(base: list[str], old: list[str], added: list[str]) -> int:
    """Return how much further the person indented the added lines' neighbour or parent than the library does."""
    first = next(filter(_has_value, added), "")
    above = (at for at in reversed(range(len(old))) if _has_value(old[at]) and _depth(old[at]) <= _depth(first))
    return next((_indent(base[at]) - _indent(old[at]) for at in above), 0)


def _has_value(line: str) -> bool:
    return line.lstrip()[:1] not in {"", "#"}


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _depth(line: str) -> int:
    return _indent(line) + line.lstrip().startswith("-")


def without_comments(text: str) -> str:
    """Return the lines that hold values, without their comments."""
    lines = zip(text.splitlines(), _comments(text), strict=True)
    return "".join(f"{rest}\n" for line, comment in lines if (rest := line.rstrip().removesuffix(comment).rstrip()))


def _comments(text: str) -> list[str]:
    """Return each line's comment, or an empty string."""
    lines = text.splitlines()
    ends = [0] * (len(lines) + 1)
    for token in yaml.scan(text):
        if token.end_mark.index > token.start_mark.index:
            for number in range(token.start_mark.line, token.end_mark.line):
                ends[number] = len(text)
            ends[token.end_mark.line] = token.end_mark.column
    return [line[end:].strip() for line, end in zip(lines, ends, strict=False)]
