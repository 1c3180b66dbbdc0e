"""Who may read and write which store, restated from the manual. It imports nothing of Bulkhead's.

What Bulkhead must infer from ids, such as whether a DM holds one person, is simply stated here for each place.
"""

from dataclasses import dataclass, field, replace
from random import Random

Store = tuple
MODES = ("auto", "chat", "thread", "user", "project", "profile", "none")
SPACES = ("handbook", "prices")


@dataclass(frozen=True)
class Place:
    kind: str  # group, alone (with the bot), huddle (a DM of several), api, local or unknown
    platform: str
    chat: str | None = None
    workspace: str | None = None
    thread: str | None = None
    parent: str | None = None
    person: str | None = None
    project: str | None = None

    @property
    def where(self) -> tuple:
        return self.platform, self.workspace, self.chat


# Each row holds places that are easy to confuse. Ids repeat across platforms and workspaces on purpose.
NEIGHBOURHOODS = (
    [Place("group", "telegram", "-1", thread=thread) for thread in (None, "7", "8")],
    [Place("group", "telegram", "-2"), Place("group", "discord", "-2"), Place("huddle", "telegram", "9")],
    [Place("alone", "telegram", "1", thread=thread, person="1") for thread in (None, "7")]
    + [Place("alone", "telegram", "2", person="2")],
    [Place("group", "slack", "C1", workspace) for workspace in ("T1", "T2", None)],
    [Place("alone", "slack", "D1", workspace, person="1") for workspace in ("T1", "T2")]
    + [Place("huddle", "slack", "G1", "T1")],
    [
        Place("group", "discord", "5"),
        Place("group", "discord", "6", parent="5"),
        Place("alone", "discord", "77", person="1"),
    ],
    [Place("group", "own", "!a:b"), Place("group", "own", "!a", thread="b"), Place("huddle", "own", "1")],
    [Place("local", "cli", project="/a"), Place("local", "tui", project="/b"), Place("local", "cli")],
    [Place("unknown", platform) for platform in ("telegram", "cron", "")] + [Place("api", "api_server", "-1")],
)


@dataclass(frozen=True)
class Visitor:
    place: Place
    author: str | None
    context: str = "primary"
    bot: bool = False
    shared_transcript: bool = False

    @property
    def person(self) -> tuple | None:
        return (self.place.platform, self.place.workspace, self.author) if self.author else None

    @property
    def speaks(self) -> bool:
        return self.context == "primary" and not self.bot


