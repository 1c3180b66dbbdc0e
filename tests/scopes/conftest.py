import shutil
from pathlib import Path

import pytest
from earlier_chats import SETTINGS, WRITTEN_AT


@pytest.fixture
def earlier(world):
    """A world whose data is a copy of `earlier_home`."""
    shutil.copytree(Path(__file__).parent / "earlier_home", world.home, dirs_exist_ok=True)
    for path in (world.data, *world.data.rglob("*")):
        path.chmod(0o700)
    world.configure(**SETTINGS)
    world.now = WRITTEN_AT + 60
    return world
