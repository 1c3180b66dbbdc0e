"""Every page, by its address."""

from ....api.admin import Admin
from ..visit import Page, url
from . import audit, chats, facts, overview, people, review, shared, tokens


def list_pages(admin: Admin) -> dict[str, Page]:
    """Return the pages of one home's console."""
    pages = {
        "overview": overview.page_for(admin),
        "chats": chats.CHATS,
        "chat": chats.CHAT,
        "facts": facts.FACTS,
        "fact": facts.FACT,
        "review": review.REVIEW,
        "shared": shared.SHARED,
        "people": people.PEOPLE,
        "person": people.PERSON,
        "audit": audit.AUDIT,
        "tokens": tokens.TOKENS,
    }
    return {url(name): page for name, page in pages.items()}