@dataclass
class Rules:
    mode: str = "auto"
    private_in_groups: bool = False
    cron_writes: bool = True
    routes: dict[tuple, dict] = field(default_factory=dict)  # by (platform,), a chat, or a chat and thread
    promoted: set[Store] = field(default_factory=set)
    promoted_platforms: set[str] = field(default_factory=set)

    def home(self, who: Visitor) -> Store | None:
        place, routes = who.place, self._routes(who.place)
        parent = self.routes.get((place.platform, place.workspace, place.parent), {})
        if place.kind == "unknown" or (place.kind == "api" and not routes):
            return None
        # Where the host names no workspace, a `none` route for any workspace holds.
        spaces = {key[1] for key in self.routes if len(key) > 1} if place.workspace is None else set()
        maybe = [route for space in spaces for route in self._routes(replace(place, workspace=space))]
        if any(route.get("scope") == "none" for route in (*routes, *maybe, parent)):
            return None
        if routes and "room" in routes[0]:
            return "room", routes[0]["room"]
        mode = routes[0].get("scope", self.mode) if routes else self.mode
        if mode == "none":
            return None
        if place.kind == "local" and mode == "project":
            return ("project", place.project) if place.project else None
        if place.kind == "local" or mode == "profile":
            return ("profile",)
        if mode == "thread" and place.thread:
            return "thread", *place.where, place.thread
        if place.kind == "alone" and mode in {"auto", "user", "project"}:
            return "person", *who.person
        if mode != "user":
            return "chat", *place.where
        if who.author is None or who.bot:
            return None
        if self.private_in_groups and not who.shared_transcript:
            return "person", *who.person
        return "member", *place.where, who.author

    def readable(self, who: Visitor, links: list[set[tuple]]) -> set[Store]:
        home, routes = self.home(who), self._routes(who.place)
        if home is None:
            return set()
        stores = {home, *(("space", name) for route in routes[:1] for name in route.get("read", ()))}
        if home[0] == "thread" and who.place.kind != "alone":
            stores.add(("chat", *who.place.where))
        if home[0] == "person" and who.place.kind == "alone":
            stores |= {("person", *other) for linked in links if who.person in linked for other in linked}
        return stores

    def writes(self, who: Visitor) -> bool:
        return bool(self.home(who)) and (who.context == "primary" or (who.context == "cron" and self.cron_writes))

    def promotes(self, store: Store) -> bool:
        groups = {("chat", *p.where) for places in NEIGHBOURHOODS for p in places if p.kind == "group"}
        return store in self.promoted or (store in groups and store[1] in self.promoted_platforms)

    def settings(self) -> dict:
        selectors = [*map(_store_selector, sorted(self.promoted, key=str))]
        return {
            "scope": self.mode,
            "private_in_groups": self.private_in_groups,
            "cron_writes": self.cron_writes,
            "routes": [{"match": _selector(key), **route} for key, route in self.routes.items()],
            "chat_stores": {
                "promote_from": selectors + [f"{name}:*" for name in sorted(self.promoted_platforms)],
                "personal": "promote",  # the markers read as names, and isolation must hold without that gate
            },
        }

    def _routes(self, place: Place) -> list[dict]:
        """The most specific first."""
        return [self.routes[key] for key in _route_keys(place) if key in self.routes]


def change_rules(rules: Rules, places: list[Place], random: Random) -> None:
    """One edit such as an operator makes."""
    place, roll = random.choice(places), random.random()
    if roll < 0.2:
        rules.mode = random.choices(MODES, (8, 2, 3, 3, 2, 1, 0.3))[0]
        rules.private_in_groups, rules.cron_writes = random.random() < 0.3, random.random() < 0.7
    elif roll < 0.35 and rules.routes:
        del rules.routes[random.choice(list(rules.routes))]
    elif not _route_keys(place):
        rules.promoted ^= {("profile",)}
    elif roll < 0.45:
        rules.promoted_platforms ^= {place.platform}
    elif roll < 0.6 and _is_nameable(place):
        private = ("person", place.platform, place.workspace, place.person or "1")
        thread = ("thread", *place.where, place.thread or "7")
        rules.promoted ^= {random.choice([("chat", *place.where), private, thread, ("room", "club")])}
    else:
        key = random.choice(_route_keys(place))
        narrow = [{}, *({"scope": mode} for mode in MODES if mode != "profile")]
        wide = [{"scope": "profile"}, {"room": "club"}, {"room": "club"}, {"room": "guild"}] if len(key) > 1 else []
        rules.routes[key] = random.choice(narrow + wide) | {"read": random.sample(SPACES, random.randrange(3))}


def _is_nameable(place: Place) -> bool:
    """A selector without a workspace means every workspace, so none names only the unknown one."""
    return place.platform != "slack" or place.workspace is not None


def _route_keys(place: Place) -> list[tuple]:
    if place.kind in {"local", "unknown"}:
        return []
    exact = [(*place.where, place.thread)] * bool(place.thread) + [place.where] * _is_nameable(place)
    return [*exact, (place.platform,)]


def _selector(key: tuple, names: tuple[str, ...] = ("platform", "workspace", "chat", "thread")) -> object:
    return f"{key[0]}:*" if len(key) == 1 else {name: part for name, part in zip(names, key, strict=False) if part}


def _store_selector(store: Store) -> object:
    if store[0] in {"profile", "room"}:
        return ":".join(store)
    return _selector(store[1:], ("platform", "workspace", "person")) if store[0] == "person" else _selector(store[1:])
