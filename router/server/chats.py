"""The routes of hosts and turns."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import Body, FastAPI, Path, Request, Response

from ..api.remote.service import Service
from ..api.session import Session
from .bodies import Deletion, Done, Edit, FromCaller, Message, NewTurn, Noticed, ToolArguments, TurnReply
from .gate import bearer_of
from .limits import Lanes, lane_of
from .replies import refuse, reply

T = TypeVar("T")
_ToolName = Annotated[str, Path(examples=["fact_store"])]
_Arguments = Annotated[ToolArguments, Body(examples=[{"action": "add", "content": "Stand-up is on Wednesdays"}])]


def add_turn_routes(app: FastAPI, service: Service, lanes: Lanes) -> None:
    """Add the routes that begin a turn, run its tools and end it."""

    @app.post("/v1/turns", response_model=TurnReply, tags=["turns"])
    async def begin_turn(request: Request, body: NewTurn) -> Response:
        """Begin a turn with a person's message, and get what to give the model."""
        host, caller = bearer_of(request), body.to_caller()
        given = {name: value for name, value in vars(body).items() if name != "caller"}
        begun = await lanes.run(lane_of(caller, "begin"), lambda: service.begin_turn(host, caller, **given))
        return reply(
            {
                "block": begun.recall.block,
                "facts": begun.recall.facts,
                "notice": begun.notice,
                "system_prompt": begun.system_prompt,
                "tools": begun.tools,
                "turn_token": begun.token,
                "expires_at": begun.expires_at,
            }
        )

    @app.post("/v1/turns/end", response_model=Done, tags=["turns"])
    async def end_turn(request: Request) -> Response:
        """End the turn after the reply is sent. Its token then stops working."""
        turn = bearer_of(request)
        await lanes.run(lane_of(turn.caller, "end"), lambda: service.end_turn(turn))
        return reply({"ok": True})

    @app.post("/v1/tools/{name}", response_model=dict[str, Any], tags=["turns"])
    async def call_tool(request: Request, name: _ToolName, arguments: _Arguments) -> Response:
        """Run one of the model's tool calls. Give the reply's body to the model, whatever its status."""
        turn = bearer_of(request)
        result = await lanes.run(lane_of(turn.caller, "tool"), lambda: service.call_tool(turn, name, arguments))
        return refuse(result) if "error_code" in result else reply(result)


def add_message_routes(app: FastAPI, service: Service, lanes: Lanes) -> None:
    """Add the routes by which a host reports what happens in a chat outside a turn."""

    async def run(request: Request, body: FromCaller, work: Callable[[Session], T]) -> T:
        host, caller = bearer_of(request), body.to_caller()
        return await lanes.run(lane_of(caller, "end"), lambda: work(service.session(host, caller)))

    @app.post("/v1/messages", response_model=Noticed, tags=["messages"])
    async def observe(request: Request, body: Message) -> Response:
        """Record a message that the bot does not answer."""
        details: dict[str, Any] = {"at": body.at, "quote": body.quote, "message_id": body.message_id}
        return reply({"notice": await run(request, body, lambda chat: chat.observe(body.words or "", **details))})

    @app.post("/v1/messages/edit", response_model=Noticed, tags=["messages"])
    async def edit_message(request: Request, body: Edit) -> Response:
        """Replace a message's words. The old ones no longer count as evidence, and are not captured."""
        return reply({"notice": await run(request, body, lambda chat: chat.edit_message(body.message_id, body.words))})

    @app.post("/v1/messages/delete", response_model=Done, tags=["messages"])
    async def delete_message(request: Request, body: Deletion) -> Response:
        """Erase a message, with its evidence and its pending capture."""
        await run(request, body, lambda chat: chat.delete_message(body.message_id))
        return reply({"ok": True})

    @app.post("/v1/conversations/end", response_model=Done, tags=["messages"])
    async def end_conversation(request: Request, body: FromCaller) -> Response:
        """Capture the chat's pending messages now, as when its transcript ends."""
        await run(request, body, Session.end_conversation)
        return reply({"ok": True})
