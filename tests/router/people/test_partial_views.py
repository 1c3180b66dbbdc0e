"""What a person is shown of their memory says so when a store that it needs cannot be read."""

from world import tool


def test_a_view_that_lacks_a_store_says_so_but_not_in_another_group(world):
    private, club, other = world.dm(), world.group(), world.group("-200")
    club.add("Chess is on Fridays"), other.add("Tea is at four")
    club.observe(private.me.request_share(private.add("Ann is vegan").id))
    people = world.router.admin().people
    assert (len(private.me.about().shares), private.me.about().unreadable) == (1, ())

    world.damage(club)
    about = private.me.about()
    assert (about.shares, about.elsewhere, about.unreadable) == ((), 1, ("chat",))
    for action in ("shares", "about_me"):
        assert tool(private, action, "my_memory")["unreadable_stores"] == ["chat"]
        assert "unreadable_stores" not in tool(other, action, "my_memory")
    assert len(people.show("telegram:1").unreadable) == 1
    assert people.export("telegram:1").document["unreadable_stores"] == 1
