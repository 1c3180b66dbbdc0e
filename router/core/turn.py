"""The state of one turn of a conversation."""

from dataclasses import dataclass, field

from ...promotion.confirm.verdicts import Evidence
from ...promotion.questions.delivery import Question
from ...store.claims.vetoes import Veto


@dataclass
class Turn:
    """The state that is kept between the start of a turn and its end.

    It is plain data, and refers to no file, router or process. So it can be serialised, and a session in another
    process can go on with it. It holds the person's words: seal it wherever it is kept.
    """

    id: str = ""
    message: str | None = None  # the key of the host's id for the message
    words: str | None = field(default=None, repr=False)  # None when the host's text may not be the person's own
    at: float = 0.0
    erasures: int = -1  # the home store's count of erasures, and its next id, when the turn began
    next_id: int = 0
    quote: str | None = field(default=None, repr=False)  # the message that this one replies to
    confidential: bool = False  # the person asks for confidence, in these words or just before them

    unsaved: bool = False  # its words have yet to be journalled
    notice: str | None = field(default=None, repr=False)  # the outcome of a consent code, for the next recall
    wrote: set[int] = field(default_factory=set)  # the facts that its words gave, agreed with or held back
    mentioned: set[int] = field(default_factory=set)  # the facts that its words give away, if a journal is kept
    forgot: list[str] | None = field(default=None, repr=False)  # the texts, once it has asked for a forget
    seen: set[str] = field(default_factory=set)  # the refs that were recalled or found
    recalled: list[str] = field(default_factory=list)  # those that went into a prompt, to be counted
    questions: list[Question] = field(default_factory=list, repr=False)  # shown, and not yet marked as delivered
    weighed: dict[str, Evidence | Veto] = field(default_factory=dict)  # so that no report is worked out twice
