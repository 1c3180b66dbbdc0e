import gc

import pytest
from hypothesis import HealthCheck, settings

from world import World

gc.set_threshold(50_000, 20, 100)  # with Hermes and the word lists loaded, frequent collections are slow

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

# What `make test` leaves to `make test-slow`, as parts of test ids: mostly what starts or kills other processes.
SLOW = (
    "admin/test_kills.py",
    "admin/test_registry_loss.py",
    "admin/test_restore.py",
    "admin/test_setup.py",
    "capture/test_in_hermes.py",
    "hermes/test_chat_names.py",
    "hermes/test_consent_in_gateway.py",
    "hermes/test_forgotten_in_conversation.py",
    "hermes/test_gateway.py",
    "hermes/test_guards.py",
    "hermes/test_profiles.py",
    "hermes/test_slash_command.py",
    "nightly/test_sixty_nights.py",
    "proofs/test_faults.py",
    "proofs/test_hostile_input.py",
    "publish/test_crashes.py",
    "server/test_process.py",
    "tools/test_history_model.py",
    "test_install_checks.py",
    "test_packaging.py",
    "test_under_load.py",
    "test_200_providers",
    "[desktop]",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if any(part in item.nodeid for part in SLOW):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    for name in ("BULKHEAD_KEY", "HERMES_TIMEZONE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HERMES_DISABLE_LAZY_INSTALLS", "1")
    monkeypatch.setenv("HERMES_HOME", str(tmp_path / "home"))


@pytest.fixture
def world(tmp_path):
    return World(tmp_path / "home")
