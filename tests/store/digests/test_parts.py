from hermes_bulkhead.store.digests.parts import parts, whole


def test_parts_are_runs_with_at_most_one_gap_that_hides_no_negation():
    assert set(parts("ann ask live lisbon", [3])) == {
        "ann ask live",
        "ann live lisbon",
        "ann ask lisbon",
        "ask live lisbon",
    }
    assert "office close" not in set(parts("office not close", [2]))
    assert list(parts("ann live", [2])) == []


def test_their_number_grows_with_the_keys_length_and_no_faster():
    short, long = (sum(1 for _ in parts("w " * length, range(2, 41))) for length in (200, 400))
    assert long < 2.2 * short


def test_one_word_is_never_sought_inside_a_text():
    assert whole("office") == whole("not vegan") == []
