"""A parser that splits a text into clauses of the words that matter to a claim."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..digests import signs
from ..digests.phrases import fold, unaccented
from ..text.casing import address
from ..text.dates import find_dates
from ..text.memo import reusable
from ..text.numbers import find_numbers
from ..text.words import words
from .grammar import Grammar, Role, plain

_SIGNS = {Role.CAN: "can", Role.MUST: "must", Role.PERCENT: "%"}
LINKS = frozenset(
    {Role.FILL, Role.PREP, Role.OF, Role.OWNER, Role.BY, Role.PRESENT, Role.AND, Role.BUT, Role.ASK, Role.THEN}
    | {Role.SOME, *_SIGNS}
)
MARKERS = frozenset({Role.NOT, Role.PAST, Role.FUTURE, Role.YOU, Role.YOUR, Role.THEY, Role.THEIR})
SPEAKER = frozenset({Role.ME, Role.MY})
TENSES = frozenset({Role.PAST, Role.FUTURE})
CONJUNCTIONS = ("and", "but")
UNREAL = frozenset({Role.DOUBT, Role.FORGET, Role.IF, Role.FALSE})
VALUES = frozenset({Role.NUMBER, Role.UNIT, Role.MONTH, Role.WEEKDAY})

_ADDRESS = re.compile(r"(?:https?://|www\.)\S*[\w/]|(?<![\w.+-])[\w.+-]+@\w[\w.-]*\w")
_HAN = re.compile("[\u3400-\u9fff]")
_HALF_WORD = re.compile("[\u3400-\u9fff]|[a-z]{1,2}")
_HALF_DAY = re.compile(r"(?<=\d) ?([ap])\.?m\b")
_IN_IDENTIFIER = re.compile(r"(?:(?<=[a-z#])(?<!\brp)|(?<=[a-z]-))\d")
_PAUSE = re.compile(
    r"""[!?؟。।\n]+ | \.++(?![a-z]{2,3}\b)\?* | [,;:()\[\]¿،؛、—–\U0001f300-\U0001faff]
      | (?<=\ )-(?=\ ) | (?<=[\u3041-\u9fff])\ (?=[\u3041-\u9fff])""",
    re.VERBOSE,
)
_QUOTED = re.compile(
    r"""```.*?```|"[^"]*"|[“„][^“”„]*[”“]|«[^«»]*»|「[^「」]*」|『[^『』]*』|~~[^~]+~~|^\ ?>[^\n]*
      | (?<!\w)['‘`](?=\w)(?:[^'‘’`\n]|(?<=\w)['’](?=\w)){1,400}['’`](?!\w)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_LONGEST_WORD = 40
_NONE: frozenset[Role] = frozenset()


@dataclass(slots=True)
class Token:
    """A word or value in a parsed text."""

    text: str
    key: str
    """Its stem or value."""
    forms: frozenset[str]
    """Two tokens that share a form are the same word."""
    roles: frozenset[Role] = _NONE
    root: str = ""
    endings: frozenset[Role] = _NONE
    """Roles that its spelling only suggests: "red" is no past tense."""
    name: bool = False
    quoted: bool = False
    clause: int = 0
    links: frozenset[Role] = _NONE
    """The roles of the linking words just before it."""
    prep: str = ""
    span: tuple[int, int] = (0, 0)
    """Where it stands in its reading's text."""
    dated: bool = False
    """Part of a date."""

    @property
    def content(self) -> bool:
        """Return whether the token is a content word, rather than only a marker such as a negator."""
        return not self.roles & MARKERS or bool(self.roles - MARKERS - LINKS)

    @property
    def weight(self) -> float:
        """Return 0.5 for a single Han character or an unlisted Latin word of one or two letters, and 1 otherwise."""
        return 0.5 if _HALF_WORD.fullmatch(self.text) and not self.roles else 1.0


@dataclass(slots=True)
class Clause:
    """A range of tokens that form one clause."""

    start: int
    end: int
    sentence: int
    opens_question: bool = False
    closer: str = ""
    """The punctuation after it, or the kind of conjunction."""
    asked: bool = False
    shadow: list[int] = field(default_factory=list)
    """Tokens of other clauses that put this one in doubt: "I heard, ...", "..., just kidding"."""
    span: tuple[int, int] = (0, 0)
    """Where it stands in its reading's text, with its linking words."""


