import time

import pytest

from hermes_bulkhead.store.claims.compare import compare
from hermes_bulkhead.store.claims.mentions import Mentions
from hermes_bulkhead.store.claims.stance import Stance, stance
from hermes_bulkhead.store.text.casing import same_text

APART = [
    ("The freezer is set to -18", "The freezer is set to 18"),
    ("The freezer is set to −18°C", "The freezer is set to +18°C"),
    ("The balance is -$40", "The balance is $40"),
    ("冰箱温度是-18度", "冰箱温度是18度"),
    ("Морозилка стоит на -18", "Морозилка стоит на 18"),
    ("The server runs on UTC+8", "The server runs on UTC-8"),
    ("Ann prefers C++", "Ann prefers C"),
    ("Ann prefers C++", "Ann prefers C#"),
    ("the parser is written in c++ since 2020", "the parser is written in c since 2020"),
    ("The song is in F#", "The song is in F"),
    ("Bo's blood group is B+", "Bo's blood group is B-"),
    ("Bo's blood group is AB-", "Bo's blood group is AB"),
    ("O sangue da Rita é A+", "O sangue da Rita é O+"),
    ("The alarm fires when load > 5", "The alarm fires when load < 5"),
    ("The alarm fires when load >= 5", "The alarm fires when load > 5"),
    ("The limit is <5", "The limit is 5"),
    ("The exit code is != 0", "The exit code is = 0"),
    ("The film is rated 18+", "The film is rated 18"),
    ("The fee is 5%", "The fee is 5"),
    ("The fee is ₹500", "The fee is $500"),
    ("The team mascot is 🦊", "The team mascot is 🐺"),
    ("Ann voted 👍 on the plan", "Ann voted 👎 on the plan"),
    ("Ann likes 🍕", "Ann likes 🍣"),
    ("Build status: ✅", "Build status: ❌"),
    ("Ann's mood today is 😀", "Ann's mood today is 😢"),
    ("The hotel has ★★★", "The hotel has ★★"),
    ("Guests can park in the yard", "Guests must park in the yard"),
    ("Guests can park in the yard", "Guests have to park in the yard"),
    ("Guests must wear helmets", "Guests wear helmets"),
    ("Gäste können im Hof parken", "Gäste müssen im Hof parken"),
    ("Los socios pueden pagar en efectivo", "Los socios deben pagar en efectivo"),
    ("Les membres peuvent payer en espèces", "Les membres doivent payer en espèces"),
    ("Гости могут парковаться во дворе", "Гости должны парковаться во дворе"),
    ("客人可以在院子里停车", "客人必须在院子里停车"),
    ("El papá de Nuria vive en Roma", "El papa de Nuria vive en Roma"),
    ("La campaña empieza el lunes", "La campana empieza el lunes"),
    ("A avó da Rita mora em Braga", "O avô da Rita mora em Braga"),
    ("Luc parle de la pêche", "Luc parle du péché"),
    ("Jonas zählt das Geld", "Jonas zahlt das Geld"),
    ("Die Gäste drücken die Karte", "Die Gäste drucken die Karte"),
    ("The form is at https://example.org/s/aBc9", "The form is at https://example.org/s/AbC9"),
]
ALIKE = [
    ("The freezer is set to -18", "the freezer is set to −18!"),
    ("The shop is open 9-17", "The shop is open 9 - 17"),
    ("Ann prefers C++", "ann prefers c++ 😊"),
    ("Ann is vegan 🙂", "Ann is vegan"),
    ("The team mascot is 🦊", "our team mascot is 🦊🎉"),
    ("The fee is 5%", "the fee is 5 percent"),
    ("The limit is >= 5", "the limit is ≥5"),
    ("The rent is 2500", "rent = 2500"),
    ("Guests must wear helmets", "guests have to wear helmets"),
    ("Ann cannot swim", "Ann can't swim"),
    ("José trabaja en Málaga", "jose trabaja en malaga"),
    ("La reunión es el miércoles", "la reunion es el miercoles"),
    ("Le café ferme à midi", "le cafe ferme a midi"),
    ("The café closes at noon", "the cafe closes at noon"),
    ("The form is at https://example.org/s/aBc9", "the form is at https://Example.org/s/aBc9"),
]
SEVERAL = [
    ("Ann visited Rome in 2019", "Ann visited Rome in 2023"),
    ("Ann went to Rome in May 2019", "Ann went to Rome in June 2023"),
    ("Ann was in Rome in 2019", "Ann was in Rome in 2023"),
    ("Bob ran the marathon on 3 May", "Bob ran the marathon on 9 October"),
    ("Ann weighed 70 kg on 3 March", "Ann weighed 68 kg on 5 April"),
    ("Ann weighs 70 kg as of 2026-01-05", "Ann weighs 68 kg as of 2026-03-09"),
    ("On 3 March Ann's weight was 70 kg", "On 5 April Ann's weight was 68 kg"),
    ("Ann's weight was 70 kg in January 2025", "Ann's weight was 68 kg in March 2025"),
    ("Ann has a son called Max", "Ann has a son called Leo"),
    ("Ann adopted a cat named Miso", "Ann adopted a cat named Tofu"),
    ("Ann has a son born in 2015", "Ann has a son born in 2018"),
    ("Nuria tiene un hijo que se llama Max", "Nuria tiene un hijo que se llama Leo"),
    ("Nuria visitó Roma en 2019", "Nuria visitó Roma en 2023"),
    ("Jonas hat Rom 2019 besucht", "Jonas hat Rom 2023 besucht"),
    ("Лена посетила Рим в 2019 году", "Лена посетила Рим в 2023 году"),
    ("李娜2019年去了罗马", "李娜2023年去了罗马"),
    ("李娜有个儿子叫小明", "李娜有个儿子叫大伟"),
]
ONLY_ONE = [
    ("The freezer is set to -18", "The freezer is set to 18"),
    ("Ann was born in 1990", "Ann was born in 1991"),
    ("The chess club was founded in 1990", "The chess club was founded in 1991"),
    ("Ann's wedding was in 2019", "Ann's wedding was in 2020"),
    ("The office lease ends in 2027", "The office lease ends in 2028"),
    ("The office lease ended on 4 June", "The office lease ended on 5 July"),
    ("The meeting is on 3 May at 9", "The meeting is on 4 May at 10"),
    ("Ann weighed 70 kg on 3 March", "Ann weighed 68 kg on 3 March"),
    ("Ann's son is called Max", "Ann's son is called Leo"),
    ("Ann paid 2000 for the piano", "Ann paid 2050 for the piano"),
]


