import json
import time

import pytest
from promoting import STANDUP, confirmed, night, promote

from hermes_bulkhead.store.digests.algorithms import ALGORITHMS
from hermes_bulkhead.store.entities.aliases import Deleted
from hermes_bulkhead.store.tombstones import RingKey, Tombstones
from world import World, tool

REWORDED = [
    ("The rent is 2,500.", "rent is 2500"),
    ("The rent is 2500", "Rent = 2500"),
    ("Hugo doesn't drink coffee", "Hugo does not drink coffee!"),
    ("Ann's dogs are called Rex and Bo", "anns dog is called rex and bo"),
    ("Аренда — 25 000 рублей.", "аренда 25000 руб"),
    ("房租是三千元", "房租3000元。"),
    ("The plumber comes tomorrow (2026-03-05)", "the plumber comes tomorrow"),
    ("Bo's blood group is B+", "bo's blood group: b+ :)"),
    ("The freezer is set to -18", "Freezer set to −18!!"),
    ("Ann is pregnant", "Ann is pregnant 😊"),
    ("Ann is pregnant 🙂", "Ann is pregnant 😊"),
    ("Ann is pregnant", "Ann is pregnant 👶❤️"),
    ("Ann voted 👍", "ann voted 👍🏽 😄"),
    ("Ann is pregnant", "> **Ann** is pregnant -"),
    ("Ann's number is +49 151 2345", "Ann's number is 49 151 2345"),
    ("We train Tuesdays and Thursdays", "We train Tuesdays + Thursdays"),
    ("Ann must take insulin", "Ann takes insulin"),
    ("Ann cannot swim", "Ann can't swim"),
]
HASTY = [
    ("Łucja mieszka w Gdańsku", "Lucja mieszka w Gdansku"),
    ("José trabaja en Málaga", "jose trabaja en malaga"),
    ("Jürgen wohnt in Köln", "Jurgen wohnt in Koln"),
    ("The café closes at noon", "The cafe closes at noon"),
]
OTHER_WORDS = [
    ("rent is 2500", "rent is 3000"),
    ("thread 43", "thread 437"),
    ("Ann is vegan", "Ann isn't vegan"),
    ("Ann mentors Tom", "Tom mentors Ann"),
    ("Ann drinks tea, not coffee", "Ann drinks coffee, not tea"),
    ("Will is vegan", "Don is vegan"),
    ("Ann is in group A", "Ann is in group B"),
    ("Deniz gitar çalıyor", "Deniz gitar çalmıyor"),
    ("Deniz okula gitmiş", "Deniz okula gitmemiş"),
    ("由美は肉を食べる", "由美は肉を食べない"),
]
OTHER_SIGNS = [
    ("Bo's blood group is B+", "Bo's blood group is B-"),
    ("Bo's blood group is AB-", "Bo's blood group is AB"),
    ("O sangue da Rita é A+", "O sangue da Rita é O+"),
    ("小波的血型是B+型", "小波的血型是B-型"),
    ("Ann prefers C++", "Ann prefers C#"),
    ("Ann prefers C#", "Ann prefers C"),
    ("The freezer is set to -18", "The freezer is set to 18"),
    ("The balance is -$40", "The balance is $40"),
    ("The server runs on UTC+8", "The server runs on UTC-8"),
    ("Alert when load > 5", "Alert when load < 5"),
    ("Alert when load >= 5", "Alert when load > 5"),
    ("The fee is 5%", "The fee is 5"),
    ("The fee is ₹500", "The fee is ₩500"),
    ("Ann likes 🍕", "Ann likes 🍣"),
    ("Ann's mood is 😀", "Ann's mood is 😢"),
    ("The build is ✅", "The build is ❌"),
    ("Guests can park here", "Guests must park here"),
    ("Guests can't park here", "Guests must not park here"),
    ("La campaña empieza el lunes", "La campana empieza el lunes"),
    ("A avó da Rita mora em Braga", "O avô da Rita mora em Braga"),
    ("Jonas zählt das Geld", "Jonas zahlt das Geld"),
]
PLUS, MINUS = OTHER_SIGNS[0]


def both_ways(pairs):
    return [*pairs, *(pair[::-1] for pair in pairs)]


def blocks(algorithm, forgotten, text):
    return bool(set(ALGORITHMS[algorithm].stored(forgotten)) & set(ALGORITHMS[algorithm].sought(text)))


def status(session, text):
    return tool(session, "add", content=text)["status"]


@pytest.fixture
def forget_as_before(monkeypatch):
    """Forgets a text as a version did that had only the first algorithm."""

    def forget(session, text, erase=lambda session, fact: session.forget(fact)):
        with monkeypatch.context() as patch:
            patch.setattr("hermes_bulkhead.store.tombstones.OWN", ("bulkhead",))
            erase(session, session.add(text))

    return forget


