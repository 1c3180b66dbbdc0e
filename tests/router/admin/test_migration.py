"""`storage migrate`, between a home's files and a real PostgreSQL server."""

import json
import os
import shutil
import threading
import time
from contextlib import suppress
from itertools import count

import pytest
from format.contents import contents, differences
from format.make import HERE, KNOWN, STANDUP, START

from hermes_bulkhead import BulkheadError, Router
from hermes_bulkhead.scopes.scope import Grant
from hermes_bulkhead.store.backends.sqlite import images
from hermes_bulkhead.store.backends.sqlite.backend import SqliteBackend
from hermes_bulkhead.store.migration.ends import open_ends
from hermes_bulkhead.store.sealer import Sealer
from world import group, texts

URL = "BULKHEAD_DATABASE_URL"
CODE, CHESS, TEA = "The door code is 4471", "Chess is on Fridays", "Bob likes tea"


class Interrupted(BaseException):
    pass


@pytest.fixture
def use(monkeypatch, database_url):
    """Sets the URL as the operator would after a move to `place`."""
    return lambda place: monkeypatch.delenv(URL, False) if place == "sqlite" else monkeypatch.setenv(URL, place)


@pytest.fixture(params=["to the database", "to the files"])
def target(request, use, database_url):
    """The place that the world's memory is not in."""
    if request.param == "to the database":
        return database_url
    use(database_url)
    return "sqlite"


def migrate(world, to, at=None, then=None):
    """Migrate through the library, and call `then` as the step `at` ends."""
    storage = world.router.admin().storage
    plan = storage.plan_migrate(to)

    def progress(step, done, total):
        if step == at and done == total:
            try:
                then()
            except Exception as error:  # a display's errors are dropped
                raise Interrupted from error

    return world.router.admin(progress=progress).storage.migrate(plan)


def interrupt(world, to, at):
    with pytest.raises(Interrupted):
        migrate(world, to, at, lambda: 1 / 0)


def refusal(call):
    with pytest.raises(BulkheadError) as caught:
        call()
    return caught.value.code


def stores_in(world, url):
    return [len(end.backend.names()) for end in open_ends(world.data, None, {}.get, url)]


@pytest.mark.parametrize("format", ["1", "2"])
def test_a_home_of_each_format_goes_to_the_database_and_back_whole(world, database_url, use, format):
    shutil.copytree(HERE / format, world.home, dirs_exist_ok=True)
    world.now, notes = START, world.memory_md()
    known = json.loads((KNOWN / f"{format}.json").read_text())
    # The registry's serial counts changes, and an entry records where it is kept.
    known = {place: value for place, value in known.items() if place.split()[1] != "serial"}
    stores = len(world.stores())
    tokens = world.router.admin().tokens.list()

    assert migrate(world, database_url).stores == stores
    assert (list(world.data.rglob("*.db")), (world.data / "standby.sealed").exists()) == ([], False)
    assert refusal(world.group().facts) == "wrong_storage"
    use(database_url)
    assert [each for each in differences(known, contents(world.site)) if "/unfiled" not in each] == []
    assert (world.files_holding(STANDUP), STANDUP in world.memory_md()) == ([], True)

    assert migrate(world, "sqlite").stores == stores
    assert (stores_in(world, database_url), refusal(world.group().facts)) == ([stores, 0], "wrong_storage")
    use("sqlite")
    assert list(differences(known, contents(world.site))) == []
    assert sorted(world.memory_md().split("\n")) == sorted(notes.split("\n"))
    assert world.router.admin().tokens.list() == tokens
    assert (world.group().forget(1).retracted, STANDUP in world.memory_md()) == (1, False)

    migrate(world, database_url)
    use(database_url)
    assert STANDUP not in world.memory_md() + str(texts(world.group().facts()))


def test_no_key_that_the_files_had_opens_a_row_of_the_database(world, database_url, postgres):
    shutil.copytree(HERE / "1", world.home, dirs_exist_ok=True)
    keys, name = world.site.catalog.keyring.load(), world.name_of(world.group())
    with images.opened(world.file_of(world.group()).read_bytes(), "") as image:
        sealer, old = Sealer.unlock(image.meta, keys, ""), image.get_facts([1])[1]
    migrate(world, database_url)
    [(new,)] = postgres.sql("SELECT body FROM bulkhead.facts WHERE store = %s AND id = 1", (name,), url=database_url)
    assert sealer.unseal("fact 1", old)
    assert refusal(lambda: sealer.unseal("fact 1", new)) == "damaged"


