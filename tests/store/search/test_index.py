import tracemalloc

from hypothesis import given, settings
from hypothesis import strategies as st
from indexes import index_of

from hermes_bulkhead.store.search.blocks import BLOCK_FACTS, Document, fingerprint, patch
from hermes_bulkhead.store.search.index import Index
from hermes_bulkhead.store.search.rank import Query, rank

TEXTS = ["Ann grows tomatoes", "Bob grows roses and tomatoes", "The roses need water", "Кошка спит", "the"]


def test_a_dropped_fact_leaves_nothing_in_the_block():
    kept = [Document(1, TEXTS[0]), Document(3, TEXTS[2])]
    secret = Document(2, "Cid hides a ruby", ("gem",), ("Cid",), ("entity:4",), "cid", "s", 5.0, 0.9)
    assert patch(patch(None, [*kept, secret]), [], [2]) == patch(None, kept)
    assert patch(patch(None, [secret]), [], [2]) is None


def test_a_block_is_small_and_holds_no_words():
    block = patch(None, [Document(1, "Ann planted tomatoes and basil behind the old garage last spring")])
    assert len(block) <= 350
    assert b"tomato" not in block


def test_putting_a_fact_again_replaces_it():
    assert patch(patch(None, [Document(1, TEXTS[0])]), [Document(1, TEXTS[2])]) == patch(None, [Document(1, TEXTS[2])])


def test_the_fingerprint_follows_the_libraries(monkeypatch):
    monkeypatch.setattr("hermes_bulkhead.store.search.blocks.version", lambda name: "0")
    other = fingerprint.__wrapped__()
    monkeypatch.undo()
    assert other != fingerprint()


def test_the_fingerprint_needs_no_library_to_be_listed_as_installed(monkeypatch):
    monkeypatch.setattr("hermes_bulkhead.store.search.blocks._LIBRARIES", ("not-installed",))
    assert fingerprint.__wrapped__() != fingerprint()


def answers(index):
    ranked = rank([index], Query("who grows roses?", 0.0, limit=500))
    return len(index), index.by_trust(), index.labelled("odd"), index.overlapping("roses need water", 500), ranked


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 7), st.sampled_from([0, 1, 3, 40]), st.integers(0, 4)), max_size=12))
def test_any_history_of_updates_answers_like_a_fresh_index(steps):
    def block(number, size, shift):
        ids = range(number * BLOCK_FACTS + shift, number * BLOCK_FACTS + shift + size)
        return patch(None, [Document(n, TEXTS[(n + shift) % 5], labels=("odd",) * (n % 2)) for n in ids])

    blocks = {number: block(number, 40, 0) for number in range(5)}
    first = index = Index().updated(blocks)
    before = answers(first)
    for number, size, shift in steps:
        blocks[number] = block(number, size, shift)
        index = index.updated({number: blocks[number]})
    assert answers(index) == answers(Index().updated(blocks))
    assert answers(first) == before


def test_an_emptied_index_answers_nothing():
    for index in (Index(), index_of(*TEXTS).updated({0: None})):
        assert answers(index) == (0, [], [], [], [])


def test_facts_are_listed_by_trust_then_id():
    trusts = {1: 0.3, 2: 0.9, 70: 0.3, 10**12: 0.1}
    index = index_of(*(Document(n, "x", labels=("even",) * (1 - n % 2), trust=trust) for n, trust in trusts.items()))
    assert index.by_trust() == [2, 1, 70, 10**12]
    assert index.by_trust(min_trust=0.3, label="even") == [2, 70]
    assert index.labelled("even") == [2, 70, 10**12]


def test_overlap_is_the_share_of_the_facts_own_words():
    index = index_of(*TEXTS, Document(9, "A garden", keywords=("tomatoes", "Ann")))
    assert index.overlapping("so it seems that Ann is growing a tomato this year", 5) == [1, 2]
    assert index.overlapping("Ann grows tomatoes", 1) == [1]


def test_its_size_is_what_it_holds():
    blocks = {n: patch(None, [Document(n * BLOCK_FACTS + i, f"rack {n}x{i}") for i in range(50)]) for n in range(8)}
    Index().updated(blocks).updated({3: blocks[3]})
    tracemalloc.start()
    index = Index().updated(blocks).updated({3: blocks[3]})
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0.8 * held <= index.nbytes <= 1.2 * held