def both_ways(pairs):
    return [*pairs, *(pair[::-1] for pair in pairs)]


@pytest.mark.parametrize(("fact", "other"), both_ways(APART))
def test_a_sign_symbol_emoji_accent_or_modal_verb_makes_another_claim(fact, other):
    assert stance(fact, f"Remember: {fact}") is Stance.SUPPORTS
    assert stance(fact, other) is not Stance.SUPPORTS
    assert not compare(fact, other).same


@pytest.mark.parametrize(("fact", "other"), both_ways(ALIKE))
def test_another_spelling_of_a_sign_and_a_hasty_one_of_a_word_do_not(fact, other):
    assert stance(fact, other) is Stance.SUPPORTS
    assert compare(fact, other).same


@pytest.mark.parametrize("message", ["{} 🎉🍻", "<@123> {}", "{}, can you come?", "{} and you must come", "👉 {}"])
def test_signs_around_a_statement_are_not_part_of_it(message):
    assert stance("Training is on Tuesdays", message.format("training is on Tuesdays")) is Stance.SUPPORTS


def test_a_forget_still_finds_messages_that_spell_the_sign_out():
    assert Mentions(["Bo's blood group is B+"]).are_in("Bo's blood group is B positive", loosely=True)
    assert Mentions(["The freezer is set to -18"]).are_in("the freezer is set to minus 18", loosely=True)
    assert Mentions(["El papá de Nuria vive en Roma"]).are_in("el papa de nuria vive en roma", loosely=True)


@pytest.mark.parametrize(("one", "other"), both_ways(SEVERAL))
def test_two_visits_weights_or_sons_are_no_conflict(one, other):
    likeness = compare(one, other)
    assert not likeness.conflict
    assert not likeness.same
    assert stance(one, other) is Stance.UNRELATED


@pytest.mark.parametrize(("one", "other"), both_ways(ONLY_ONE))
def test_what_has_one_date_or_value_still_conflicts(one, other):
    assert compare(one, other).conflict


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://example.org/s/aBc9", "https://example.org/s/AbC9"),
        ("https://example.org/Menu", "https://example.org/menu"),
        ("example.org/Menu", "example.org/menu"),
        ("/srv/Backup", "/srv/backup"),
        ("xk29fq", "XK29FQ"),
        ("a1B2", "A1b2"),
        ("getUser", "getuser"),
        ("DB_HOST", "db_host"),
        ("ls -R", "ls -r"),
        ("`Main`", "`main`"),
    ],
)
def test_the_case_of_a_link_or_an_identifier_is_part_of_a_text(one, other):
    assert not same_text(f"Ann uses {one}.", f"Ann uses {other}")
    assert not compare(f"Ann uses {one}", f"Ann uses {other}").same
    assert same_text(f"Ann uses {one}.", f"ann  uses {one}")


@pytest.mark.parametrize(
    "text",
    [
        "Ann has an iPhone",
        "Training is Tue/Thu at 7PM in room 4B",
        "Ann takes B12",
        "Write to Ann@Example.org",
        "The wiki is at HTTPS://Example.org",
        "Pve-01 hosts the Stand-Up notes",
        "Лена живёт в Самаре",
    ],
)
def test_the_case_of_ordinary_words_is_not(text):
    assert same_text(text, text.lower())
    assert same_text(text, text.upper())


@pytest.mark.parametrize("unit", ["a", "a/", "aB ", "-1 ", "<a", "+", "🦊", "`", "a@", "x.", "can > "])
@pytest.mark.no_cover
def test_long_texts_take_linear_time(unit):
    text = unit * (20_000 // len(unit))
    started = time.process_time()
    same_text(text, text.upper())
    stance("Ann can use C++ > 5 🦊", text)
    assert time.process_time() - started < 3
