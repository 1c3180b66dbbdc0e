import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_bulkhead.store.text.names import guess_aliases, guess_names, name_key, name_probe, name_probes, names_in


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("  Jean-Luc_PICARD ", "jean luc picard"),
        ("«Семён»!", "семен"),
        ("Ｓｔｒａßｅ", "strasse"),
        ('".NET".', ".net"),
        ("...and Co.", "and co"),
        ("C#", "c#"),
        ("José (work)", "josé (work)"),
    ],
)
def test_a_name_is_filed_under_holographics_key(name, key):
    assert name_key(name) == key


GUESSES = {
    "Ann Lee's Honda Civic is red": ["Ann Lee", "Honda Civic"],
    "Yesterday Ann Lee met Jean-Luc O'Brien.": ["Ann Lee", "Jean-Luc O'Brien"],
    "The Lisbon trip is off. When Ann calls, say so": [],
    "She lives in The Hague": ["The Hague"],
    "On Monday Ann and I saw Ludwig van Beethoven": ["Ludwig van Beethoven"],
    "John F. Kennedy and JOHN KENNEDY": ["John F. Kennedy"],
    "This Is A Very Long Title Of Some Book Indeed": [],
    "Ann\nLee, Bob": [],
    "Вчера Мария Иванова уехала": ["Мария Иванова"],
    "Ο Νίκος ξέρει τη Μαρία Παππά": ["Μαρία Παππά"],
    "Der Hund bellt": [],
    "Ali Yılmaz'ın kedisi": ["Ali Yılmaz"],
    "我用Docker Hub下载": ["Docker Hub"],
    "The \"blue door\" or the “red barn”, not 'old mill'": ["blue door", "red barn", "old mill"],
    "Проект «Заря», „Nordlicht“, « Étoile » и 《三体》、「さくら」": [
        "Заря",
        "Nordlicht",
        "Étoile",
        "三体",
        "さくら",
    ],
    'She said "see you at the station" and "no" to "1.2.3"': [],
    "It's Ann's and the kids' toy, a 5\" by 7\" frame": [],
    "Run `Make Clean` at https://example.org/'x1'": [],
    "田中さんはお客さんとパン屋さんに行った": ["田中"],
    "我昨天见了王先生": ["王先生"],
    "민수 씨는 선생님을 만났다": ["민수"],
    "कल श्री शर्मा आए": ["शर्मा"],
    "জনাব রহিম এসেছেন": ["রহিম"],
    "قابلت الدكتور أحمد أمس": ["أحمد"],
    "คุณสมชาย ชอบกาแฟ": ["สมชาย"],
}
ALIASES = {
    "Robert Smith aka Bob likes tea": [("Robert Smith", "Bob")],
    "Yesterday Robert (a.k.a. Big Bob) left": [("Robert", "Big Bob")],
    'The server pve-01, also known as "old faithful", is down': [("pve-01", "old faithful")],
    "Ann Lee is also known as annie_92.": [("Ann Lee", "annie_92")],
    "Александр, он же Саша, пьёт чай": [("Александр", "Саша")],
    "राजेश उर्फ राजू": [("राजेश", "राजू")],
    "北京大学，又称北大。": [("北京大学", "北大")],
    "Osaka Bay and Ann aka ANN": [],
    "It is also known as the": [],
    "Ann set an alias for ls": [],
    "Bob goes by train": [],
}
NAMED = [
    ("ann's cat", "Ann"),
    ("ask JOSE", "José"),
    ("Jean Luc is here", "Jean-Luc"),
    ("we use C++ and .NET.", "c++"),
    ("we use C++ and .NET.", ".NET"),
    ("in St Louis", "St. Louis"),
    ("Я звонил Анне", "Анна"),
    ("с Марией Ивановой", "Мария Иванова"),
    ("у Сергея и Павла", "Павел"),
    ("у Сергея и Павла", "Сергей"),
    ("книги Достоевского", "Достоевский"),
    ("Ali'nin kedisi", "Ali"),
    ("İPEK geldi", "İpek"),
    ("Dałem to Markowi", "Marek"),
    ("To jest kot Anny Kowalskiej", "Anna Kowalska"),
    ("Das ist Annas Hund", "Anna"),
    ("민수는 커피를 좋아해", "민수"),
    ("Ann은 학생이다", "Ann"),
    ("田中さんが来た", "田中"),
    ("アンは学生です", "アン"),
    ("我和王明去了北京", "王明"),
    ("我和Ann去了", "Ann"),
    ("林さんが来た", "林"),
    ("ฉันเจอสมชายเมื่อวาน", "สมชาย"),
    ("রহিমের বাড়ি", "রহিম"),
    ("राम ने कहा", "राम"),
    ("قلت لأحمد", "احمد"),
]
NOT_NAMED = [
    ("Anna came", "Ann"),
    ("the annual report", "Ann"),
    ("Ann came", "Anna"),
    ("at the market, good marks", "Mark"),
    ("I don't know", "Don"),
    ("Ann, Lee and Bob", "Ann Lee"),
    ("a fishing net", ".NET"),
    ("we use C++", "C"),
    ("host pve-02", "pve-01"),
    ("Иванов пришёл", "Иван"),
    ("アンケートです", "アン"),
    ("森林很大", "林"),
    ("민수기를 읽었다", "민수"),
    ("रामायण", "राम"),
    ("anything", "..."),
]


@pytest.mark.parametrize("text", GUESSES)
def test_names_are_guessed_from_capitals_quotes_and_honorifics(text):
    assert guess_names(text) == GUESSES[text]


@pytest.mark.parametrize("text", ALIASES)
def test_aliases_are_guessed_where_the_text_gives_one(text):
    assert guess_aliases(text) == ALIASES[text]


@pytest.mark.parametrize(("text", "name"), NAMED)
def test_a_name_is_found_in_its_ordinary_forms(text, name):
    assert names_in(text, name)
    assert name_probe(name) in name_probes(text)


@pytest.mark.parametrize(("text", "name"), NOT_NAMED)
def test_a_name_is_not_found_in_another_word(text, name):
    assert not names_in(text, name)


def test_a_text_names_what_was_guessed_from_it():
    assert [name for text in GUESSES for name in guess_names(text) if not names_in(text, name)] == []


def test_a_text_has_about_one_probe_a_word():
    assert len(name_probes("Ann met the new neighbours at their garden party")) == 9
    assert len(name_probes("Вчера Мария Иванова уехала к сестре")) <= 9


LETTERS = st.text("anAsиаеуйы민수는王明アンสมชา.-' ł", min_size=1, max_size=6)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(LETTERS, LETTERS, LETTERS)
def test_the_probes_of_a_text_reach_each_name_in_it(before, name, after):
    for text in (f"{before} {name} {after}", before + name + after, name[:-1] + after):
        assert not names_in(text, name) or name_probe(name) in name_probes(text)
