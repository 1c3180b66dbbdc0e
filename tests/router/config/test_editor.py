import pytest
import yaml

from hermes_bulkhead.router.config.editor import edit_config, section
from hermes_bulkhead.scopes.errors import BulkheadError

HAND_WRITTEN = """\
# my bot
model: "gpt"   # quoted
axis: y
nothing: null
toolsets:
    - web
    - 'files'
memory:
    provider: holographic  # for now
"""


def edit(home, **settings):
    with edit_config(home) as config:
        section(config, "memory", "bulkhead").update(settings)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\n")])
def test_an_edit_keeps_all_else_as_it_was_written(tmp_path, encoding, newline):
    path = tmp_path / "config.yaml"
    path.write_text(HAND_WRITTEN, encoding, newline=newline)
    edit(tmp_path, scope="chat")
    expected = HAND_WRITTEN + "    bulkhead:\n        scope: chat\n"
    assert path.read_bytes() == expected.replace("\n", newline).encode(encoding)


@pytest.mark.parametrize("value", ["off", "no", "12:30", "010", "1_000", "null", "2026-01-01", "1e3", "y"])
def test_text_stays_text_for_readers_of_yaml_1_1(tmp_path, value):
    edit(tmp_path, embedding_space=value)
    assert yaml.safe_load((tmp_path / "config.yaml").read_text())["memory"]["bulkhead"]["embedding_space"] == value


def test_values_are_given_as_readers_see_them(tmp_path):
    (tmp_path / "config.yaml").write_text("a: off\nb: 010\nc: 1:30\n")
    with edit_config(tmp_path) as config:
        assert dict(config) == {"a": False, "b": 8, "c": 90}
        config["d"] = 1
    assert yaml.safe_load((tmp_path / "config.yaml").read_text()) == {"a": False, "b": 8, "c": 90, "d": 1}


def test_a_link_its_mode_and_lone_comments_survive(tmp_path):
    real = tmp_path / "dotfiles.yaml"
    real.write_text("# to do\n")
    real.chmod(0o640)
    (tmp_path / "config.yaml").symlink_to(real)
    edit(tmp_path, scope="chat")
    assert (tmp_path / "config.yaml").is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == (
        "# to do\nmemory:\n  bulkhead:\n    scope: chat\n",
        0o640,
    )


def test_nothing_is_written_without_a_change(tmp_path):
    with edit_config(tmp_path):
        pass
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("text", [HAND_WRITTEN, "a: 1\na: 2\n", "a: [\n", "- a\n", "memory: 5\n"])
def test_a_bad_file_or_result_leaves_the_file(tmp_path, text):
    (tmp_path / "config.yaml").write_text(text)
    with pytest.raises(BulkheadError):
        edit(tmp_path, scope="nonsense")
    assert (tmp_path / "config.yaml").read_text() == text
