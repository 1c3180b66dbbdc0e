"""Plans, mistakes and broken homes. `test_browser.py` does each page's main job."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from promoting import STANDUP, confirmed, promote, published, say

from hermes_bulkhead.router.server.console.rendering import render

CHAT, FACTS = "/console/chat?scope=telegram:-100", "/console/facts?scope=telegram:-100"
FACT = "/console/fact?scope=telegram:-100&id=1"
FRAME = {"theme": "auto", "csrf": None, "notices": (), "tab": ""}


@pytest.mark.parametrize(
    ("path", "advice"),
    [
        ("/", "Make a token"),
        ("/console/chats", "Tell your bot"),
        ("/console/review", "Choose chats"),
        ("/console/review?queue=rejected", "allow them again"),
        ("/console/shared", "Promote a chat"),
        ("/console/people", "Tell your bot"),
        ("/console/audit?action=forget", "Loosen the filter"),
    ],
)
def test_an_empty_page_says_what_to_do(operator, path, advice):
    assert advice in operator.get(path).raise_for_status().text


def test_nothing_is_destroyed_without_its_plan(world, operator):
    promote(world)
    published(world)
    operator.post(CHAT, "open")
    [entry] = operator.admin.promotions.list().promotions
    for path, do, fields in [
        (CHAT, "destroy", {}),
        (CHAT, "move", {"to": "telegram:-200"}),
        (CHAT, "demote", {}),
        (FACT, "forget", {}),
        ("/", "nightly", {}),
        ("/console/shared", "retract", {"id": entry.id}),
        ("/console/person?id=telegram:3", "erase", {}),
        ("/console/person?id=telegram:3", "link", {"other": "telegram:1"}),
        ("/console/tokens", "revoke", {"id": operator.token.id}),
    ]:
        assert "Nothing has been changed yet" in operator.post(path, do, **fields, confirmed="yes").text
    assert STANDUP in world.memory_md()
    assert operator.admin.scopes.show("telegram:-100").promoted
    assert not operator.admin.people.show("telegram:3").linked


def test_each_erasure_says_what_a_database_keeps(world, operator):
    world.group().add(STANDUP)
    world.group("-200", "3").add("Tea is at four")
    operator.post(CHAT, "open")
    for path, do in [(FACT, "forget"), (CHAT, "destroy"), ("/console/person?id=telegram:3", "erase")]:
        assert ("destroyed, which is not scheduled" in operator.confirm(path, do).text) == bool(world.database)


def test_the_plan_of_an_erasure_says_what_a_database_keeps(world, operator):
    world.group().add(STANDUP)
    operator.post(CHAT, "open")
    for path, do in [(FACT, "forget"), (CHAT, "destroy"), ("/console/person?id=telegram:1", "erase")]:
        assert ("Encrypted copies stay" in operator.post(path, do).text) == bool(world.database)


def test_a_plan_that_has_changed_is_shown_again(world, operator):
    fact = world.group().add("The door is red")
    operator.post(CHAT, "open")
    agreed = operator.hidden(operator.post(FACT, "forget"))["confirmed"]
    world.group().change(fact, "The door is green")
    again = operator.post(FACT, "forget", confirmed=agreed).text
    assert "The plan has changed" in again
    assert "The door is green" in again
    assert len(world.group().facts()) == 1


def test_an_edit_of_a_text_that_has_changed_is_refused_and_keeps_what_was_typed(world, operator):
    fact = world.group().add("The door is red")
    operator.post(CHAT, "open")
    world.group().change(fact, "The door is green")
    refused = operator.post(FACT, "edit", ref=fact.ref, text="The door is blue")
    assert (refused.status_code, ">The door is blue</textarea>" in refused.text) == (409, True)
    assert world.group().facts()[0].text == "The door is green"


def test_a_changed_candidate_is_not_approved(world, operator):
    promote(world, mode="review")
    fact = confirmed(world, STANDUP)
    [seen] = operator.admin.promotions.list(pending=True).promotions
    world.group(author="3").change(fact, "Stand-up is on Fridays")
    say(world, "Stand-up is on Fridays")
    assert operator.post("/console/review", "approve", id=seen.id).status_code == 409
    assert "Tick at least one" in operator.post("/console/review", "approve").text
    assert not world.memory_md()


def test_an_unconfirmed_fact_is_published_only_by_force_and_a_rejection_can_be_undone(world, operator):
    promote(world)
    world.group().add(STANDUP)
    say(world, STANDUP, authors="1")
    [held] = operator.admin.promotions.list().promotions
    assert "Not approved" in operator.post("/console/review", "approve", id=held.id).text
    operator.confirm("/console/review", "reject", id=held.id)
    assert STANDUP in operator.get("/console/review?queue=rejected").text
    assert "1 fact may be promoted again" in operator.post("/console/review", "undo", id=held.id).text
    assert not world.memory_md()
    operator.confirm("/console/review", "force", id=held.id)
    assert STANDUP in world.memory_md()


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/console/chat", 422, "names no chat"),
        ("/console/chat?scope=telegram:-5", 404, "There is no store"),
        ("/console/chat?scope={", 422, "A mapping is written"),
        ("/console/chats?page=-1", 422, "whole number"),
        ("/console/chats?page=²", 422, "whole number"),
        ("/console/chats?page=999&sort=x", 200, "Previous"),
        ("/console/fact?scope=telegram:-100&id=77", 404, "77"),
        ("/console/audit?since=monday", 200, "YYYY-MM-DD"),
        ("/console/person?id=Ann", 422, "Wrong selector"),
        ("/console/", 404, "no such page"),
    ],
)
def test_a_bad_address_names_its_fault(world, operator, path, status, cause):
    world.group().add(STANDUP)
    operator.post(CHAT, "open")
    response = operator.get(path)
    assert (response.status_code, cause in response.text) == (status, True)


def test_a_broken_store_is_listed_diagnosed_and_destroyed(world, operator):
    world.group().add(STANDUP)
    world.damage(world.group())
    assert ">damaged</span>" in operator.get("/console/chats").text
    assert "cannot be read" in operator.get(CHAT).text
    assert "Fix what is safe" in operator.get("/").text
    left = "Encrypted copies" if world.database else "until you delete it"
    assert left in operator.confirm(CHAT, "destroy").text
    assert operator.admin.scopes.list().total == 0


def test_the_overview_fixes_what_is_safe(world, operator):
    world.group().add(STANDUP)
    world.remove("registry")
    assert "Fixed:" in operator.confirm("/", "fix").text
    assert world.bytes_of("registry")


def test_bad_settings_are_named_on_the_overview(world, operator):
    world.configure(chat_stores={"promote_form": []})
    assert "promote_form" in operator.get("/").raise_for_status().text
    assert operator.get("/console/chats").status_code == 503


def test_a_members_text_cannot_reorder_the_words_around_it():
    page = render("error", {"message": "a\u2069\u202e`<b>`", **FRAME}).body.decode()
    assert "a\ufffd\ufffd<code>&lt;b&gt;</code>" in page


def test_hermes_is_checked_only_in_a_home_that_it_uses(world, operator):
    assert "The plugin is not enabled" in operator.get("/").text
    (world.home / "config.yaml").write_text("timezone: UTC\n")
    operator.admin.accept_settings()
    assert "The plugin is not enabled" not in operator.get("/").text
    assert world.database or "All is well" in operator.get("/").text  # the tests' server does not sync


def test_a_form_that_is_sent_twice_takes_effect_once(world, operator):
    form = operator.hidden(operator.get("/console/tokens")) | {"do": "create", "role": "client"}
    assert {operator.client.post("/console/tokens", data=form).status_code for _ in range(2)} == {422}
    with ThreadPoolExecutor() as pool:
        pages = list(pool.map(lambda _: operator.client.post("/console/tokens", data=form | {"role": "host"}), "12"))
    assert sorted("Copy your new" in page.text for page in pages) == [False, True]
    assert len(operator.admin.tokens.list()) == 2

    world.group().add(STANDUP)
    agreed = operator.hidden(operator.post(CHAT, "destroy"))
    operator.client.post(CHAT, data=agreed)
    world.wait(1)
    world.group().add("The door is red")  # the plan reads the same again
    assert "done once" in operator.client.post(CHAT, data=agreed).text
    assert len(world.group().facts()) == 1


def test_a_search_or_a_plan_has_an_address_that_shows_nothing_and_changes_nothing(world, operator):
    for text in (STANDUP, "The door is red"):
        world.group().add(text)
    operator.post(CHAT, "open")
    found, plan = operator.post(FACTS, "search", q="door").url, operator.post(FACT, "forget").url
    assert "=door" not in str(found)
    assert "The door is red" in (again := operator.get(found).text) and STANDUP not in again
    assert "Forget this fact?" in operator.get(plan).text
    assert "Forget this fact?" not in operator.get(str(plan).replace("id=1", "id=2")).text
    assert len(world.group().facts()) == 2
    assert "The door is red" in operator.post(FACTS, "why", message="what colour is the door? " * 100).text
    operator.post(CHAT, "close")
    assert "The door is red" not in operator.get(found).text
    operator.sign_in()
    operator.post(CHAT, "open")
    assert STANDUP in operator.get(found).text  # another sign-in cannot read the search, and gets the list


@pytest.mark.parametrize("wildcard", ["*", "telegram:*", "telegram:-100:*"])
def test_a_chat_under_a_wildcard_is_stopped_with_it_and_the_plan_says_so(world, operator, wildcard):
    world.configure(chat_stores={"promote_from": [wildcard, "telegram:-100", "discord:5"], "mode": "review"})
    world.group().add(STANDUP)
    assert "this chat and others" in operator.post(CHAT, "demote").text
    operator.confirm(CHAT, "demote")
    assert not operator.admin.scopes.show("telegram:-100").promoted
    assert "discord:5" in (world.home / "config.yaml").read_text()
    assert "wait for you under Review" in operator.post(CHAT, "promote").text


def test_a_plan_says_what_it_will_not_do(world, operator):
    promote(world)
    fact = world.group().add(STANDUP)
    say(world, STANDUP, authors="1")
    [held] = operator.admin.promotions.list().promotions
    assert "will be refused" not in operator.post("/console/review", "force", id=held.id).text
    world.group().keep_here(fact)
    assert "refused even so: its chat asked" in operator.post("/console/review", "force", id=held.id).text
    assert "remain." not in operator.post(CHAT, "destroy").text
    operator.admin.facts.add("telegram:-100:42", STANDUP)
    assert "threads or members remain" in operator.post(CHAT, "destroy").text
    assert "threads or members remain" in world.cli("scopes", "destroy", "telegram:-100", "--yes").out
    assert "Check that id" in operator.post("/console/person?id=telegram:1", "link", other="telegram:999").text


def test_the_queue_names_each_chat_by_its_id_too_and_can_be_ticked_whole(world, operator):
    promote(world, mode="review")
    confirmed(world, STANDUP)
    world.group(chat_name="Team").observe("hello")
    page = operator.get("/console/review?tick=all").text
    assert "Team</bdi></a> (<bdi>telegram:-100</bdi>)" in page and " checked>" in page and "only your yes" in page
    assert " checked>" not in operator.get("/console/review?page=2").text
    assert "1 fact waits" in operator.get("/console/shared").text
