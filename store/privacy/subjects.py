"""Detection of unnamed people in a fact: "I", "she", "Tom's wife", "the new intern", or an omitted subject."""

from .mentions import Mention
from .nouns import is_known_thing, is_verb
from .reading import Reading

# How many words may stand before the head of a subject: "our new part-time cleaner".
_SUBJECT_WORDS = 5
_OPENING_WORDS = 3
# Here "he" and "she" are said of things too, once one has been mentioned.
_GENDERED = ("fr", "pt", "de", "nl", "pl", "ru", "ar")
NOTE_OPENINGS = ("opener", "affair", "is", "has")
_VERB_LAST = ("tr", "hi", "bn", "ko")


def speaks_of_author(reading: Reading) -> bool:
    """Return whether the fact refers to its author, as "I", "my" or "the user"."""
    return any(_is_author(reading, index) for index in range(len(reading.tokens)))


def is_note_on_somebody(reading: Reading) -> bool:
    """Return whether the fact opens as a note on one person does, with no subject: "Is vegetarian", "Prefers tea"."""
    if len(tokens := reading.tokens) < 2 or not tokens[0].has(*NOTE_OPENINGS):
        return False
    # "Loves hiking" and "Allergic to nuts", but not "Allergies must be declared".
    predicate = tokens[0].has("affair") and (tokens[0].key.endswith("s") or tokens[1].key == "to")
    subject = any(token.has("verb", "plural", "rule") for token in tokens[1:3])
    return (predicate and not subject) or _lacks_subject(reading, 0)


def speaks_of_unnamed(reading: Reading, named: list[Mention]) -> bool:
    """Return whether somebody besides the named people and the author may be meant."""
    places = {place for mention in named for place in range(mention.start, mention.end)}
    people = {
        index for index, token in enumerate(reading.tokens) if token.word.start in places or _is_author(reading, index)
    }
    earliest = min(people, default=len(reading.tokens))
    for sentence in reading.sentences():
        anyone, general = not people.isdisjoint(sentence), False
        for index in sentence:
            token = reading.tokens[index]
            # "Members who are pregnant", "Nobody may be fired"
            general |= not anyone and (token.has("rule") or (token.has("generic") and _is_early(index, sentence)))
            if index in people:
                continue
            of_things = reading.language in _GENDERED and not _is_early(index, sentence)
            if (
                (token.has("pronoun") and index < earliest and not of_things)
                or (_is_personal_matter(reading, index) and index < earliest and not anyone and not general)
                or (token.has("kin", "relation") and _is_specific_relation(reading, index, people, anyone, general))
                or (token.has("role", "relation") and not general and _is_one_person(reading, index, sentence, people))
            ):
                return True
        if sentence.start < earliest and _lacks_subject(reading, sentence.start):
            return True
        if not anyone and not general and _is_agent(reading, sentence):
            return True
    return False


def _is_personal_matter(reading: Reading, index: int) -> bool:
    """Return whether the word is said of one person only, as an illness is once somebody has it."""
    token, lead = reading.tokens[index], reading.tokens[max(0, index - 3) : index]
    return token.has("affair") or (token.has("health") and any(word.has("has") for word in lead))


def _is_early(index: int, sentence: range) -> bool:
    return index - sentence.start < _OPENING_WORDS


def _is_author(reading: Reading, index: int) -> bool:
    token = reading.tokens[index]
    if token.has("user"):
        before = reading.before(index)
        definite = token.first or bool(before and before.has("article") and not before.has("generic"))
        return definite and _is_head(reading, index)
    after = reading.tokens[index + 1 : index + 2]
    abbreviated = len(token.key) == 1 and bool(after) and after[0].gap in (".", "/")  # "i.e.", "I/O"
    return token.word.me and not abbreviated


def _is_specific_relation(reading: Reading, index: int, people: set[int], anyone: bool, general: bool) -> bool:
    """Return whether the word refers to a particular person's relation.

    Kin always do, except in a rule. A friend or a child does so only next to a possessor.
    """
    if reading.tokens[index].has("kin"):
        return not general
    if not anyone or not _is_head(reading, index):
        return False
    for place in range(index - 1, max(index - 4, -1), -1):
        token = reading.tokens[place]
        if token.has("pronoun") or (place in people and (token.owner or token.word.me or reading.language != "en")):
            return True
        if token.word.stop and reading.language == "en":
            return False
    # "el hijo de Ana", "сын Ани"
    return any(place in people for place in (index + 1, index + 2)) and not _is_introduced(reading, index)


