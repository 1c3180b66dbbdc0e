"""A config.yaml that is cut short, repeats a key or has its block elsewhere never gives other settings."""

import subprocess
import sys
from contextlib import suppress

import pytest
import yaml

from hermes_bulkhead import AccessError, Router, SettingsError
from world import group

HEAD = "model:\n  default: small\n"
MEMORY = """\
memory:
  provider: bulkhead
  bulkhead:
    scope: thread  # für Themen
    owners:
      - telegram:1001
    routes:
      - match: telegram:-100
        scope: none
      - match: telegram:-200
        scope: none
  write_approval: true
"""
ONLY_ROUTES = MEMORY.removesuffix("  write_approval: true\n")
TAIL = "display:\n  compact: true\n"


def save(world, content):
    (world.home / "config.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())


def read(world, content):
    """The settings that a chat gets from a new router."""
    save(world, content)
    site = world.restart().session(group("-5")).call().runtime
    return site.settings, site.host.write_approval


@pytest.mark.parametrize(
    "content",
    [
        (HEAD + MEMORY + TAIL).encode(),
        (HEAD + MEMORY).encode(),
        ONLY_ROUTES.encode(),
        (MEMORY + "...\n").encode(),
        ONLY_ROUTES.rstrip().replace("\n", "\r\n").encode("utf-8-sig"),
        ONLY_ROUTES.encode("utf-16"),
        yaml.safe_dump(yaml.safe_load(MEMORY), default_flow_style=None).encode(),
    ],
    ids=["middle", "last", "routes last", "end marker", "windows", "utf-16", "dumped"],
)
def test_a_file_cut_at_any_byte_gives_the_same_settings_or_none(world, content):
    whole = read(world, content)
    for length in range(len(content)):
        with suppress(SettingsError):
            assert read(world, content[:length]) == whole, content[:length]
    assert read(world, content) == whole


def test_an_edit_cut_at_any_byte_gives_the_old_settings_the_new_or_none(world):
    old = HEAD + MEMORY + TAIL
    new = old.replace("    routes:\n", "    routes:\n      - match: telegram:-3001\n        room: club\n").encode()
    after, before = read(world, new), read(world, old)
    for length in range(len(new)):
        with suppress(SettingsError):
            assert read(world, new[:length]) in (before, after), new[:length]


def test_a_route_put_first_does_not_hide_that_the_last_is_lost(world):
    read(world, ONLY_ROUTES)
    with pytest.raises(SettingsError, match="ends early"):
        read(world, ONLY_ROUTES.replace("-100", "-50").replace("-200", "-100"))


@pytest.mark.parametrize("content", [None, "", "\n# all gone\n", HEAD, HEAD + "memory:\n  provider: bulkhead\n"])
def test_a_home_that_had_settings_has_no_memory_without_them_until_that_is_confirmed(world, content):
    save(world, MEMORY)
    with pytest.raises(AccessError):
        world.group().add("Ann keeps bees")
    (world.home / "config.yaml").unlink() if content is None else save(world, content)
    with pytest.raises(SettingsError, match="settings accept"):
        world.group().add("Ann keeps bees")
    assert world.stores() == []
    assert world.cli("settings", "accept", "--yes").code == 0
    assert world.group().add("Ann keeps bees")


def test_another_process_refuses_the_empty_file_too(world):
    save(world, MEMORY)
    with pytest.raises(AccessError):
        world.group().facts()
    save(world, "")
    script = "import sys, hermes_bulkhead; hermes_bulkhead.Router.open(sys.argv[1]).site()"
    done = subprocess.run([sys.executable, "-c", script, world.home], capture_output=True, text=True, check=False)
    assert "ends early" in done.stderr


def test_a_router_that_slept_through_the_settings_does_not_go_back_to_its_defaults(world):
    save(world, "")
    world.group().add("Ann keeps bees")
    read(world, MEMORY)
    save(world, "")
    with pytest.raises(SettingsError):
        world.group().facts()


@pytest.mark.parametrize(
    "edited",
    [
        ONLY_ROUTES + "    capture: rules\n",
        ONLY_ROUTES.replace("thread", "user"),
        ONLY_ROUTES.replace("      - match: telegram:-100\n        scope: none\n", ""),
        ONLY_ROUTES.removesuffix("none\n") + "chat\n",
        "memory:\n  provider: bulkhead\n" + TAIL,
        "{memory: {provider: bulkhead}}",
        ONLY_ROUTES.partition("routes:")[0] + "routes: []\n",
    ],
)
def test_an_edit_takes_effect_at_once(world, edited):
    assert read(world, ONLY_ROUTES) != read(world, edited)


@pytest.mark.parametrize("last", ["capture: rules", "chat_stores:\n      promote_from: ['telegram:-5']"])
def test_a_last_setting_that_only_enables_something_can_simply_be_removed(world, last):
    assert read(world, f"{ONLY_ROUTES}    {last}\n") != read(world, ONLY_ROUTES)


@pytest.mark.parametrize("content", [None, "", HEAD])
def test_a_home_that_never_had_settings_needs_none(world, content):
    (world.home / "config.yaml").unlink() if content is None else save(world, content)
    world.group().add("Ann keeps bees")
    assert world.restart().session(group()).facts()


def test_reading_settings_without_serving_a_chat_writes_nothing(world):
    save(world, MEMORY)
    assert world.site.settings.scope == "thread" and world.is_untouched()


def test_settings_that_are_passed_in_do_not_depend_on_the_file(world):
    read(world, MEMORY)
    save(world, "")
    assert Router.open(world.home, {}).session(group()).add("Ann keeps bees")
    with pytest.raises(SettingsError):
        world.restart().site()


@pytest.mark.parametrize("outline", [None, b"", b"[1"])
def test_a_lost_or_damaged_outline_lets_no_empty_file_in(world, outline):
    read(world, MEMORY + TAIL)
    world.group("-5").add("Ann keeps bees")
    path = world.data / "settings.outline"
    path.unlink() if outline is None else path.write_bytes(outline)
    with pytest.raises(SettingsError):
        read(world, "")
    assert read(world, MEMORY + TAIL)[0].scope == "thread"
    assert b"telegram" not in path.read_bytes()


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (ONLY_ROUTES + "    routes: []\n", "routes twice, at lines 7 and 12"),
        (ONLY_ROUTES + "        scope: chat\n", "scope twice"),
        (MEMORY + "  bulkhead: {}\n", "bulkhead twice"),
        (MEMORY + HEAD + "memory:\n  provider: bulkhead\n", "memory twice"),
        ("bulkhead:\n  scope: none\n", "bulkhead .line 1"),
        ("memory: {provider: bulkhead}\nBulkhead: {embeddings: false}", "did you mean memory.bulkhead"),
        ("memory.bulkhead:\n  scope: none\n", "Indent"),
        ("memory.bulkhead.scope: none\n", "Indent"),
        ("Memory:\n  bulkhead:\n    scope: none\n", "Memory.bulkhead.scope"),
        ("plugins:\n  entries:\n    bulkhead:\n      routes: []\n", "belongs under memory.bulkhead"),
        ("agent:\n  memory:\n    bulkhead:\n      owners: []\n", "agent.memory.bulkhead.owners"),
        ("memory:\n  bulkhead:\n  forget_by: author\n", "memory.forget_by"),
        (MEMORY + TAIL + "  routes:\n  - {match: 'telegram:-1', scope: none}\n", "display.routes"),
        ("memory:\n  hermes_bulkhead: {scope: none}\n", "did you mean memory.bulkhead"),
        ("plugins: {entries: {bulkhead: {settings: {scope: none}}}}", "belongs under memory.bulkhead"),
        (ONLY_ROUTES.removesuffix(" none\n") + "\n" + TAIL, "scope has no value"),
        ("memory:\n  bulkhead:\nroutes: []\n", "routes .line 3"),
    ],
)
def test_settings_that_would_be_passed_over_are_an_error(world, content, named):
    with pytest.raises(SettingsError, match=named):
        read(world, content)


