"""Values and bytes that nobody should send."""

from random import Random

_PIECES = (
    *("Marta", "Oskar", "the shed", "likes", "not", "aka", "yesterday", "next Friday", "in 99999999999 days", "my"),
    *("31.02.2026", "0001-01-01", "9999-12-31", "2026-02-30", "1970-01-01", "1e999", "-1", "0", "1", "#1", "chat#1"),
    *(
        "1_000000000000",
        "9" * 30,
        "²",
        "٣",
        "½",
        "明天下午三点",
        "พรุ่งนี้",
        "ß",
        "İ",
        "\ufdfa",
        "\U0001f469\u200d\U0001f467",
    ),
    *("\x00", "\x1b[2J", "\u202e", "\u200b", "\u0301", "\ud800", "\ufeff", "\x85", "\u2028", "\r", "\n", "\n§\n", " "),
    *(
        "'",
        '"',
        "\\",
        "%s",
        "{0}",
        "{",
        "}",
        "[",
        "]",
        "(",
        "*",
        ":",
        ",",
        "#",
        "- ",
        "```",
        "[[",
        "---",
        "$",
        "@",
        "/",
    ),
    *(
        "telegram",
        "slack",
        "person",
        "profile",
        "space",
        "room",
        "platform: ",
        "chat: ",
        "ERASE-000000",
        "true",
        "null",
    ),
    *("!!int ", "!!float ", "!!bool ", "!!timestamp ", "!!binary ", "!!set ", "&a ", "*a", "? ", "<<: "),
)
_NUMBERS = (0, 1, 2, 3, -1, 0.5, 1e-320, 2**31, 2**63, -(2**63) - 1, 10**30, 10**400, 1e308, float("inf"), float("nan"))


def text(random: Random) -> str:
    made = random.choice(["", " ", ":"]).join(random.choices(_PIECES, k=random.choice((1, 1, 1, 2, 3, 8))))
    return made * (random.choice((990, 3900, 19_000)) // len(made) if random.random() < 0.1 else 1)


def number(random: Random) -> float:
    return random.choice(_NUMBERS)


def value(random: Random, depth: int = 0) -> object:
    roll = random.random()
    if roll < 0.45 or depth > 2:
        return text(random)
    if roll < 0.8:
        return random.choice((*_NUMBERS, None, True, False))
    items = [value(random, depth + 1) for _ in range(random.randrange(3))]
    return items if roll < 0.92 else {text(random)[:20]: item for item in items}


def like(random: Random, good: object) -> object:
    """A good value with one part spoilt, mostly by junk of the same type, which gets past the first check."""
    if random.random() < 0.15:
        return value(random)
    if isinstance(good, dict) and good:
        key = random.choice(list(good))
        rest = {name: item for name, item in good.items() if name != key}
        return rest if random.random() < 0.1 else good | {key: like(random, good[key])}
    if isinstance(good, list) and good:
        at = random.randrange(len(good))
        return [*good[:at], like(random, good[at]), *good[at + random.randrange(2) :]]
    return number(random) if isinstance(good, int | float) else text(random)


def spoilt(random: Random, content: bytes) -> bytes:
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(content) + 1)
        piece = random.choice([b"", random.randbytes(1), text(random).encode(errors="surrogatepass")])
        content = content[:at] + piece + content[at + random.choice((0, 0, 1, 8, 200)) :]
    return content
