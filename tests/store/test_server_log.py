"""What a real server's write-ahead log gives away of a forgotten fact, to a holder of every key that remains."""

from contextlib import suppress

import pytest

from hermes_bulkhead import StoreError
from hermes_bulkhead.scopes.keys import Keys
from hermes_bulkhead.store.sealer import Sealer
from hermes_bulkhead.store.transaction import Transaction
from world import World, texts

SECRET, CHESS = "The vault opens with marzipan", "Chess is on Fridays"
PAGE, WRAPPED = 8192, 12 + 64 + 16  # a nonce, a store's two keys, and a tag


@pytest.fixture(scope="module")
def server(postgres_installed):
    from postgres_server import NO_SYNCS, PostgresServer

    with PostgresServer(**NO_SYNCS) as started:
        yield started


def close_segment(server):
    """Write the log's present file out, and return its name and how much of it is used."""
    server.sql("SELECT pg_logical_emit_message(true, 'test', '')")
    [(name, size)] = server.sql("SELECT * FROM pg_walfile_name_offset(pg_switch_wal())")
    return name, size


def read_log(server):
    """Return the records since the last `close_segment`, without the page headers that cut through them."""
    name, size = close_segment(server)
    content = (server.data / "pg_wal" / name).read_bytes()[:size]
    return b"".join(content[start + 24 : start + PAGE] for start in range(0, size, PAGE))


def opened(body, place, haystack, masters):
    """Try every byte as the start of a wrapped store key, and every key so found on the body."""
    keys = Keys(masters)
    candidates = {haystack[start : start + WRAPPED] for start in range(len(haystack))}
    found = set(filter(None, map(keys.unwrap, candidates)))
    assert found
    for key in found:
        for sealer in (Sealer(key, "It"), Sealer(key, "It").fixed):
            with suppress(StoreError):
                return sealer.unseal(place, body)
    return b""


@pytest.mark.parametrize(
    ("erasure", "reseals", "destroys"),
    [("forget", True, False), ("forget", False, True), ("forget", True, True), ("destroy", True, True)],
)
def test_only_a_reseal_and_the_old_keys_destruction_together_close_the_log(
    server, tmp_path, monkeypatch, erasure, reseals, destroys
):
    url, world = server.create_database(), World(tmp_path / "home")
    world.configure(database_url=url, keep_old_keys_days=1)
    world.group("-2").add(CHESS)
    close_segment(server)
    chat, admin = world.group(), world.router.admin()
    chat.add(CHESS)
    fact = chat.add(SECRET)
    [(body,)] = server.sql("SELECT body FROM bulkhead.facts WHERE id = %s", (fact.id,), url=url)
    if erasure == "forget":
        chat.forget(fact)
    else:
        admin.scopes.destroy(admin.scopes.plan_destroy("telegram:-100"))
    if not reseals:
        monkeypatch.setattr(Transaction, "needs_reseal", lambda *_: False)
    for _ in range(3 if destroys else 2):  # the first night makes a key, the second rotates, the third destroys
        assert not admin.nightly().failed
        world.wait(days=1)

    log, keyring = read_log(server), world.site.catalog.keyring
    live = b"".join(meta for (meta,) in server.sql("SELECT meta FROM bulkhead.stores", url=url))
    assert (body in log, b"marzipan" in log) == (True, False)
    plain = opened(body, f"fact {fact.id}", log + live, (*keyring.masters(), *keyring.retired()))
    assert (SECRET.encode() in plain) == bool(plain) == (not (reseals and destroys))
    assert texts(world.group("-2").facts()) == [CHESS]
    assert texts(chat.facts()) == [CHESS] * (erasure == "forget")
