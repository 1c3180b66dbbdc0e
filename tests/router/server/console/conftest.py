import html
import re

import pytest
from starlette.testclient import TestClient


class Operator:
    """Somebody at the console without a browser."""

    def __init__(self, router, app):
        self.admin = router.admin()
        self.token = self.admin.tokens.create("operator")
        self.client = TestClient(app)

    def sign_in(self, token=None, **fields):
        return self.client.post("/console/sign-in", data={"token": token or self.token.token, **fields})

    def get(self, path):
        return self.client.get(path)

    @property
    def csrf(self):
        return self.hidden(self.get("/console/tokens"))["csrf"]

    def post(self, path, do, headers=None, **fields):
        return self.client.post(path, data={"csrf": self.csrf, "do": do, **fields}, headers=headers)

    def confirm(self, path, do, **fields):
        """Ask for an action's plan, and agree to it."""
        return self.post(path, do, **fields, confirmed=self.hidden(self.post(path, do, **fields))["confirmed"])

    @staticmethod
    def hidden(response):
        found = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', response.text)
        return {name: html.unescape(value) for name, value in found}


@pytest.fixture
def stranger(api):
    return Operator(api.router, api.client.app)


@pytest.fixture
def operator(stranger):
    stranger.sign_in().raise_for_status()
    return stranger
