"""Describes what users of the package can rely on. To record a release, with its checkout as `hermes_bulkhead`:

PYTHONPATH=FOLDER_ABOVE_THE_CHECKOUT python tests/released/surface.py > tests/released/VERSION.json
"""

import argparse
import dataclasses
import inspect
import json
import re
import tempfile
import tomllib
from importlib import import_module
from pathlib import Path
from typing import Literal, get_args, get_origin

from pydantic import BaseModel

import hermes_bulkhead
from hermes_bulkhead.router.commands import main
from hermes_bulkhead.router.tools import table

ROOT = Path(hermes_bulkhead.__file__).parent
LOWER, UPPER = ("ge", "gt", "min_length"), ("le", "lt", "max_length")


def describe():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    main.configure(parser := argparse.ArgumentParser())
    settings = _module("router.config.settings", "router.settings").Settings
    surface = {
        "entry_points": {"scripts": project["scripts"], **project["entry-points"]},
        "names": {name: _bases(getattr(hermes_bulkhead, name)) for name in hermes_bulkhead.__all__},
        **_library(),
        "tools": {schema["name"]: schema["parameters"] for schema in table.all_schemas()},
        "actions": {
            f"{tool.name} {action.name}": {"takes": sorted(action.arguments), "needs": action.needs.split()}
            for tool in table.TOOLS
            for action in tool.actions
        },
        "settings": dict(_settings(settings)),
        "commands": dict(_commands(parser, "bulkhead")),
    }
    return json.loads(json.dumps(surface, default=_plain))


def _module(*names):
    """The first of these that the release has."""
    name = next(name for name in names if (ROOT / f"{name.replace('.', '/')}.py").exists())
    return import_module(f"hermes_bulkhead.{name}")


def _plain(value):
    if isinstance(value, set | frozenset):
        return sorted(value)
    return getattr(value, "__name__", None) or str(value)


def _bases(kind):
    return [base.__name__ for base in getattr(kind, "__mro__", ())[1:] if issubclass(base, Exception)]


def _library():
    classes = {name: getattr(hermes_bulkhead, name) for name in hermes_bulkhead.__all__}
    with tempfile.TemporaryDirectory() as home:
        caller = classes["Caller"](platform="telegram", chat_id="7", chat_type="dm", author_id="7")
        me = classes["Router"].open(home, {}).session(caller).me
        classes |= {"Me": type(me), "About": type(me.about())}
    calls = {name: classes[name] for name in ("Caller", "OpenAIModel")}
    calls |= {"register": hermes_bulkhead.register, "main": main.main}
    fields = {}
    for name, kind in classes.items():
        if dataclasses.is_dataclass(kind):
            properties = inspect.getmembers(kind, lambda member: isinstance(member, property))
            fields[name] = [field.name for field in dataclasses.fields(kind)] + [key for key, _ in properties]
        for key, method in inspect.getmembers(kind, lambda it: inspect.isfunction(it) or inspect.ismethod(it)):
            if not key.startswith("_") or key in ("__call__", "__iter__", "__bool__"):
                calls[f"{name}.{key}"] = method
    return {"signatures": {name: _parameters(call) for name, call in calls.items()}, "fields": fields}


def _parameters(call):
    return [
        {"name": each.name, "kind": each.kind.name} | ({} if each.default is each.empty else {"default": each.default})
        for each in inspect.signature(call).parameters.values()
    ]


def _within(annotation):
    yield annotation
    for inner in get_args(annotation):
        yield from _within(inner)


def _settings(model, prefix=""):
    for key, field in model.model_fields.items():
        name, parts = prefix + (field.alias or key), list(_within(field.annotation))
        sections = [part for part in parts if inspect.isclass(part) and issubclass(part, BaseModel)]
        rules = [*field.metadata, *(rule for part in parts for rule in getattr(part, "metadata", ()))]
        entry = {bound: getattr(rule, bound) for rule in rules for bound in LOWER + UPPER if hasattr(rule, bound)}
        if choices := [choice for part in parts if get_origin(part) is Literal for choice in get_args(part)]:
            entry["choices"] = choices
        if field.is_required():
            entry["required"] = True
        elif not sections:
            entry["default"] = field.get_default(call_default_factory=True)
        yield name, entry
        for section in sections:
            yield from _settings(section, f"{name}.")


def _commands(parser, name):
    positionals, options = [], {}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, command in action.choices.items():
                yield from _commands(command, f"{name} {word}")
        elif not isinstance(action, argparse._HelpAction):
            entry = {"nargs": action.nargs, "default": action.default, "required": action.required}
            entry |= {"repeats": isinstance(action, argparse._AppendAction)}
            entry |= {"choices": sorted(action.choices)} if action.choices else {}
            options |= dict.fromkeys(action.option_strings, entry)
            positionals += [] if action.option_strings else [entry]
    yield name, {"positionals": positionals, "options": options}


def record():
    """The description, less what the library's page does not name, and with the scripts that setup leaves behind."""
    surface = describe()
    page = (ROOT / "docs" / "library.md").read_text("utf-8")
    named = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", page, re.DOTALL))))
    surface["signatures"] = {
        name: parameters
        for name, parameters in surface["signatures"].items()
        if "." not in name or "__" in name or name.partition(".")[2] in named
    }
    surface["fields"] = {name: [key for key in keys if key in named] for name, keys in surface["fields"].items()}
    jobs = _module("router.hermes.install.cron_jobs", "router.hermes.nightly_job")
    return surface | {"scripts": {command: jobs._SCRIPT.format(command=command) for command in ("nightly", "capture")}}


if __name__ == "__main__":
    # One line for each name, so that a release's record can be read and compared.
    parts = (
        f'"{part}": {{\n' + ",\n".join(f'  "{name}": {json.dumps(entry)}' for name, entry in entries.items()) + "\n}"
        for part, entries in record().items()
    )
    print("{\n" + ",\n".join(parts) + "\n}")
