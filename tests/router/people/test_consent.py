import pytest

from hermes_bulkhead import AccessError
from world import texts, tool

VEGAN, LOCKER = "Ann is vegan", "Ann's locker number is 4471"


@pytest.fixture
def code(world):
    world.dm().add(LOCKER)
    return tool(world.dm(), "share", "my_memory", fact_id=world.dm().add(VEGAN).id)["code"]


def test_one_fact_is_shared_with_one_group_and_can_be_revoked(world, code):
    assert world.group().facts() == []
    chat = world.restart().session(world.group().caller)
    chat.begin_turn(code)
    assert "now shared" in chat.recall(code).block
    assert "Ann is vegan (shared)" in world.group(author="2").recall("is Ann vegan?").block
    assert (texts(world.group().facts()), world.group("-200").facts()) == ([VEGAN], [])
    [share] = tool(world.dm(), "shares", "my_memory")["shares"]
    assert tool(world.group("-200"), "shares", "my_memory")["shares"] == []
    assert "error" in tool(world.dm("2"), "unshare", "my_memory", share_id=share["id"])
    assert "cannot be unsaid" in tool(world.dm(), "unshare", "my_memory", share_id=share["id"])["hint"]
    assert (world.group().facts(), len(world.dm().facts())) == ([], 2)


def test_only_the_same_persons_bare_code_in_a_group_completes_it(world, code):
    for session in (
        world.group(author="2"),
        world.group(author=None),
        world.group(author_is_bot=True),
        world.group(context="cron"),
        world.group(platform="discord"),
        world.dm(),
    ):
        session.observe(code)
    for words in (f'"{code}"', f"> {code}", f"my code is {code}", f"{code}\nand more"):
        assert "whole message" in world.group().observe(words)
    tool(world.group(), "share", "my_memory", code=code, fact_id=2)
    assert world.group().facts() == []
    assert "now shared" in world.group().observe(f" {code.lower()}\n")
    assert "not carried out" in world.group("-200").observe(code)


@pytest.mark.parametrize("seconds", [15 * 60, -5])
def test_a_code_expires(world, code, seconds):
    world.wait(seconds=seconds)
    assert "expired" in world.group().observe(code)


def test_guessing_is_limited(world, code):
    for guess in [guess for guess in (f"SHARE-00000{digit}" for digit in range(6)) if guess != code][:5]:
        world.group().observe(guess)
    assert "Too many" in world.group().observe(code)
    assert world.group().facts() == []


def test_a_code_is_bound_to_the_version_that_was_shown(world, code):
    world.dm().change(2, "Ann has diabetes")
    assert "changed or forgotten" in world.group().observe(code)
    assert world.group().facts() == []


@pytest.mark.parametrize(
    "edit", [{"action": "forget"}, {"action": "end"}, {"action": "change", "content": "Ann eats fish"}]
)
def test_the_copy_goes_with_the_original(world, code, edit):
    world.group().add("Stand-up is on Wednesdays")
    world.group().observe(code)
    assert "private chat" in tool(world.group(), "change", fact_id=2, content="Ann eats meat")["error"]
    assert "error" not in tool(world.dm(), fact_id=2, **edit)
    assert texts(world.group().facts()) == ["Stand-up is on Wednesdays"]
    assert world.dm().me.about().shares == ()


def test_a_fact_is_not_shared_into_the_store_that_everybody_reads(world, code):
    world.configure(routes=[{"match": "telegram:-100", "scope": "profile"}])
    assert "not carried out" in world.group().observe(code)
    assert world.group().facts() == []


def test_codes_are_issued_only_in_private(world):
    world.group().add(VEGAN)
    for action in ("share", "erase_me", "opt_in"):
        assert "one-to-one" in tool(world.group(), action, "my_memory", fact_id=1)["error"]
    with pytest.raises(AccessError):
        world.dm("U1", platform="slack", chat="G1").me.request_erasure()


def test_a_code_names_its_action_so_that_a_model_cannot_pass_it_off_as_another(world, code):
    erase = world.dm().me.request_erasure()
    assert (code[:6], erase[:6]) == ("SHARE-", "ERASE-")
    assert "not carried out" in world.dm().observe(erase.replace("ERASE", "OPTIN"))
    assert len(world.dm().facts()) == 2


@pytest.mark.parametrize(
    ("route", "reach"), [({"room": "club"}, "the chats that share"), ({"scope": "user"}, "their own turns")]
)
def test_the_outcome_says_who_recalls_a_share(world, code, route, reach):
    world.configure(routes=[{"match": "telegram:-100", **route}])
    assert reach in world.group().observe(code)
