import pytest
from hypothesis import given
from hypothesis import strategies as st
from indexes import DAY, NOW, found, index_of

from hermes_bulkhead.store.search.blocks import Document
from hermes_bulkhead.store.search.rank import Query, rank


@pytest.mark.parametrize(
    ("query", "right", "wrong"),
    [
        ("和服", "她买了一件和服", "我和服务员聊天"),
        ("Zeit", "Anna hat keine Zeit", "Die Hochzeit stand in der Zeitung"),
        ("pve-01", "The backups run on pve-01", "The mail runs on pve-02"),
        ("Termin", "Der Zahnarzttermin ist am Montag", "Das Terrarium ist leer"),
        ("Autoschlüssel", "Der Schlüssel vom Auto liegt im Flur", "Der Autor wohnt hier"),
        ("istanbul", "Ayşe İSTANBUL'da yaşıyor", "Ali İzmir'de yaşıyor"),
        ("圖書館", "图书馆周一关门", "体育场周二关门"),
        ("咖啡", "楼下有一家咖啡店", "楼上有一家书店"),
        ("申込", "申し込みは金曜日まで", "支払いは月曜日まで"),
        ("standup", "Stand-up is at nine", "The standard is high"),
        ("photographer", "Ann studies photography", "Ann studies physics"),
        ("pets", "Ann has a cat", "Ann has a car"),
        ("James", "James likes tea", "Her name is Ann"),
        ("Will", "Will likes tea", "Ann will like coffee"),
        ("wo wohne ich", "Anna wohnt in Bonn", "Anna lacht gern"),
        ("где я живу", "Аня живёт в Туле", "Аня любит чай"),
        ("pöytä", "Keittiön pöytä on uusi", "Auto on vanha"),
    ],
)
def test_search_finds_the_word_and_not_its_lookalike(query, right, wrong):
    assert found(index_of(wrong, right, "Nothing else"), query) == [2]


def test_the_first_person_prefers_facts_about_the_asker():
    index = index_of(
        "Ann eats fish",
        "Bob eats meat",
        Document(3, "I eat rice", author="c"),
        Document(4, "Dee eats figs", author="c"),
    )
    assert found(index, "What do I eat?", asker="a", asker_name="Ann Lee")[0] == 1
    assert found(index, "What do I eat?", asker="b", asker_name="Bob")[0] == 2
    assert found(index, "What do I eat?", asker="c", asker_name="Cid")[0] == 3
    assert found(index, "What does Bob eat?", asker="a", asker_name="Ann")[0] == 2


def test_the_askers_fact_is_found_among_hundreds_like_it():
    index = index_of("Ann eats fresh fish", *(f"Guest{n} eats meat" for n in range(200)))
    assert found(index, "What do I eat?", asker_name="Ann")[0] == 1


def test_keywords_and_entities_are_searched_and_labels_are_not():
    index = index_of(
        Document(1, "She avoids gluten", keywords=("coeliac",), entities=("Annie",), labels=("health",)), "Bob sings"
    )
    assert found(index, "coeliac") == found(index, "Annie") == [1]
    assert found(index, "health") == []
    assert found(index, "gluten or singing", label="health") == [1]


def test_a_named_date_prefers_facts_recorded_then_or_naming_it():
    index = index_of(
        Document(1, "Ann visited Rome", at=NOW - 240 * DAY),
        Document(2, "Ann visited Oslo", at=NOW - 100 * DAY),
        Document(3, "The dentist is on 2027-01-16", at=NOW - DAY),
    )
    assert found(index, "where did Ann visit in May?")[0] == 1
    assert found(index, "where did Ann visit in October 2026?")[0] == 2
    assert found(index, "what is on tomorrow?") == [3]


def test_trust_orders_and_filters():
    index = index_of(Document(1, "Lunch is at noon", trust=0.9), Document(2, "Lunch is at two", trust=0.2))
    assert found(index, "lunch") == [1, 2]
    assert found(index, "lunch", min_trust=0.3) == [1]


def test_age_counts_only_with_a_half_life():
    index = index_of(Document(1, "Lunch menu", at=NOW - 90 * DAY), Document(2, "Lunch is soup", at=NOW))
    assert found(index, "lunch menu") == [1, 2]
    assert found(index, "lunch menu", half_life_days=10) == [2, 1]


def test_a_neighbour_lifts_a_match_but_is_no_match_itself():
    texts = ["Ann joined a choir", "Ann sings alto", "The printer is broken", "Rent is due", "Ann drives a van"]
    assert found(index_of(*texts), "Ann's choir") == [1, 2, 5]
    apart = [Document(n, text, session=str(n)) for n, text in enumerate(texts, 1)]
    assert found(index_of(*apart), "Ann's choir") == [1, 5, 2]


def test_scopes_are_ranked_as_one():
    small = index_of("The office has a printer")
    large = index_of(*(f"Desk {n} is in the office" for n in range(20)), "The office printer needs toner")
    ranked = rank([small, index_of(), large], Query("office printer toner", NOW, limit=2))
    assert [(hit.source, hit.fact_id) for hit in ranked] == [(2, 21), (0, 1)]


def test_ties_go_to_the_first_scope_and_then_the_later_fact():
    index = index_of(Document(1, "Tea", session="a"), Document(2, "Tea", session="b"))
    ranked = rank([index, index], Query("tea", NOW))
    assert [(hit.source, hit.fact_id) for hit in ranked] == [(0, 2), (0, 1), (1, 2), (1, 1)]


@given(st.lists(st.text(max_size=5) | st.sampled_from(["Ann", "my", "tea?", "3 May", "猫", "1-a"])), st.booleans())
def test_the_reasons_add_up_to_a_score_between_0_and_1(pieces, gated):
    index = index_of("Ann likes tea", Document(2, "猫 3 May", trust=0.9), Document(3, "", keywords=("tea",), trust=0))
    ranked = rank([index], Query(" ".join(pieces), NOW, gated=gated, asker_name="Ann", half_life_days=9000))
    assert [hit.score for hit in ranked] == pytest.approx(sorted((hit.score for hit in ranked), reverse=True))
    for hit in ranked:
        assert 0 < hit.score < 1
        assert sum(hit.why.values()) == pytest.approx(hit.score)
