"""Correction of mistyped words in a query, by one edit, towards the stored facts' words or the language's.

The index holds hashes and no vocabulary, so every spelling one edit away is made and looked up.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from ..digests.frequencies import bands
from ..privacy.nouns import is_given_name, is_known_thing, is_ordinary, is_twofold
from ..privacy.reading import Token
from ..text.lexicon import bare, frequencies, lists
from ..text.patterns import plain
from ..text.words import Word, words
from .index import Index
from .terms import Kind, term

_SHORTEST, _LONGEST, _MOST_CORRECTED = 4, 24, 6
_LOWEST_ZIPF, _INFLECTED_ZIPF = 3.0, 3.3
# A word that no fact holds is a guess, so it has to be long enough and common enough to be the likely one.
_SHORTEST_GUESS, _GUESS_ZIPF = 5, 4.0
# A word that no list holds may be an identifier, and those mostly differ in their first or last letter.
_SHORTEST_UNLISTED = 7
_LONGER_THAN_A_NAME = 9
# "wen", "wat" and "hw" are in the lists because people type them.
_SLIP_ZIPF = 4.0
# A word that facts hold outweighs one that is this much more common.
_HELD_BONUS = 3.0
_LETTER_SHARE, _SAMPLE = 0.0005, 3000
# In the other scripts a slip of the keyboard gives another character, and n-grams match the rest of the word.
_UNSPACED = ("zh", "ja", "th")
# Code, a link, a path, an address, a handle, and a word with a digit or a capital inside it.
_VERBATIM = regex.compile(r"`[^`]*+`|(?<!\S)(?=\S*?(?:[\d_@#/\\=]|\w[.:]\w|\p{L}\p{Lu}))\S++")
_SENTENCE_START = regex.compile(r"(?<=(?:\A|[.!?\n])[\s\p{P}]{0,9})")


class _Vocabulary:
    """One language's listed words, as sorted hashes, and the letters that they use."""

    def __init__(self, language: str) -> None:
        listed = [(word, 9 - band / 100) for band, found in enumerate(bands(language, _LOWEST_ZIPF)) for word in found]
        hashes = np.array([hash(word) for word, _ in listed], np.int64)
        order = hashes.argsort()
        self._hashes, self._zipfs = hashes[order], np.array([zipf for _, zipf in listed], np.float32)[order]
        counts = Counter(letter for word, _ in listed[:_SAMPLE] for letter in _keystrokes(word))
        common = (letter for letter, count in counts.items() if count >= _LETTER_SHARE * counts.total())
        self.letters = "".join(sorted(letter for letter in common if unicodedata.category(letter)[0] in "LM"))

    def among(self, spellings: Sequence[str]) -> dict[str, float]:
        """Return those of the spellings that are listed, with their frequencies."""
        hashes = np.fromiter(map(hash, spellings), np.int64, len(spellings))
        at = self._hashes.searchsorted(hashes)
        places = np.flatnonzero(self._hashes.take(at, mode="clip") == hashes).tolist()
        return {spellings[place]: float(self._zipfs[at[place]]) for place in places}


@cache
def _vocabulary(language: str) -> _Vocabulary:
    return _Vocabulary(language)


def corrected(text: str, found: Sequence[Word], indexes: Sequence[Index]) -> str:
    """Return the text with its likely typos mended. A name or an identifier is neither changed nor changed into."""
    doubtful = [word for word in found if _is_doubtful(text, word)]
    if not doubtful:
        return text
    verbatim = [] if text.isupper() else [match.span() for match in _VERBATIM.finditer(text)]
    doubtful = [word for word in doubtful if not any(start <= word.start < end for start, end in verbatim)]
    unknown = [word for word, count in zip(doubtful, _holders(doubtful, indexes), strict=True) if not count]
    for word in reversed(unknown[-_MOST_CORRECTED:]):
        opens = bool(_SENTENCE_START.match(text, word.start))
        if text[word.start].isupper() and not (opens or word.language == "de" or text.isupper()):
            continue
        if better := (opens and _question_word(word)) or _likeliest(word, text[word.start : word.end], indexes):
            text = text[: word.start] + better + text[word.end :]
    return text


def with_question_words(text: str, found: Sequence[Word]) -> str:
    """Return a text of a few words, such as "and wen", with its question words mended."""
    for word in reversed(found):
        if word.native < _SLIP_ZIPF and not word.stop and (better := _question_word(word)):
            text = text[: word.start] + better + text[word.end :]
    return text


def _is_doubtful(text: str, word: Word) -> bool:
    """Return whether the word is rare enough to be a typo. This is the cheap test, which most words fail."""
    if word.native >= _SLIP_ZIPF or word.stop or word.chat or word.language in ("", *_UNSPACED):
        return False
    return 1 < len(word.text) <= _LONGEST and (not word.native or bool(_SENTENCE_START.match(text, word.start)))


def _question_word(word: Word) -> str | None:
    """Return the question word that has lost a letter here, or had two swapped, as in "wen" and "waht"."""
    asking = lists()[word.language].ask if word.language in lists() else ()
    near = (ask for ask in asking if ask != word.text and word.text in _slips(ask))
    return min(near, default=None) if word.text.isalpha() and not is_given_name(_token(word), word.language) else None


