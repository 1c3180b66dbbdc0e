"""The list of stores, the overview's counts, and the explanations of a whole queue."""

import os
import threading

import pytest
from promoting import FACTS, STANDUP, confirmed, night, promote, published, write_memory

from hermes_bulkhead import Router
from hermes_bulkhead.router.api.operations import listing
from hermes_bulkhead.router.api.operations.kept_result import KeptResult
from world import group


def names(page):
    return [store.name for store in page.stores]


@pytest.fixture
def scopes(world):
    for chat, name in (("-1", "rowing club"), ("-2", "Book Club"), ("-3", None), ("-4", "Straße")):
        world.group(chat, chat_name=name).add(STANDUP)
    if world.database:
        world.database.sql("UPDATE bulkhead.stores SET changed = 1e9")
    else:
        for path in world.scope_files():
            os.utime(path, (1e9, 1e9))
    return world.router.admin().scopes


@pytest.mark.parametrize("cached", [False, True])
def test_stores_are_searched_by_name_or_id_and_paged(scopes, cached):
    def listed(**options):
        return scopes.list(sort="name", cached=cached, **options)

    assert names(listed()) == ["Book Club", "rowing club", "Straße", None]
    assert names(listed(search=" CLUB row")) == ["rowing club"]
    assert names(listed(search="strasse")) == ["Straße"]
    assert names(listed(search="telegram:-3")) == [None]
    page = listed(search="club", limit=1, offset=1)
    assert (names(page), page.matching, page.total, page.facts) == (["rowing club"], 2, 4, 4)
    assert not listed(search="Wednesdays").stores


def test_the_kept_list_follows_every_change(world, scopes):
    assert scopes.list(cached=True) == scopes.list()
    world.group("-3", chat_name="Choir").add(FACTS[0])
    world.group("-5").add(FACTS[1])
    scopes.destroy(scopes.plan_destroy("telegram:-1"))
    world.damage(world.group("-2"))
    if world.database:  # a file's time changes by itself
        world.database.sql("UPDATE bulkhead.stores SET changed = 2e9 WHERE meta = 'damaged'")
    promote(world, "telegram:-4")
    assert scopes.list(cached=True) == scopes.list()


def test_a_large_homes_page_never_shows_what_is_gone(world, scopes, monkeypatch):
    monkeypatch.setattr(listing, "FEW_STORES", 1)
    scopes.list(cached=True)
    scopes.destroy(scopes.plan_destroy("telegram:-1"))
    world.group("-2", chat_name="Renamed").add(FACTS[0])
    assert sorted(filter(None, names(scopes.list(cached=True)))) == ["Renamed", "Straße"]


def test_a_kept_list_asks_a_server_as_often_for_many_stores_as_for_few(tmp_path, postgres, database_url, monkeypatch):
    from hermes_bulkhead.store.backends.postgres.connection import Connection

    router, trips, run = Router.open(tmp_path, {"database_url": database_url}), [], Connection.run
    scopes = router.admin().scopes
    monkeypatch.setattr(Connection, "run", lambda *arguments: trips.append(1) or run(*arguments))

    def trips_with(stores):
        for number in range(stores):
            router.session(group(f"-{number + 1}")).add(STANDUP)
        postgres.sql("UPDATE bulkhead.stores SET changed = 1e9", url=database_url)
        scopes.list(limit=1, cached=True)
        trips.clear()
        assert scopes.list(limit=1, cached=True).total == stores
        return len(trips)

    assert trips_with(2) == trips_with(6)


def test_a_slow_result_is_made_in_the_background_and_an_old_one_is_not_given():
    begun, allowed, made = threading.Event(), threading.Event(), []

    def make():
        begun.set()
        allowed.wait()
        made.append(len(made) + 1)
        return made[-1]

    kept = KeptResult(make)
    assert kept.lately() is None
    assert begun.wait(60)
    assert kept.lately() is None
    allowed.set()
    assert kept.now() == 2
    assert kept.lately() == 2
    assert kept.lately(most_seconds=-1) is None


def test_the_overview_has_each_days_counts_and_the_files_size(world):
    promote(world)
    write_memory(world, "By hand")
    published(world)
    night(world)
    promote(world, "telegram:-200")
    night(world, days=2)
    overview = world.router.admin().overview()
    assert [(each.added, each.retracted, each.facts) for each in overview.nights] == [(1, 0, 1), (0, 1, 1)]
    assert (overview.files[0].name, overview.files[0].entries, overview.files[0].chars) == ("MEMORY.md", 1, 7)


def test_a_queue_is_explained_as_its_facts_are_one_by_one(world):
    promote(world, mode="review")
    first, _ = confirmed(world, *FACTS[:2])
    promotions = world.router.admin().promotions
    listed = promotions.list(pending=True).promotions
    assert [each.promotion for each in promotions.explain_each(listed)] == list(listed)
    assert promotions.explain_each(listed) == tuple(promotions.explain(each.id) for each in listed)
    world.group(author="3").forget(first)
    assert [each.promotion.text for each in promotions.explain_each(listed)] == [FACTS[1]]
