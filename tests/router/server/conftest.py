import shutil
import time
from functools import cached_property

import pytest
from starlette.testclient import TestClient

from hermes_bulkhead import Router
from hermes_bulkhead.router.server.app import create_app
from hermes_bulkhead.router.server.options import Options
from world import World


class Api:
    """The application, in this process."""

    def __init__(self, router, client):
        self.router, self.client, self.tokens = router, client, router.admin().tokens

    def token(self, role, *match, **more):
        return self.tokens.create(role, match=match, **more).token

    @cached_property
    def host(self):
        return self.token("host", "*", "profile")

    @cached_property
    def operator(self):
        return self.token("operator")

    def post(self, path, token, body=None, **options):
        return self.client.post(path, json=body, headers={"authorization": f"Bearer {token}"}, **options)

    def begin(self, caller, words="hello", host=None, **more):
        return self.post("/v1/turns", host or self.host, {"caller": caller, "words": words, **more})

    def turn(self, *arguments, **more):
        return self.begin(*arguments, **more).raise_for_status().json()["turn_token"]

    def tool(self, turn, action, name="fact_store", **arguments):
        return self.post(f"/v1/tools/{name}", turn, {"action": action, **arguments})

    def admin(self, path, /, **body):
        return self.post(f"/v1/admin/{path}", self.operator, body)


@pytest.fixture(scope="session")
def _application(tmp_path_factory):
    """Building the routes takes longer than most tests, so they share one application, and its home is emptied."""
    router = Router.open(tmp_path_factory.mktemp("served"))
    with TestClient(create_app(router, Options())) as client:
        yield router, client


@pytest.fixture
def world(_application):
    shutil.rmtree(_application[0].home)
    _application[0]._runtime = None  # it knows the last test's database
    world = World(_application[0].home)
    world.now = time.time()
    return world


@pytest.fixture
def api(world, _application):
    return Api(*_application)


@pytest.fixture
def api_with(world):
    """Make an application with other options, on the world's clock."""
    return lambda **options: Api(world.router, TestClient(create_app(world.router, Options(**options))))
