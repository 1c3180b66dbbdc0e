import pytest

from hermes_bulkhead.store.privacy.remembering import asks_to_remember

REQUESTS = """remember I'm vegan | can you remember that I moved? | I want you to remember this
| Don’t forget: I'm off Friday
| remeber im allergic | recuerda que soy vegano | N'oublie pas que je pars | merk dir das bitte | Запомни, я веган
| 请记住我吃素 | これ覚えておいて | 이거 기억해 줘 | याद रखना मैं शाकाहारी हूँ | zapamiętaj to"""
OTHERS = """im getting divorced | I remember that trip | do you remember me? | remember when we won | dont remember this
| please do not save this | I can't remember | forget that | no recuerda nada | 不要记住这个 | a remembrance day"""


@pytest.mark.parametrize(("texts", "expected"), [(REQUESTS, True), (OTHERS, False)])
def test_requests_are_told_from_recollections_and_refusals(texts, expected):
    assert [text for text in texts.split("|") if asks_to_remember(text) is not expected] == []
