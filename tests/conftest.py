import gc
import os
from contextlib import closing, nullcontext
from importlib.util import find_spec
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

import home_databases
from world import World

gc.set_threshold(50_000, 20, 100)  # with Hermes and the word lists loaded, frequent collections are slow

# Here rather than in a fixture, since fixtures of wider scope start processes too.
for name in ("BULKHEAD_DATABASE_URL", "BULKHEAD_KEY", "HERMES_TIMEZONE"):
    os.environ.pop(name, None)

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

# What `make test` leaves to `make test-slow`, as parts of test ids: mostly what starts or kills other processes.
SLOW = (
    "admin/test_kills.py",
    "admin/test_migration.py",
    "admin/test_registry_loss.py",
    "admin/test_restore.py",
    "admin/test_server_checks.py",
    "admin/test_setup.py",
    "capture/test_in_hermes.py",
    "hermes/test_chat_names.py",
    "hermes/test_consent_in_gateway.py",
    "hermes/test_forgotten_in_conversation.py",
    "hermes/test_gateway.py",
    "hermes/test_guards.py",
    "hermes/test_profiles.py",
    "hermes/test_slash_command.py",
    "hermes/test_two_gateways.py",
    "nightly/test_sixty_nights.py",
    "proofs/test_faults.py",
    "proofs/test_hostile_input.py",
    "proofs/test_postgres_",
    "publish/test_crashes.py",
    "server/test_process.py",
    "server/test_replicas.py",
    "store/test_server_log.py",
    "tools/test_history_model.py",
    "test_install_checks.py",
    "test_packaging.py",
    "test_under_load.py",
    "test_200_providers",
    "[desktop]",
)


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run the behaviour tests on PostgreSQL, not on SQLite")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    seen = set()
    for item in items:
        if any(part in item.nodeid for part in SLOW):
            item.add_marker("slow")
        if {"postgres", "postgres_installed"} & set(item.fixturenames):
            item.add_marker("database")
        if "tmp_path_factory" in item.fixturenames:  # a test without a folder has no home
            item.add_marker("storage")
        if config.getoption("postgres") and item.get_closest_marker("sqlite_files"):
            item.add_marker(pytest.mark.skip(reason="it is about SQLite's files"))
        elif (function := item.nodeid.partition("[")[0]) not in seen:
            seen.add(function)
            item.add_marker("first_case")


def _do_without(config, reason):
    if os.environ.get("REQUIRE_POSTGRES") or config.getoption("postgres"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def postgres_installed(pytestconfig):
    """For a test that starts a `PostgresServer` of its own."""
    if not find_spec("psycopg"):
        _do_without(pytestconfig, "psycopg is not installed: install the postgres extra")
    from postgres_server import find_programs

    if not find_programs():
        _do_without(pytestconfig, "PostgreSQL is not installed: there is no initdb on PATH or in /usr/lib/postgresql")


@pytest.fixture(scope="session")
def postgres(request):
    """The server that tests share, as `Databases`. No test may stop it or change its settings."""
    dsn = os.environ.get("BULKHEAD_TEST_DSN")
    if not dsn:
        request.getfixturevalue("postgres_installed")
    from postgres_server import NO_SYNCS, Databases, PostgresServer

    if dsn:
        yield Databases(dsn)
    else:
        with PostgresServer(**NO_SYNCS, max_connections=300) as server:
            yield server


@pytest.fixture
def new_database(postgres):
    """Returns the URL of another empty database at each call."""
    made = []

    def create():
        made.append(postgres.create_database())
        return made[-1]

    yield create
    for url in made:
        postgres.drop_database(url)


@pytest.fixture
def database_url(new_database):
    """The URL of an empty database, for the ordinary role that owns it."""
    return new_database()


@pytest.fixture(scope="session")
def on_chosen_backend(request):
    """A context manager. With `--postgres`, each home that is opened inside it has a database."""
    if request.config.getoption("postgres"):
        with closing(home_databases.Lender(request.getfixturevalue("postgres"))) as lender:
            yield lender.lend
    else:
        yield nullcontext


@pytest.fixture(scope="module")
def module_backend(on_chosen_backend):
    """For a fixture whose home serves a whole module: its tests share that home's database."""
    with on_chosen_backend():
        yield


@pytest.fixture(autouse=True)
def _own_environment(request, monkeypatch, on_chosen_backend):
    if "tmp_path" in request.fixturenames:
        folder = request.getfixturevalue("tmp_path")
    else:  # most tests never need it, and making one takes longer than many do
        folder = request.getfixturevalue("tmp_path_factory").getbasetemp() / uuid4().hex
    monkeypatch.setenv("HERMES_DISABLE_LAZY_INSTALLS", "1")
    monkeypatch.setenv("HERMES_HOME", str(folder / "home"))
    chosen = request.node.get_closest_marker("database") or "module_backend" in request.fixturenames
    with nullcontext() if chosen else on_chosen_backend():
        yield


@pytest.fixture
def world(tmp_path):
    return World(tmp_path / "home")
