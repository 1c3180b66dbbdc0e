"""What the settings let promotion do. It touches no file."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from ..scopes.caller import Audience, Person
from ..scopes.routing import Routing
from ..scopes.scope import Scope
from .settings import ChatStores, HostSettings

DAY = 86400
Target = Literal["MEMORY.md", "USER.md"]
TARGETS: tuple[Target, ...] = ("MEMORY.md", "USER.md")


@dataclass(frozen=True)
class Policy:
    """The settings and the clock by which facts are judged."""

    settings: ChatStores
    routing: Routing
    host: HostSettings
    clock: Callable[[], float]

    @property
    def reviewing(self) -> bool:
        return self.settings.mode == "review" or self.host.write_approval

    def day(self, at: float | None = None) -> date:
        return datetime.fromtimestamp(self.clock() if at is None else at, self.host.timezone).date()

    def limit(self, target: Target) -> int:
        return self.host.user_char_limit if target == "USER.md" else self.host.memory_char_limit

    def targets(self, scope: Scope, audience: Audience | None) -> set[Target]:
        """The shared files that a store's facts may reach. None means that it is not promoted."""
        if self._is_switched_off(scope, audience):
            return set()
        targets: set[Target] = set() if self.settings.label_of(scope, audience) is None else {"MEMORY.md"}
        if self.settings.lists_preferences(scope):
            person = Person(scope.platform or "", scope.person or "", scope.workspace)
            if scope.kind == "profile" or any(owner.is_person(person) for owner in self.routing.owners):
                targets.add("USER.md")
        return targets

    def _is_switched_off(self, scope: Scope, audience: Audience | None) -> bool:
        """Nobody can say "forget" in a chat that a route gives no memory."""
        selectors = (selector for route in self.routing.routes if route.scope == "none" for selector in route.match)
        return any(selector.selects(each, audience) for selector in selectors for each in (scope, chat_of(scope)))


def chat_of(scope: Scope) -> Scope:
    """The chat that a thread's or a member's store belongs to."""
    return Scope("chat", scope.platform, scope.workspace, scope.chat) if scope.chat else scope


def label(name: str) -> str:
    """How reports name a store: the start of its file's name, which commands accept as a selector."""
    return name[:8]
