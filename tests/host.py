"""A real Hermes gateway with Bulkhead installed, a scripted model, and fake chat platforms.

Starting one takes seconds, so all tests share one and keep apart by using fresh chats:

    from host import REAL_HOST, group       # and the fixture `hermes`, through a conftest.py

    pytestmark = REAL_HOST

    def test_a_fact_is_recalled(hermes):
        hermes.configure(scope="chat")              # memory.bulkhead, for this test only
        club = group()
        saved = hermes.call(club, "fact_store", action="add", content="Chess is on Fridays")
        assert "Fridays" in hermes.say(club.by("8"), "when is chess?").recalled

`say(chat, text, *steps)` scripts the model's side of the turn. A step is a reply (a string), a tool call
(a pair of name and arguments), a list of calls made at once, or a function from the `Request` to a step.
Write calls with Hermes 0.19's names. The model words them for the Hermes under test, and a turn fails if that
does not offer the tool.
"""

import atexit
import functools
import itertools
import json
import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import asdict, dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml

REAL_HOST = pytest.mark.xdist_group("host")
CHECKOUT = Path(__file__).resolve().parent.parent
PLATFORMS = ("telegram", "discord", "slack")
TOOLSETS = ["memory", "session_search", "cronjob", "skills", "file", "delegation"]
_PLUGIN = ("__init__.py", "cli.py", "plugin.yaml", "pyproject.toml", "scopes", "store", "promotion", "router")
NEWER = find_spec("pm") is not None  # Hermes 0.22 or later, which has a package manager of its own
CRON = "cronjob_manage" if NEWER else "cronjob"
EDIT = "patch" if NEWER else "replace"  # the built-in memory's action; they agree when old_text is the whole entry
BACKGROUND = "/bg" if NEWER else "/background"
# Under pytest, Hermes 0.22 takes ~/.hermes for somebody's real home and will not open its database.
HOME = "bot"
OFFLINE = (sys.executable, "-P", CHECKOUT / "tests/hermes/offline.py")
needs_newer = pytest.mark.skipif(not NEWER, reason="Hermes 0.19 has no such thing")
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
_PATIENCE = 120
_ids = itertools.count(1001)


@dataclass(frozen=True)
class Chat:
    """Where a message comes from. `more` holds further arguments of the adapter's `build_source`."""

    platform: str
    chat_id: str
    chat_type: str
    user_id: str | None
    thread_id: str | None = None
    more: dict = field(default_factory=dict)

    def by(self, user_id):
        return replace(self, user_id=user_id)

    @property
    def selector(self):
        return f"{self.platform}:{self.chat_id}"


def fresh_id():
    return str(next(_ids))


def group(platform="telegram", *, user=None, chat_id=None, thread=None, chat_type="group", **more):
    return Chat(platform, chat_id or f"-{fresh_id()}", chat_type, user or fresh_id(), thread, more)


def dm(user=None):
    """A one-to-one chat on Telegram."""
    user = user or fresh_id()
    return Chat("telegram", user, "dm", user)


@dataclass(frozen=True)
class Request:
    """One request that the model received."""

    body: dict

    @property
    def text(self):
        """Everything that the model could read."""
        return "\n".join(_text(message) for message in self.body["messages"])

    @property
    def system(self):
        return "\n".join(_text(message) for message in self.body["messages"] if message["role"] == "system")

    @property
    def tools(self):
        return [tool["function"]["name"] for tool in self.body.get("tools", ())]

    @property
    def deferred(self):
        """The words among which Hermes 0.22 lists the tools that are reached through `tool_call`."""
        bridge = [tool["function"] for tool in self.body.get("tools", ()) if tool["function"]["name"] == "tool_search"]
        return re.findall(r"\w+", " ".join(tool["description"] for tool in bridge))

    @property
    def turn(self):
        """The last user message and what follows it."""
        messages = self.body["messages"]
        return messages[max(i for i, message in enumerate(messages) if message["role"] == "user") :]

    @property
    def recalled(self):
        return _text(self.turn[0]).partition("<memory-context>")[2].partition("</memory-context>")[0]

    @property
    def results(self):
        """What this turn's tool calls returned, parsed where it is JSON."""
        return [_parsed(_text(message)) for message in self.turn if message["role"] == "tool"]


@dataclass(frozen=True)
class Turn(Request):
    """The last request of a turn, and what the platforms were given to send."""

    sent: list  # of {"chat_id", "text"} and {"chat_id", "file"}


