import os
import threading
import time

import pytest

from world import texts

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@pytest.mark.parametrize("held", ["store", "cache"])
def test_a_child_forked_during_another_threads_work_can_write(world, held):
    chat, begun = world.group(), threading.Event()
    chat.add("Apples are red")
    with chat.call().reading() as store:
        cache = store.cache

    def work():
        with chat.call().writing("add") if held == "store" else cache._lock:
            begun.set()
            time.sleep(0.2)

    thread = threading.Thread(target=work)
    thread.start()
    begun.wait()
    if (child := os.fork()) == 0:
        try:
            threading.Timer(10, os._exit, [2]).start()
            world.group(author="2").add("Bananas are yellow")
            os._exit(0 if world.group().search("bananas") else 1)
        finally:
            os._exit(1)
    thread.join()
    assert os.waitpid(child, 0)[1] == 0
    chat.add("Cherries are dark")
    assert texts(chat.facts()) == ["Apples are red", "Bananas are yellow", "Cherries are dark"]
