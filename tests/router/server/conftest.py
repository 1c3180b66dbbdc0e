from functools import cached_property

import pytest
from starlette.testclient import TestClient

from hermes_bulkhead.router.server.app import create_app
from hermes_bulkhead.router.server.options import Options


class Api:
    """The application, in this process."""

    def __init__(self, router, client):
        self.router, self.client, self.tokens = router, client, router.admin().tokens

    def token(self, role, *match, **more):
        return self.tokens.create(role, match=match, **more).token

    @cached_property
    def host(self):
        return self.token("host")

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

    def admin(self, path, **body):
        return self.post(f"/v1/admin/{path}", self.operator, body)


@pytest.fixture
def api(world):
    with TestClient(create_app(world.router, Options())) as client:
        yield Api(world.router, client)
