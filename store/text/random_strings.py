"""Finding secrets by how they look. A password or a key is not made of words, whatever stands around it."""

import re
from collections.abc import Iterator

_RUN = re.compile(r"[!-~]{8,}")
_PIECE = re.compile(r"""[^"'`|,;:=()<>\[\]{}]{8,}""")
_LINK = re.compile(r"://|www\.|[a-z]\.[a-z]{2,6}/|^\W?[~.]{0,2}/")
_KEY = re.compile(r"(?P<prefix>[a-z][a-z\d]{0,9}|[A-Z][A-Z\d]{1,5})[-_](?P<body>[A-Za-z\d_-]{32,})")
_WORD = re.compile(r"[A-Za-z][a-z]+|[A-Z]{3,}(?![a-z])|\d{2,}|[-_.]")
_UNSPEAKABLE = re.compile(r"(?i)^[^aeiouy]+$|^[^aeiouy]{4}|[^aeiouy]{5}")
_SYMBOL = re.compile(r"[!#$%^&*?]|@(?![\w-]+\.[a-z])")
_DIGESTS = ("sha", "md5", "blake")
_PUBLIC_PREFIXES = frozenset({"git", "rev", "ref", "id", "tx", "txn", "job", "run", "req", "ord", "msg", "img", "tag"})
_LONGEST = 200  # the screen refuses a longer run for its length alone


def candidates(text: str) -> Iterator[tuple[int, str]]:
    """Yield each string that could be a secret, with its offset. Links and paths have random parts that are public."""
    for run in _RUN.finditer(text):
        if not (run[0].isalpha() and run[0][1:].islower()) and not _LINK.search(run[0]):
            for piece in _PIECE.finditer(run[0]):
                yield run.start() + piece.start(), piece[0][:_LONGEST].strip("*_.!?")


def is_key(string: str) -> bool:
    """Return whether a string has the form that services give their keys: a short prefix, then a long random part."""
    match = _KEY.fullmatch(string)
    if not match or match["prefix"].lower().startswith(_DIGESTS):
        return False
    prefix, body = match["prefix"].lower(), match["body"]
    if not (body.islower() or body.isupper()):
        return _looks_random(body, words_below=0.8)
    # In one case it may be a UUID or a name with dashes, and in hexadecimal it may be a commit or another id.
    solid = max(re.split("[-_]", body), key=len)
    if len(solid) < 32 or solid.isdigit():
        return False
    if re.fullmatch(r"(?i)[\da-f]+", solid):
        return len(prefix) <= 3 and prefix not in _PUBLIC_PREFIXES
    return not solid.isalpha() or bool(_UNSPEAKABLE.search(solid))


def is_password(string: str) -> bool:
    """Return whether a string looks like a strong password, and not like the name of a product or a host."""
    if len(string) < 8 or not (re.search(r"\d", string) and re.search("[a-z]", string)):
        return False
    if _SYMBOL.search(string, 1):
        return True
    return not string.islower() and "/" not in string and "@" not in string and _looks_random(string, words_below=0.7)


def _looks_random(string: str, words_below: float) -> bool:
    """Return whether words, numbers and separators make up less than the given share of a string."""
    parts = _WORD.findall(string)
    words = (part for part in parts if not part.isalpha() or not _UNSPEAKABLE.search(part))
    return sum(map(len, words)) < words_below * len(string)
