"""A Telegram bot with a memory for each chat. It answers in DMs, and in groups when it is spoken to.

    pip install . python-telegram-bot openai
    TELEGRAM_TOKEN=... OPENAI_API_KEY=... MODEL=... python examples/telegram_bot.py HOME

OPENAI_BASE_URL and TELEGRAM_URL name other servers. Run `bulkhead nightly --home HOME` once a day.
"""

import os
import sys
from typing import Any

from openai import AsyncOpenAI
from telegram import Update
from telegram.ext import Application, TypeHandler

from hermes_bulkhead import AsyncRouter, AsyncSession, BulkheadError, Incoming, from_telegram

memory, model = AsyncRouter.open(sys.argv[1]), AsyncOpenAI()


async def answer(chat: AsyncSession, message: Incoming) -> str:
    recalled = await chat.recall(message.text, context=message.quote)
    quoted = f"> {message.quote}\n" if message.quote else ""
    prompt = f"{recalled.block}\n\n{quoted}{message.caller.author_name or 'Someone'}: {message.text}"
    said: list[Any] = [{"role": "system", "content": await chat.system_prompt()}, {"role": "user", "content": prompt}]
    tools: list[Any] = [{"type": "function", "function": schema} for schema in await chat.tool_schemas()]
    for _ in range(8):
        response = await model.chat.completions.create(model=os.environ["MODEL"], messages=said, tools=tools)
        said.append(reply := response.choices[0].message)
        if not reply.tool_calls:
            break
        for call in (call for call in reply.tool_calls if call.type == "function"):
            result = await chat.call_tool(call.function.name, call.function.arguments)
            said.append({"role": "tool", "tool_call_id": call.id, "content": result})
    return reply.content or "I have no answer."


async def on_update(update: Update, _: object) -> None:
    if not (message := from_telegram(update)) or not update.effective_message:
        return
    chat = memory.session(message.caller)
    try:
        if message.kind == "edited":
            await chat.edit_message(message.message_id, message.words)
            return
        await chat.begin_turn(message.words, at=message.at, quote=message.quote, message_id=message.message_id)
        if message.addressed and message.text:
            await update.effective_message.reply_text((await answer(chat, message))[:4096])
        await chat.end_turn()
    except BulkheadError as error:  # such as a chat whose memory is switched off
        if message.addressed:
            await update.effective_message.reply_text(str(error))


url = os.getenv("TELEGRAM_URL", "https://api.telegram.org/bot")
app = Application.builder().token(os.environ["TELEGRAM_TOKEN"]).base_url(url).build()
app.add_handler(TypeHandler(Update, on_update))
app.run_polling()
