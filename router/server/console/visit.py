"""What a page is given for one request, and what it may answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from ....scopes.errors import InputError
from ...api.admin import Admin
from ...api.remote.sign_ins import Notice, SignIn

PAGE_SIZE = 25
GUARDS = ("csrf", "shown")  # the fields that tie a form to its sign-in, and to one showing of its page
_IN_THE_LOG = "Encrypted copies stay in the database's files, logs and backups until the old key is destroyed."


def url(page: str, /, **query: object) -> str:
    """Return the address of a page. Empty parts of the query are left out."""
    path, given = "/" if page == "overview" else f"/console/{page}", {key: it for key, it in query.items() if it}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


@dataclass(frozen=True)
class View:
    """A template, and its values. With `is_result` it shows what an action has done, which must not be repeated."""

    template: str
    values: Mapping[str, Any] = field(repr=False)
    is_result: bool = False


@dataclass(frozen=True)
class Done:
    """The end of an action: what to say of it, and where to go on, which by default is the same page."""

    notices: Sequence[Notice] = ()
    to: str | None = None


def done(*sentences: object, good: bool = True, to: str | None = None) -> Done:
    """End an action with one notice, made of those sentences that are not empty."""
    return Done([Notice(" ".join(str(each) for each in sentences if each), good)], to)


@dataclass(frozen=True)
class Download:
    """A JSON file for the browser to save."""

    name: str
    document: object = field(repr=False)


@dataclass(frozen=True)
class Preview:
    """The plan of an action. `quotes` are members' words, such as a fact or a chat's name."""

    title: str
    button: str
    effects: Sequence[str]
    quotes: Sequence[str] = ()
    warnings: Sequence[str] = ()
    destroys: bool = True


@dataclass(frozen=True)
class Visit:
    """One request of an operator who is signed in."""

    admin: Admin
    sign_in: SignIn
    query: QueryParams = field(repr=False)
    form: QueryParams = field(repr=False)

    @property
    def offset(self) -> int:
        """Return how many rows come before this page."""
        return (max(1, self.number("page", 1)) - 1) * PAGE_SIZE

    @property
    def limits_of_erasing(self) -> tuple[str, ...]:
        """Return what the plan of an erasure must add about this home's storage."""
        return (_IN_THE_LOG,) if self.admin.storage.uses_database() else ()

    def number(self, name: str, default: int | None = None) -> int:
        """Return a whole number from the address."""
        text = self.query.get(name, "")
        if text.isascii() and text.isdigit() and len(text) < 10:
            return int(text)
        if text or default is None:
            raise InputError("bad_argument", f"In the address, {name} must be a whole number.")
        return default

    def asked(self, name: str) -> str:
        """Return a part of the address's query, which may be empty."""
        return self.query.get(name, "").strip()

    def typed(self, name: str) -> str:
        """Return a field of the form, which may be empty."""
        return self.form.get(name, "").replace("\r\n", "\n").strip()

    def unconfirmed(self, preview: Preview) -> View | None:
        """Return the page that shows the plan, unless the form confirms this very plan."""
        signature = self.sign_in.sign(f"plan {preview!a}")
        if self.form.get("confirmed") == signature:
            return None
        fields = [(name, value) for name, value in self.form.multi_items() if name not in {*GUARDS, "confirmed"}]
        changed = "confirmed" in self.form
        return View("confirm", {"plan": preview, "fields": [*fields, ("confirmed", signature)], "changed": changed})


Answer = View | Done | Download


@dataclass(frozen=True)
class Page:
    """A place in the menu, what a GET shows, and the actions that a form chooses among with its field `do`.

    `actions` take effect at once. `views` change nothing unless the form confirms their plan, so a GET may repeat them.
    """

    tab: str
    show: Callable[[Visit], Answer]
    actions: Mapping[str, Callable[[Visit], Answer]] = field(default_factory=dict)
    views: Mapping[str, Callable[[Visit], Answer]] = field(default_factory=dict)