@dataclass(frozen=True)
class Reading:
    """A parsed text: its tokens, clauses, symbols and emoji."""

    tokens: list[Token]
    clauses: list[Clause]
    grammar: Grammar
    text: str
    strict: bool = True
    """Signs, accents and the case of a link tell words apart."""
    signs: list[tuple[int, str]] = field(default_factory=list)
    """Each symbol and modal verb, after its place in the text."""
    emoji: list[tuple[int, str]] = field(default_factory=list)


class _Piece(NamedTuple):
    start: int
    end: int
    token: Token | None
    """None for punctuation."""


def read(text: str, grammar: Grammar, strict: bool = True) -> Reading:
    """Parse a text into tokens and clauses.

    Unless `strict`, C++ reads as C and -18 as 18, for callers that prefer false matches to missed ones.
    """
    return _read(text, grammar, strict)


@reusable
def _read(text: str, grammar: Grammar, strict: bool) -> Reading:
    text = plain(text)
    quoted = bytearray(len(text))
    for quote in _QUOTED.finditer(text):
        quoted[quote.start() : quote.end()] = b"\1" * len(quote[0])
    pieces = sorted(_pieces(text, grammar, strict), key=lambda piece: piece.start)
    for start, end, token in pieces:
        if token:
            token.span, token.quoted = (start, end), bool(quoted[start])
            token.name = text[start].isupper() and not token.roles & (VALUES | SPEAKER | MARKERS | UNREAL)
    reading = Reading([], [], grammar, text, strict)
    _record_signs(reading, pieces)
    _split(reading, pieces)
    _mark_questions(reading)
    _propagate_doubt(reading)
    return reading


def _pieces(text: str, grammar: Grammar, strict: bool) -> Iterator[_Piece]:
    """Yield the text's tokens and punctuation.

    Each kind is cut out in turn, and the next is looked for in what is left.
    """
    rest = folded = fold(text)
    for find in (_addresses, _dates, _signed_words, _listed_and_numbers, _currencies, _pauses, _characters, _words):
        found = list(find(rest, grammar)) if strict or find not in (_signed_words, _currencies) else []
        if find is _addresses and strict:
            found = [_Piece(start, end, _value_token(Role.NUMBER, address(text[start:end]))) for start, end, _ in found]
        if find is _listed_and_numbers:
            found = [piece for piece in found if not grammar.names.fullmatch(text, piece.start, piece.end)]
            _apply_minus_signs(found if strict else [], rest)
        yield from found
        if find is _characters:
            found += [_Piece(*filler.span(), None) for filler in grammar.filler.finditer(folded)]
        rest = _blank_out(rest, found)


def _blank_out(text: str, pieces: list[_Piece]) -> str:
    letters = list(text) if pieces else []
    for start, end, _ in pieces:
        letters[start:end] = "\0" * (end - start)
    return "".join(letters) or text


def _value_token(role: Role, key: str, dated: bool = False) -> Token:
    roles = frozenset({role, Role.LIGHT} if role is Role.UNIT else {role})
    return Token(key, key, frozenset({key}), roles, dated=dated)


def _addresses(text: str, _: Grammar) -> Iterator[_Piece]:
    """Yield each link or email address as one value, so that the words inside it are not parsed."""
    for match in _ADDRESS.finditer(text):
        yield _Piece(*match.span(), _value_token(Role.NUMBER, match[0]))


def _dates(text: str, _: Grammar) -> Iterator[_Piece]:
    for named in find_dates(text):
        if named.month:
            yield _Piece(named.start, named.end, _value_token(Role.MONTH, f"month{named.month}", dated=True))
        for number in filter(None, (named.day, named.last, named.year)):
            yield _Piece(named.start, named.end, _value_token(Role.NUMBER, str(number), dated=True))


def _signed_words(text: str, _: Grammar) -> Iterator[_Piece]:
    for match in signs.SIGNED_WORD.finditer(text):
        word = signs.signed(match[0])
        yield _Piece(*match.span(), Token(word, word, frozenset({word})))


def _currencies(text: str, _: Grammar) -> Iterator[_Piece]:
    """Yield the currency symbols that the language does not list beside their names."""
    return (_Piece(*match.span(), _value_token(Role.UNIT, match[0])) for match in signs.CURRENCY.finditer(text))


