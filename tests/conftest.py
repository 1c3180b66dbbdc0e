import gc

import pytest
from hypothesis import HealthCheck, settings

from world import World

gc.set_threshold(50_000, 20, 100)  # with Hermes and the word lists loaded, frequent collections are slow

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    for name in ("BULKHEAD_KEY", "HERMES_TIMEZONE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HERMES_DISABLE_LAZY_INSTALLS", "1")
    monkeypatch.setenv("HERMES_HOME", str(tmp_path / "home"))


@pytest.fixture
def world(tmp_path):
    return World(tmp_path / "home")