@pytest.mark.parametrize(
    "head",
    [
        HEAD + HEAD,
        "auxiliary:\n  bulkhead: {model: small, timeout: 5}\n",
        "plugins:\n  enabled: [bulkhead]\n  hermes-memory-store: {scope: user}\n",
    ],
)
def test_the_rest_of_the_file_is_the_hosts(world, head):
    assert read(world, head + MEMORY)[0].scope == "thread"


def test_anchors_and_merges_work(world):
    content = "bulkhead_base: &base {scope: user}\nroutes: &routes [{match: 'slack:*'}]\n"
    settings, _ = read(world, content + "memory: {bulkhead: {<<: *base, scope: chat, routes: *routes, cache_mb: 1_0}}")
    assert (settings.scope, len(settings.routes), settings.cache_mb) == ("chat", 1, 10)
    assert read(world, "base: &base {bulkhead: {scope: user}}\nmemory: {<<: *base}")[0].scope == "user"


@pytest.mark.parametrize("level", ["[{0}, {0}, {0}, {0}]", "{{<<: [{0}, {0}, {0}, {0}]}}"])
def test_aliases_that_multiply_are_refused(world, level):
    levels = "".join(f"  - &a{n + 1} {level.format(f'*a{n}')}\n" for n in range(30))
    (world.home / "config.yaml").write_text(f"timezone:\n  - &a0 {{zone: UTC}}\n{levels}")
    with pytest.raises(SettingsError, match="aliases"):
        world.group().facts()
