from datetime import date

import pytest
from babel import Locale
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_bulkhead.store.claims.grammar import LANGUAGES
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
