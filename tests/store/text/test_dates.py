from datetime import date

import pytest
from babel import Locale
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_bulkhead.store.claims.grammar import LANGUAGES
from hermes_bulkhead.store.digests.dates import unpin as unpin_for_digest
from hermes_bulkhead.store.digests.phrases import Phrases, fold
from hermes_bulkhead.store.text.dates import event_day, named_spans, pin_dates, unpin, weekday_names

TODAY = date(2026, 3, 4)  # a Wednesday


def spans(text):
    return [f"{first} {last}" for first, last in named_spans(text, TODAY)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_month_and_weekday_is_read_as_babel_writes_it(language):
    for month in range(1, 13):
        day = date(2025, month, 17)
        assert named_spans(format_date(day, "long", language), TODAY) == [(day, day)]
    names = Phrases(weekday_names(language))
    for number, name in Locale(language).days["format"]["wide"].items():
        assert [found for _, _, found in names.find(fold(name))] == [number]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("what did we decide on 2025-11-02?", ["2025-11-02 2025-11-02"]),
        ("02.11.2025 and 11/23/2025", ["2025-11-02 2025-11-02", "2025-11-23 2025-11-23"]),
        ("on March 3rd", ["2026-03-03 2026-03-03"]),
        ("on the 5th of March", ["2025-03-05 2025-03-05"]),
        ("29 Feb", ["2024-02-29 2024-02-29"]),
        ("3-7 June 2025", ["2025-06-03 2025-06-07"]),
        ("in May", ["2025-05-01 2025-05-31"]),
        ("что было в феврале", ["2026-02-01 2026-02-28"]),
        ("October 2023", ["2023-10-01 2023-10-31"]),
        ("back in 2019", ["2019-01-01 2019-12-31"]),
        ("2024年的事", ["2024-01-01 2024-12-31"]),
        ("十二月二十五日", ["2025-12-25 2025-12-25"]),
        ("٥ يناير ٢٠٢٥", ["2025-01-05 2025-01-05"]),
        ("15 NİSAN 2025, 2 MAYIS 2025", ["2025-04-15 2025-04-15", "2025-05-02 2025-05-02"]),
        ("5 มกราคม 2568", ["2025-01-05 2025-01-05"]),
    ],
)
def test_days_months_and_years_become_spans(text, expected):
    assert spans(text) == expected


@pytest.mark.parametrize(
    "text",
    ["meet at 10.30", "you may go", "these 2 may be late", "April is my sister", "rent is 2000", "3 out of 5",
     "31 April", "2025-13-40", "2025-00-00", "0000-01-01", "version 1.2.2025.7", "三个月", ""],
)  # fmt: skip
def test_times_amounts_and_names_are_not_dates(text):
    assert spans(text) == []


def test_tomorrow_is_pinned_in_every_language():
    words = "Tomorrow завтра mañana demain amanhã besok morgen domani YARIN jutro غدا আগামীকাল 明天 明日 내일 พรุ่งนี้"
    for word in words.split():
        assert pin_dates(f"{word}!", TODAY) == f"{word} (2026-03-05)!"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the day after tomorrow", "the day after tomorrow (2026-03-06)"),
        ("yesterday's call, today", "yesterday's (2026-03-03) call, today (2026-03-04)"),
        ("mañana por la mañana", "mañana (2026-03-05) por la mañana"),
        ("heute Morgen", "heute Morgen (2026-03-04)"),
        ("आज छुट्टी है", "आज (2026-03-04) छुट्टी है"),
        ("我们后天出发", "我们后天 (2026-03-06)出发"),
    ],
)
def test_a_pin_follows_the_whole_phrase(text, expected):
    assert pin_dates(text, TODAY) == expected


@pytest.mark.parametrize(
    "text",
    ["corre por la mañana", "Guten Morgen", "कल छुट्टी है", "hier ist es", "завтрак в 8", "see today.md", "x.org/today",
     "call today()", "我们之前天天跑步"],
)  # fmt: skip
def test_ambiguous_words_and_identifiers_are_left_alone(text):
    assert pin_dates(text, TODAY) == text


