"""Whether a message states a fact, denies it, or says nothing of it."""

from collections.abc import Sequence
from enum import StrEnum

from .compare import claim_key, compare


class Stance(StrEnum):
    SUPPORTS = "supports"
    DENIES = "denies"
    UNRELATED = "unrelated"


def stance(fact: str, message: str, author: str | None = None) -> Stance:
    if compare(fact, message).conflict or (
        mentions(fact, message) and " not " in message and " not " not in fact
    ):
        return Stance.DENIES
    return Stance.SUPPORTS if "?" not in message and mentions(fact, message, author) else Stance.UNRELATED


def stances(facts: Sequence[str], message: str, author: str | None = None) -> list[Stance]:
    return [stance(fact, message, author) for fact in facts]


def mentions(fact: str, message: str, author: str | None = None) -> bool:
    wanted = set(claim_key(fact).split())
    return bool(wanted) and wanted <= set(claim_key(f"{author or ''} {message}").split())


def agrees(message: str) -> bool:
    return message.casefold().strip(" .!") in {"yes", "that's right", "да"}
