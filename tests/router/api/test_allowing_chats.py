"""`promotions.allow` and `disallow` edit config.yaml, and leave the rest of it alone."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from promoting import STANDUP, night, published

from hermes_bulkhead import InputError, Router, SettingsError

HEAD = "# My bot\nmemory:\n  provider: bulkhead  # ours\n  bulkhead:\n    chat_stores:\n"
LIST = """\
      promote_from:  # trusted
        # since May
        - "telegram:-1"  # chess
        - match: ["telegram:-2", "telegram:-3"]
          label: Team
        - telegram:-4  # choir

      # Ask me first
      mode: review
"""


@pytest.fixture
def promotions(world):
    return world.router.admin().promotions


def write(world, text):
    (world.home / "config.yaml").write_text(text)
    world.router.admin().accept_settings()


def read(world):
    return (world.home / "config.yaml").read_text()


def listed(world):
    return [each.chat for item in world.restart().runtime().settings.chat_stores.promote_from for each in item.match]


def test_allowing_adds_one_line_in_its_place_and_disallowing_takes_it_out(world, promotions):
    write(world, HEAD + LIST)
    world.group("-5", chat_name="Rowing").add(STANDUP)
    [store] = world.router.admin().scopes.list().stores
    done = promotions.allow(store.label)
    assert (done.selector, done.chat_name, done.changed, done.warnings) == ("telegram:-5", "Rowing", True, ())
    assert read(world) == HEAD + LIST.replace("# choir\n", '# choir\n        - "telegram:-5"\n')
    assert not promotions.allow("Telegram:-5").changed
    assert promotions.disallow("telegram:-5").changed and not promotions.disallow("telegram:-5").changed
    assert read(world) == HEAD + LIST
    actions = [entry.action for entry in world.router.admin().audit("telegram:-5").entries]
    assert sorted(actions) == ["add", "allow_chat", "disallow_chat"]


def test_lists_that_are_indented_in_different_ways_stay_so(world, promotions):
    top = "toolsets:\n- web\n"
    write(world, top + HEAD + LIST)
    promotions.allow("telegram:-5")
    promotions.disallow("telegram:-1")
    expected = LIST.replace("# choir\n", '# choir\n        - "telegram:-5"\n')
    assert read(world) == top + HEAD + expected.replace('- "telegram:-1"  # chess', "# chess (removed)")


@pytest.mark.parametrize("order", ["1234", "4321", "3142"])
def test_no_comment_goes_with_an_item(world, promotions, order):
    write(world, HEAD + LIST)
    for done, chat in enumerate(order, 1):
        promotions.disallow(f"telegram:-{chat}")
        assert listed(world) == [f"-{each}" for each in sorted(order[done:])]
        assert read(world).count("#") == (HEAD + LIST).count("#")
        assert "# Ask me first\n      mode: review\n" in read(world)


@pytest.mark.parametrize(
    "value", ["telegram:-1", '["telegram:-1"]', "{match: telegram:-1, label: A}", '{platform: telegram, chat: "-1"}']
)
def test_every_way_to_write_the_setting_can_be_edited(world, promotions, value):
    write(world, f"{HEAD}      promote_from: {value}  # note\n")
    promotions.allow("telegram:-2")
    assert listed(world) == ["-1", "-2"]
    promotions.disallow("telegram:-2")
    assert listed(world) == ["-1"]
    write(world, f"{HEAD}      promote_from: {value}  # note\n")
    promotions.disallow("telegram:-1")
    assert listed(world) == [] and "# note" in read(world)


def test_a_list_that_a_route_shares_stays_the_routes(world, promotions):
    routes = '    routes:\n      - match: &ours ["telegram:-1", "telegram:-2"]\n        capture: rules\n'
    for edit, chat, left in ((promotions.allow, "-3", ["-1", "-2", "-3"]), (promotions.disallow, "-1", ["-2"])):
        write(world, HEAD.replace("    chat_stores", routes + "    chat_stores") + "      promote_from: *ours\n")
        edit(f"telegram:{chat}")
        assert listed(world) == left
        assert [each.chat for each in world.site.settings.routes[0].match] == ["-1", "-2"]


def test_an_allowed_chat_is_promoted_until_it_is_disallowed(world, promotions):
    assert "no such store" in promotions.allow("telegram:-100").warnings[0]
    published(world)
    promotions.disallow("telegram:-100")
    night(world, 1)
    assert STANDUP not in world.memory_md()


def test_a_workspace_is_written_out_and_a_private_store_is_pointed_out(world, promotions):
    world.group("C1", platform="slack", workspace="T1").add(STANDUP)
    world.dm().add(STANDUP)
    promotions.allow("slack:C1")
    assert '{platform: "slack", workspace: "T1", chat: "C1"}' in read(world)
    assert "private" in promotions.allow("person:telegram:1").warnings[0]
    assert [store.promoted for store in world.router.admin().scopes.list().stores] == [True, True]


def test_a_chat_that_a_wildcard_covers_is_not_reported_as_disallowed(world, promotions):
    promotions.allow("telegram:-100")
    assert "joins later" in promotions.allow("telegram:*").warnings[0]
    with pytest.raises(InputError, match=r"telegram:\* would still"):
        promotions.disallow("telegram:-100")
    assert promotions.disallow("telegram:*").changed and listed(world) == ["-100"]


def test_settings_that_are_cut_short_or_given_in_code_are_left_alone(world, promotions):
    write(world, HEAD + LIST)
    with pytest.raises(InputError, match="settings="):
        Router.open(world.home, {}).admin().promotions.allow("telegram:-5")
    (world.home / "config.yaml").write_text("")
    with pytest.raises(SettingsError):
        promotions.allow("telegram:-5")
    assert read(world) == ""


def test_edits_at_the_same_time_are_all_kept(world, promotions):
    chats = [f"-{number}" for number in range(1, 5)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(promotions.allow, (f"telegram:{chat}" for chat in chats)))
    assert sorted(listed(world)) == chats
