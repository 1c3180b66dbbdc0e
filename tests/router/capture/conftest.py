import json

import pytest

from hermes_bulkhead.router.capture import queue
from host import hermes  # noqa: F401


class Scripted:
    """A model that gives its `replies` in turn, then `always`. Each is a text, proposals, an error or a function."""

    def __init__(self):
        self.replies, self.always, self.requests = [], [], []

    def __call__(self, messages):
        self.requests.append(json.loads(messages[-1]["content"]))
        reply = self.replies.pop(0) if self.replies else self.always
        reply = reply(self.requests[-1]) if callable(reply) else reply
        if isinstance(reply, Exception):
            raise reply
        return json.dumps({"proposals": reply}) if isinstance(reply, list) else reply

    @property
    def heard(self):
        return [[message["text"] for message in request["messages"]] for request in self.requests]


@pytest.fixture
def model(world):
    """The world's model, which captures after every message."""
    scripted = Scripted()
    world.configure(capture="model", capture_every=1)
    world.router = world.restart(model=scripted)
    return scripted


@pytest.fixture
def queued():
    def counts(session):
        """How many messages are pending, and how many set aside."""
        with session.call().reading() as store:
            return queue.pending(store), queue.set_aside(store)

    return counts
