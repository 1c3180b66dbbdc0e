import re
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from hermes_bulkhead import StoreError
from hermes_bulkhead.scopes.scope import Grant
from hermes_bulkhead.store import store
from hermes_bulkhead.store.backends.sqlite import schema
from hermes_bulkhead.store.records import RecordType
from world import texts, tool

NOTES = RecordType("note", str)


def sql(path, statement, *arguments):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, arguments).fetchall()


def change(world, chat, statement):
    """Change the facts or the index of the home's only chat, on either back end."""
    if world.database:
        world.database.sql(re.sub(r"\b(facts|blocks)\b", r"bulkhead.\1", statement))
    else:
        sql(world.file_of(chat), statement)


def refusal(session):
    with pytest.raises(StoreError) as reading:
        session.facts()
    assert tool(session, "add", content="Something new")["error"]
    return reading.value.code


def test_no_file_holds_a_readable_marker(world):
    world.configure(capture="rules")
    chat = world.group("chatmarker", "authormarker", author_name="Namemarker", session_id="sessionmarker")
    chat.observe("I said wordsmarker")
    tool(chat, "add", content="Textmarker is here", tags="tagmarker", keywords=["keymarker"], entities=["Entitymarker"])
    assert len(chat.search("textmarker")) == 1
    for path in world.data.rglob("*"):
        assert "marker" not in path.name
        assert path.is_dir() or b"marker" not in path.read_bytes().lower()
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
    assert not [place for place, content in world.stored().items() if b"marker" in content.lower()]


def test_reading_creates_nothing(world):
    chat = world.group()
    chat.observe("hello there")
    assert (chat.facts(), chat.search("x"), chat.recall("when is stand-up?").block) == ([], [], "")
    assert "not found" in tool(chat, "forget", fact_id=1)["error"]
    assert world.is_untouched()


def test_recall_does_not_write_and_counts_after_the_turn(world):
    chat = world.group()
    chat.add("Stand-up is on Wednesdays")
    before = world.bytes_of(chat)
    assert chat.recall("when is stand-up?").facts
    assert world.bytes_of(chat) == before
    chat.end_turn()
    assert tool(chat, "list")["facts"][0]["retrieval_count"] == 1


@pytest.mark.parametrize(
    ("harm", "code"),
    [
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:3000]), "damaged"),
        (lambda path: path.write_bytes(b"not a database" * 300), "damaged"),
        (lambda path: sql(path, "UPDATE meta SET name = 'stata' WHERE name = 'state'"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"id INTEGER PRI", b"id INTEGES PRI")), "damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer_format"),
        (lambda path: sql(path, "DELETE FROM meta WHERE name = 'key'"), "damaged"),
    ],
)
@pytest.mark.sqlite_files
def test_a_file_that_cannot_be_used_is_reported_kept_and_alone_in_its_trouble(world, harm, code):
    chat, other = world.group(), world.group("-200")
    chat.add("Ours")
    other.add("Theirs")
    path = world.file_of(chat)
    harm(path)
    harmed = path.read_bytes()
    assert refusal(chat) == code
    assert path.read_bytes() == harmed
    assert texts(other.facts()) == ["Theirs"]


@pytest.mark.parametrize("harm", ["DELETE FROM blocks", "DELETE FROM facts", "UPDATE facts SET id = 9"])
def test_lost_rows_never_read_as_an_empty_store(world, harm):
    world.group().add("Ours")
    change(world, world.group(), harm)
    with pytest.raises(StoreError, match="damaged"):
        world.restart().session(world.group().caller).facts()


def test_a_swapped_file_is_refused(world):
    chat, other = world.group(), world.group("-200")
    chat.add("Ours")
    other.add("Theirs")
    if world.database:
        swap = "UPDATE bulkhead.stores SET meta = (SELECT meta FROM bulkhead.stores WHERE store = %s) WHERE store = %s"
        world.database.sql(swap, (world.name_of(other), world.name_of(chat)))
    else:
        shutil.copy(world.file_of(other), world.file_of(chat))
    assert refusal(chat) == "misplaced"


def test_a_row_opens_only_in_its_own_place(world):
    chat = world.group()
    chat.add("First")
    chat.add("Second")
    change(world, chat, "UPDATE facts SET body = (SELECT body FROM facts WHERE id = 2) WHERE id = 1")
    with pytest.raises(StoreError, match="damaged"):
        chat.facts()


