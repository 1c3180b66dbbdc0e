"""Loading the word lists before the first request."""

from tempfile import TemporaryDirectory

from ...scopes.caller import Caller
from ..api.router import Router

_CALLER = Caller(platform="example", chat_id="1", chat_type="group", author_id="1", author_name="Ann")
_TURNS = (
    ("Remember that the choir meets on Mondays at 7", "The choir meets on Mondays at 7"),
    ("When does the choir meet, and do I sing?", "Ann sings in the choir"),
)


def warm_up() -> None:
    """Play two turns in a throwaway home.

    The lists load at their first use. Under traffic, each thread that came meanwhile would load them too.
    """
    with TemporaryDirectory(prefix="bulkhead-warm-up-") as home:
        chat = Router.open(home, {}, secrets={}).session(_CALLER)
        for words, fact in _TURNS:
            chat.begin_turn(words)
            chat.recall(words)
            chat.call_tool("fact_store", {"action": "add", "content": fact})
            chat.end_turn()
