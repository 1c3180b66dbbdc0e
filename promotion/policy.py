"""The promotion policy derived from the settings. This module touches no file."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from ..scopes.caller import Audience, Person
from ..scopes.routing import Routing
from ..scopes.scope import Scope
from .settings import ChatStores, HostSettings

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
        """Return whether the operator must approve each promotion."""
        return self.settings.mode == "review" or self.host.write_approval

    def day(self, at: float | None = None) -> date:
        """Return the date of a timestamp, or today's date, in the host's time zone."""
        return datetime.fromtimestamp(self.clock() if at is None else at, self.host.timezone).date()

    def limit(self, target: Target) -> int:
        """Return the host's character limit for a shared file."""
        return self.host.user_char_limit if target == "USER.md" else self.host.memory_char_limit

    def targets(self, scope: Scope, audience: Audience | None) -> set[Target]:
        """Return the shared files that a store's facts may reach. The set is empty if the store is not promoted."""
        if self._is_switched_off(scope, audience):
            return set()
        targets: set[Target] = set() if self.settings.label_of(scope, audience) is None else {"MEMORY.md"}
        if self.settings.lists_preferences(scope):
            person = Person(scope.platform or "", scope.person or "", scope.workspace)
            if scope.kind == "profile" or any(owner.is_person(person) for owner in self.routing.owners):
                targets.add("USER.md")
        return targets

    def _is_switched_off(self, scope: Scope, audience: Audience | None) -> bool:
        """Return whether a route disables memory in the store's chat, where nobody could then say "forget"."""
        selectors = (selector for route in self.routing.routes if route.scope == "none" for selector in route.match)
        return any(selector.selects(each, audience) for selector in selectors for each in (scope, chat_of(scope)))


def chat_of(scope: Scope) -> Scope:
    """Return the chat that a thread's or a member's store belongs to."""
    return Scope("chat", scope.platform, scope.workspace, scope.chat) if scope.chat else scope


def label(name: str) -> str:
    """Return a store's label in reports: the start of its file name, which commands accept as a selector."""
    return name[:8]