def test_a_nodes_retired_and_unused_keys_come_along_to_the_files(world, database_url, use, findings):
    use(database_url)
    world.group().add(CODE)
    for command in (("keys", "rotate", "--yes"), ("keys", "add")):
        assert world.cli(*command).code == 0
    keys = world.site.catalog.keyring.masters()
    migrate(world, "sqlite")
    use("sqlite")
    keyring = world.site.catalog.keyring
    assert (keyring.masters(), keyring.retired(), findings(world)) == (keys[:1], keys[1:], set())
    assert texts(world.group().facts()) == [CODE]


def test_what_changes_during_the_copy_is_carried_over(world, target, use):
    code, _ = world.group().add(CODE), world.dm("2").add(TEA)
    admin = world.router.admin()
    token = admin.tokens.create("operator")

    def meanwhile():
        world.group().forget(code)
        world.group("-200").add(CHESS)
        admin.tokens.revoke(token.id)

    migrate(world, target, "Copying and verifying", meanwhile)
    use(target)
    assert texts(world.group().facts() + world.group("-200").facts() + world.dm("2").facts()) == [CHESS, TEA]
    assert not admin.tokens.list()


def test_a_writer_that_had_its_keys_before_the_fence_is_refused(world, target):
    world.group().add(CODE)
    token = world.router.admin().tokens.create("operator")
    backend, name = world.site.catalog._backend, world.site.catalog.names()[0]
    with backend.open(name, "", write=False) as rows:
        image = rows.export()
    late = (
        backend.open(name, "", write=True).__enter__,
        lambda: backend.create("0" * 31 + "1", image, lambda: True),
        lambda: backend.slots("tokens").delete(token.id),
        world.group().facts,
    )
    refused = []
    migrate(world, target, "Copying what changed", lambda: refused.extend(map(refusal, late)))
    assert refused == ["migrating"] * 4


def test_a_transaction_that_is_open_at_the_fence_is_carried_over_or_refused(world, target, use, database_url):
    chats = [world.group(), world.group("-200")]
    for chat in chats:
        chat.add(CODE)
    names, last = sorted(map(world.name_of, chats)), max(chats, key=world.name_of).call().access.home.scope
    catalog, is_open, committed = world.site.catalog, threading.Event(), []
    source = open_ends(world.data, None, {}.get, database_url)[target == "sqlite"]

    def slow_writer():
        with suppress(BulkheadError):
            with catalog.write(Grant(last, write=True)) as store:
                store.erase([store.get(1)])
                is_open.set()
                for _ in range(1000):
                    if source.is_closed:
                        break
                    time.sleep(0.01)
                time.sleep(0.3)  # lets the migration pass the first store, unless it waits
                with catalog._backend.open(names[0], "", write=True) as rows:
                    rows.set_meta("unsettled", b"late")
            committed.append(True)

    writer = threading.Thread(target=slow_writer)
    migrate(world, target, "Copying and verifying", lambda: (writer.start(), is_open.wait(10)))
    writer.join()
    use(target)
    first_now, last_now = world.site.catalog.summaries()
    assert (first_now.unsettled, last_now.facts) == ((True, 0) if committed else (False, 1))


def test_a_running_bot_loses_no_acknowledged_write(world, target, use):
    world.configure(limits={"writes_per_hour": 100_000})
    world.group().add(CODE)
    acknowledged, endings, under_way = [CODE], [], threading.Barrier(4)

    def bot(chats):
        try:
            for number in count():
                text = f"Locker {chats}x{number} is free"
                world.group(f"-{100 + number % 2 * chats}").add(text)
                acknowledged.append(text)
                if number == 1:
                    under_way.wait()
        except BulkheadError as error:
            endings.append(error.code)

    bots = [threading.Thread(target=bot, args=(chats,), daemon=True) for chats in (1, 2, 3)]
    for each in bots:
        each.start()
    under_way.wait(60)
    migrate(world, target)
    for each in bots:
        each.join(60)
    use(target)
    assert len(endings) == 3 and set(endings) <= {"migrating", "wrong_storage"}
    assert set(acknowledged) <= {text for chat in range(100, 104) for text in texts(world.group(f"-{chat}").facts())}


