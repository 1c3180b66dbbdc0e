"""If one of these fails, forgotten facts can come back. Undo the change, or add an algorithm; never edit the test."""

import ast
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from hermes_bulkhead.store import digests
from hermes_bulkhead.store.claims.grammar import LANGUAGES
from hermes_bulkhead.store.digests.algorithms import ALGORITHMS
from hermes_bulkhead.store.text.names import name_key
from hermes_bulkhead.store.tombstones import RingKey

PACKAGE = Path(digests.__file__).parent
VECTORS = yaml.safe_load(Path(__file__).with_name("vectors.yaml").read_text("utf-8"))
CHECKSUMS = {
    "first.yaml": "f0b3b62b6d8953a49bbd2207fbbbb3e8b52abbb84e3a99af02c987b6c46da8a1",
    "second.yaml": "7b042f0eb7e24a3f0f6bf0046184e13467c2cf58d8b27758be7b52ddd9d8db4d",
}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_algorithm_spells_the_vectors_as_it_always_has(language, algorithm):
    for vector in VECTORS[language]:
        assert sorted(ALGORITHMS[algorithm].stored(vector["text"])) == sorted(vector[algorithm])
        assert set(ALGORITHMS[algorithm].sought(vector["text"])) & set(vector[algorithm])


def test_a_digest_and_an_entitys_name_are_made_as_they_always_were():
    assert (
        RingKey("bulkhead", "00ff").digest("text é")
        == "8c45edba806ac386ab004a5dba2ac6dd1deb0cbb2569326952a09f160f103051"
    )
    assert [name_key(name) for name in ("«Ann-Marie  O_Neil».", "Алёна", ".NET")] == [
        "ann marie o neil",
        "алена",
        ".net",
    ]


def test_the_frozen_lists_are_unchanged():
    found = {path.name: hashlib.sha256(path.read_text("utf-8").encode()).hexdigest() for path in PACKAGE.glob("*.yaml")}
    assert found == CHECKSUMS


def test_the_package_imports_nothing_editable():
    def imported(path):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield node.level, node.module or ""
            elif isinstance(node, ast.Import):
                yield from ((0, alias.name) for alias in node.names)

    own = {each for path in PACKAGE.glob("*.py") for each in imported(path)}
    assert not {name for level, name in own if level > 1 or "bulkhead" in name}


def test_editing_the_word_lists_changes_no_digest(tmp_path):
    store = shutil.copytree(PACKAGE.parent, tmp_path / "hermes_bulkhead" / "store")
    shutil.copytree(PACKAGE.parents[1] / "scopes", store.with_name("scopes"))
    store.with_name("__init__.py").touch()
    for name, old, new in (
        ("claims/en.yaml", "  a an the ", "  a an the plumber "),
        ("text/dates.yaml", "tomorrow ", ""),
    ):
        text = (store / name).read_text("utf-8")
        assert old in text
        (store / name).write_text(text.replace(old, new), "utf-8")
    vector = VECTORS["en"][1]
    script = f"""
from hermes_bulkhead.store.digests import frequencies, lists
from hermes_bulkhead.store.tombstones import ALGORITHMS
assert frequencies.frequencies.cache_info().currsize == lists.read.cache_info().currsize == 0  # nothing on import
from hermes_bulkhead.store.claims.compare import compare
assert compare("The plumber comes early", "Comes early").same  # the edit took
for name, algorithm in ALGORITHMS.items():
    assert sorted(algorithm.stored({vector["text"]!a})) == sorted({vector!a}[name])
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