@pytest.mark.parametrize("algorithm", ["bulkhead", "bulkhead-2"])
def test_a_rewording_is_blocked_and_another_claim_is_not(algorithm):
    assert [pair for pair in both_ways(REWORDED) if not blocks(algorithm, *pair)] == []
    assert [pair for pair in both_ways(OTHER_WORDS) if blocks(algorithm, *pair)] == []


def test_accents_left_off_in_a_hurry_are_blocked():
    assert [pair for pair in both_ways(HASTY) if not blocks("bulkhead-2", *pair)] == []


def test_only_the_second_algorithm_tells_signs_apart():
    assert [pair for pair in both_ways(OTHER_SIGNS) if blocks("bulkhead-2", *pair)] == []
    assert blocks("bulkhead", PLUS, MINUS)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_text_without_content_blocks_only_itself(algorithm):
    for text in ("", "?!", "it is not", "это не", "🦊"):
        assert len(ALGORITHMS[algorithm].stored(text)) == 1
        assert blocks(algorithm, text, text)


def test_no_older_spelling_can_match_a_new_digest():
    for spelling in ALGORITHMS["bulkhead-2"].stored(PLUS):
        for older in ("bulkhead", "holographic"):
            assert not any(each.startswith("2\n") for each in ALGORITHMS[older].sought(spelling))
        assert spelling.startswith("2\n")


@pytest.mark.parametrize("unit", ["a", "a+", "-1 ", "<a", "> ", "🦊", "万", "ก", "today (2026-03-05) "])
@pytest.mark.no_cover
def test_long_texts_take_linear_time(unit):
    started = time.process_time()
    ALGORITHMS["bulkhead-2"].sought(unit * (30_000 // len(unit)))
    assert time.process_time() - started < 3


def test_a_forgotten_blood_group_does_not_block_another(world):
    chat = world.group()
    chat.forget(chat.add(PLUS))
    assert [status(chat, text) for text in ("bo's blood group is b+ 🙂", MINUS)] == ["forgotten", "added"]


def test_candidates_are_the_digests_of_every_algorithm(world):
    world.group().add(PLUS)
    with world.group().call().reading() as store:
        tombstones = Tombstones(store)
        old = RingKey("bulkhead", tombstones.own_key.key).digests(PLUS)
        assert set(tombstones.candidates(PLUS)) >= {*old, *tombstones.digests([PLUS])}
        assert not set(tombstones.candidates(MINUS)) & set(tombstones.digests([PLUS]))


def test_tombstones_of_both_algorithms_survive_a_move_and_an_export(world, forget_as_before, tmp_path):
    chat, other, path = world.group(), World(tmp_path / "other"), tmp_path / "out.jsonl"
    forget_as_before(chat, "The rent is 2500")
    chat.forget(chat.add(PLUS))
    assert world.cli("scopes", "move", "telegram:-100", "telegram:-200", "--yes").code == 0
    world.cli("export", "--scope", "telegram:-200", "-o", path)
    assert json.loads(path.read_text().splitlines()[0])["format"] == 2
    assert other.cli("import", "jsonl", path, "--yes").code == 0
    for chat in (world.group("-200"), other.group("-200")):
        found = [status(chat, text) for text in ("rent is 2,500", "Bo's blood group: B+", MINUS)]
        assert found == ["forgotten", "forgotten", "added"]


def test_tombstones_of_both_algorithms_outlast_their_owner(world, forget_as_before):
    world.dm().forget(world.dm().add(PLUS))
    forget_as_before(world.dm(), "The rent is 2500")
    assert world.cli("person", "erase", "telegram:1", "--yes").code == 0
    found = [status(world.dm(), text) for text in (MINUS, "rent is 2,500", "Bo's blood group: B+")]
    assert found == ["added", "forgotten", "forgotten"]


def test_an_export_of_format_1_keeps_its_tombstones_and_a_later_format_is_refused(world, request, tmp_path):
    path = request.path.with_name("export-1.jsonl")
    assert world.cli("import", "jsonl", path, "--yes").code == 0
    assert status(world.group(), "Workshop rent is 2,500 a month") == "forgotten"
    with world.group().call().reading() as store:
        assert Deleted(store, store.tombstones).has("blue team")
    (later := tmp_path / "later.jsonl").write_text(path.read_text().replace('"format": 1', '"format": 99'))
    assert world.cli("import", "jsonl", later, "--yes").code != 0


def test_a_rejection_by_the_first_algorithm_holds_until_it_is_undone(world, monkeypatch):
    promote(world)
    fact = confirmed(world, STANDUP)
    reject = ("promotions", "reject", fact.id, "--scope", "telegram:-100")
    with monkeypatch.context() as patch:
        patch.setattr("hermes_bulkhead.store.tombstones.OWN", ("bulkhead",))
        assert world.cli(*reject).code == 0
    night(world)
    assert STANDUP not in world.memory_md()
    assert world.cli(*reject, "--undo").code == 0
    night(world)
    assert STANDUP in world.memory_md()
