"""Names of people, places and things in a text."""

import unicodedata

import regex


def name_key(name: str) -> str:
    """The spelling under which a name is filed. Tombstones are made of it: never change its results."""
    key = unicodedata.normalize("NFKC", name).casefold()
    key = " ".join(key.replace("-", " ").replace("_", " ").replace("ё", "е").split())
    return regex.sub(r"^(?:(?!\.\w)[\p{P} ])+|[\p{P} ]+$", "", key)


def guess_names(text: str) -> list[str]:
    """What looks like a name without having been declared as one."""
    return list(dict.fromkeys(regex.findall(r"\b\p{Lu}\w+(?: \p{Lu}\w+){1,4}", text)))


def guess_aliases(text: str) -> list[tuple[str, str]]:
    """Pairs of a name and another name for it."""
    name = r"(\b\p{Lu}\w+(?: \p{Lu}\w+){0,4})"
    return regex.findall(rf"{name},? \(?aka {name}", text)


def names_in(text: str, name: str) -> bool:
    """Whether the text names it."""
    return bool(_words(name)) and f" {' '.join(_words(name))} " in f" {' '.join(_words(text))} "


def name_probes(text: str) -> set[str]:
    """The probes of all names that the text can name."""
    return set(_words(text))


def name_probe(name: str) -> str:
    """The key under which a text that names it finds it."""
    return next(iter(_words(name)), "")


def _words(text: str) -> list[str]:
    return regex.findall(r"\w+", name_key(text))
