"""What a bot without Hermes needs: promoted facts in its prompt, the night from code, filters, and asyncio."""

import asyncio
import inspect
import json
import threading
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from promoting import STANDUP, confirmed, write_memory

from hermes_bulkhead import AccessError, AsyncRouter, AsyncSession, InputError, Memory, Router, Session
from hermes_bulkhead.router.api.awaited import AsyncMe
from hermes_bulkhead.router.api.me import Me
from world import dm, group, texts

BEES = json.dumps({"proposals": [{"action": "add", "text": "Ann keeps bees", "messages": [1]}]})


@pytest.fixture
def bare(world):
    """Open the home with these settings, and no config.yaml."""
    (world.home / "config.yaml").unlink()

    def opened(**settings):
        world.router = world.restart(settings=settings)
        return world.router

    return opened


def test_a_promoted_fact_is_in_every_chats_prompt_until_it_is_forgotten(world, bare):
    admin = bare(chat_stores={"promote_from": ["telegram:-100"]}).admin()
    write_memory(world, "The operator's own note")
    fact = confirmed(world, STANDUP)
    world.group().add("The shed is green")
    instructions = world.group("-200").system_prompt()
    admin.nightly()
    prompt = world.group("-200").system_prompt()
    assert prompt.startswith(instructions) and prompt.endswith(f"- {STANDUP}")
    assert "green" not in prompt and "own note" not in prompt
    world.group().forget(fact)
    assert world.group("-200").system_prompt() == instructions


@pytest.mark.sqlite_files
def test_the_prompt_lacks_an_entry_that_was_deleted_by_hand_and_says_when_it_cannot_read(world, bare):
    admin = bare(chat_stores={"promote_from": ["telegram:-100"]}).admin()
    confirmed(world, STANDUP)
    admin.nightly()
    write_memory(world, "Something else")
    assert STANDUP not in world.group("-200").system_prompt()
    write_memory(world, STANDUP.encode("utf-16"))
    assert "cannot be read" in world.group("-200").system_prompt()


def test_the_night_obeys_retention_days_given_as_settings(world, bare):
    admin = bare(routes=[{"match": "telegram:-100", "retention_days": 2}]).admin()
    world.group().add(STANDUP)
    world.wait(3)
    admin.nightly()
    assert world.group().facts() == []


def test_facts_carry_their_tags_author_and_dates_and_are_filtered_and_paged_by_them(world):
    ann, bob, began = world.group(), world.group(author="2"), world.now
    rope = ann.add("The club rope is blue", tags=["Gear", "ropes"], category="tool")
    world.wait(1)
    shed, van = bob.add("The club shed is green", tags=["gear"]), bob.add("The club van is white")
    assert (rope.tags, rope.author, rope.author_name, rope.created_at) == (("Gear", "ropes"), "1", "Ann", began)
    today = datetime.fromtimestamp(world.now, UTC)
    for find in (ann.facts, lambda **filters: ann.search("club", **filters)):
        for filters, expected in (
            ({"tag": "gear"}, [rope, shed]),
            ({"author": 2}, [shed, van]),
            ({"author": "2", "tag": "gear"}, [shed]),
            ({"category": "tool"}, [rope]),
            ({"since": today}, [shed, van]),
            ({"until": world.now}, [rope]),
        ):
            assert sorted(texts(find(**filters))) == texts(expected)
        assert [*find(limit=2), *find(limit=2, offset=2)] == find() and len(find()) == 3
        assert find(author=2, limit=1, offset=1) == find(author=2)[1:]
        with pytest.raises(InputError, match="offset"):
            find(offset=-1)
        with pytest.raises(TypeError, match="no filter"):
            find(colour="blue")
    changed = bob.change(rope, "The club rope is red")
    assert (changed.author, changed.created_at, changed.recorded_at) == ("2", began, world.now)


@pytest.mark.parametrize(("plain", "awaited"), [(Session, AsyncSession), (Me, AsyncMe)])
def test_every_call_has_an_awaited_twin(plain, awaited):
    methods = {name: each for name, each in vars(plain).items() if inspect.isfunction(each) and name[0] != "_"}
    for name, method in methods.items():
        if name != "call":
            assert inspect.iscoroutinefunction(getattr(awaited, name))
            assert inspect.signature(getattr(awaited, name)) == inspect.signature(method)
    assert inspect.signature(AsyncRouter.open).parameters == inspect.signature(Router.open).parameters


async def _play(router):
    async def result(value):
        value = await value if inspect.isawaitable(value) else value
        return replace(value, ref="") if isinstance(value, Memory) else value

    chat = router.session(group())
    seen = [await result(chat.begin_turn(STANDUP, message_id=1)), await result(chat.add(STANDUP))]
    seen += [texts(await result(chat.recall("when is stand-up?"))), await result(chat.system_prompt())]
    seen += [await result(chat.tool_schemas()), await result(chat.end_turn()), await result(chat.forget(1))]
    seen += [await result(router.session(dm()).me.preview_erasure()), await result(router.admin().doctor())]
    with pytest.raises(AccessError):
        await result(chat.me.request_erasure())
    return [*seen[:-1], seen[-1].ok, (await result(router.admin().people.plan_erase("telegram:1"))).stores]


def test_both_routers_give_the_same_results(tmp_path):
    plain, awaited = (kind.open(tmp_path / kind.__name__, {}, clock=lambda: 2e9) for kind in (Router, AsyncRouter))
    assert asyncio.run(_play(plain)) == asyncio.run(_play(awaited))


def test_an_async_model_runs_on_the_callers_loop_and_slow_ones_hold_up_no_other_chat(tmp_path):
    async def main():
        entered, release = asyncio.Semaphore(0), asyncio.Event()

        async def model(messages):
            entered.release()
            await release.wait()
            return BEES

        router = AsyncRouter.open(tmp_path, {"capture": "model", "capture_every": 1}, model=model)
        chats = [router.session(group(f"-{number}")) for number in range(1, 11)]
        slow = asyncio.gather(*(chat.observe("I keep bees") for chat in chats))
        for _ in chats:
            await entered.acquire()
        assert (await router.session(group("-100")).add(STANDUP)).text == STANDUP
        release.set()
        await slow
        return [texts(await chat.facts()) for chat in chats]

    assert asyncio.run(asyncio.wait_for(main(), 60)) == [["Ann keeps bees"]] * 10


def test_the_plain_router_takes_an_async_model_too_and_keeps_one_loop_for_it(tmp_path):
    loops = set()

    async def model(messages):
        loops.add((asyncio.get_running_loop(), threading.current_thread()))
        return BEES

    async def inside_a_loop():
        router.session(group("-2")).observe("I keep bees")

    router = Router.open(tmp_path, {"capture": "model", "capture_every": 1}, model=model)
    router.session(group("-1")).observe("I keep bees")
    asyncio.run(inside_a_loop())
    assert [texts(router.session(group(chat)).facts()) for chat in ("-1", "-2")] == [["Ann keeps bees"]] * 2
    assert len(loops) == 1