def _is_one_person(reading: Reading, index: int, sentence: range, people: set[int]) -> bool:
    """Return whether a role is the subject, and stands for whoever holds it now."""
    if not _is_head(reading, index):
        return False
    if (after := reading.after(index)) and after.key == "who":
        return not any(token.has("generic") for token in reading.tokens[max(0, index - 2) : index])
    tokens, reach = reading.tokens, range(index - 1, max(sentence.start, index - _SUBJECT_WORDS - 1) - 1, -1)
    for place in reach:
        token = tokens[place]
        if token.has("clause") and _acts_as_subject(reading, index):
            break
        if token.has("is"):
            # "Kestrel is our treasurer": whatever holds a role is a person.
            return people.isdisjoint(sentence)
        if token.has("generic", "verb", "prep", "in", "rule", "serves", "duty"):
            return False
        if (place in people and not token.owner) or index - place > _SUBJECT_WORDS:
            return False
        if (
            reading.language == "en"
            and token.word.stop
            and not (token.has("article") and _may_start_subject(reading, place))
        ):
            return False
    following = range(index + 1, min(index + 4, sentence.stop))
    if not people.isdisjoint(following) and _is_introduced(reading, index):
        return False
    # "The treasurer collects the fees" holds of any treasurer; "the neighbour upstairs must move" does not.
    nearest = next((tokens[place] for place in following if tokens[place].has("rule", "duty", "prep", "in")), None)
    return not (nearest and nearest.has("rule", "duty"))


def _acts_as_subject(reading: Reading, index: int) -> bool:
    return reading.tokens[index].owner or (reading.after(index) is not None and is_verb(reading, index + 1))


def _may_start_subject(reading: Reading, index: int) -> bool:
    """Return whether the word may begin a subject, as it does not in "needs a manager"."""
    before = reading.before(index)
    return not before or before.has("clause", "is")


def _is_introduced(reading: Reading, index: int) -> bool:
    """Return whether the name that follows is that of the role's holder: "the treasurer is Priya", "Coach Tom"."""
    after = reading.after(index)
    return not after or after.has("is") or (after.capital and reading.language != "ru")


def _is_head(reading: Reading, index: int) -> bool:
    """Return whether it is the noun itself, and not the first half of "manager meeting"."""
    after = reading.after(index)
    if reading.language != "en" or not after or reading.tokens[index].owner:
        return True
    return after.gap != "-" and (after.word.stop or after.capital or after.has("prep") or is_verb(reading, index + 1))


def _is_agent(reading: Reading, sentence: range) -> bool:
    """Return whether the sentence's first word does what people do, which makes any word a name.

    An example is "Fern brings the biscuits".
    """
    token, after = reading.tokens[sentence.start], reading.after(sentence.start)
    if not after or token.word.stop or token.has("group") or is_known_thing(token, reading.language):
        return False
    if reading.language in _VERB_LAST:
        return reading.tokens[sentence[-1]].has("does") or reading.tokens[max(sentence[-1] - 1, 0)].has("does")
    return after.has("does")


def _lacks_subject(reading: Reading, index: int) -> bool:
    """Return whether a sentence omits its subject, as notes about a person often do: "Is away in May"."""
    token, after = reading.tokens[index], reading.after(index)
    if not after:
        return token.has("opener")
    if token.has("plural", "rule", "generic", "serves") or after.has("rule"):
        return False
    # In "Lost property is in the box" the subject is there.
    if not after.word.stop and (verb := reading.after(index + 1)) and verb.has("is", "plural"):
        return False
    if (
        token.has("opener")
        or (token.has("duty") and after.capital)
        or (token.has("verb", "does") and reading.language != "ar")
    ):
        return index == 0 or token.capital
    if reading.language != "en":
        return False
    if token.key.endswith("ed"):
        return after.has("article", "pronoun", "prep", "in")
    return token.key.endswith("s") and not token.word.stop and after.has("article", "pronoun")
