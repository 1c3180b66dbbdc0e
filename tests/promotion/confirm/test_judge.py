import json

import pytest
from promoting import FACTS, STANDUP, codes, confirmed, entries, night, promote, say


def judged(world, reply, mode="veto", **settings):
    promote(world, "telegram:*", top={"judge": {"mode": mode, **settings}})
    requests = []

    def model(messages):
        requests.append(json.loads(messages[-1]["content"]))
        return reply(requests[-1]) if callable(reply) else reply

    world.router = world.restart(model=model)
    return requests


def test_a_verdict_is_asked_once_and_holds_one_scopes_text(world):
    requests = judged(world, lambda case: "Confirms." if case["fact"] == STANDUP else "unrelated")
    confirmed(world, STANDUP)
    confirmed(world, FACTS[0], chat="-200")
    assert not night(world, dry_run=True).promotions and not requests
    night(world)
    asked = len(requests)
    night(world, 1)
    assert entries(world) == [STANDUP]
    assert len(requests) == asked and all(case["fact"] == case["message"] for case in requests)


def test_the_judge_adds_nothing(world):
    requests = judged(world, "confirms")
    world.group().add(STANDUP)
    say(world, "Is stand-up on Wednesdays?")
    assert not night(world).promotions and not requests


def test_a_shadow_judge_only_reports(world):
    judged(world, "contradicts", "shadow")
    confirmed(world, STANDUP)
    assert night(world).judge == {"refused": 2}
    assert entries(world) == [STANDUP]


@pytest.mark.parametrize(
    "reply", [lambda case: {}[case["fact"]], "", None, "It never confirms that", "confirms or not"]
)
def test_a_failing_judge_lets_nothing_through_and_is_soon_left_alone(world, reply):
    requests = judged(world, reply)
    confirmed(world, *FACTS[:3])
    report = night(world)
    assert (codes(report), entries(world), len(requests)) == (["judge"], [], 3)
    assert "Juniper" not in json.dumps(report.as_json())


def test_veto_without_a_model_promotes_nothing(world):
    promote(world, top={"judge": {"mode": "veto"}})
    confirmed(world, STANDUP)
    assert (codes(night(world)), entries(world)) == (["judge"], [])


def test_what_the_cap_leaves_is_judged_the_next_night(world):
    requests = judged(world, "confirms", max_calls=3)
    confirmed(world, *FACTS[:2])
    say(world, *FACTS[:2])
    night(world)
    assert (len(requests), len(entries(world))) == (3, 1)
    night(world, 1)
    assert (len(requests), len(entries(world))) == (4, 2)


def test_a_forget_during_a_call_ends_the_calls_and_wins(world):
    requests = judged(world, lambda case: world.group().forget(1) and "confirms")
    confirmed(world, STANDUP)
    assert not night(world).alerts
    assert (len(requests), entries(world)) == (1, [])
