import asyncio
import datetime
import gc
import ipaddress
import os
import queue
import socket
import ssl
import subprocess
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from hermes_bulkhead.router.llm import http
from hermes_bulkhead.router.llm.client import Remote, RemoteError, Server, check_url
from servers import ModelServer, Reply

HELLO = [{"role": "user", "content": "hello"}]


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture
def model(server):
    return Server(server.url, "small", 10)


@pytest.fixture
def reranker(server):
    return Server(server.rerank_url, "ranker", 10)


def vectors(*rows):
    return {"data": [{"index": index, "embedding": row} for index, row in enumerate(rows)]}


def test_embeddings_come_as_unit_rows_in_the_order_sent(server, model):
    server.always = Reply({"data": [{"index": 1, "embedding": [0, 1e300]}, {"embedding": [3, 4]}]})
    rows = Remote().embed(model, ["tea", "чай"], dimensions=2)
    assert rows.dtype == np.float32
    np.testing.assert_allclose(rows, [[0.6, 0.8], [0, 1]], atol=1e-6)
    assert server.requests[0].body == {"model": "small", "input": ["tea", "чай"], "dimensions": 2}


@pytest.mark.parametrize("tail", ["?v=2", "/?v=2", "/embeddings?v=2"])
def test_the_endpoint_is_added_once_and_before_the_query(server, tail):
    Remote().embed(Server(server.url + tail, "small", 10), ["tea"])
    assert server.requests[0].path == "/v1/embeddings?v=2"


def test_scores_follow_the_documents_and_pairs_are_cut(server, reranker):
    assert Remote().rerank(reranker, "green tea", ["rice " * 300, "green tea", "tea"]) == [0, 2, 1]
    body = server.requests[0].body
    assert (body["model"], body["top_n"], len(body["query"] + body["documents"][0])) == ("ranker", 3, 1000)


def test_chat_gives_the_models_text(server, model):
    server.chat = lambda messages: messages[0]["content"].upper()
    assert Remote().chat(model, HELLO) == "HELLO"


def test_a_key_is_sent_only_to_the_server_that_names_it(server, model, monkeypatch):
    monkeypatch.setenv("SMALL_KEY", "abc\n")
    Remote().chat(Server(server.url, "small", 10, "SMALL_KEY"), HELLO)
    Remote().chat(model, HELLO)
    assert [request.headers.get("authorization") for request in server.requests] == ["Bearer abc", None]


def test_what_is_not_worth_sending_or_may_not_be_sent_pauses_nothing(server, model, reranker):
    remote, secret = Remote(), "the password is hunter2"
    for call in (
        lambda: remote.embed(model, ["tea", secret]),
        lambda: remote.embed(model, ["tea"], budget=0),
        lambda: remote.rerank(reranker, secret, ["tea"]),
        lambda: remote.rerank(reranker, "tea", [secret]),
        lambda: remote.rerank(reranker, "tea " * 200, ["tea"]),
        lambda: remote.chat(model, [{"role": "user", "content": secret}]),
        lambda: remote.chat(Server(server.url.replace("//", "//ann:x@"), "small", 10), HELLO),
    ):
        with pytest.raises(RemoteError):
            call()
    assert (len(remote.embed(model, [])), remote.rerank(reranker, "tea", []), server.requests) == (0, [], [])
    assert (len(remote.embed(model, ["tea"])), remote.rerank(reranker, "tea", ["tea"])) == (1, [1])


