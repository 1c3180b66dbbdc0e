"""The host's own screen for entries of its memory files."""

from collections.abc import Callable


def host_screen() -> Callable[[str], bool]:
    """Return a test of whether Hermes would block an entry. Without Hermes, only Bulkhead's own screen applies."""
    try:
        from tools.threat_patterns import scan_for_threats
    except ImportError:
        return lambda text: False
    return lambda text: bool(scan_for_threats(text, scope="strict"))