def _apply_minus_signs(pieces: list[_Piece], text: str) -> None:
    """Give each number its minus sign, which may stand before a currency."""
    starts = {match.end() + (not text[match.end()].isdigit()) for match in signs.MINUS.finditer(text)}
    for start, _, token in pieces:
        if token and start in starts:
            token.text = token.key = f"-{token.key}"
            token.forms = frozenset({token.key})


def _record_signs(reading: Reading, pieces: list[_Piece]) -> None:
    tokens = [token for *_, token in pieces if token]
    # A symbol inside an address or a signed word is part of that token.
    inside = {at for token in tokens for at in range(*token.span)}
    reading.signs.extend((at, symbol) for at, _, symbol in signs.symbols(fold(reading.text)) if at not in inside)
    reading.signs.extend((token.span[0], _SIGNS[role]) for token in tokens for role in token.roles & _SIGNS.keys())
    reading.signs.sort()
    links = {token.span[1] for token in tokens if token.roles and token.roles <= LINKS}
    reading.emoji.extend(signs.emoji(reading.text, links))


def _listed_and_numbers(text: str, grammar: Grammar) -> Iterator[_Piece]:
    """Yield listed words and numbers, preferring the longer where they overlap.

    So "no one" holds no number, and "a hundred and two" no conjunction.
    """
    done = 0
    halves = [_Piece(*half.span(), _value_token(Role.UNIT, f"{half[1]}m")) for half in _HALF_DAY.finditer(text)]
    pieces = [*halves, *_listed(text, grammar), *_numbers(text, grammar)]
    for piece in sorted(pieces, key=lambda piece: (piece.start, -piece.end)):
        if piece.start >= done:
            done = piece.end
            yield piece


def _listed(text: str, grammar: Grammar) -> Iterator[_Piece]:
    for start, end, (roles, meaning) in grammar.listed.find(text):
        word = text[start:end]
        if roles & VALUES:
            yield _Piece(start, end, _value_token(min(roles & VALUES), meaning))
        elif roles & SPEAKER:
            yield _Piece(start, end, Token(word, "me", frozenset({"me"}), roles))
        elif roles and roles <= LINKS | MARKERS:
            yield _Piece(start, end, Token(word, word, frozenset(), roles))
        else:
            stems = [] if _HAN.search(word) or " " in word else [found.stem for found in words(word)]
            yield _Piece(start, end, _word_token(word, "".join(stems) or word, [meaning], roles, grammar))


def _numbers(text: str, grammar: Grammar) -> Iterator[_Piece]:
    for number in find_numbers(text, grammar.language):
        if _IN_IDENTIFIER.match(text, number.start):
            continue
        token, half = _value_token(Role.NUMBER, number.value), _HALF_DAY.match(text, number.end)
        hour, dot, minutes = number.value.partition(".")
        if half and half[1] == "p" and len(hour) < 3:
            token.forms |= {f"{int(hour) + 12}{dot}{minutes}"}
        if number.value == "1" and not text[number.start].isdigit():
            token.roles |= {Role.LIGHT}  # "one" is often no more than an article
        yield _Piece(number.start, number.end, token)


def _pauses(text: str, _: Grammar) -> Iterator[_Piece]:
    return (_Piece(*match.span(), None) for match in _PAUSE.finditer(text))


def _characters(text: str, _: Grammar) -> Iterator[_Piece]:
    """Yield Han characters one by one, since where a word ends depends on the sentence around it."""
    for match in _HAN.finditer(text):
        yield _Piece(*match.span(), Token(match[0], match[0], frozenset({match[0]})))


def _words(text: str, grammar: Grammar) -> Iterator[_Piece]:
    for word in words(text):
        yield _Piece(word.start, word.end, _word_token(word.text, word.stem, word.variants, _NONE, grammar))


def _word_token(text: str, stem: str, forms: Iterable[str], roles: frozenset[Role], grammar: Grammar) -> Token:
    root, endings = grammar.inflection(text) if len(text) <= _LONGEST_WORD else (text, _NONE)
    return Token(text, stem, frozenset({unaccented(text), stem, root, *forms}), roles, root, endings)


