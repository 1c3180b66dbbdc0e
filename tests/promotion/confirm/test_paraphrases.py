"""Near misses that only the built-in model finds."""

import pytest
import tiny_model
from promoting import night, promote, said

FACT, PARAPHRASE = "The red kayak was born midweek", "The red boat birthday Wednesdays"


@pytest.fixture
def model(tmp_path):
    tiny_model.build(tmp_path / "model")
    return {"embeddings": "local", "embedding_folder": str(tmp_path / "model")}


def kinds_after(world, words):
    fact = said(world, "1", FACT, FACT)
    world.wait(1)
    world.group("-100", "2").observe(words)
    assert not night(world).promotions
    shown = world.cli("promotions", "explain", fact.id, "--scope", "telegram:-100", "--json").json
    return [quote["kind"] for quote in shown["quotes"]][1:]


@pytest.mark.parametrize(
    ("words", "kinds"), [(PARAPHRASE, ["near_miss"]), ("The red dog lives here", []), (f"{PARAPHRASE} ?", [])]
)
def test_a_close_message_is_a_near_miss_unless_vetoed(world, model, words, kinds):
    promote(world, top=model)
    assert kinds_after(world, words) == kinds


def test_a_route_without_embeddings_uses_the_words_alone(world, model):
    promote(world, top=model | {"routes": [{"match": "telegram:-100", "embeddings": False}]})
    assert kinds_after(world, PARAPHRASE) == []


def test_a_missing_model_is_reported_and_the_night_goes_on(world, tmp_path):
    promote(world, top={"embeddings": "local", "embedding_folder": str(tmp_path / "none")})
    said(world, "1", FACT, FACT)
    report = night(world)
    assert not report.failed
    assert {alert.code for alert in report.alerts} & {"no_local_model", "no_meaning_extra"}
