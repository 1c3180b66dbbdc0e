"""The words of a text and their stems, in any mix of scripts."""

import unicodedata
from collections.abc import Iterator
from functools import cache

import regex
from icu4py.breakers import WordBreaker
from opencc import OpenCC

from .stems import bare, stem

_CJK = r"\p{Han}\p{Hiragana}\p{Katakana}ー\uff70\uff9e\uff9f"
_THAI = r"[[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&[\p{L}\p{M}]]"
_FIRST = rf"[[\p{{L}}\p{{N}}]--[{_CJK}{_THAI}\p{{Hangul}}]]"
_PIECE = rf"{_FIRST}[{_FIRST}\p{{M}}\u00ad\u200c\u200d]*+"
_TOKEN = regex.compile(
    rf"(?<spaced>{_PIECE}(?:[-_.\u2010\u2011]{_PIECE})*+|\p{{Hangul}}++)"
    rf"|(?<cjk>[{_CJK}][{_CJK}\u3099\u309a]*+)|(?<thai>{_THAI}++)",
    regex.V1,
)
_PIECES = regex.compile(r"[^-_.\u2010\u2011]+")
_DIGIT = regex.compile(r"\d")
_RUNS = regex.compile(r"\d+|[^\d\-_.\u2010\u2011]+")
_BESIDE_LETTER = regex.compile(r"(?<=\D)[-_.\u2010\u2011]|[-_.\u2010\u2011](?=\D)")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_UNWRITTEN = regex.compile(r"[\u00ad\u200c\u200d\u0640\u064b-\u0652\ufe00-\ufe0f]|(?<=i)\u0307")
_HAN = regex.compile(r"\p{Han}")
_HIRAGANA = regex.compile(r"[\p{Hiragana}ー]+")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# Loanwords are spelled with or without these distinctions.
_SOUNDS = (("ゔぁ", "ば"), ("ゔぃ", "び"), ("ゔぇ", "べ"), ("ゔぉ", "ぼ"), ("ゔ", "ぶ"))
_SMALL_VOWELS = str.maketrans("ぁぃぅぇぉ", "あいうえお")
# ICU needs more than linear time on some very long runs.
_LONGEST_RUN = 400
# Longer than any word: a hash or a blob, which only matches as a whole.
_LONGEST = 48


def stems(text: str) -> Iterator[tuple[int, int, str, str]]:
    """Yield the start, end, folded spelling and stem of each word."""
    chinese = not _KANA.search(text)
    for match in _TOKEN.finditer(text):
        token, start = match[0], match.start()
        if match.lastgroup == "spaced":
            whole = token.isalpha() or _DIGIT.search(token)
            for first, last in [(0, len(token))] if whole else (piece.span() for piece in _PIECES.finditer(token)):
                word = _fold(token[first:last])
                yield start + first, start + last, word, _stem(word, spaced=True)
            continue
        for segment in _segments("".join(map(_simplified, token)) if chinese and match.lastgroup == "cjk" else token):
            # Compatibility folding would take the Thai and Lao vowel "am" apart.
            word = unicodedata.normalize("NFC" if match.lastgroup == "thai" else "NFKC", segment)
            yield start, start + len(segment), word, _stem(word, spaced=False)
            start += len(segment)


def _segments(run: str) -> Iterator[str]:
    for offset in range(0, len(run), _LONGEST_RUN):
        yield from WordBreaker(run[offset : offset + _LONGEST_RUN], "und")


def _fold(token: str) -> str:
    if token.isascii():
        return token.lower()
    folded = _UNWRITTEN.sub("", unicodedata.normalize("NFKC", token).casefold()) or token
    return _DIGIT.sub(lambda digit: str(unicodedata.digit(digit[0], 0)), folded)


def _stem(word: str, spaced: bool) -> str:
    if len(word) > _LONGEST:
        return word
    if _DIGIT.search(word):  # pve-01, pve_01 and pve01 are one word, but 1.5 is not 15
        return word if len(_RUNS.findall(word)) == 1 else bare(_BESIDE_LETTER.sub("", word))
    return stem(word) if spaced else _unspaced_stem(word)


def _unspaced_stem(word: str) -> str:
    """Return one spelling for a word's variants: 引っ越し and 引越, 圖書館 and 図書館, サーバー and サーバ."""
    if _HAN.search(word):
        return "".join(map(_common_form, _HIRAGANA.sub("", word)))
    word = word.translate(_TO_HIRAGANA)
    for sound, plain in _SOUNDS:
        word = word.replace(sound, plain)
    word = word.translate(_SMALL_VOWELS)
    return word.removesuffix("ー") if len(word) > 3 else word


def _simplified(char: str) -> str:
    return _convert("t2s", char)


def _common_form(char: str) -> str:
    return _simplified(_convert("jp2t", char))


def _convert(table: str, char: str) -> str:
    """Convert a single character, so that neither its neighbours nor the offsets change."""
    converted: str = _converter(table).convert(char)
    return converted if len(converted) == 1 else char


@cache
def _converter(table: str) -> OpenCC:
    return OpenCC(table)
