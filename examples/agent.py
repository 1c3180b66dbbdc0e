"""A Pydantic AI agent with Bulkhead's tools. One agent serves every chat, and each run is bound to one of them.

    pip install . 'pydantic-ai-slim[openai]'
    OPENAI_API_KEY=... python examples/agent.py HOME openai:MODEL

Type lines as `CHAT NAME: text`, such as `chess ann: remember that the club meets on Fridays`.
"""

import asyncio
import sys
from typing import Any

from pydantic_ai import Agent, FunctionToolset, Tool
from pydantic_ai.models import Model

from hermes_bulkhead import AsyncRouter, AsyncSession, Caller

agent = Agent(instructions="You are a helpful member of a group chat.")


def tool_for(chat: AsyncSession, schema: dict[str, Any]) -> Tool[object]:
    async def call(**arguments: object) -> str:
        return await chat.call_tool(schema["name"], arguments)

    return Tool.from_schema(call, schema["name"], schema["description"], schema["parameters"], sequential=True)


async def answer(chat: AsyncSession, text: str, model: Model | str) -> str:
    await chat.begin_turn(text)
    # The tools hold the session, so nothing that the model writes can choose another chat's memory.
    tools = FunctionToolset([tool_for(chat, schema) for schema in await chat.tool_schemas()])
    prompt = f"{(await chat.recall(text)).block}\n\n{chat.caller.author_name}: {text}"
    result = await agent.run(prompt, model=model, instructions=await chat.system_prompt(), toolsets=[tools])
    await chat.end_turn()
    return result.output


async def main(home: str, model: Model | str) -> None:
    memory = AsyncRouter.open(home)
    for line in sys.stdin:
        who, _, text = line.strip().partition(": ")
        if len(who.split()) != 2 or not text:
            print("Write CHAT NAME: text")
            continue
        # A real bot takes these from its platform's event, never from what people type.
        place, name = who.split()
        caller = Caller(platform="example", chat_id=place, chat_type="group", author_id=name, author_name=name.title())
        print(await answer(memory.session(caller), text, model))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:3]))
