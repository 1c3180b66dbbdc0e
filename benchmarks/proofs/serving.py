"""A real `bulkhead serve` process on a free port of 127.0.0.1, and the least that a client needs."""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from typing import Any, Self

import psutil

_PATIENCE = 120  # seconds, for a busy machine


@dataclass(frozen=True)
class Answer:
    status: int
    headers: HTTPMessage
    content: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.content)


class Connection(HTTPConnection):
    """It stays open, and so with one worker."""

    def ask(self, path: str, token: str = "", body: object = None, method: str = "POST", **headers: str) -> Answer:
        headers = {"content-type": "application/json", "accept": "application/json, text/event-stream", **headers}
        content = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        self.request(method, path, content, {"authorization": f"Bearer {token}", **headers} if token else headers)
        response = self.getresponse()
        return Answer(response.status, response.headers, response.read())

    def call_over_mcp(self, token: str, name: str, arguments: object) -> dict:
        """Return the tool's reply, or the server's refusal."""
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
        answer = self.ask("/mcp", token, call)
        return json.loads(answer.json["result"]["content"][0]["text"]) if answer.status == 200 else answer.json


class Served:
    def __init__(self, home: Path, *options: object) -> None:
        self.home = home
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        command = [Path(sys.executable).with_name("bulkhead"), "serve", "--home", home, "--port", 0, *options]
        self.process = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=self._log, text=True)

    def __enter__(self) -> Self:
        self.greeting = self.process.stdout.readline()
        if not self.greeting:
            raise RuntimeError(f"The server did not start: {self.log}")
        self.url = self.greeting.split()[-1].removesuffix("/mcp.")
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        try:
            self.process.wait(_PATIENCE)
            self.greeting += self.process.stdout.read()  # `communicate` would skip what `readline` has buffered
        finally:
            self.process.kill()
            self.process.stdout.close()
            self._log.close()

    @property
    def log(self) -> str:
        self._log.seek(0)
        return self._log.read()

    def connect(self) -> Connection:
        return Connection(self.url.removeprefix("http://"), timeout=_PATIENCE)

    def workers(self) -> list[psutil.Process]:
        first = psutil.Process(self.process.pid)
        return [child for child in first.children() if "--multiprocessing-fork" in child.cmdline()] or [first]

    def connect_to_each(self) -> list[Connection]:
        """Return a connection to every worker. The others are paused while one accepts."""
        workers, connections = self.workers(), []
        for worker in workers:
            others = [other for other in workers if other != worker]
            try:
                for other in others:
                    other.suspend()
                connections.append(self.connect())
                connections[-1].ask("/healthz", method="GET")
            finally:
                for other in others:
                    other.resume()
        return connections
