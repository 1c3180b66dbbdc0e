"""The server's tokens: create and revoke."""

from .....scopes.errors import InputError
from ....api.operations.tokens import NewToken
from ..visit import Answer, Page, Preview, View, Visit, done


def _show(visit: Visit, made: NewToken | None = None) -> View:
    values = {"tokens": visit.admin.tokens.list(), "own": visit.sign_in.token_id, "made": made}
    return View("tokens", values, is_result=made is not None)


def _create(visit: Visit) -> View:
    made = visit.admin.tokens.create(
        visit.typed("role"),  # type: ignore[arg-type]  # the call checks it
        match=[line.strip() for line in visit.typed("match").splitlines() if line.strip()],
        author=visit.typed("author") or None,
        name=visit.typed("name"),
    )
    return _show(visit, made)


def _revoke(visit: Visit) -> Answer:
    token = next((each for each in visit.admin.tokens.list() if each.id == visit.typed("id")), None)
    if token is None:
        raise InputError("not_found", "That token is revoked already.")
    effects = ("Whatever uses this token is refused from its next request on. This cannot be undone.",)
    own = ["You signed in with this token, so you will be signed out."] if token.id == visit.sign_in.token_id else []
    quote = f"{token.name or 'Unnamed'} ({token.role}, {token.id})"
    if preview := visit.unconfirmed(Preview("Revoke this token?", "Revoke", effects, [quote], own)):
        return preview
    return done(f"Token {visit.admin.tokens.revoke(token.id)} is revoked.")


TOKENS = Page("tokens", _show, {"create": _create}, {"revoke": _revoke})
