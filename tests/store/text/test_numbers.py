import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_bulkhead.store.digests.phrases import fold
from hermes_bulkhead.store.text.numbers import find_numbers


def values(text, language="en"):
    return [number.value for number in find_numbers(fold(text), language)]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *(
            ("en", text)
            for text in ("25000", "25,000", "25 000", "25\u202f000", "25.000", "25'000", "25k", "25,000.00")
        ),
        ("en", "twenty-five thousand"),
        ("ru", "25 тысяч"),
        ("ru", "двадцать пять тысяч"),
        ("es", "veinticinco mil"),
        ("fr", "vingt-cinq mille"),
        ("pt", "vinte e cinco mil"),
        ("id", "dua puluh lima ribu"),
        ("de", "25 Tausend"),
        ("hi", "पच्चीस हज़ार"),
        ("it", "25 mila"),
        ("tr", "yirmi beş bin"),
        ("pl", "25 tys"),
        ("nl", "25 duizend"),
        ("ar", "٢٥٬٠٠٠"),
        ("bn", "২৫ হাজার"),
        ("zh", "两万五千"),
        ("ja", "2万5000"),
        ("ko", "2만5천"),
        ("th", "สองหมื่นห้าพัน"),
    ],
)
def test_one_amount_has_one_value_however_it_is_written(language, text):
    assert values(text, language) == ["25000"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("9:30 9.30 9h30 09:30", ["9.3"] * 4),
        ("at 9:00", ["9"]),
        ("1.5 or 1,5 but 15", ["1.5", "1.5", "15"]),
        ("1,20,000", ["120000"]),
        ("rooms 10 5 and 20 3", ["10", "5", "20", "3"]),
        ("two three", ["2", "3"]),
        ("a hundred and twenty", ["120"]),
        ("code 0042 on 10.0.0.12", ["0042", "10.0.0.12"]),
        ("version 3.10 or 3.1.4", ["3.1", "3.1.4"]),
        ("someone often", []),
    ],
)
def test_neighbours_times_and_codes_keep_their_own_values(text, expected):
    assert values(text) == expected


def test_a_number_word_counts_only_in_its_language():
    assert (values("once", "es"), values("once", "en")) == (["11"], [])


@settings(derandomize=True, max_examples=60)
@given(st.integers(0, 10**14), st.sampled_from(",. "))
def test_thousands_separators_never_change_a_value(number, separator):
    assert values(f"{number:,}".replace(",", separator)) == [str(number)]