def _split(reading: Reading, pieces: list[_Piece]) -> None:
    """Fill a reading with tokens and clauses. Linking words are only recorded on the token after them."""
    tokens, clauses = reading.tokens, reading.clauses
    clause, links, prep, fresh = Clause(0, 0, 0), _NONE, "", True

    def close(closer: str, at: int) -> None:
        nonlocal clause, links, prep, fresh
        if len(tokens) > clause.start:
            clause.end, clause.closer, clause.span = len(tokens), closer, (clause.span[0], at)
            clauses.append(clause)
        elif clauses and clauses[-1].sentence == clause.sentence:
            clauses[-1].closer = closer
        clause = Clause(len(tokens), 0, clause.sentence + (closer[0] in ".!?؟。।\n"), closer == "¿", span=(at, at))
        links, prep, fresh = _NONE, "", closer not in CONJUNCTIONS

    for start, end, token in pieces:
        if token is None:
            close(reading.text[start:end], start)
            continue
        if token.roles & {Role.AND, Role.BUT, Role.IF} and Role.THEN not in token.roles:
            close("and" if Role.AND in token.roles else "but", start)
        clause.opens_question |= fresh and Role.ASK in token.roles
        fresh = False
        if token.roles and (token.roles <= LINKS or Role.FILL in token.roles):
            links |= token.roles
            prep = token.text if Role.PREP in token.roles else prep
            continue
        token.clause, token.links, token.prep = len(clauses), links, prep
        tokens.append(token)
        links, prep = _NONE, ""
        if Role.THEN in token.roles or Role.BUT in token.endings:
            close("but", end)
    close(".", len(reading.text))


def _mark_questions(reading: Reading) -> None:
    """Mark the clauses that are questions.

    A question mark covers its sentence, back to where the question begins: "Ann is vegan, can you cook?".
    """
    asking, sentence = False, -1
    for index in reversed(range(len(reading.clauses))):
        clause = reading.clauses[index]
        if clause.sentence != sentence:
            asking, sentence = bool({"?", "؟"} & set(clause.closer)), clause.sentence
        first = index == 0 or reading.clauses[index - 1].sentence != sentence
        clause.asked = asking or (clause.opens_question and first)
        if (clause.opens_question or _is_request(reading, clause)) and _content_positions(reading, clause):
            asking = False


def _is_request(reading: Reading, clause: Clause) -> bool:
    return any(Role.YOU in token.roles for token in reading.tokens[clause.start : clause.end])


def _content_positions(reading: Reading, clause: Clause) -> list[int]:
    """Return the positions of the words that give a clause content of its own."""
    tokens = reading.tokens
    return [
        i for i in range(clause.start, clause.end) if tokens[i].content and not tokens[i].roles & (UNREAL | SPEAKER)
    ]


def _propagate_doubt(reading: Reading) -> None:
    """Propagate doubt from a clause to the neighbouring clauses that it refers to."""
    tokens, clauses, grammar = reading.tokens, reading.clauses, reading.grammar
    for index, clause in enumerate(clauses):
        places = range(clause.start, clause.end)
        doubts = [i for i in places if tokens[i].roles & UNREAL][-3:]
        substance = _content_positions(reading, clause)
        before = clauses[max(index - 1, 0) : index]
        after = [other for other in clauses[index + 1 : index + 2] if other.sentence == clause.sentence]
        for other in clauses[max(index - 2, 0) : index + 3]:
            other.shadow += [i for i in doubts if Role.FORGET in tokens[i].roles]
        if substance and any(Role.IF in tokens[i].roles for i in doubts):
            # "If you need help" says when a fact is useful, not when it holds.
            for other in [] if _is_request(reading, clause) else after or before:
                other.shadow += doubts if other.sentence == clause.sentence else []
            continue
        if not substance and before:  # "..., I guess", "... Not any more."
            before[0].shadow += doubts or [i for i in places if Role.NOT in tokens[i].roles][:1]
        if after and clause.closer != "but":  # "Rumour has it, ...", "Bob says, ...", "Imagine ... and ..."
            trails = doubts and substance and doubts[-1] > substance[-1]
            leads = trails and not grammar.head_final and not grammar.drops_subject
            after[0].shadow += doubts if leads or not substance or clause.closer in (":", "and") else []
            after[0].shadow += clause.shadow[-3:] if clause.closer == "and" else []