def test_an_interrupted_copy_leaves_the_source_serving_and_can_be_cancelled(world, target, database_url, findings):
    world.group().add(CODE)
    interrupt(world, target, "Copying what changed")
    world.group().add(CHESS)
    assert "unfinished migration" in str(world.group().forget(world.group().add(TEA)))
    assert "unfinished migration" in world.cli("person", "erase", "telegram:2", "--yes").out
    assert (stores_in(world, database_url), findings(world)) == ([1, 1], {"migration"})
    assert world.cli("storage", "migrate", "--to", target, "--cancel").code == 0
    assert (sum(stores_in(world, database_url)), findings(world)) == (1, set())
    assert migrate(world, target).facts == 2


def test_once_the_copy_is_proved_neither_end_serves_until_it_is_finished(world, target, use, database_url, findings):
    world.group().add(CODE)
    interrupt(world, target, "Emptying the source")
    for place in ("sqlite", database_url):
        use(place)
        assert refusal(lambda: world.group().add(CHESS)) in {"migrating", "wrong_storage"}
        assert place == database_url or {"migration", "migrating"} & findings(world)
    assert refusal(lambda: world.router.admin().storage.cancel_migration(target)) == "cannot_migrate"
    assert world.router.admin().storage.plan_migrate(target).stores == 1
    assert "verified" in world.cli("storage", "migrate", "--to", target, "--yes").out
    assert "already" in world.cli("storage", "migrate", "--to", target).out
    use(target)
    assert texts(world.group().facts()) == [CODE]


def test_a_kill_at_any_step_loses_nothing_in_either_direction(world, database_url, use, killer, postgres, promote):
    """Each round goes to the database and back, and is killed later than the last. A stride of 1 tries all."""
    promote(STANDUP)
    stores_in(world, database_url)
    moves = {database_url: ("sqlite",), "sqlite": (database_url, "--from", database_url)}
    for step in count(0, int(os.environ.get("BULKHEAD_KILL_STRIDE", 11))):
        killed = False
        for to, (source, *options) in moves.items():
            killed |= killer(step, world, "storage", "migrate", "--to", to, *options)
            postgres.sql("DELETE FROM bulkhead.leases", url=database_url)  # spares the wait for them to run out
            serving = []
            for place in (source, to):
                use(place)
                with suppress(BulkheadError):
                    world.router = world.restart()
                    serving.append(texts(world.group().facts()))
            assert serving in ([], [[STANDUP]])
            assert world.cli("storage", "migrate", "--to", to, *options, "--yes").code == 0
            assert (texts(world.group().facts()), world.memory_md()) == ([STANDUP], STANDUP)
            assert stores_in(world, database_url) == ([1, 0] if to == "sqlite" else [0, 1])
            assert bool(world.files_holding(STANDUP)) == (to == "sqlite")
        if not killed:
            break
    assert step > 15


def test_a_copy_that_differs_is_not_accepted(world, database_url, postgres):
    world.group().add(CODE)
    stores_in(world, database_url)
    postgres.sql("CREATE RULE lose AS ON INSERT TO bulkhead.texts DO INSTEAD NOTHING", url=database_url)
    assert refusal(lambda: migrate(world, database_url)) == "not_verified"
    assert texts(world.group().facts()) == [CODE]


def test_a_damaged_store_a_file_that_was_set_aside_or_a_rotation_stops_it(world, database_url, spoil):
    world.group().add(CODE), world.group().add(CHESS)
    spoil(world.group())
    assert refusal(lambda: migrate(world, database_url)) == "unreadable"
    world.router.admin().doctor(fix=True)
    assert refusal(lambda: migrate(world, database_url)) == "cannot_migrate"
    shutil.rmtree(world.data / "damaged")
    world.site.catalog.keyring.add_key()
    assert refusal(lambda: migrate(world, database_url)) == "cannot_migrate"
    world.router.admin().doctor(fix=True)
    assert migrate(world, database_url).facts == 1


def test_other_memory_is_never_overwritten_or_taken_for_the_homes(world, other, new_database, use):
    first, second = new_database(), new_database()
    world.group().add(CODE), other.group().add(TEA)
    migrate(world, first)
    assert refusal(lambda: migrate(other, first)) == "target_in_use"
    assert refusal(lambda: migrate(world, second)) == "cannot_migrate"
    assert refusal(lambda: world.router.admin().storage.plan_migrate("sqlite", source=second)) == "cannot_migrate"
    assert (texts(other.group().facts()), SqliteBackend(other.data).has_data()) == ([TEA], True)
    use(first)
    assert texts(world.group().facts()) == [CODE]


