"""What the installer and the catalog of Hermes 0.22 ask of a plugin."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib import metadata
from importlib.util import find_spec

import pytest
import yaml

from hermes_bulkhead.router.hermes import plugin
from host import CHECKOUT, OFFLINE, copy_plugin, needs_newer

PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())


@pytest.fixture
def clone(tmp_path):
    """All that a clone has, tests and benchmarks included."""
    made = shutil.ignore_patterns(".git", ".venv", ".*_cache", ".hypothesis", "__pycache__", "build", "*.egg-info")
    return shutil.copytree(CHECKOUT, tmp_path / "bulkhead", ignore=made)


def test_the_manifest_declares_what_is_registered():
    class Context:
        hooks, middleware = [], []

        def register_hook(self, name, callback):
            self.hooks.append(name)

        def register_middleware(self, name, callback):
            self.middleware.append(name)

        def register_auxiliary_task(self, *args, **kwargs):
            pass

        register_command = register_auxiliary_task

    plugin.serve(Context())
    manifest = yaml.safe_load((CHECKOUT / "plugin.yaml").read_text())

    assert manifest["provides_hooks"] == sorted(set(Context.hooks))
    assert manifest["provides_middleware"] == Context.middleware
    assert re.fullmatch(r">=\d+\.\d+\.\d+", manifest["requires_hermes"])


def test_every_dependency_has_both_bounds():
    loose = [each for each in PROJECT["project"]["dependencies"] if not re.fullmatch(r"[\w.-]+>=[\d.]+,<[\d.]+", each)]
    assert loose == []


@needs_newer
def test_the_validator_passes_and_the_scanner_says_safe(clone, tmp_path):
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "HERMES_HOME": str(tmp_path / "home")}
    command = [*OFFLINE, "hermes", "plugins", "validate", "--json", clone]
    done = subprocess.run(command, env=environment | {"HERMES_DISABLE_LAZY_INSTALLS": "1"}, capture_output=True)
    report = json.loads(done.stdout)

    assert [check for check in report["checks"] if not check["ok"]] == []
    assert {check["name"]: check["detail"] for check in report["checks"]}["security scan"] == "safe", report["warnings"]


@needs_newer
@pytest.mark.skipif(not find_spec("uv"), reason="uv is not installed")
def test_two_profiles_copies_resolve_with_all_extras_beside_hermess_pins(tmp_path):
    """The only test that asks the package index."""
    import tomli_w
    from packaging.requirements import Requirement
    from pm.workspace import _generate_pyproject
    from uv import find_uv_bin

    needs = list(map(Requirement, metadata.requires(metadata.packages_distributions()["hermes_constants"][0])))
    optional = [need for need in needs if "extra" in str(need.marker)]
    core = {
        "project": {
            "name": "hermes-agent",
            "version": "0.22.0",
            "requires-python": ">=3.11,<3.15",
            "dependencies": [str(need) for need in needs if need not in optional],
        },
        "tool": {"uv": {"constraint-dependencies": [f"{need.name}{need.specifier}" for need in optional]}},
    }
    (tmp_path / "core").mkdir()
    (tmp_path / "core/pyproject.toml").write_text(tomli_w.dumps(core))
    copies = [tmp_path / profile / "plugins/bulkhead" for profile in ("first", "second")]
    for folder in copies:
        copy_plugin(folder)
    _generate_pyproject(copies, tmp_path / "workspace", source=tmp_path / "core")

    command = [find_uv_bin(), "lock", "--python", sys.executable, "--cache-dir", tmp_path / "cache"]
    done = subprocess.run(command, cwd=tmp_path / "workspace", capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    locked = [each["name"] for each in tomllib.loads((tmp_path / "workspace/uv.lock").read_text())["package"]]
    assert {"wordfreq", "sentencepiece", "psycopg", "fastapi", "hypothesis", "mypy"} <= set(locked)
    assert sum(name.startswith("hermes-plugin-bulkhead") for name in locked) == 2


def test_setup_says_to_run_it_again_while_the_new_packages_are_out_of_reach(site):
    script = (
        "import sys; from hermes_bulkhead.router.hermes.provider import BulkheadProvider\n"
        "sys.modules['numpy'] = None; BulkheadProvider().post_setup(sys.argv[1], {})"
    )
    done = subprocess.run([sys.executable, "-P", "-c", script, site.home], capture_output=True, text=True)

    assert done.returncode == 1 and "`hermes memory setup bulkhead` once more" in done.stderr
    assert "Traceback" not in done.stderr and not (site.home / "config.yaml").exists()
