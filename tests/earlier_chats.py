"""What the home in `scopes/earlier_home` holds. Never rewrite it: the release with rules for six platforms wrote it.

Each of these callers forgot FORGOTTEN, added KEPT and said SAID. In each group, the member "9" then opted out.
"""

WRITTEN_AT = 1_780_000_000
FORGOTTEN, KEPT, SAID = "The spare key is under the mat", "The locker is called {}", "good morning all"
CHANNEL = "19:abc@thread.tacv2"


def _chat(platform, chat_type, chat_id, author_id, **more):
    return {"platform": platform, "chat_type": chat_type, "chat_id": chat_id, "author_id": author_id, **more}


CHATS = {
    "feishu": _chat("feishu", "dm", "oc_1", "ou_1"),
    "member": _chat("dingtalk", "dm", "cid1", "u1", shared_transcript=True),
    "corp": _chat("wecom_callback", "dm", "ww1:li", "li"),
    "rival": _chat("wecom_callback", "dm", "ww2:li", "li"),
    "private": _chat("telegram", "private", "1", "1"),
    "capital": _chat("Telegram", "group", "-100", "2"),
    "direct": _chat("Telegram", "dm", "2", "2"),
    "guild": _chat("Discord", "group", "55", "3", workspace="900"),
    "own": _chat("MyApp", "group", "g", "4"),
    "post": _chat("teams", "channel", f"{CHANNEL};messageid=17", "t1"),
    "nick": _chat("irc", "dm", "ann", "ann"),
    "admin": _chat("telegram", "group", "-200", "1087968824"),
}
SETTINGS = {
    "capture": "rules",
    "chat_stores": {"promote_from": ["feishu:oc_1"], "min_authors": 1, "journal_days": 36_500},
    "routes": [{"match": "dingtalk:*", "scope": "user"}],
}
