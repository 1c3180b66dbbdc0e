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


@pytest.fixture(scope="session")
def sample_site(postgres, tmp_path_factory):
    from proofs.shared_sample import SharedSample

    site = SharedSample(tmp_path_factory.mktemp("sample"), postgres)
    yield site
    postgres.drop_database(site.url)


@pytest.fixture
def site(sample_site):
    """The sample home, on PostgreSQL."""
    sample_site.reset()
    return sample_site
