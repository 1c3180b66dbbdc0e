"""A scriptable model server on 127.0.0.1.

with ModelServer() as server:
    server.script.append(Reply(status=500))   # the next request; later ones get ordinary answers
    server.always = Reply(delay=5)            # every request that the script does not cover
    server.chat = lambda messages: "hello"    # likewise server.embed(text) and server.score(query, document)
    ... server.url, server.rerank_url, server.requests, server.texts()
"""

import json
import re
import threading
import zlib
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Reply:
    body: object = None  # bytes as they are, anything else as JSON; None is the ordinary answer
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0  # seconds before the first byte
    drip: float = 0  # seconds between the bytes of the body
    drip_head: float = 0  # the same for the status line and headers
    hang_up: bool = False  # close the connection halfway through the body


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict  # with lower-case names
    body: dict


def words(text):
    return re.findall(r"\w+", text.casefold())


def hashed_words(text, size=64):
    """A vector that is close to those of texts with the same words."""
    vector = [0.001] * size
    for word in words(text):
        vector[zlib.crc32(word.encode()) % size] += 1
    return vector


class ModelServer:
    def __init__(self, tls=None):
        self.requests = []
        self.script = deque()
        self.always = Reply()
        self.choose = lambda request: self.always
        self.embed = hashed_words
        self.score = lambda query, document: float(len(set(words(query)) & set(words(document))))
        self.chat = lambda messages: "{}"
        self.closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.daemon_threads = False
        self._http.socket.listen(64)
        self._http.owner = self
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self._thread = threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._http.server_port}/v1"
        self.rerank_url = f"{self.url}/rerank"

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()
        self._thread.join()

    def texts(self):
        """For each request, all the text that it held."""
        return [json.dumps(request.body, ensure_ascii=False) for request in self.requests]

    def answer(self, request):
        body = request.body
        match request.path.partition("?")[0]:
            case "/v1/embeddings":
                vectors = [self.embed(text)[: body.get("dimensions")] for text in body["input"]]
                return {"data": [{"index": i, "embedding": vector} for i, vector in enumerate(vectors)]}
            case "/v1/rerank":
                scores = [self.score(body["query"], document) for document in body["documents"]]
                best_first = sorted(enumerate(scores), key=lambda pair: -pair[1])
                return {"results": [{"index": i, "relevance_score": score} for i, score in best_first]}
            case "/v1/chat/completions":
                message = {"role": "assistant", "content": self.chat(body["messages"])}
                return {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}
        return None


class _Handler(BaseHTTPRequestHandler):
    timeout = 5

    def do_POST(self):
        owner = self.server.owner
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, sent)
        owner.requests.append(request)
        try:
            reply = owner.script.popleft()
        except IndexError:
            reply = owner.choose(request)
        answer = owner.answer(request) if reply.body is None else reply.body
        body = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(body), **reply.headers}
        head = [f"HTTP/1.0 {404 if answer is None else reply.status} Scripted"]
        head += [f"{name}: {value}" for name, value in headers.items()]
        owner.closing.wait(reply.delay)
        with suppress(OSError):
            self._send("\r\n".join([*head, "", ""]).encode(), reply.drip_head)
            self._send(body[: len(body) // 2] if reply.hang_up else body, reply.drip)

    def _send(self, data, pause):
        for piece in (bytes([byte]) for byte in data) if pause else [data]:
            self.wfile.write(piece)
            self.server.owner.closing.wait(pause)

    def log_message(self, *_):
        pass
