"""The `chat_stores` settings, and the host's own settings that promotion obeys."""

from dataclasses import dataclass
from datetime import tzinfo
from typing import Annotated

from pydantic import Field

from ..scopes.caller import Audience
from ..scopes.routing import Section
from ..scopes.scope import Scope
from ..scopes.selector import Selectors


class ChatStores(Section):
    read: bool = True
    promote_from: Selectors = ()
    journal_days: Annotated[int, Field(ge=1)] = 60

    def promotes(self, scope: Scope, audience: Audience | None) -> bool:
        return any(selector.selects(scope, audience) for selector in self.promote_from)


@dataclass(frozen=True)
class HostSettings:
    memory_char_limit: int = 2200
    user_char_limit: int = 1375
    write_approval: bool = False
    timezone: tzinfo | None = None  # None is the machine's
    configured: bool = True  # false when there were no settings to read, which is no reason to retract anything