def _likeliest(word: Word, written: str, indexes: Sequence[Index]) -> str | None:
    # Korean writes a word's particles onto it, and the lists hold it without them.
    typed = word.stem if word.language == "ko" else written.lower() if "ı" in written else word.text
    script = unicodedata.name(typed[0], "").partition(" ")[0]
    # A few mistyped words are little to tell a language by, so the script's most used language has a say.
    languages = dict.fromkeys((word.language, *frequencies(script).languages[:1]))
    vocabularies = [_vocabulary(language) for language in languages]
    if len(_keystrokes(typed)) < _SHORTEST or any(vocabulary.among([typed]) for vocabulary in vocabularies):
        return None
    if is_given_name(_token(word), word.language):
        return None
    edits = _edits(typed, "".join({letter for vocabulary in vocabularies for letter in vocabulary.letters}))
    zipfs = {edit: zipf for vocabulary in reversed(vocabularies) for edit, zipf in vocabulary.among(edits).items()}
    spelt_so = _in_facts(edits, indexes)
    # A word that is only just listed is no likelier than the typed one, unless a fact spells it out.
    zipfs = {edit: zipf for edit, zipf in zipfs.items() if zipf >= _INFLECTED_ZIPF or edit in spelt_so}
    for edit in spelt_so:
        inside = len(typed) >= _SHORTEST_UNLISTED and edit[0] == typed[0] and edit[-1] == typed[-1]
        if (listed := frequencies(script).of(edit)) or inside:
            zipfs.setdefault(edit, max(listed.values(), default=0.0))
    options = {edit: parsed[0] for edit in sorted(zipfs) if len(parsed := words(edit)) == 1}
    best, best_score = None, 0.0
    for (edit, option), holders in zip(options.items(), _holders([*options.values()], indexes), strict=True):
        zipf = zipfs[edit]
        guessed = zipf >= _GUESS_ZIPF and (len(typed) >= _SHORTEST_GUESS or option.stop)
        score = zipf + _HELD_BONUS * (holders > 0 and not option.stop)
        if (holders or guessed) and score > best_score and not _is_name(option, holders, word.language, indexes):
            best, best_score = edit, score
    return best and best + word.text[len(typed) :]


def _is_name(word: Word, holders: int, language: str, indexes: Sequence[Index]) -> bool:
    """Return whether the word is somebody's or something's name, as the facts write it or in the language."""
    token = _token(word)
    if word.stop or is_known_thing(token, language):
        return False
    kinds = (Kind.NAME, Kind.CAPITAL)
    named, capitalised = _counts([term(kind, word.stem) for kind in kinds], indexes).tolist()
    if is_given_name(token, language):
        return True
    if holders > named + capitalised or not holders:
        return False
    # In a language without word lists, only its length sets a word apart from a first name.
    ordinary = len(word.text) >= _LONGER_THAN_A_NAME if language not in lists() else is_ordinary(token, language)
    return bool(named) or is_twofold(token) or not (ordinary or is_ordinary(token, word.language))


def _in_facts(spellings: Sequence[str], indexes: Sequence[Index]) -> list[str]:
    """Return the spellings that some fact holds as they are."""
    plain_spellings = [bare(spelling) for spelling in spellings]
    counts = _counts([term(kind, each) for each in plain_spellings for kind in (Kind.STEM, Kind.VARIANT)], indexes)
    return [spellings[place // 2] for place in np.flatnonzero(counts).tolist()]


def _holders(found: Sequence[Word], indexes: Sequence[Index]) -> list[int]:
    """Return about how many facts hold each word."""
    kinds = (Kind.STEM, Kind.VARIANT, Kind.KEYWORD, Kind.ENTITY)
    counts = _counts([term(kind, each) for word in found for kind in kinds for each in (word.stem, word.text)], indexes)
    holders: list[int] = counts.reshape(len(found), 2 * len(kinds)).max(1).tolist()
    return holders


def _counts(terms: Sequence[int], indexes: Sequence[Index]) -> NDArray[np.intp]:
    wanted = np.array(terms, np.uint32)
    return np.bincount(np.concatenate([index.find(wanted)[0] for index in indexes]), minlength=len(terms))


def _edits(word: str, letters: str) -> list[str]:
    """Return the spellings with one letter dropped, added or replaced, or two swapped."""
    keys = _keystrokes(word)
    halves = [(keys[:cut], keys[cut:]) for cut in range(len(keys) + 1)]
    edits = [*_slips(keys)]
    edits += [start + letter + end for start, end in halves for letter in letters]
    edits += [start + letter + end[1:] for start, end in halves[:-1] for letter in letters if letter != end[0]]
    return edits if keys == word else [*_slips(word), *(unicodedata.normalize("NFC", edit) for edit in edits)]


def _slips(word: str) -> Iterator[str]:
    """Yield the spellings with one letter dropped, or two swapped."""
    yield from (word[:at] + word[at + 1 :] for at in range(len(word)))
    yield from (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))


def _keystrokes(word: str) -> str:
    """Return the word's letters. A Korean syllable is two or three."""
    return unicodedata.normalize("NFD", word) if "가" <= word[:1] <= "힣" else word


def _token(word: Word) -> Token:
    return Token(word, word.text, plain(word.text), "", first=True)
