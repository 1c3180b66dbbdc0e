"""Hermes's gateway runner with fake platforms. It takes orders from tests/host.py, one JSON line each."""

import asyncio
import json
import os
import sys
import threading
import traceback

# Hermes prints to standard output, so the answers get a descriptor of their own.
ANSWERS = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)

import gateway.config  # noqa: E402
from agent.memory_manager import MemoryManager  # noqa: E402
from gateway.config import GatewayConfig, Platform, PlatformConfig  # noqa: E402
from gateway.platforms.base import BasePlatformAdapter, MessageEvent, SendResult  # noqa: E402
from gateway.run import GatewayRunner  # noqa: E402
from run_agent import AIAgent  # noqa: E402

SENT = []
SYNCING = []


class Adapter(BasePlatformAdapter):
    async def connect(self, **_):
        self._mark_connected()
        return True

    async def disconnect(self):
        pass

    async def get_chat_info(self, chat_id):
        return {"name": chat_id}

    async def send(self, chat_id, content, *_, **__):
        SENT.append({"chat_id": chat_id, "text": content})
        return SendResult(success=True, message_id=str(len(SENT)))

    async def send_document(self, chat_id, file_path, *_, **__):
        SENT.append({"chat_id": chat_id, "file": file_path})
        return SendResult(success=True, message_id=str(len(SENT)))


def watch_syncs():
    """Note which agents have after-turn work, so that an order can wait for it."""
    sync_all = MemoryManager.sync_all

    def watched(manager, *args, **kwargs):
        sync_all(manager, *args, **kwargs)
        SYNCING.append(manager)

    MemoryManager.sync_all = watched


class Orders:
    def __init__(self, runner):
        self.runner = runner

    async def say(self, chat, text, event):
        adapter = self.runner.adapters[Platform(chat.pop("platform"))]
        more = {"user_name": chat["user_id"] and f"Member {chat['user_id']}"} | chat.pop("more")
        standing = set(self.runner._background_tasks)
        await adapter.handle_message(MessageEvent(text, source=adapter.build_source(**chat, **more), **event))
        while adapter._active_sessions or self.runner._background_tasks - standing:
            await asyncio.sleep(0.01)
        return await self._settled()

    async def local(self, text, cwd, url, toolsets):
        def converse():
            from agent.runtime_cwd import set_session_cwd
            from hermes_state import SessionDB

            set_session_cwd(cwd)
            model = {"model": "scripted", "provider": "custom", "base_url": url, "api_key": "none"}
            agent = AIAgent(**model, platform="cli", quiet_mode=True, enabled_toolsets=toolsets, session_db=SessionDB())
            agent.run_conversation(text)

        await asyncio.to_thread(converse)
        return await self._settled()

    async def run_job(self, job_id):
        from cron.jobs import get_job
        from cron.scheduler import run_one_job

        loop = asyncio.get_running_loop()
        await asyncio.to_thread(run_one_job, get_job(job_id), adapters=self.runner.adapters, loop=loop)
        return await self._settled()

    async def python(self, source):
        names = {"runner": self.runner, "result": None}
        await asyncio.to_thread(exec, source, names)
        return names["result"]

    async def _settled(self):
        for thread in threading.enumerate():
            if thread.name == "bg-review":
                await asyncio.to_thread(thread.join)
        while SYNCING:
            await asyncio.to_thread(SYNCING.pop().flush_pending)
        sent, SENT[:] = list(SENT), []
        return sent


async def main():
    watch_syncs()
    AIAgent.tool_delay = property(lambda agent: 0, lambda agent, seconds: None)  # else a second between tool calls
    platforms = {Platform(name): PlatformConfig(enabled=True, token="none") for name in sys.argv[1:]}
    runner = GatewayRunner(GatewayConfig(platforms=platforms))
    gateway.config.load_gateway_config = lambda: runner.config  # the scheduler asks which platforms are on
    runner._create_adapter = lambda platform, config: Adapter(config, platform)
    await runner.start()
    orders = Orders(runner)
    while line := await asyncio.to_thread(sys.stdin.readline):
        order, arguments = json.loads(line)
        try:
            answer = {"result": await getattr(orders, order)(**arguments)}
        except Exception:
            answer = {"failure": traceback.format_exc()}
        print(json.dumps(answer), file=ANSWERS, flush=True)
    os._exit(0)


asyncio.run(main())
