"""Turning a view into a response: the templates, their filters, and the headers that every response has."""

import base64
import hashlib
import json
import time
from collections.abc import Mapping
from datetime import datetime
from importlib.resources import files
from typing import Any

import regex
from jinja2 import Environment, FunctionLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup
from rich.filesize import decimal
from starlette.responses import Response

from .visit import PAGE_SIZE, url

_FILES = files(__package__) / "templates"
_STYLE = (_FILES / "style.css").read_text(encoding="utf-8")
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()

HEADERS = {
    "content-security-policy": f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; img-src data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "cache-control": "no-store",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}

# Controls, and the characters that could reorder the page's own words.
_UNSHOWN = regex.compile(r"[[\p{Cc}\u202a-\u202e\u2066-\u2069]--[\t\n\r]]", regex.V1)
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


def render(template: str, values: Mapping[str, Any], status: int = 200) -> Response:
    """Return a page. Every value in it is escaped."""
    html = _TEMPLATES.get_template(f"{template}.html").render(values)
    return Response(html.encode(errors="replace"), status, media_type="text/html")


def plural(number: int, noun: str, several: str | None = None) -> str:
    """Return a count with its noun, such as "1,200 facts"."""
    return f"{number:,} {noun if number == 1 else several or noun + 's'}"


def brief(selector: str) -> str:
    """Return a selector for reading: one that is a mapping as "slack:C1, workspace T1"."""
    if not selector.startswith('{"'):
        return selector
    fields = json.loads(selector)
    first = f"{fields.pop('platform')}:{fields.pop('chat', None) or fields.pop('person')}"
    return ", ".join([first, *(f"{name} {value}" for name, value in fields.items())])


def titled(selector: str, name: str | None) -> str:
    """Name a chat or a person in a plan. Members choose the name, so the id comes first."""
    return f"{brief(selector)} ({name})" if name else brief(selector)


def _shown(text: object) -> str:
    return str(_UNSHOWN.sub("\N{REPLACEMENT CHARACTER}", str(text)))


def _said(text: object) -> Markup:
    """Show a member's words, apart from the direction of the text around them."""
    return Markup("<bdi>{}</bdi>").format(_shown(text))


def _with_code(message: str) -> Markup:
    """Show a message of the library's, in which commands stand between backticks."""
    parts = enumerate(_shown(message).split("`"))
    return Markup().join(Markup("<code>{}</code>").format(part) if place % 2 else part for place, part in parts)


@pass_context
def _when(context: Context, at: float) -> Markup:
    return Markup("<time>{:%Y-%m-%d %H:%M}</time>").format(datetime.fromtimestamp(at, context["zone"]))


def _ago(at: float) -> str:
    seconds = time.time() - at
    return next((f"{plural(int(seconds // size), unit)} ago" for unit, size in _UNITS if seconds >= size), "just now")


_TEMPLATES = Environment(
    loader=FunctionLoader(lambda name: (_FILES / name).read_text(encoding="utf-8")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(url=url, style=Markup(_STYLE), page_size=PAGE_SIZE)
_TEMPLATES.filters.update(
    said=_said,
    brief=brief,
    with_code=_with_code,
    when=_when,
    ago=_ago,
    plural=plural,
    size=decimal,
    number="{:,}".format,
)
