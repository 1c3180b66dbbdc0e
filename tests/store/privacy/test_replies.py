import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_bulkhead.store.privacy.replies import reply_in


def each(texts):
    return pytest.mark.parametrize("text", texts.split("|"))


@each(
    "yep|yeppp|Yesss!|ya|yup|+1|👍🏽|👍👍|💯|✔️|agreed|can confirm|ur right|that's right|thats right lol|same|ok|okkk|"
    "sure go ahead|@bulkhead yes thx|yes please|yep 😊|it's true|"
    "yes it is|Yes, that's right!|да, верно|дааа|Sí, así es|si|"
    "oui, c'est ça|sim, isso mesmo|iya betul|Ja, stimmt|जी हाँ|sì, esatto|Evet, doğru|tak, zgadza się|no tak|"
    "ja, dat klopt|نعم، صحيح|হ্যাঁ|对|是的，没错|你说得对|はい、そうです|네, 맞아요|ㅇㅇ|ใช่ครับ|ｙｅｓ|yeah no worries"
)
def test_a_bare_yes(text):
    reply = reply_in(text)
    assert (reply.yes, reply.no, reply.bare) == (True, False, True)


@each(
    "ya tues and thurs at 7|my bad ur right, depot shuts at 10|3 years, correct, then we bin them|its at 7 yep|"
    "Parken ist ab 18 Uhr kostenlos, stimmt|👍 every monday|yes, but only on Fridays|sí los martes|是的我们周二训练|"
    "yeah no dogs allowed|yep, is it at 7?|ja das Training ist am Dienstag"
)
def test_a_yes_with_more(text):
    reply = reply_in(text)
    assert (reply.yes, reply.no, reply.bare) == (True, False, False)


@each(
    "no|nooo|nope|nah|👎|-1|rather not|that's wrong|no its 10 now|no thanks|not true|absolutely not|yeah no|nein|"
    "stimmt nicht|да нет|不是|不对|ううん|ไม่ใช่ครับ|doğru değil|아니요|"
    "non merci|não|nie|لا|नहीं|No, keep it here|no keep it here"
)
def test_a_no(text):
    reply = reply_in(text)
    assert (reply.yes, reply.no) == (False, True)


@each(
    "|thanks|maybe|yesterday|turn right at the church|right after lunch|si llueve no vamos|ya no hay clase|see ya|"
    'yeah right|sure 🙄|yes?|ok?|yes!?|its at 7, right?|C++1|+1 555 0100|bring a +1|"yes"|I never said yes|not sure|'
    "yes and no|no dogs allowed|no worries|no exceptions|no idea|no-one came|it was -1|ja mam klucze|tak ada latihan|"
    "sim card is in the drawer|そうですか|对不起|ok so we train on tuesdays|"
    "same time next week|is that true|i don't think that's right|"
    "no hay clase|👍?|ага, конечно"
)
def test_no_answer(text):
    reply = reply_in(text)
    assert (reply.yes, reply.no) == (False, False)


def test_the_rest_keeps_its_places():
    assert reply_in("Yeppp, at 7 lol").rest == "     , at 7    "


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(["yesss", "no", "İ", "ß", " ", "?", "👍", "对", "@a", "\0"]) | st.text(max_size=3)))
def test_any_text_keeps_its_length(pieces):
    text = "".join(pieces)
    assert all(new in (old, " ") for old, new in zip(text, reply_in(text).rest, strict=True))