class Model(ThreadingHTTPServer):
    """An OpenAI-compatible server that follows scripts. `auxiliary` answers Bulkhead's own requests."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.reset()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reset(self):
        self.scripts, self.requests, self.auxiliary_requests, self.not_offered = [], [], [], []
        self.auxiliary = lambda request: "{}"

    def on(self, marker, *steps):
        """Script the turns whose user message holds `marker`. Returns the list that their requests go to."""
        self.scripts.insert(0, (marker, steps, seen := []))
        return seen

    def answer(self, request):
        if request.body["model"] == "auxiliary":
            self.auxiliary_requests.append(request)
            return {"content": self.auxiliary(request)}
        self.requests.append(request)
        said = _text(request.turn[0]).partition("<memory-context>")[0]
        _, steps, seen = next((script for script in self.scripts if script[0] in said), ("", (), []))
        seen.append(request)
        done = sum(message["role"] == "assistant" for message in request.turn)
        step = steps[done] if done < len(steps) else "Noted."
        step = step(request) if callable(step) else step
        if isinstance(step, str):
            return {"content": step}
        calls = [self._worded(request, *call) for call in (step if isinstance(step, list) else [step])]
        return {
            "tool_calls": [
                {"index": index, "id": f"call_{fresh_id()}", "type": "function", "function": call}
                for index, call in enumerate(calls)
            ]
        }

    def _worded(self, request, name, args):
        name = CRON if name == "cronjob" else name
        args = {"target": "memory"} | args if name == "memory" else args
        if name not in request.tools and name in request.deferred:
            name, args = "tool_call", {"calls": [{"name": name, "arguments": args}]}
        if name not in request.tools:
            self.not_offered.append(name)
        return {"name": name, "arguments": json.dumps(args)}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.path.endswith("/chat/completions"):
            return self.send_error(404)
        message = {"role": "assistant", **self.server.answer(Request(body))}
        choice = {"index": 0, "finish_reason": "tool_calls" if "tool_calls" in message else "stop"}
        choice["delta" if body.get("stream") else "message"] = message
        reply = json.dumps({"id": "1", "created": 0, "model": body["model"], "choices": [choice]})
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if body.get("stream") else "application/json")
        self.end_headers()
        return self.wfile.write((f"data: {reply}\n\ndata: [DONE]\n\n" if body.get("stream") else reply).encode())

    def log_message(self, *args):
        pass


class Host:
    """A Hermes home under `folder`, with the checkout installed as a plugin."""

    def __init__(self, folder, database_url=None, *, copied=False):
        """With `copied`, the plugin is put in place without Hermes's installer, which is quicker."""
        self.secrets = {"BULKHEAD_DATABASE_URL": database_url} if database_url else {}
        self.folder = Path(folder).resolve()
        self.home = self.folder / HOME
        self.workspace = self.folder / "workspace"
        self.model = Model()
        self._process = None
        for path in (self.home / "cache", self.workspace):
            path.mkdir(parents=True)
        # Hermes fetches these catalogues unless it has them.
        for name in ("models_dev_cache.json", "cache/openrouter_model_metadata.json"):
            (self.home / name).write_text('{"none": {}}')
        self.write_config(_offline_config(self.model.url, self.workspace))
        self._install(copied)
        self.installed_config = self.read_config()

    def _install(self, copied):
        # The installer of Hermes 0.22 downloads a Python. tests/hermes/test_install.py runs its checks.
        if copied or NEWER or not shutil.which("git"):
            copy_plugin(self.home / "plugins/bulkhead")
            self.write_config(self.read_config() | {"plugins": {"enabled": ["bulkhead"]}})
        else:
            self.run("plugins", "install", _repository(self.folder / "bulkhead").as_uri(), "--enable")

    @property
    def env(self):
        kept = {name: os.environ[name] for name in ("PATH", "LANG", "TMPDIR", "PYTHONPATH") if name in os.environ}
        return kept | {
            **self.secrets,
            "HOME": str(self.folder),
            "HERMES_HOME": str(self.home),
            "HERMES_DISABLE_LAZY_INSTALLS": "1",
            "HERMES_EXEC_ASK": "1",  # as `hermes gateway` sets it; without it there is no tool for jobs
            "GATEWAY_ALLOW_ALL_USERS": "true",
            **{f"{platform.upper()}_HOME_CHANNEL": "1" for platform in PLATFORMS},
        }

    def run(self, *args, check=True):
        """Run the `hermes` command."""
        done = subprocess.run(
            [*OFFLINE, "hermes", *args],
            env=self.env,
            cwd=self.workspace,
            input="",
            capture_output=True,
            text=True,
            timeout=_PATIENCE,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def read_config(self):
        return yaml.safe_load((self.home / "config.yaml").read_text())

    def write_config(self, config):
        draft = self.home / "config.draft"
        draft.write_text(yaml.safe_dump(config))
        draft.replace(self.home / "config.yaml")

    def configure(self, host=None, **settings):
        """Replace Bulkhead's settings. `host` holds sections of config.yaml to merge in."""
        config = dict(self.installed_config)
        for name, section in (host or {}).items():
            config[name] = config.get(name, {}) | section
        self.write_config(config | {"memory": config["memory"] | {"bulkhead": settings}})

    def say(self, chat, text, *steps, **event):
        """Send a message through the gateway, and wait for the turn and its after-turn work.

        `event` holds further fields of Hermes's MessageEvent, such as `reply_to_text`.
        """
        seen = self.model.on(text.removeprefix("/background ").partition(" @")[0], *steps)
        sent = self.ask("say", chat=asdict(chat), text=re.sub("^/background", BACKGROUND, text), event=event)
        assert not self.model.not_offered, f"Hermes does not offer {self.model.not_offered}"
        return Turn(seen[-1].body if seen else {"messages": []}, sent)

    def call(self, chat, tool, /, *, saying="please do that", **args):
        """One turn in which the model makes one tool call. Returns the tool's result."""
        return self.say(chat, saying, (tool, args)).results[0]

    def local(self, text, *steps, cwd=None):
        """One turn of a new agent on a local surface."""
        seen = self.model.on(text, *steps)
        self.ask("local", text=text, cwd=str(cwd or self.workspace), url=self.model.url, toolsets=TOOLSETS)
        return Turn(seen[-1].body, [])

    def run_job(self, job_id):
        """Run a scheduled job now. Returns what was sent."""
        return self.ask("run_job", job_id=job_id)

    def python(self, source):
        """Run code inside the gateway's process, and return its variable `result`."""
        return self.ask("python", source=source)

    def ask(self, order, **arguments):
        log = self.folder / "gateway.log"
        if self._process is None:
            with log.open("a") as errors:
                self._process = subprocess.Popen(
                    [*OFFLINE, CHECKOUT / "tests/hermes/gateway_process.py", *PLATFORMS],
                    env=self.env,
                    cwd=self.workspace,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    text=True,
                )
        print(json.dumps([order, arguments]), file=self._process.stdin, flush=True)
        ready, _, _ = select.select([self._process.stdout], [], [], _PATIENCE)
        if not (line := ready and self._process.stdout.readline()):
            self.stop()
            pytest.fail(f"The gateway gave no answer:\n{log.read_text()[-4000:]}")
        answer = json.loads(line)
        assert "failure" not in answer, answer["failure"]
        return answer["result"]

    def stop(self):
        """Kill the gateway. The next message starts it again."""
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None


@functools.cache
def _shared_host(server):
    folder = tempfile.mkdtemp(prefix="bulkhead-host-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    host = Host(folder, server and server.create_database())
    atexit.register(host.stop)
    return host


@pytest.fixture
def hermes(request, monkeypatch):
    """The shared host, with default settings, no scripts and empty built-in memory."""
    host = _shared_host(request.getfixturevalue("postgres") if request.config.getoption("postgres") else None)
    for name, value in host.secrets.items():
        monkeypatch.setenv(name, value)
    host.configure()
    if host.secrets and (host.home / "plugin-data/bulkhead/database").exists():
        _empty_ledger(host.home)
    host.model.reset()
    for path in host.home.glob("memories/*.md"):
        path.unlink()
    return host


def _empty_ledger(home):
    from hermes_bulkhead import Router
    from hermes_bulkhead.promotion.ledger import ENTRIES

    with Router.open(home).runtime().registry.write() as registry:
        registry.records(ENTRIES).clear()


def eventually(condition):
    """Wait for something that the host does in the background, and return it."""
    deadline = time.monotonic() + _PATIENCE / 2
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return outcome


def copy_plugin(folder):
    folder.mkdir(parents=True)
    for name in _PLUGIN:
        if (CHECKOUT / name).is_dir():
            shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(CHECKOUT / name, folder)


def _repository(folder):
    """The working tree as a git repository, since Hermes installs only what is committed."""
    copy_plugin(folder)
    for command in ("init -q", "add .", "commit -q -m plugin"):
        git(folder, *command.split())
    return folder


def git(folder, *args):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *args], cwd=folder, check=True, capture_output=True)


def _offline_config(url, workspace):
    server = {"provider": "custom", "base_url": url, "api_key": "none"}
    return {
        "model": server | {"default": "scripted", "context_length": 128000},
        "auxiliary": {"title_generation": {"enabled": False}, "bulkhead": server | {"model": "auxiliary"}},
        "memory": {"provider": "bulkhead", "nudge_interval": 0},
        "skills": {"creation_nudge_interval": 0},
        "terminal": {"cwd": str(workspace)},
        "platform_toolsets": {platform: list(TOOLSETS) for platform in PLATFORMS},
        "approvals": {"destructive_slash_confirm": False},
        "agent": {"environment_probe": False},
        "display": {"tool_progress": "off"},
        "model_catalog": {"enabled": False},
        "updates": {"check": False},
        "curator": {"enabled": False},
        "security": {"tirith_enabled": False, "allow_lazy_installs": False},
    }


def _text(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)


def _parsed(result):
    # Hermes appends advice to the result of a call that keeps failing.
    try:
        return json.JSONDecoder().raw_decode(result)[0]
    except ValueError:
        return result