def test_every_malformed_reply_is_an_error(server, model, reranker):
    def results(*pairs):
        return {"results": [{"index": index, "relevance_score": score} for index, score in pairs]}

    garbage = [b"<html>", b"\xff\xfe\xfd", b"", b"[" * 100_000, [], {}, "text", {"data": 3, "results": "ab"}]
    rows = [
        [1],
        [0, 0],
        [],
        ["1", 2],
        [True, 1],
        [None, 1],
        [[1], [2]],
        [float("nan"), 1],
        [10**400, 1],
        "ab",
    ]
    unnumbered = {"data": [{"embedding": [1, 2]}] * 2}
    scores = [[(0, 1)], [(0, 1), (0, 2)], [(0, 1), (2, 1)], [(0, 1), (True, 1)], [(0, 1), (1, "1")]]
    cases = [
        (
            lambda: Remote().embed(model, ["a", "b"]),
            [*(vectors([1, 2], row) for row in rows), vectors([1]), vectors([], []), unnumbered],
        ),
        (lambda: Remote().embed(model, ["a"], dimensions=3), [vectors([1, 2])]),
        (lambda: Remote().rerank(reranker, "q", ["a", "b"]), [results(*pairs) for pairs in scores]),
        (
            lambda: Remote().chat(model, HELLO),
            [{"choices": []}, {"choices": [{"message": {"content": None}}]}],
        ),
    ]
    for call, bodies in cases:
        for body in bodies + garbage:
            server.always = Reply(body)
            with pytest.raises(RemoteError, match="server's"):
                call()


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply(b"marker", status=500), "status 500"),
        (Reply(b"marker", status=401), "check its key"),
        (Reply(b"marker"), "not the JSON"),
        (Reply(b"marker" * 9, hang_up=True), "failed"),
        (Reply(b"", headers={"bad marker": 1}), "failed"),
        (Reply(b" " * (http.LARGEST_REPLY + 1)), "larger than"),
    ],
)
def test_an_error_names_its_cause_and_holds_no_text_or_key(server, monkeypatch, reply, message):
    monkeypatch.setenv("SMALL_KEY", "marker")
    server.always, texts = reply, ["marker"]
    with pytest.raises(RemoteError, match=message) as caught:
        Remote().embed(Server(server.url, "small", 10, "SMALL_KEY"), texts)
    assert "marker" not in "".join(traceback.format_exception(caught.value))
    assert caught.value.__context__ is None


def test_neither_a_redirect_nor_a_proxy_takes_the_text_elsewhere(server, model, monkeypatch):
    with ModelServer() as elsewhere:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, elsewhere.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        server.always = Reply(status=307, headers={"Location": f"{elsewhere.url}/embeddings"})
        with pytest.raises(RemoteError, match="redirects are not followed"):
            Remote().embed(model, ["tea"])
    assert (len(server.requests), elsewhere.requests) == (1, [])


@pytest.mark.parametrize("reply", [Reply(delay=60), Reply(drip=0.05), Reply(drip_head=0.05)])
def test_the_deadline_covers_the_whole_request_and_leaves_nothing_behind(reply):
    gc.collect()
    threads, descriptors = set(threading.enumerate()), len(os.listdir("/dev/fd"))  # noqa: PTH208
    with ModelServer() as server:
        server.always = reply
        with pytest.raises(RemoteError, match="did not answer"):
            Remote().embed(Server(server.url, "small", 60), ["tea"], budget=0.3)
        for worker in [thread for thread in set(threading.enumerate()) - threads if "(run)" in thread.name]:
            worker.join(2)
            assert not worker.is_alive()
    assert set(threading.enumerate()) <= threads
    assert len(os.listdir("/dev/fd")) <= descriptors  # noqa: PTH208


def test_a_lookup_that_ends_after_the_deadline_sends_nothing(server, monkeypatch):
    resolve, release, workers = socket.getaddrinfo, threading.Event(), queue.Queue()

    def slow(*arguments):
        workers.put(threading.current_thread())
        release.wait(30)
        return resolve(*arguments)

    monkeypatch.setattr(socket, "getaddrinfo", slow)
    with pytest.raises(RemoteError, match="did not answer"):
        Remote().embed(Server(server.url.replace("127.0.0.1", "localhost"), "small", 1), ["tea"])
    release.set()
    workers.get(timeout=30).join()
    assert server.requests == []


def test_a_handshake_that_stalls_is_hung_up_on():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(10)
        http._tls_context(True)
        with pytest.raises(RemoteError, match="did not answer"):
            Remote().embed(Server(f"https://127.0.0.1:{silent.getsockname()[1]}/v1", "small", 1), ["tea"])
        with silent.accept()[0] as connection:
            connection.settimeout(5)
            while connection.recv(4096):
                pass


