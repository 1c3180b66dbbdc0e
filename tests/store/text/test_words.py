from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from hermes_bulkhead.store.text.words import words


def stems(text):
    return [word.stem for word in words(text) if not word.stop]


@pytest.mark.parametrize(
    "forms",
    [
        "running runs ran",
        "children child",
        "кошка кошки кошку",
        "gata gatas",
        "réunion réunions",
        "Katze Katzen",
        "spotkanie spotkania",
        "kedi kedim kedisi",
        "İstanbul ISTANBUL istanbul İSTANBUL'da",
        "KIRMIZI kırmızı",
        "rapat rapatnya",
        "قطتي القطة",
        "बिल्ली बिल्लियों",
        "বিড়াল বিড়ালের",
        "고양이 고양이는 고양이의",
        "會議 会议 会議",
        "pve-01 PVE_01 pve01 ｐｖｅ０１",
        "1971 ১৯৭১ ١٩٧١",
        "サーバー サーバ ｻｰﾊﾞｰ",
        "ヴァイオリン バイオリン",
        "引っ越し 引越し 引越",
        "ねこ ネコ",
    ],
)
def test_forms_of_a_word_share_a_stem(forms):
    found = [stems(form) for form in forms.split()]
    assert len(found[0]) == 1
    assert found == [found[0]] * len(found)


@pytest.mark.parametrize("pair", ["pve-01 pve-02", "1.5 15", "Zeit Hochzeit", "Zeit Zeitung"])
def test_different_words_keep_different_stems(pair):
    assert len(set(stems(pair))) == 2


def test_a_stem_does_not_depend_on_the_sentence():
    sentences = ["the servers are down", "die Servers sind nicht da", "мои servers упали", "servers"]
    found = {word.stem for text in sentences for word in words(text) if word.text == "servers"}
    assert len(found) == 1


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("the war may die down", ["war", "die"]),
        ("die Katze war hier", ["katze"]),
        ("ask Will about IT", ["ask", "will", "it"]),
        ("it won't start", ["start"]),
        ("我和服务员", ["服务员"]),
        ("我的貓叫咪咪", ["猫", "咪咪"]),
        ("寿司を食べた", ["寿司", "食"]),
        ("แมวของฉัน", ["แมว"]),
        ("Ann 在用Docker, а он нет", ["ann", "用", "docker"]),
        ("jag har en katt", ["katt"]),
    ],
)
def test_function_words_are_those_of_the_sentence(text, content):
    assert [word.text for word in words(text) if not word.stop] == content


def test_compounds_have_parts_unless_they_are_words_of_their_own():
    assert words("Zahnarzttermin")[0].parts == tuple(stems("Zahnarzt Termin"))
    assert words("Hochzeit")[0].parts == ()


PIECES = st.sampled_from([*"aİß1²½ -_.'\n和服のー々ﾞ한ก้ำकि😀𠮷ﷺ㊀ͺ", "\u0301", "\u200d", "\u3099", "\ud800"])


@given(st.text() | st.lists(PIECES).map("".join))
@example("😀𠮷野家で牛丼")
def test_words_lie_in_order_inside_any_text(text):
    done = 0
    for word in words(text):
        assert done <= word.start < word.end <= len(text)
        assert word.text
        done = word.end


def test_offsets_point_at_the_text_as_given():
    text = "İİ Straße 😀 我們的會議 pve-01."
    assert [text[word.start : word.end] for word in words(text)] == ["İİ", "Straße", "我們", "的", "會議", "pve-01"]


def test_threads_get_the_same_words():
    texts = [" ".join(f"un{a}{b}izations жив{a}ами 會議" for b in "abcdefgh") for a in "klmnopqrst" * 4]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(words, texts)) == [words(text) for text in texts]
