"""Chats and people have names, which are sealed, erased with their bearers, and select nothing."""

import pytest
from promoting import STANDUP, night, promote, published, turn

from hermes_bulkhead import InputError
from hermes_bulkhead.store.names import DISPLAY_NAMES, TITLE
from hermes_bulkhead.store.sealer import Sealer

CLUB = "Quillfeather Chess Club"


@pytest.fixture
def admin(world):
    return world.router.admin()


def titles(admin):
    return {store.scope: store.name for store in admin.scopes.list().stores}


def people(admin, **options):
    return [(person.id, person.name) for person in admin.people.list(**options).people]


def test_each_kind_of_store_is_called_after_what_it_holds(world, admin):
    routes = [{"match": "telegram:-2", "scope": "user"}, {"match": "telegram:-3", "room": "club"}]
    world.configure(routes=[*routes, {"match": "telegram:2", "scope": "chat"}])
    for chat in ("-1", "-2", "-3"):
        world.group(chat, chat_name=CLUB).add(STANDUP)
    world.group("-4").add(STANDUP)
    world.dm(chat_name="ann_1987").add(STANDUP)
    world.dm("2").add(STANDUP)
    assert titles(admin) == {
        "telegram:-1": CLUB,
        '{"platform": "telegram", "chat": "-2", "person": "1"}': f"Ann in {CLUB}",
        "room:club": None,
        "telegram:-4": None,
        "person:telegram:1": "Ann",
        "telegram:2": "Bob",
    }
    assert admin.scopes.show("telegram:-1").name == CLUB
    assert world.places_holding("Quillfeather") == []


def test_a_private_store_that_is_used_in_a_group_does_not_take_its_name(world, admin):
    world.configure(scope="user", private_in_groups=True)
    world.group(chat_name=CLUB).add(STANDUP)
    assert titles(admin) == {"person:telegram:1": "Ann"}


def test_a_quiet_turn_follows_a_new_name_and_otherwise_writes_nothing(world, admin):
    world.group(chat_name="Old").add(STANDUP)
    turn(world.group(chat_name=CLUB, author_name="Annie"))
    assert (titles(admin), people(admin)) == ({"telegram:-100": CLUB}, [("telegram:1", "Annie")])

    before = world.snapshot()
    turn(world.group(chat_name=CLUB, author_name="Annie"))
    turn(world.group(author_name=None))
    turn(world.group(author="2", chat_name=CLUB))  # nothing of Bob's is kept, so his name is not
    turn(world.group("-200", chat_name="No store"))
    turn(world.group(chat_name="Old", context="cron"))
    assert world.snapshot() == before


def test_a_name_selects_nothing(world, admin):
    world.group(chat_name="telegram:-200").add(STANDUP)
    world.group("-300", chat_name=CLUB).add("The lift is broken")
    assert world.group("-400", chat_name=CLUB).facts() == []
    for call in (admin.facts.list, admin.promotions.allow, admin.scopes.plan_destroy):
        with pytest.raises(InputError, match="Wrong selector"):
            call(CLUB)
    with pytest.raises(InputError, match="no store"):
        admin.facts.list("telegram:-200")


def test_an_erasure_takes_the_persons_names_and_leaves_the_others(world, admin):
    world.configure(scope="chat")
    for author in "12":
        world.group(author=author, chat_name=CLUB).add(f"Board {author} is by the window")
        world.dm(author).add(STANDUP)
    for author in "21":
        world.group("G1", author, platform="slack", chat_type="dm", chat_name="Ann, Bob").add(f"Desk {author} is free")
    [store, _] = admin.people.export("telegram:1").document["stores"]
    assert store["display_names"] == ["Ann"]

    for person in ("telegram:1", "slack:1"):
        admin.people.erase(admin.people.plan_erase(person))
    turn(world.group(chat_name=CLUB))
    turn(world.dm())
    assert titles(admin) == {"telegram:-100": CLUB, "telegram:1": None, "telegram:2": "Bob", "slack:G1": None}
    assert people(admin) == [("slack:2", "Bob"), ("telegram:2", "Bob")]


def test_names_move_with_their_store(world, admin):
    world.group(chat_name=CLUB).add(STANDUP)
    admin.scopes.move(admin.scopes.plan_move("telegram:-100", "telegram:-200"))
    assert (titles(admin), people(admin)) == ({"telegram:-200": CLUB}, [("telegram:1", "Ann")])


def test_the_night_opens_no_name(world, admin, monkeypatch):
    world.group(chat_name=CLUB).add(STANDUP)
    opened, unseal = [], Sealer.unseal
    monkeypatch.setattr(Sealer, "unseal", lambda *given: opened.append(given[1].split()[0]) or unseal(*given))
    report = admin.nightly()
    assert "state" in opened and not {TITLE.name, DISPLAY_NAMES.name} & set(opened)
    assert CLUB not in "".join(report.lines())


def test_a_promotion_names_its_chat_and_the_shared_file_does_not(world, admin):
    promote(world)
    world.group(chat_name=CLUB).add("The lift is broken")
    published(world)
    found = admin.promotions.list(unstated=True).promotions
    assert [each.chat_name for each in found] == [CLUB, CLUB]
    assert [admin.promotions.explain(each.id).promotion.chat_name for each in found] == [CLUB, CLUB]
    night(world, 1)
    assert world.places_holding("Quillfeather") == []


def test_people_are_found_by_any_of_their_names_and_paged(world, admin):
    world.group(author="2").add(STANDUP)
    world.group(author="9").add("The lift is broken")
    world.group("-200", author_name="Straße").add(STANDUP)
    world.wait(1)
    world.group("-300").add(STANDUP)
    assert people(admin) == [("telegram:1", "Ann"), ("telegram:2", "Bob"), ("telegram:9", None)]
    assert people(admin, search="STRASSE") == [("telegram:1", "Ann")]
    assert people(admin, search="gram:9") == [("telegram:9", None)]
    page = admin.people.list(limit=1, offset=1)
    assert (page.people[0].name, page.total, admin.people.list().people[0].stores) == ("Bob", 3, 2)

    world.damage(world.group())
    page = admin.people.list()
    assert (page.total, len(page.unreadable)) == (1, 1)


def test_an_export_is_audited(world, admin):
    world.group().add(STANDUP)
    admin.people.export("telegram:1")
    [entry] = admin.audit(action="export_person").entries
    assert (entry.person, entry.via) == ("telegram:1", "operator")