@pytest.mark.parametrize("name", ["master.key", "naming.key"])
def test_a_missing_key_is_never_replaced(world, name):
    world.group().add("Ours")
    if world.database and name == "naming.key":
        world.database.sql("UPDATE bulkhead.cluster SET naming = NULL")
        (world.data / "database").unlink()
        world.router = world.restart()
    else:
        (world.data / name).unlink()
    assert refusal(world.group()) == refusal(world.group("-200")) == "key_missing"
    assert not (world.data / name).exists()


def test_the_key_can_come_from_the_environment_and_a_wrong_one_opens_nothing(world, monkeypatch):
    monkeypatch.setenv("BULKHEAD_KEY", "a" * 64)
    world.group().add("Ours")
    assert not (world.data / "master.key").exists()
    monkeypatch.setenv("BULKHEAD_KEY", "b" * 64)
    assert refusal(world.group()) == refusal(world.group("-200")) == "wrong_key"
    monkeypatch.setenv("BULKHEAD_KEY", "short")
    assert refusal(world.group()) == "bad_key"
    monkeypatch.setenv("BULKHEAD_KEY", f"{'b' * 64},{'a' * 64}")
    assert texts(world.group().facts()) == ["Ours"]


@pytest.mark.parametrize("content", [None, bytes(range(200, 232)), b"\xef\xbb\xbf" + b"k" * 40 + b"\r\n"])
def test_the_key_can_be_kept_outside_the_home(world, tmp_path, content):
    key = tmp_path / "elsewhere.key"
    if content:
        key.write_bytes(content)
    world.configure(key_file=str(key))
    world.group().add("Ours")
    assert key.exists() and not (world.data / "master.key").exists()
    assert texts(world.restart().session(world.group().caller).facts()) == ["Ours"]


@pytest.mark.sqlite_files
def test_a_migration_commits_whole_or_not_at_all(world, monkeypatch):
    chat = world.group()
    chat.add("Ours")
    path = world.file_of(chat)

    def step(database):
        database.rows("CREATE TABLE extra (x)")

    released = schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, step, lambda database: database.rows("NOT SQL")])
    with pytest.raises(StoreError):
        chat.facts()
    assert sql(path, "PRAGMA user_version") == [(len(released) + 1,)]
    assert sql(path, "SELECT name FROM sqlite_master WHERE name = 'extra'") == []
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, step])
    assert texts(chat.facts()) == ["Ours"]
    assert sql(path, "PRAGMA user_version") == [(len(released) + 2,)]


def test_the_index_is_rebuilt_when_the_analyser_changes(world, monkeypatch):
    chat = world.group()
    chat.add("Stand-up is on Wednesdays")
    change(world, chat, "UPDATE blocks SET body = substr(body, 1, 1)")
    monkeypatch.setattr(store, "fingerprint", lambda: "another")
    assert texts(world.restart().session(chat.caller).search("Wednesday")) == ["Stand-up is on Wednesdays"]


def test_a_cached_index_follows_a_file_that_was_put_back(world, tmp_path):
    chat = world.group()
    chat.add("Apples are red")
    old = world.copy(tmp_path / "old")
    chat.add("Bananas are yellow")
    assert chat.search("bananas")
    if world.database:
        world.database.copy_from(old.database)
    else:
        shutil.copy(old.file_of(world.name_of(chat)), world.file_of(chat))
    world.restart().session(chat.caller).add("Cherries are dark")
    assert (texts(chat.search("bananas")), texts(chat.search("cherries"))) == ([], ["Cherries are dark"])


def test_the_cache_stays_within_its_size(world):
    world.configure(cache_mb=0.05)
    for number in range(20):
        world.group(number).add("Stand-up is on Wednesdays")
        assert world.group(number).search("stand-up")
        assert 0 < world.router.cache.nbytes <= 0.05 * 2**20


def test_a_reader_cannot_write(world):
    scope = world.group().call().access.home.scope
    world.group().add("Ours")
    with pytest.raises(StoreError), world.site.catalog.read(Grant(scope)) as opened:
        opened.records(NOTES).put("key", "value")


def test_a_record_goes_with_its_fact_its_owner_or_its_time(world):
    chat = world.group()
    fact = chat.add("Ours")
    with chat.call().writing() as opened:
        notes = opened.records(NOTES)
        notes.put("a", "tied", facts=[fact.id])
        notes.put("b", "owned", owner=chat.caller.person)
        notes.put("c", "brief", expires=world.now + 1)
        notes.put("d", "kept")
    chat.forget(fact)
    world.wait(seconds=1)
    with chat.call().writing() as opened:
        assert list(opened.records(NOTES)) == ["owned", "kept"]
        opened.drop_owned(chat.caller.person)
        assert list(opened.records(NOTES)) == ["kept"]
