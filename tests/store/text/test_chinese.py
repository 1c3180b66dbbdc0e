import os
import subprocess
import sys

import pytest

from hermes_bulkhead.store.text.words import words
from world import tool

FIRST_USE = """
import sys
from hermes_bulkhead.store.digests.algorithms import ALGORITHMS
from hermes_bulkhead.store.text.words import words
words("tea, 寿司を食べた, แมวของฉัน")
assert all(algorithm.stored("我的猫叫咪咪") for algorithm in ALGORITHMS.values())
assert "jieba" not in sys.modules
assert [word.text for word in words("我和服务员")] == ["我", "和", "服务员"]
"""


def test_jieba_loads_at_the_first_chinese_text_and_leaves_no_trace(tmp_path):
    command = [sys.executable, "-W", "error::UserWarning", "-W", "error::SyntaxWarning", "-c", FIRST_USE]
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("text", "expected"), [("非常感谢", ["非常", "感谢"]), ("不好意思", ["不好意思"]), ("引越", ["引越"])]
)
def test_phrases_come_apart_and_words_stay_whole(text, expected):
    assert [word.text for word in words(text)] == expected


def test_words_that_others_teach_jieba_change_nothing():
    before = words("小安对花生过敏")
    shared = sys.modules["jieba"].dt
    assert not shared.initialized
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shared, "FREQ", {"小安对": 10**9})
        assert words("小安对花生过敏") == before


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "pair",
    [
        ("备用钥匙放在花盆下面", "備用鑰匙放在花盆下面"),
        ("会议室在三楼东侧", "會議室在三樓東側"),
        ("钥匙在柜子里", "鑰匙在櫃子裡"),
    ],
)
def test_a_forgotten_fact_stays_forgotten_in_the_other_script(world, pair, order):
    first, second = pair[::order]
    chat = world.group()
    chat.forget(chat.add(first))
    assert tool(chat, "add", content=second)["status"] == "forgotten"
    assert tool(chat, "add", content="會議在星期三")["status"] == "added"
