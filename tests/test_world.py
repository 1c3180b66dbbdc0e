"""The helpers on which checks such as "no text in the clear" rest must see what is really stored."""

from world import REGISTRY, World, texts

BEES = "Ann keeps bees"


def test_the_helpers_see_a_store_s_own_bytes_on_the_chosen_back_end(world, pytestconfig):
    chat, other = world.group(), world.group("-200")
    assert world.is_untouched() and world.stores() == [] and world.memory_md() == ""
    chat.add(BEES), other.add(BEES)
    assert bool(world.site.catalog.cluster) == pytestconfig.getoption("postgres")
    assert not world.is_untouched() and world.stores() == sorted(map(world.name_of, (chat, other)))
    for store in (chat, REGISTRY):
        assert world.place_of(store) in world.places_holding(min(world.sealed_rows(store))[:24])
    before = world.snapshot(), world.bytes_of(chat), world.bytes_of(other)
    chat.add("Bob keeps goats")
    after = world.snapshot(), world.bytes_of(chat), world.bytes_of(other)
    assert [a == b for a, b in zip(before, after, strict=True)] == [False, False, True]
    world.remove(chat)
    assert world.stores() == [world.name_of(other)]


def test_homes_and_copies_share_nothing(world, tmp_path):
    world.group().add(BEES)
    copy = world.copy(tmp_path / "copy")
    world.group().add("Bob keeps goats")
    assert texts(copy.group().facts()) == [BEES]
    assert World(tmp_path / "other").group().facts() == []