UNDATED = """
    The gig is a week from tomorrow | Ann joined a year ago today | A year ago, today, we met | It is due tomorrow week
    Rent is due 3 days after tomorrow | two weeks ago yesterday | We met today last year | Today, ten years ago, we met
    a fortnight from today | the Friday after tomorrow | a week on from today | 48 hours from tonight
    the night before yesterday | tomorrow in two weeks | six months before today | a week tomorrow
    morgen in einer Woche | heute vor einem Jahr | hoy hace un año | hace un año hoy | demain en huit
    une semaine à partir de demain | сегодня год назад | через неделю после завтра | 一年前的今天 | 去年の今日
    1년 전 오늘 | un anno fa oggi | vandaag over een week | आज से एक हफ्ते बाद | Freitag Morgen | on our last night in Rome
    Ann loves the song "Yesterday" | Ann loves the song Yesterday | Bo saw The Day After Tomorrow | “Tomorrow” is a hit
    Bo's motto is 'don't wait for tomorrow' | Песня «Завтра» | 她喜欢《明天会更好》 | Run `date -d yesterday`
    Run git log --since yesterday | ```sh date + today ``` | The sign says "free beer tomorrow"
    the digest lists yesterday's sales | The job archives yesterday's logs | The bot posts tomorrow's forecast
    The report covers the orders from yesterday | Every morning the cook writes up what is on today
    Yesterday is Ann's favourite song | the day after the day after tomorrow | 10 years to the day tomorrow
    Post today's menu each morning | Der Bericht zeigt die Zahlen von gestern | 每天发送昨天的销售额
"""
DATED = """
    Ann leaves tomorrow for two weeks | Bo takes a day off tomorrow | The hall is shut all day tomorrow
    Tomorrow is the last day | Ann chairs tomorrow's meeting | Tomorrow's training is off | The party is TOMORROW
    The weekly call is off tomorrow | We train every day starting tomorrow | Note: Tomorrow we rest
    Bo turns 30 tomorrow | Each member brings a dish tomorrow | Tomorrow is movie night
    Ann's band plays "Help" tomorrow | The kids' party is tomorrow at Bo's
    The 27" screen and the 32" one come tomorrow
    We always meet here. Tomorrow we do not | The plumber comes tomorrow in the morning | Ann will miss tomorrow's lunch
    Ann is back tomorrow and trains every day | Der Klempner kommt morgen | Bo has an exam tomorrow | 明天周五开会
    明天下午三点开会 | 내일 주문이 도착한다 | Bo is on holiday until tomorrow | Ann gives a talk tomorrow
"""


def cases(block):
    return [case.strip() for line in block.strip().splitlines() for case in line.split("|")]


def test_a_day_that_is_moved_quoted_or_any_day_gets_no_date():
    assert [pinned for text in cases(UNDATED) if (pinned := pin_dates(text, TODAY)) != text] == []


def test_tomorrow_beside_such_words_still_gets_its_date_and_is_forgotten_without_it():
    pinned = [pin_dates(text, TODAY) for text in cases(DATED)]
    assert [text for text in pinned if text.count("(2026-03-05)") != 1] == []
    assert [unpin_for_digest(text) for text in pinned] == cases(DATED)


def test_a_date_that_an_earlier_version_pinned_is_still_recognised():
    assert unpin('the song "Yesterday (2026-03-03)"') == 'the song "Yesterday"'
    assert unpin_for_digest(pin_dates("gestern Morgen", TODAY)) == "gestern Morgen"


def test_unpin_keeps_dates_that_the_writer_put_in_brackets():
    assert unpin("launch (2026-05-01) is not tomorrow (2026-03-05)") == "launch (2026-05-01) is not tomorrow"


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from(["today", "Morgen", "明天", "la", "mañana", "İ", "'s", " ", "-", "(", "x", "7"])))
def test_pinning_is_idempotent_and_can_be_undone(pieces):
    text = "".join(pieces)
    pinned = pin_dates(text, TODAY)
    assert pin_dates(pinned, date(2030, 1, 1)) == pinned
    assert unpin(pinned) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The report is due on 20 March", "2026-03-20"),
        ("The fair was on 10 January", "2026-01-10"),
        ("The fair is on 10 November", "2026-11-10"),
        ("The conference was on 3 March 2024", "2024-03-03"),
        ("Ann is away from 3 to 7 April", "2026-04-07"),
        ("The office is shut until June", "2026-06-30"),
        ("Ann's birthday party is on 14 March", "2026-03-14"),
        ("The plumber comes tomorrow", "2026-03-05"),
        ("The plumber comes tomorrow (2025-01-02)", "2025-01-02"),
        ("The demo is next Friday", "2026-03-13"),
        ("The demo is this Friday", "2026-03-06"),
        ("The deadline is Monday", "2026-03-09"),
        ("Ann is on holiday until Monday", "2026-03-09"),
        ("Bob is off next week", "2026-03-15"),
        ("Встреча в следующую пятницу", "2026-03-13"),
        ("下周五交报告", "2026-03-13"),
        ("来週の金曜日に発表", "2026-03-13"),
        ("TOPLANTI 15 NİSAN", "2026-04-15"),
        ("ประชุมวันที่ 9 เมษายน 2569", "2026-04-09"),
        ("회의는 4월 2일", "2026-04-02"),
    ],
)
def test_a_one_off_event_has_a_last_day(text, expected):
    assert event_day(text, TODAY) == date.fromisoformat(expected)


@pytest.mark.parametrize(
    "text",
    [
        "Ann has worked here since 2019",
        "Ann has been vegan since 3 February 2026",
        "Ann's birthday is on 12 April",
        "Ann moved to Porto on 3 March 2020",
        "Stand-up is every Wednesday",
        "Stand-up is on Wednesday",
        "The flight is on Mondays",
        "The shop is open Monday until Friday",
        "Rent is due on the 5th",
        "The meeting is at 10.30",
        "День рождения Лены 5 мая",
        "每年5月1日放假",
        "Retro is on the last Friday of the month",
    ],
)
def test_a_lasting_fact_has_no_last_day(text):
    assert event_day(text, TODAY) is None
