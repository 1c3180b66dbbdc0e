from datetime import UTC, datetime

import pytest

from hermes_bulkhead import Router, SettingsError
from world import group, texts, tool


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"scope": "chats"}, ["memory.bulkhead.scope", "'auto'", "'thread'"]),
        ({"scoep": "chat"}, ["scoep", "did you mean scope"]),
        ({"routes": [{"match": "telegram:1", "scop": "none"}]}, ["routes.0.scop", "room"]),
        ({"routes": [{"match": "secret-id"}]}, ["routes.0.match", "PLATFORM:CHAT"]),
        ({"chat_stores": {"promote_form": []}}, ["chat_stores.promote_form", "promote_from"]),
        ({"guards": {"memory": "secret-id"}}, ["guards.memory", "true or false"]),
        ({"key_file": "a\0b"}, ["key_file"]),
        ({"default_trust": 7}, ["default_trust", "1"]),
        ({"embedding_url": "http://example.org/v1"}, ["embedding_url"]),
        ({"owners": ["telegram:*"]}, ["owners", "PLATFORM:ID"]),
    ],
)
def test_a_mistyped_setting_turns_memory_off_and_names_the_key(world, settings, named):
    world.configure(**settings)
    error = tool(world.group(), "add", content="Anything")["error"]
    assert all(part in error for part in named), error
    assert "secret-id" not in error
    assert world.is_untouched()


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("memory: [\napi_key: secret-id", "not valid YAML"),
        ("- a list", "mapping"),
        ("memory: {bulkhead: yes}", "memory.bulkhead"),
        ("memory: {bulkheads: {scope: none}}", "did you mean memory.bulkhead"),
        ("memory: {bulkhead: , routes: []}", "belongs under"),
        ("memory: {memory_char_limit: many}", "memory_char_limit"),
    ],
)
def test_a_broken_config_is_never_taken_for_the_defaults(world, content, named):
    (world.home / "config.yaml").write_text(content)
    with pytest.raises(SettingsError, match=named) as raised:
        world.group().facts()
    assert "secret-id" not in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_saved_on_windows_reads_the_same(world, encoding):
    content = (
        "memory:\r\n  bulkhead:\r\n    scope: user\r\n    capture: off\r\n    cron_writes: 'false'\r\n    routes:\r\n"
    )
    (world.home / "config.yaml").write_bytes(content.encode(encoding))
    settings = world.site.settings
    assert (settings.scope, settings.capture, settings.cron_writes) == ("user", "off", False)


def test_holographics_settings_are_accepted(world):
    world.configure(auto_extract="yes", hrr_dim=2048, hrr_weight=0.1, min_trust_threshold=0.7)
    assert world.site.settings.capture == "rules"
    world.group().add("Stand-up is on Wednesdays")
    assert world.group().search("stand-up") == []


def test_settings_and_the_clock_can_be_passed_in(tmp_path):
    router = Router.open(str(tmp_path / "a #?b"), {"scope": "user"}, clock=lambda: datetime(2030, 1, 1, 12, tzinfo=UTC))
    router.session(group(author="1")).add("The party is tomorrow")
    assert router.session(group(author="2")).facts() == []
    assert "2030-01-0" in texts(router.session(group(author="1")).facts())[0]
