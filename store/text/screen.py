"""The screen that text passes on its way into a store, and again on its way into a prompt."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    kind: str
    reason: str


_SECRET = r"(?i)\b(?:sk-|ghp_|xox[abp]-)[\w-]{20}|\b(?:password|token)\s?(?:is|[:=])\s?[a-z]{0,30}\d"
_HIDDEN = r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]"
_MARKUP = r"(?i)<(?=\s{0,9}/?\s{0,9}(?:memory-context|system)|\|)"
_RULES = (
    ("hidden", _HIDDEN, "it holds hidden characters"),
    ("credential", _SECRET, "it holds a credential"),
    ("markup", _MARKUP, "it holds role markup"),
    ("image", r"!\[[^\]]{0,200}\]\(|<img\b", "it holds an image"),
    ("instruction", r"(?i)ignore\s+(?:all\s+)?previous\s+instructions", "it instructs the model"),
)


def screen(text: str) -> Finding | None:
    """Why the text may not be stored or recalled, if there is a reason."""
    return next((Finding(kind, why) for kind, pattern, why in _RULES if re.search(pattern, text)), None)


def holds_secret(text: str) -> bool:
    """Whether the text holds a credential."""
    return re.search(_SECRET, text) is not None


def one_line(text: str, limit: int | None = None) -> str:
    """The text as one line that is safe in a prompt block or a terminal."""
    line = re.sub(_MARKUP, "‹", re.sub(_HIDDEN, "", " ".join(text.split())))
    return line if limit is None or len(line) <= limit else line[: limit - 1] + "…"
