import hashlib
import importlib.util
import math
import os
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
import tiny_model
from tiny_model import EPSILON, HEADS, LAYERS, SIZE

from hermes_bulkhead.router.llm import local
from hermes_bulkhead.router.llm.background import worker
from hermes_bulkhead.router.llm.blas import OneThread
from hermes_bulkhead.router.llm.encoder import FILES, Encoder


@pytest.fixture
def folder(tmp_path):
    tiny_model.build(tmp_path / "model")
    return tmp_path / "model"


def textbook_bert(tensors, tokens):
    def dense(name, x):
        return x @ tensors[f"{name}.weight"].T + tensors[f"{name}.bias"]

    def norm(name, x):
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + EPSILON)
        return x * tensors[f"{name}.LayerNorm.weight"] + tensors[f"{name}.LayerNorm.bias"]

    word, place, kind = (tensors[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type"))
    x = norm("embeddings", word[tokens] + place[: len(tokens)] + kind[0])
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        parts = [np.split(dense(f"{layer}.attention.self.{name}", x), HEADS, 1) for name in ("query", "key", "value")]
        heads = []
        for query, key, value in zip(*parts, strict=True):
            shares = np.exp(query @ key.T / math.sqrt(SIZE / HEADS))
            heads.append(shares / shares.sum(1, keepdims=True) @ value)
        x = norm(f"{layer}.attention.output", x + dense(f"{layer}.attention.output.dense", np.hstack(heads)))
        inner = dense(f"{layer}.intermediate.dense", x)
        inner *= (1 + np.vectorize(math.erf)(inner / math.sqrt(2))) / 2
        x = norm(f"{layer}.output", x + dense(f"{layer}.output.dense", inner))
    return x.mean(0) / np.linalg.norm(x.mean(0))


def test_the_vectors_are_those_of_a_textbook_bert_whatever_shares_the_batch(tmp_path):
    tensors, encoder = tiny_model.build(tmp_path, scale=0.15), Encoder(tmp_path)
    texts = ["We adopted a beagle", "", "🎉 \ud83d", "the red kayak " * 100, "dog " * 120, "When was Lena born"]
    expected = [textbook_bert(tensors, encoder.tokens(text)) for text in texts]
    assert np.allclose(encoder.embed(texts), expected, atol=3e-4)
    assert np.allclose(encoder.embed(texts[:1]), expected[:1], atol=3e-4)
    assert [encoder.tokens(text) for text in ("", "🎉")] == [[0, 2], [0, 3, 2]]
    assert (len(encoder.tokens(texts[3])), encoder.embed([]).shape) == (128, (0, SIZE))


def test_blas_has_one_thread_until_the_last_user_leaves():
    threadpoolctl = pytest.importorskip("threadpoolctl", reason="the meaning extra is not installed")

    def threads():
        return {each["num_threads"] for each in threadpoolctl.threadpool_info() if each["user_api"] == "blas"}

    with threadpoolctl.threadpool_limits(2), ExitStack() as first, ExitStack() as second:
        before, one = threads(), OneThread()
        first.enter_context(one.limit())
        second.enter_context(one.limit())
        first.close()
        assert threads() <= {1}
        second.close()
        assert threads() == before


def test_the_fingerprint_follows_the_content_and_a_replaced_file_is_not_read(folder, tmp_path):
    first = local.load(folder)
    assert Encoder(shutil.copytree(folder, tmp_path / "copy")).fingerprint == first.fingerprint
    tiny_model.build(folder, seed=1)
    with pytest.raises(ValueError, match="changed"):
        first.embed(["dog"])
    assert local.load(folder).fingerprint != first.fingerprint


def test_threads_spellings_and_a_second_copy_of_the_package_share_one_model(folder):
    threads = [threading.Thread(target=local.ready, args=(folder,)) for _ in range(8)]
    for thread in threads:
        thread.start()
    spec = importlib.util.spec_from_file_location(f"{local.__package__}.another_profiles", local.__file__)
    spec.loader.exec_module(copy := importlib.util.module_from_spec(spec))
    loaded = copy.load(folder / ".." / folder.name)
    for thread in threads:
        thread.join()
    assert worker().wait(60)
    assert local.ready(folder) is loaded


@pytest.mark.skipif(not hasattr(os, "fork"), reason="no fork here")
def test_a_fork_keeps_the_model_and_can_start_work_of_its_own(folder):
    script = """
import itertools, os, pathlib, sys
from hermes_bulkhead.router.llm import local
from hermes_bulkhead.router.llm.background import worker
folder = pathlib.Path(sys.argv[1])
encoder = local.load(folder)
worker().submit("busy", (encoder.embed(["dog"]).sort() for _ in itertools.count()))
if (child := os.fork()) == 0:
    worker().submit("own", (print(local.ready(folder).embed(["dog"]).shape, flush=True) for _ in range(1)))
    os._exit(not worker().wait(30))
sys.exit(os.waitpid(child, 0)[1])
"""
    done = subprocess.run([sys.executable, "-c", script, folder], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, f"(1, {SIZE})\n")


@pytest.mark.parametrize("name", FILES)
def test_doctor_and_setup_name_a_missing_or_damaged_file(world, folder, name):
    def warnings():
        return {each["code"]: each["message"] for each in world.cli("doctor", "--json").json["warnings"]}

    world.configure(embeddings="local", embedding_folder="../model")
    (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    assert "cannot be loaded" in warnings()["bad_local_model"]
    (folder / name).unlink()
    assert f"lacks {name}" in warnings()["no_local_model"]
    world.configure(embedding_folder=str(folder))
    refused = world.cli("setup", "--yes", "--embeddings", "local")
    assert (refused.code, f"lacks {name}" in refused.err, world.site.settings.embeddings) == (1, True, False)


def test_without_the_extra_the_words_work_and_everything_says_what_to_install(world, tmp_path, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "sentencepiece", None)
    world.configure(embeddings="local", embedding_folder=str(tmp_path))
    (chat := world.group()).add("We adopted a beagle")
    for _ in range(3):
        assert len(chat.recall("beagle?").facts) == 1
        chat.end_turn()
        assert worker().wait(60)
    assert caplog.text.count("'sentencepiece>=") == 1
    assert "'sentencepiece>=" in world.cli("doctor").out
    assert "'sentencepiece>=" in world.cli("setup", "--yes", "--embeddings", "local").err


def test_setup_downloads_from_the_hub_and_nothing_else_does(world, folder, tmp_path):
    asked = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            name = self.path.rpartition("/")[2]
            asked.extend({name}.intersection(FILES))
            body = (folder / name).read_bytes() if name in FILES else b""
            self.send_response(200 if body and len(asked) > 1 else 403)
            headers = {"ETag": hashlib.sha1(body).hexdigest(), "X-Repo-Commit": "a" * 40, "Content-Length": len(body)}
            for header, value in headers.items():
                self.send_header(header, str(value))
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    # The hub's client reads its variables on import. Hermes is left out, as it takes seconds to import.
    script = """
import pathlib, sys
sys.modules["hermes_constants"] = None
from world import World
world, setup = World(pathlib.Path(sys.argv[1])), ("setup", "--yes", "--embeddings", "local")
assert "could not be downloaded" in world.cli(*setup).err and not world.site.settings.embeddings
world.configure(embeddings="local")
assert "bulkhead setup --embeddings local" in world.cli("doctor").out
world.configure()
assert "Download" in world.cli(*setup, "--json").out and world.site.settings.embeddings == "local"
assert "Nothing to change" in world.cli(*setup).out and "local_model" not in world.cli("doctor", "--json").out
"""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        environment |= {"HF_HOME": str(tmp_path / "hf"), "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}"}
        command, tests = [sys.executable, "-c", script, world.home], Path(tiny_model.__file__).parent
        done = subprocess.run(command, env=environment, cwd=tests, capture_output=True, text=True, timeout=120)
        server.shutdown()
    assert done.returncode == 0, done.stderr
    assert asked == [FILES[0], *(name for name in FILES for _ in ("HEAD", "GET"))]
