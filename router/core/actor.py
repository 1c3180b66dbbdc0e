"""The kinds of party that make calls, and how far each is trusted."""

from enum import Enum, auto


class Actor(Enum):
    """The kind of party behind a call. Each right is granted by name, so a new or unknown actor has none."""

    UNKNOWN = auto()
    MODEL = auto()  # the conversation's model, through a tool
    APPLICATION = auto()  # the bot's own code, through the library
    PERSON = auto()  # a person, through a consent code
    OPERATOR = auto()
    CAPTURE = auto()
    IMPORT = auto()

    @classmethod
    def of(cls, via: str) -> "Actor":
        """Return the actor behind one of the labels that versions and the audit record."""
        return _BY_LABEL.get(via, cls.UNKNOWN)

    @property
    def is_believed(self) -> bool:
        """Return whether its claims about who said what are trusted without checking the person's own words."""
        return self in {Actor.APPLICATION, Actor.PERSON, Actor.OPERATOR, Actor.CAPTURE, Actor.IMPORT}

    @property
    def passes_tombstones(self) -> bool:
        """Return whether it may store a forgotten text again on purpose."""
        return self in {Actor.APPLICATION, Actor.PERSON, Actor.OPERATOR}

    @property
    def reports_agreement(self) -> bool:
        """Return whether it may report that the turn's author said or agreed with a fact."""
        return self in {Actor.MODEL, Actor.APPLICATION}


_BY_LABEL = {
    "tool": Actor.MODEL,
    "mirror": Actor.MODEL,
    "library": Actor.APPLICATION,
    "share": Actor.PERSON,
    "operator": Actor.OPERATOR,
    "capture": Actor.CAPTURE,
    "import": Actor.IMPORT,
}
