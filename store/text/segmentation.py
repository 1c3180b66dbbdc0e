"""Word segmentation for scripts written without spaces: Chinese, Japanese, Thai and related scripts."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby

import regex
from icu4py.breakers import WordBreaker
from opencc import OpenCC

from .chinese import split_chinese
from .lexicon import frequencies, lists

HAN = regex.compile(r"\p{Han}")
HIRAGANA = regex.compile(r"[\p{Hiragana}ー]+")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# Loanwords are spelled with or without these distinctions.
_SOUNDS = (("ゔぁ", "ば"), ("ゔぃ", "び"), ("ゔぇ", "べ"), ("ゔぉ", "ぼ"), ("ゔ", "ぶ"))
_SMALL_VOWELS = str.maketrans("ぁぃぅぇぉ", "あいうえお")
# ICU needs more than linear time on some very long runs.
_LONGEST_RUN = 400


def segments(run: str, language: str) -> Iterator[tuple[str, int, int]]:
    """Split a run of letters into words, each with its folded spelling, its start and its end."""
    for offset in range(0, len(run), _LONGEST_RUN):
        piece = run[offset : offset + _LONGEST_RUN]
        start = offset
        for word in _chinese_words(piece) if language == "zh" else WordBreaker(piece, "und"):
            # Compatibility folding would take the Thai and Lao vowel "am" apart.
            form = unicodedata.normalize("NFC" if language == "th" else "NFKC", word)
            yield form, start, start + len(word)
            start += len(word)


def unspaced_stem(word: str) -> str:
    """Return one spelling for a word's variants: 引っ越し and 引越, 圖書館 and 図書館, サーバー and サーバ."""
    if HAN.search(word):
        return "".join(map(_common_form, HIRAGANA.sub("", word)))
    word = word.translate(_TO_HIRAGANA)
    for sound, plain in _SOUNDS:
        word = word.replace(sound, plain)
    word = word.translate(_SMALL_VOWELS)
    return word.removesuffix("ー") if len(word) > 3 else word


def inner_words(word: str, script: str) -> tuple[str, ...]:
    """Return the known words that a longer word begins and ends with, as 咖啡 in 咖啡店."""
    known = frequencies(script).of
    shortest = 2 if HAN.match(word) else 3
    ends = [end for size in range(shortest, len(word)) for end in (word[:size], word[-size:])]
    found = [end for end in ends if known(end) and not HIRAGANA.fullmatch(end)]
    # Syllables spell a word by chance more often than characters do, so there the rest must be a word too.
    return tuple(found if shortest == 2 else (end for end in found if word.replace(end, "", 1) in found))


def _chinese_words(run: str) -> Iterator[str]:
    """Split a run of a text that has no kana. It may still be Japanese, whose words jieba leaves in pieces."""
    stop = lists()["zh"].stop
    found = split_chinese("".join(map(_simplified, run)))
    for are_pieces, group in groupby(found, lambda word: len(word) == 1 and word not in stop):
        for word in WordBreaker("".join(group), "und") if are_pieces else group:
            yield from _split_phrase(word)


def _split_phrase(word: str) -> tuple[str, ...]:
    """Split a dictionary entry that is really a phrase, such as 猫叫 or 非常感谢."""
    known, listed = frequencies("CJK").of, lists()["zh"]
    if len(word) == 4 and all(half in listed.chat or half in listed.stop for half in (word[:2], word[2:])):
        return word[:2], word[2:]
    for cut in range(1, 1 if known(word) or frequencies("KANA").of(word) else len(word)):
        halves = word[:cut], word[cut:]
        if all(half in listed.stop or (len(word) == 2 and known(half).get("zh", 0.0) >= 4.5) for half in halves):
            return halves
    return (word,)


def in_both_chinese_scripts(text: str) -> tuple[str, ...]:
    """Return the text, and where they differ from it, its spellings in simplified and traditional characters."""
    if not re.search("[\u3400-\u9fff]", text):
        return (text,)
    return tuple(dict.fromkeys((text, *(_converter(table).convert(text) for table in ("t2s", "s2t", "s2tw")))))


@cache
def _simplified(char: str) -> str:
    return _convert("t2s", char)


@cache
def _common_form(char: str) -> str:
    return _simplified(_convert("jp2t", char))


def _convert(table: str, char: str) -> str:
    """Convert a single character, so that neither its neighbours nor the offsets change."""
    converted: str = _converter(table).convert(char)
    return converted if len(converted) == 1 else char


@cache
def _converter(table: str) -> OpenCC:
    return OpenCC(table)