@pytest.mark.parametrize("same_key", [False, True])
def test_a_second_home_is_refused_without_a_trace_and_merged_through_a_backup(
    world, other, database_url, use, findings, same_key
):
    world.group().add(CODE)
    if same_key:
        other.data.mkdir(parents=True)
        shutil.copy(world.data / "master.key", other.data)
    other.dm().add(TEA)
    migrate(world, database_url)
    assert refusal(lambda: migrate(other, database_url)) == "target_in_use"
    assert other.cli("backup", backup := other.home / "backup.zip").code == 0
    use(database_url)
    assert [node.name.endswith(str(world.data)) for node in world.site.catalog.cluster.nodes()] == [True]
    assert world.cli("restore", backup, "--old-key", other.data / "master.key", "--yes").code == 0
    assert (texts(world.group().facts()), texts(world.dm().facts()), findings(world)) == ([CODE], [TEA], set())


def test_a_machine_that_is_gone_can_be_taken_off_the_list(world, other, database_url, use):
    import psycopg

    use(database_url)
    world.group().add(CODE)
    assert f"that works to {other.data / 'master.key'}" in other.cli("doctor").out
    shutil.copy(world.data / "master.key", other.data.mkdir(parents=True, exist_ok=True) or other.data)
    other.group().facts()
    assert world.cli("keys", "add").code == 0
    assert world.cli("keys", "rotate", "--yes", "--json").json["error_code"] == "key_not_shared"
    with psycopg.connect(database_url) as connection:
        connection.execute("DELETE FROM bulkhead.nodes WHERE name = %s", [other.site.catalog.cluster.name])
    assert world.cli("keys", "rotate", "--yes").code == 0


def test_the_library_reads_a_dotenv_only_if_it_names_a_database(world, other, database_url):
    (world.home / ".env").mkdir()
    (other.home / ".env").write_text("BULKHEAD_KEY=nonsense\n")
    for each in (world, other):
        assert Router.open(each.home).session(group()).add(CODE).id == 1
    migrate(world, database_url)
    (node := world.home / "node").mkdir()
    shutil.copy(world.home / "config.yaml", node)
    (node / ".env").write_text(f"{URL}={database_url}\nBULKHEAD_KEY={(world.data / 'master.key').read_text()}")
    assert texts(Router.open(node).session(group()).facts()) == [CODE]
    assert list(node.rglob("*.db")) == []


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("postgresql+psycopg://bot:hush@127.0.0.1:1/memory", "begin with postgresql://"),
        ("postgresql://bot:hush@127.0.0.1:1/memory?pgbouncer=true", "only libpq's options"),
        ("postgresql://bot:so@hush@127.0.0.1:1/memory", "%40"),
        ("postgresql://bot:hush%@127.0.0.1:1/memory", "%25"),
    ],
)
def test_a_mistyped_url_is_told_its_own_fault(world, use, url, advice):
    use(url)
    said = world.cli("doctor").out
    assert (advice in said, f"correct {URL}" in said, "hush" in said) == (True, True, False)


def test_the_password_is_in_no_output_and_no_file(world, database_url, use, caplog):
    caplog.set_level("DEBUG")
    world.group().add(CODE)
    password = database_url.split(":")[2].partition("@")[0]
    attempts = [
        (1, "--to", database_url.replace(password, f"{password}x"), "--yes"),
        (1, "--to", database_url.replace(password, f"a@{password}"), "--yes", "--json"),
        (2, "--to", database_url.replace("postgresql", "mysql")),
        (2, "--to", "sqlite", database_url),
        (0, "--to", database_url, "--yes"),
        (0, "--to", database_url, "--json"),
        (2, "--to", "sqlite", "--yes"),
        (0, "--to", "sqlite", "--from", database_url, "--yes"),
    ]
    plan = world.router.admin().storage.plan_migrate(database_url)
    results = [world.cli("storage", "migrate", *arguments) for _, *arguments in attempts]
    assert [each.code for each in results] == [code for code, *_ in attempts]
    assert (password in f"{plan} {results} {caplog.text}", world.files_holding(password)) == (False, [])


def test_adopted_settings_bind_the_other_machines(world, other, database_url, use):
    assert world.cli("storage", "adopt-settings", "--yes", "--json").json["error_code"] == "no_database"
    use(database_url)
    world.group().add(CODE)
    other.data.mkdir(parents=True, exist_ok=True)
    shutil.copy(world.data / "master.key", other.data)
    other.configure(forget_by="author")
    assert refusal(other.group().facts) == "settings_differ"
    [differing] = other.cli("storage", "adopt-settings", "--yes", "--json").json["differing"]
    assert differing.endswith(str(world.data))
    assert (texts(other.group().facts()), refusal(world.group().facts)) == ([CODE], "settings_differ")
