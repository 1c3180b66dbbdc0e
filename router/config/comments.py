"""Putting comments right after an edit.

The YAML library hangs each comment on the value before it. So the comments after a list's item would go with that
item, and a new item would land below the comment that introduces the next key.
"""

from contextlib import suppress
from difflib import SequenceMatcher

import yaml


def keep_comments(before: str, after: str) -> str:
    """Return the edited text with every comment that it had, and new lines directly below the value before them."""
    old, new = before.splitlines(), after.splitlines()
    had, has = _comments(before), _comments(after)
    lines: list[str] = []
    for step, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        at = len(lines)
        while step == "insert" and at and lines[at - 1].lstrip()[:1] in {"", "#"}:
            at -= 1
        at = at or len(lines)  # a comment at the top of the file stays there
        kept = set(has[new_start:new_end])
        lost = [
            line.removesuffix(line.lstrip()) + comment
            for line, comment in zip(old[start:end], had[start:end], strict=True)
            if (comment and comment not in kept and has.count(comment) < had.count(comment))
            or (step == "delete" and not line)
        ]
        lines[at:at] = [*new[new_start:new_end], *lost]
    mended = "".join(f"{line}\n" for line in lines)
    with suppress(yaml.YAMLError):
        if yaml.safe_load(mended) == yaml.safe_load(after):  # inside a block of text, a "#" is no comment
            return mended
    return after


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
