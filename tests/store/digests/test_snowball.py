"""Stems, and so digests, are the same with PyStemmer and without it."""

import json
import subprocess
import sys
from pathlib import Path

import Stemmer
import wordfreq
import yaml

from hermes_bulkhead.store.digests import snowball

VECTORS = yaml.safe_load(Path(__file__).with_name("vectors.yaml").read_text("utf-8"))
WITHOUT_PYSTEMMER = """
import json, sys
sys.modules["Stemmer"] = None
from hermes_bulkhead.store.digests import snowball
from hermes_bulkhead.store.digests.algorithms import ALGORITHMS
words, vectors = json.load(sys.stdin)
for vector in vectors:
    for name, algorithm in ALGORITHMS.items():
        assert sorted(algorithm.stored(vector["text"])) == sorted(vector[name]), vector["text"]
print(json.dumps([snowball.stem(word, language, 1) for word, language in words]))
assert not any(snowball._stemmer(language).get_current() for language in snowball.ALGORITHMS)
"""


def test_pure_python_gives_the_same_stems_and_digests():
    words = [(word, name) for name in snowball.ALGORITHMS for word in wordfreq.top_n_list(name, 500, "small")]
    given = json.dumps([words, [vector for vectors in VECTORS.values() for vector in vectors]])
    done = subprocess.run([sys.executable, "-c", WITHOUT_PYSTEMMER], input=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [snowball.stem(word, language, 1) for word, language in words]


def test_pystemmer_does_the_work_and_keeps_no_word():
    stemmer = snowball._stemmer("en")
    assert isinstance(stemmer, Stemmer.Stemmer)
    assert stemmer.maxCacheSize == 0
