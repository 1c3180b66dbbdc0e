"""The manual names every setting, command and action, and its links and examples work."""

import argparse
import re
from pathlib import Path

import pytest
from pydantic import BaseModel

import hermes_bulkhead
from hermes_bulkhead.router.commands.main import configure
from hermes_bulkhead.router.config.loader import parse_config
from hermes_bulkhead.router.config.settings import Settings
from hermes_bulkhead.router.config.validation import _model_in
from hermes_bulkhead.router.tools.table import TOOLS

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text() for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}


def code_in(*names):
    text = "\n".join(text for path, text in PAGES.items() if not names or path.name in names)
    return "\n".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))


def missing(names, code):
    return sorted(name for name in set(names) if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", code))


def blocks(language):
    return [block for text in PAGES.values() for block in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


def keys_of(model: type[BaseModel]):
    for name, field in model.model_fields.items():
        yield name
        if inner := _model_in(field.annotation):
            yield from keys_of(inner)


def usage_of(parser, path=()):
    for action in parser._actions:
        yield from (option for option in action.option_strings if option.startswith("--") and option != "--help")
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield " ".join((*path, name))
                yield from usage_of(command, (*path, name))


def test_every_setting_is_in_the_manual():
    assert missing(keys_of(Settings), code_in()) == []


def test_every_command_and_option_is_in_the_manual():
    configure(parser := argparse.ArgumentParser())
    usage = list(usage_of(parser))
    assert "scopes move" in usage
    assert missing(usage, code_in()) == []


def test_every_action_and_argument_is_on_the_tools_pages():
    actions = [action for tool in TOOLS for action in tool.actions]
    assert missing((action.name for action in actions), code_in("tools.md", "experience.md")) == []
    pages = "".join(PAGES[ROOT / "docs" / name] for name in ("tools.md", "entities.md", "experience.md"))
    assert missing((name for action in actions for name in action.arguments), pages) == []


def test_every_public_name_is_on_the_library_page():
    page = PAGES[ROOT / "docs" / "library.md"]
    assert missing((getattr(hermes_bulkhead, name).__name__ for name in hermes_bulkhead.__all__), page) == []


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    links = {
        (path.parent / target).resolve()
        for path, text in PAGES.items()
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", text)
    }
    assert [link for link in links if not link.exists()] == []
    assert [path.name for path in list(PAGES)[1:] if f"docs/{path.name}" not in PAGES[ROOT / "README.md"]] == []


def test_the_examples_of_settings_are_valid():
    examples = [block for block in blocks("yaml") if "bulkhead:" in block and block.startswith("memory:")]
    assert all(parse_config(example.encode()).settings.model_fields_set for example in examples)
    assert len(examples) > 1


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_first_example_runs(tmp_path, page):
    exec(re.search(r"```python\n(.*?)```", PAGES[ROOT / page], re.DOTALL)[1], {"home": tmp_path})
    assert list(tmp_path.rglob("scopes/*.db"))


def test_links_to_sections_name_a_heading():
    def anchors(path):
        headings = re.findall(r"^#+ (.+)", path.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = [
        f"{path.name}: {page}#{section}"
        for path, text in PAGES.items()
        for page, section in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)\)", text)
        if section not in anchors(path.parent / page if page else path)
    ]
    assert broken == []


@pytest.mark.parametrize(
    ("page", "classes"),
    [("errors.md", "AccessError|InputError|StoreError|ModelError"), ("doctor.md", "Finding|Problem|warning")],
)
def test_every_code_is_in_its_reference(page, classes):
    files = (path for package in ("scopes", "store", "promotion", "router") for path in (ROOT / package).rglob("*.py"))
    source = "\n".join(path.read_text() for path in files)
    codes = re.findall(rf'(?<![\w.])(?:{classes})\(\s*"([a-z_]+)",', source)
    assert len(codes) > 30
    assert missing(codes, code_in(page)) == []
