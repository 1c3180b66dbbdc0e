"""Reading text files in the encodings that editors and shells save them in."""

import codecs
import re
from pathlib import Path

from ...scopes.errors import InputError

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LINE_END = re.compile(r"\r*\n|\r")


def read_lines(path: Path) -> list[str]:
    """Return the lines of a file in UTF-8, UTF-16 or UTF-32, without marks or line ends."""
    content = path.read_bytes()
    encoding = _encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        number = len(_LINE_END.split(content[: error.start].decode(encoding, "replace")))
        raise bad_line(path, number, f"it is not {encoding.upper()} text. Save the file as UTF-8") from None
    # Files that were joined have a mark at the start of each, and DOS ended one with Ctrl-Z.
    lines = [line.lstrip("\ufeff") for line in _LINE_END.split(text.removesuffix("\x1a"))]
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise bad_line(path, number, "it is not text. Save the file as UTF-8")
    return lines


def bad_line(path: Path, number: int, problem: str) -> InputError:
    """Make the error for a line that cannot be imported."""
    return InputError("bad_line", f"Nothing was imported. {path}, line {number}: {problem.rstrip('.')}.", line=number)


def _encoding(content: bytes) -> str:
    if marked := next((name for mark, name in _MARKS.items() if content.startswith(mark)), None):
        return marked
    # Without a mark, UTF-16 shows in the zero half of its spaces and line ends, and UTF-8 has no zeros at all.
    if b"\0" not in content or len(content) % 2:
        return "utf-8"
    counts = {name: len(re.findall("[ \n]", content.decode(name, "ignore"))) for name in ("utf-16-le", "utf-16-be")}
    best = max(counts, key=lambda name: counts[name])
    return best if 2 * counts[best] > content.count(b" ") + content.count(b"\n") else "utf-8"
