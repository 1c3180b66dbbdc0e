import pytest

from hermes_bulkhead.store.privacy.confidence import asks_confidence, permits_publishing


def each(texts):
    return pytest.mark.parametrize("text", texts.split("|"))


@each(
    "keep it in this group|keep it here|Keep it here pls|between us|between us the lease is ending|dont tell anyone|"
    "off the record|not public yet|pls don't share this outside|"
    "keep the parking one here|just for us|no need for others to know|rather it stayed here|"
    "stays in this chat|🤫|keep this btwn us|dont tel anyone|"
    "kepe it in this gruop|don't tell any1|this is confidential|just between you and me, he's off|dont tell Lucia|"
    "Lucia is leaving keep it quiet|can we keep this to ourselves?|"
    "what's said here stays here|please don't repeat this|"
    "this doesn't leave this room|I'd rather you didn't share it|nobody else needs to know|keep it in the group chat|"
    "don't tell the other groups|keep it here we dont want drama|dont share my number|do not pass this on|"
    "que quede entre nosotros|no se lo digas a nadie|ça reste entre nous|não conta pra ninguém|das bleibt unter uns|"
    "bitte nicht weitersagen|non dirlo a nessuno|dit blijft tussen ons|nie mów nikomu|aramızda kalsın|"
    "jangan bilang siapa-siapa|это между нами|никому не говори|لا تخبر أحدا|किसी को मत बताना|কাউকে বলবেন না|别告诉别人|"
    "这件事请保密|ここだけの話だけど|誰にも言わないでね|우리끼리만 알자|비밀이야|อย่าบอกใครนะ"
)
def test_a_request_for_confidence(text):
    assert asks_confidence(text)
    assert not permits_publishing(f"you can share it. {text}")


@each(
    "|we keep the ropes here|keep it up|confidential waste goes in the blue bin|no need to keep it secret|"
    "we split the bill between us|between us we have three cars|it's not a secret|secret santa is on friday|"
    "I didn't tell anyone the time|don't tell me you forgot|keep it in the fridge|don't let anyone in without a pass|"
    "keep the group updated|the lesson is private|we don't share ropes|you don't have to keep it here|"
    "I don't tell anyone how to climb|不用保密|это не секрет|Schuhe bleiben im Flur|no es un secreto"
)
def test_ordinary_talk(text):
    assert not asks_confidence(text)


@each(
    "every chat may know that|you can share it with the other groups|fine to make that public|yes tell everyone|"
    "sure, feel free to share|I don't mind everyone knowing|no problem, you can publish it|yeah thats fine to share|"
    "sí, puedes compartirlo|tu peux le partager|pode compartilhar|das dürfen alle wissen|puoi dirlo a tutti|"
    "iedereen mag het weten|możesz to udostępnić|herkes bilebilir|boleh dibagikan|можешь рассказать всем|يمكنك نشره|"
    "सबको बता सकते हो|সবাইকে বলতে পারেন|可以公开|共有してもいいよ|공유해도 돼요|แชร์ได้เลย"
)
def test_a_permission(text):
    assert permits_publishing(text)


@each(
    "|yes|don't tell everyone|you can't share it|may every chat know that?|can you share it with the other groups|"
    "you can share it if Tom agrees|maybe fine to make that public|"
    "I guess you can share it|not fine to make that public|"
    "Tom said you can share it|you can share it with Priya|I'll tell everyone|tell everyone to bring water|"
    "you can share a rope|sure tell everyone 🙄|you can share it next week|"
    "everyone can see the wall|no puedes compartirlo|"
    "不可以公开|可以公开吗|das dürfen nicht alle wissen|共有してもいいですか|"
    "แชร์ได้ไหม|we can share|oh great, tell everyone"
)
def test_no_permission(text):
    assert not permits_publishing(text)
