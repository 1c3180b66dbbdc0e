"""The days that a text names."""

import re
from contextlib import suppress
from datetime import date, timedelta

_RELATIVE = {"yesterday": -1, "today": 0, "tomorrow": 1}


def named_spans(text: str, today: date) -> list[tuple[date, date]]:
    spans = []
    for found in re.findall(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            spans.append((date.fromisoformat(found), date.fromisoformat(found)))
    return spans


def pin_dates(text: str, today: date) -> str:
    return re.sub(
        r"(?i)\b(yesterday|today|tomorrow)\b(?! \(\d{4}-)",
        lambda m: f"{m[0]} ({today + timedelta(_RELATIVE[m[0].lower()])})",
        text,
    )


def unpin(text: str) -> str:
    return re.sub(r" \(\d{4}-\d\d-\d\d\)", "", text)


def event_day(text: str, stored: date) -> date | None:
    return max((end for _, end in named_spans(pin_dates(text, stored), stored)), default=None)