def test_a_thread_with_a_running_loop_can_ask_and_has_the_same_deadline(server, model):
    async def bot():
        assert Remote().chat(model, HELLO) == "{}"
        server.always = Reply(drip=0.05)
        with pytest.raises(RemoteError, match="did not answer"):
            Remote().embed(model, ["tea"], budget=0.3)

    asyncio.run(bot())


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="later Pythons may start no thread while they exit")
def test_a_server_can_be_asked_while_python_exits(server):
    script = f"""
import atexit, concurrent.futures.thread
from hermes_bulkhead import OpenAIModel
atexit.register(lambda: print(OpenAIModel({server.url.replace("127.0.0.1", "localhost")!r}, "small")({HELLO})))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("{}\n", "")


def test_only_the_first_choice_is_read_and_it_may_end_in_half_a_character(server, model):
    server.always = Reply({"choices": [{"message": {"content": "tea \ud83d"}}, {"message": None}]})
    assert Remote().chat(model, HELLO) == "tea \ud83d"


def test_failures_double_the_pause_and_a_success_ends_the_series(server, model, reranker):
    clock = SimpleNamespace(now=1000.0)
    remote = Remote(lambda: clock.now)

    def fails(message):
        with pytest.raises(RemoteError, match=message):
            remote.embed(model, ["tea"])

    for series in ([60, 120, 240, 480, 900, 900], [60]):
        for pause in series:
            server.script.append(Reply(status=503))
            fails("503")
            clock.now += pause - 1
            fails("paused for another 1 s")
            assert remote.rerank(reranker, "tea", ["tea"]) == [1]
            clock.now += 1
        assert len(remote.embed(model, ["tea"])) == 1


def test_requests_that_fail_together_count_once(server, model):
    remote, together = Remote(lambda: 0.0), threading.Barrier(4)
    server.chat = lambda messages: together.wait(10)
    with ThreadPoolExecutor(4) as pool:
        calls = [pool.submit(remote.chat, model, HELLO) for _ in range(4)]
    assert all("no text" in str(call.exception()) for call in calls)
    with pytest.raises(RemoteError, match="another 60 s"):
        remote.chat(model, HELLO)


@pytest.mark.parametrize(("timeout", "budget", "second"), [(0.05, None, "paused"), (10, 0.05, "did not answer")])
def test_a_slow_server_is_paused_unless_it_had_no_fair_chance(server, timeout, budget, second):
    remote, server.always = Remote(), Reply(delay=60)
    for message in ("did not answer", second):
        with pytest.raises(RemoteError, match=message):
            remote.embed(Server(server.url, "small", timeout), ["tea"], budget=budget)


def test_https_needs_a_trusted_certificate_and_has_the_same_deadline(tmp_path, monkeypatch, request):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(address, critical=False).sign(key, hashes.SHA256())
    pem, path = serialization.Encoding.PEM, tmp_path / "server.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(path)
    request.addfinalizer(http._tls_context.cache_clear)
    with ModelServer(tls) as server:
        model = Server(server.url, "small", 10)
        with pytest.raises(RemoteError, match="ConnectError"):
            Remote().embed(model, ["tea"])
        monkeypatch.setenv("SSL_CERT_FILE", str(path))
        http._tls_context.cache_clear()
        assert len(Remote().embed(model, ["tea"])) == len(server.requests) == 1
        server.always = Reply(drip=0.05)
        with pytest.raises(RemoteError, match="did not answer"):
            Remote().embed(model, ["tea"], budget=0.2)


def test_plain_http_is_for_local_hosts_only():
    for host in ("localhost:8080", "127.0.0.1", "[::1]:80", "192.168.1.5", "ollama:11434", "box.lan"):
        assert check_url(f"http://{host}/v1") == f"http://{host}/v1"
    assert check_url("https://example.org/v1") == "https://example.org/v1"
    for host in ("example.org", "localhost.example.org", "127.0.0.1.example.org", "1234567890"):
        with pytest.raises(ValueError, match="use https"):
            check_url(f"http://{host}/v1")


@pytest.mark.parametrize(
    "url", ["", "localhost", "file:///v1", "http://", "http://localhost:x", "http://[", "http://a\n"]
)
def test_a_url_that_is_none_is_refused_with_the_rule(url):
    with pytest.raises(ValueError, match="must be http"):
        check_url(url)
