"""A selector either matches what it was written for, or is an error."""

import pytest
import yaml

from hermes_bulkhead import AccessError, SettingsError
from hermes_bulkhead.router.config.loader import parse_config
from hermes_bulkhead.scopes.resolve import resolve
from world import dm, group


def settings(line):
    return parse_config(f"memory:\n  bulkhead:\n    {line}\n".encode()).settings


def off(selector, mode="none"):
    return settings(f"routes:\n    - match: {selector}\n      scope: {mode}")


@pytest.mark.parametrize(
    "selector",
    [
        "telegram:@chessclub",
        "telegram:chessclub",
        "'*:@chessclub'",
        "telegram:-10*",
        "telegram:\u2212100",
        "telegram:-100:chessclub",
        "telegram:-100 telegram:-200",
        "'telegram:-100, telegram:-200'",
        "'telegram,discord:*'",
        "mine:chess*",
        "mine:1,2",
        "https://t.me/chessclub",
        "t.me/chessclub",
        "telegram:t.me/chessclub",
        "discord:#chessclub",
        "discord:<#55>",
        "slack:chessclub",
        "mattermost:@chessclub",
        "matrix:!chessclub:example.org",
        "{platform: matrix, chat: '#chessclub:example.org'}",
        "signal:group:chessclub",
        "teams:19:chessclub@thread.tacv2",
        "yuanbao:group:12",
        "signal:4915112345",
        "+4915112345",
        "{platform: signal, chat: +4915112345}",
        "{platform: mine, chat: +4915112345}",
        "{platform: mine, chat: 017}",
        "{platform: mine, chat: 12:30}",
        "{platform: slack, chat: C1, thread: 1700000000.000100}",
        "{platform: discord, workspace: '900'}",
        "{platform: discord, workspace: '900', chat: '*', person: 1}",
        "person:telegram:@chessclub",
        "{telegram: -100}",
    ],
)
def test_a_selector_that_can_never_match_is_an_error_that_says_how_to_find_the_id(selector):
    with pytest.raises(SettingsError, match=r"routes\.0\.match.*find a chat's id") as raised:
        off(selector)
    assert "chessclub" not in str(raised.value)


def test_a_librarys_own_ids_on_a_known_platform_can_be_routed_and_promoted():
    assert off("telegram:club-7", "thread").routes and settings("chat_stores: {promote_from: ['slack:club']}")


@pytest.mark.parametrize(
    "line",
    [
        "owners: ['telegram:@ann']",
        "owners: [discord:ann#1234]",
        "owners: [+4915112345]",
        "chat_stores: {promote_from: ['telegram:@club']}",
        "chat_stores: {excluded_threads: ['telegram:-100:offtopic']}",
    ],
)
def test_every_setting_that_takes_selectors_refuses_such_ids(line):
    with pytest.raises(SettingsError, match="/whoami"):
        settings(line)


@pytest.mark.parametrize(
    ("selector", "caller"),
    [
        ("Telegram:-100", group()),
        ("' telegram: -100 '", group()),
        ("{platform: TELEGRAM, chat: -100}", group()),
        ("Person:Telegram:1", dm()),
        ("{platform: discord, workspace: 900, chat: 55}", group("55", platform="discord")),
        ("whatsapp:+4915112345", dm("4915112345", platform="whatsapp")),
        ("whatsapp:4915112345@s.whatsapp.net", dm("4915112345", platform="whatsapp")),
        ("signal:+4915112345", dm("uuid", chat="+4915112345", platform="signal")),
        ("email:Ann@Example.org", dm("ann@example.org", platform="email")),
        ("irc:#Chess", group("#chess", platform="irc")),
        ("mine:#general", group("#general", platform="mine")),
        ("person:matrix:@ann:example.org", dm("@ann:example.org", chat="!a:example.org", platform="matrix")),
        ("{platform: teams, workspace: tenant}", group("19:a@thread.v2", platform="teams")),
    ],
)
def test_harmless_spellings_switch_that_chat_off_and_no_other(selector, caller):
    with pytest.raises(AccessError, match="scope to none"):
        resolve(caller, off(selector))
    assert resolve(group("-7", "7", platform=caller.platform, workspace="other"), off(selector))


@pytest.mark.parametrize("mode", ["off", "'off'", "false", "no", "None", "NONE"])
def test_off_means_none(mode):
    assert off("telegram:-100", mode).routes[0].scope == settings(f"scope: {mode}").scope == "none"


@pytest.mark.parametrize(
    ("name", "platform"), [("telegarm", "telegram"), ("google-chat", "google_chat"), ("team", "teams")]
)
def test_a_misspelt_platform_gives_the_chat_that_was_meant_no_memory(name, platform):
    with pytest.raises(SettingsError, match=f"did you mean {platform}"):
        resolve(group(platform=platform), off(f"{name}:-100"))


def test_a_second_bots_platform_is_no_misspelling():
    assert resolve(group(), off("telegram2:*"))


def test_a_command_names_a_store_whose_id_the_settings_refuse(world):
    world.group("@club").add("Ann keeps bees")
    assert yaml.safe_load(world.cli("scopes", "show", "telegram:@club", "--json").out)["facts"] == 1
    assert world.cli("facts", "add", "--scope", "telegram:@other", "Lost").code == 2
    assert world.cli("person", "erase", "telegram:@ann", "--yes").code == 2
