import pytest

from hermes_bulkhead.store.claims.compare import compare, is_preference

SAME = [
    ("The rent is 2,500.", "rent is 2500"),
    ("Stand-up is on Wednesdays", "The stand-up is every Wednesday"),
    ("Priya mentors Tom", "Tom is mentored by Priya"),
    ("Hugo doesn't drink coffee", "Hugo does not drink coffee"),
    ("The lease ends on 4 June 2027", "The lease ends on 2027-06-04"),
    ("The plumber comes tomorrow (2026-03-05)", "The plumber comes today (2026-03-05)"),
    ("The plumber comes tomorrow (2026-03-05)", "The plumber comes tomorrow"),
    ("Лена живёт в Самаре", "В Самаре живет Лена"),
    ("读书小组每周二见面", "读书小组每个星期二见面"),
    ("Kira 4 NİSAN günü ödenir", "kira 4 nisan günü ödenir"),
]
CONFLICTING = [
    ("Rent is 2500", "Rent is 3000"),
    ("Rent is 2500 euros", "Rent is 2500 dollars"),
    ("Ann is vegan", "Ann is not vegan"),
    ("Ann lives in Paris", "Ann lives in Rome"),
    ("Ann lives in New York", "Ann lives in Rome"),
    ("Ann works at Acme", "Ann works at Globex"),
    ("Ann's favourite colour is green", "Ann's favourite colour is blue"),
    ("The office is in Porto", "The office is in Braga"),
    ("Ann has one dog", "Ann has two dogs"),
    ("Stand-up is on Wednesdays", "Stand-up is on Thursdays"),
    ("Stand-up is on Wednesdays at 9:15", "Stand-up is on Thursdays"),
    ("The shop opens at 9am", "The shop opens at 9pm"),
    ("The lease ends on 4 June", "The lease ends on 5 July"),
    ("The plumber comes tomorrow (2026-03-05)", "The plumber comes tomorrow (2026-03-09)"),
    ("Аренда 2500 рублей", "Аренда 3000 рублей"),
    ("Ece et yer", "Ece et yemez"),
    ("健は大阪に住んでいる", "健は札幌に住んでいる"),
    ("Nuria vive en Bilbao", "Nuria vive en Sevilla"),
    ("Jonas wohnt in Bonn", "Jonas wohnt in Kiel"),
]
DISTINCT = [
    ("Ann lives in Paris", "Bob lives in Rome"),
    ("Ann is vegan", "Bob is not vegan"),
    ("Ann is 30", "Bob is 31"),
    ("Ann is vegan", "Ann's sister is not vegan"),
    ("Ann Lee lives in Paris", "Ann Ray lives in Rome"),
    ("Ann likes tea", "Ann likes coffee"),
    ("Ann likes tea", "Ann likes green tea"),
    ("Ann speaks French", "Ann speaks German"),
    ("Ann is Canadian", "Ann is Catholic"),
    ("Ann lives in Paris", "Ann lives with Bob"),
    ("Ann lives in Paris", "Ann lived in Rome"),
    ("Ann lives in Paris", "Ann lived in Paris"),
    ("Ann does not live in Paris", "Ann lives in Rome"),
    ("Ann has 2 dogs", "Ann has 3 cats"),
    ("Priya mentors Tom", "Tom mentors Priya"),
    ("The rent is 2500", "The garage rent is 300"),
    ("Room 2 has 8 seats", "Room 3 has 6 seats"),
    ("Project 1 ships on Friday", "Project 2 ships on Friday"),
    ("Server pve-01 hosts the wiki", "Server pve-02 hosts the wiki"),
    ("Lessons start at 9", "Lessons end at 11"),
    ("王刚住在杭州", "王芳住在南京"),
    ("Bob leads the data team", "Bob leads the data team. He does not work on Fridays and is not on call."),
]


@pytest.mark.parametrize(
    ("pairs", "same", "conflict"), [(SAME, True, False), (CONFLICTING, False, True), (DISTINCT, False, False)]
)
def test_pairs_are_the_same_in_conflict_or_distinct_in_either_order(pairs, same, conflict):
    found = {(a, b): compare(a, b) for pair in pairs for a, b in (pair, pair[::-1])}
    assert [pair for pair, like in found.items() if (like.same, like.conflict) != (same, conflict)] == []


def test_overlap_is_the_share_of_content_words_in_common():
    assert compare("Ann grows tomatoes", "Ann grows the tomatoes").overlap == 1
    assert compare("Ann grows tomatoes", "Ann grows beans").overlap == pytest.approx(2 / 3)
    assert compare("Ann grows tomatoes", "The bus is late").overlap == 0
    assert compare("", "").overlap == 0


def test_tastes_and_traits_are_preferences():
    texts = (
        "Ann prefers short answers|Prefers dark mode|I don't like cilantro|Ann is allergic to nuts|Лена любит джаз|"
        "A Nuria le gusta el té|Jonas mag keinen Kaffee|李娜喜欢喝茶|"
        "健はりんごが好き|지은은 커피를 좋아한다|สมชายชอบกาแฟ"
    )
    assert [text for text in texts.split("|") if not is_preference(text)] == []


def test_wishes_occasions_and_other_facts_are_not_preferences():
    texts = (
        "|The rent is 2500|Ann would like a coffee|Ann used to like jazz|Ann prefers the window seat tomorrow|"
        "The build looks like a mess|Ann speaks at the conference on 3 May"
    )
    assert [text for text in texts.split("|") if is_preference(text)] == []
