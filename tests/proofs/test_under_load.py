import sys

import load
import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="descriptors and threads are counted in /proc")
def test_busy_processes_lose_no_write_and_keep_no_descriptor(tmp_path):
    phases, outcome = load.run(tmp_path, load.Size(scopes=30, seconds=0.25, large=100, processes=2, threads=3))
    assert outcome.failures == []
    assert outcome.counts["writes read back"] == outcome.counts["writes acknowledged"] > 0
    assert all(bot.latencies for bots in phases.values() for bot in bots)
    assert phases["large forget"][0].aside
