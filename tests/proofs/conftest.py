import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))


@pytest.fixture(scope="module")
def bench():
    """Outside pytest's own folders, which a process that has given up root may not enter."""
    from tempfile import TemporaryDirectory

    from proofs.interruptions import Bench

    with TemporaryDirectory() as folder:
        yield Bench(Path(folder), seed=1)
