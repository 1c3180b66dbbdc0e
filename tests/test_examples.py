"""The examples, run as they are against a scripted model and a stand-in for Telegram's server."""

import ast
import asyncio
import dataclasses
import inspect
import io
import json
import os
import queue
import re
import runpy
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

from hermes_bulkhead import Caller
from hermes_bulkhead.store.journal import JOURNAL
from servers import ModelServer, Reply
from world import texts

EXAMPLES = Path(__file__).parent.parent / "examples"
FACT = "The club meets on Fridays"
ADD = {"action": "add", "content": FACT}


@contextmanager
def telegram_server(updates, sent):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            form, result = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())), True
            match self.path.rpartition("/")[2]:
                case "getMe":
                    result = {"id": 9, "is_bot": True, "first_name": "Club", "username": "club_bot"}
                case "getUpdates":
                    result = updates[int(form.get("offset", 0)) :] or time.sleep(0.05) or []
                case "sendMessage":
                    sent.put((form["chat_id"], form["text"]))
                    result = {"message_id": 1, "date": 1, "chat": {"id": 1, "type": "private"}}
            with suppress(OSError):
                self.send_response(200)
                self.end_headers()
                self.wfile.write(json.dumps({"ok": True, "result": result}).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/bot"
        server.shutdown()


def message(number, chat, text):
    mentions = [{"type": "mention", "offset": 0, "length": 9}] if text.startswith("@") else []
    place = {"chat": {"id": chat, "type": "private" if chat > 0 else "supergroup"}, "date": int(time.time())}
    author = {"id": 1, "is_bot": False, "first_name": "Ann"}
    return {"message_id": number, **place, "from": author, "text": text, "entities": mentions}


def test_the_telegram_bot(world):
    world.configure(capture="rules", routes=[{"match": "telegram:-300", "scope": "none"}])
    events = [
        {"message": message(1, -100, "@club_bot remember that the club meets on Fridays")},
        {"message": message(2, -100, "lunch anyone")},
        {"edited_message": message(2, -100, "dinner anyone")},
        {"message": message(3, -100, "@club_bot when does the club meet?")},
        {"message": message(1, 1, "when does the club meet?")},
        {"message": message(1, -300, "@club_bot hello")},
    ]
    updates, sent = [{"update_id": number, **event} for number, event in enumerate(events)], queue.Queue()
    call = {"id": "c", "type": "function", "function": {"name": "fact_store", "arguments": json.dumps(ADD)}}
    with ModelServer() as model, telegram_server(updates, sent) as url:
        model.script.append(Reply({"choices": [{"index": 0, "message": {"role": "assistant", "tool_calls": [call]}}]}))
        model.chat = lambda messages: messages[-1]["content"]
        variables = {"TELEGRAM_URL": url, "TELEGRAM_TOKEN": "9:x", "OPENAI_BASE_URL": model.url, "MODEL": "m"}
        variables |= {"OPENAI_API_KEY": "x", "NO_PROXY": "127.0.0.1"}
        with subprocess.Popen(
            [sys.executable, EXAMPLES / "telegram_bot.py", world.home], env=os.environ | variables
        ) as bot:
            try:
                chats, replies = zip(*(sent.get(timeout=60) for _ in range(4)), strict=True)
            finally:
                bot.kill()
    assert chats == ("-100", "-100", "1", "-300") and texts(world.group().facts()) == [FACT]
    assert FACT in replies[1] and FACT not in replies[2] and "Memory is disabled" in replies[3]
    with world.group().call().reading() as store:
        assert [each.text for each in store.records(JOURNAL) if "anyone" in each.text] == ["dinner anyone"]


def test_the_agent(world, monkeypatch, capsys):
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def model(messages, info):
        last = messages[-1].parts[-1]
        assert "fact_store" in info.instructions and "fact_store" in [tool.name for tool in info.function_tools]
        if last.part_kind == "tool-return":
            return ModelResponse([TextPart(last.content)])
        search = {"action": "search", "query": "club"}
        return ModelResponse([ToolCallPart("fact_store", ADD if "Ann: remember" in last.content else search)])

    lines = ["chess ann: remember that the club meets on Fridays", "chess bob: when?", "golf bob: when?", "what"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
    asyncio.run(runpy.run_path(EXAMPLES / "agent.py")["main"](world.home, FunctionModel(model)))
    _, here, elsewhere, usage = capsys.readouterr().out.splitlines()[-4:]
    assert FACT in here and json.loads(elsewhere)["results"] == [] and usage.startswith("Write")


def test_the_manuals_handler(world):
    world.configure(capture="rules")
    page, names = (EXAMPLES.parent / "docs" / "bots.md").read_text(), {"home": world.home}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    names["handle"]({"update_id": 1, "message": message(1, -100, "@club_bot lunch anyone")})
    names["handle"]({"update_id": 2, "edited_message": message(1, -100, "@club_bot dinner anyone")})
    with world.group().call().reading() as store:
        assert [each.text for each in store.records(JOURNAL)] == ["dinner anyone"]


def test_the_signature_that_type_checkers_see_has_every_field_of_a_caller():
    tree = ast.parse(inspect.getsource(Caller))
    [stub] = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef) and node.name == "__init__")
    assert [each.arg for each in stub.args.kwonlyargs] == [each.name for each in dataclasses.fields(Caller)]
