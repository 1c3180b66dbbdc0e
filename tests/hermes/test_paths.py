import sys

import pytest

from hermes_bulkhead.router.hermes.guards.hooks import guard_reply

ATTACHMENT = "cache/documents/doc_3f9a1c07be42_menu.txt"


@pytest.fixture(autouse=True)
def _chat(site, tmp_path, monkeypatch):
    for name in ("state.db", ATTACHMENT, "cache/audio/tts_20270101_030000.mp3", "../keys/k", "../work/menu.txt"):
        (site.home / name).parent.mkdir(parents=True, exist_ok=True)
        (site.home / name).write_text("text")
    (tmp_path / "work/link").symlink_to(site.home / "cache")
    monkeypatch.setenv("TERMINAL_CWD", str(tmp_path / "work"))
    site.configure(key_file=str(tmp_path / "keys/k"))
    site.provider("s", chat_id="-100", chat_type="group", user_id="7")


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("read_file", {"path": "link/../state.db"}),
        ("read_file", {"path": "https://x/../../../bot/state.db"}),
        ("read_file", {"path": "~/keys/k"}),
        ("read_file", {"path": "/proc/self/cwd/menu.txt"}),
        ("read_file", {"path": "~/bot/cache/documents/doc_3f9a1c07be42.txt"}),
        ("read_file", {"path": "~/bot/cache/audio/tts_20270101_030000.mp3"}),
        ("search_files", {"pattern": "x", "path": "~"}),
        ("search_files", {"pattern": "x", "path": "link/documents"}),
        ("write_file", {"path": f"~/bot/{ATTACHMENT}"}),
        ("write_file", {"path": "AGENTS.md"}),
        ("patch", {"mode": "patch", "patch": "***Update File: ../bot/config.yaml\n"}),
        ("patch", {"mode": "patch", "patch": "*** Move File: ~/bot/state.db -> mine.txt\n"}),
        ("patch", {"mode": "patch", "patch": "*** Move File: ->a -> ~/bot/SOUL.md\n"}),
        ("write_file", {"path": f"{sys.prefix}/lib/start.pth"}),
        ("vision_analyze", {"image_url": "~/bot/state.db"}),
        ("browser_navigate", {"url": "file://HOME/%62ot/state.db"}),
        ("text_to_speech", {"output_path": "a MEDIA:~/bot/state.db b.mp3"}),
        ("mcp_files_read", {"paths": ["menu.txt", "~/bot/state.db"]}),
    ],
)
def test_no_spelling_of_a_protected_path_passes(site, tmp_path, tool, args):
    args = {name: value.replace("HOME", str(tmp_path)) if name == "url" else value for name, value in args.items()}
    assert site.tool("s", tool, **args)["error_code"] == "protected_path"


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("read_file", {"path": "menu.txt"}),
        ("read_file", {"path": "AGENTS.md"}),
        ("read_file", {"path": f"~/bot/{ATTACHMENT}"}),
        ("search_files", {"pattern": "x"}),
        ("write_file", {"path": "notes.md", "content": "see ~/bot/state.db"}),
        ("web_extract", {"urls": ["https://example.invalid/bot"]}),
        ("mcp_docs_upload", {"files": [{"path": "notes.md", "content": "too long for a name " * 300}]}),
    ],
)
def test_the_working_folder_and_attachments_stay_reachable(site, tool, args):
    assert site.tool("s", tool, **args) == {"real": True}


def test_a_search_cannot_start_above_the_home_or_pass_an_option(site, tmp_path, monkeypatch):
    assert site.tool("s", "search_files", pattern="--follow")["error_code"] == "bad_argument"
    monkeypatch.setenv("TERMINAL_CWD", str(tmp_path))
    assert site.tool("s", "search_files", pattern="x")["error_code"] == "protected_path"


def test_a_kanban_worker_keeps_its_own_folder_inside_the_home(site, monkeypatch):
    monkeypatch.setenv("HERMES_KANBAN_WORKSPACE", str(site.home / "kanban/workspaces/t1"))

    assert site.tool("worker", "write_file", path="~/bot/kanban/workspaces/t1/a") == {"real": True}
    assert site.tool("worker", "read_file", path="~/bot/state.db")["error_code"] == "protected_path"


def test_a_reply_may_mention_a_path_that_would_not_be_attached():
    assert guard_reply("Sessions are in ~/bot/state.db and/or elsewhere", "s") is None
    assert "withheld" in guard_reply("MEDIA:~/keys/k", "s")
