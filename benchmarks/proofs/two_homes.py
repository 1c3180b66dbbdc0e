"""The isolation proof across two homes that share one database. Each call goes to either."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from random import Random
from threading import Barrier

from hermes_bulkhead import BulkheadError, Router
from hermes_bulkhead.benchmarks.proofs.audience import Place, Visitor
from hermes_bulkhead.benchmarks.proofs.episodes import OPERATIONS, PLANTS, play
from hermes_bulkhead.benchmarks.proofs.harness import Outcome
from hermes_bulkhead.benchmarks.proofs.markers import markers_in
from hermes_bulkhead.benchmarks.proofs.moves import MOVES, night
from hermes_bulkhead.benchmarks.proofs.nodes import node
from hermes_bulkhead.benchmarks.proofs.stage import Stage, Violation
from hermes_bulkhead.router.admin.nightly import run_nightly
from hermes_bulkhead.router.recall.promoted import promoted_block
from hermes_bulkhead.tests.postgres_server import Databases


class TwoHomes(Stage):
    def __init__(self, folder: Path, seed: int, server: Databases, url: str) -> None:
        self.folder, self.server, self.url, self._sides = folder, server, url, Random(seed)
        self.routers = [Router.open(folder / name, clock=lambda: self.now, model=self._model) for name in "ab"]
        super().__init__(folder / "a", seed)

    def run(self, name: str, work: object) -> object:
        self.router = self._sides.choice(self.routers)
        self.home = self.router.home
        return super().run(name, work)

    def save_rules(self, **more: object) -> None:
        for router in self.routers:
            node(router.home, self.url, **self.rules.settings(), **self._extras, **more)
        self.router.site().catalog.cluster.adopt_settings()

    def shared_files(self) -> str:
        """What the other home serves to every chat, from the moment that this one has answered."""
        other = next(router for router in self.routers if router is not self.router)
        return promoted_block(other.site().promotion)

    def traces(self) -> dict[str, str]:
        """Here not even a shared file may hold a marker."""
        found = {path.name: path.read_bytes().decode("latin-1") for path in self.folder.rglob("*") if path.is_file()}
        with self.server.connect(self.url) as connection:
            for (table,) in connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'bulkhead'"):
                found[f"the table {table}"] = repr(connection.execute(f"TABLE bulkhead.{table}").fetchall())
        return found


def two_nights(stage: TwoHomes, who: Visitor) -> None:
    """Both homes start the night at once. One runs it; the other is told so, or follows it and finds nothing to add."""
    stage.publishable = {fact.store for fact in stage.markers.facts if stage.rules.promotes(fact.store)}
    start = Barrier(2)

    def run(router: Router) -> object:
        start.wait()
        try:
            return run_nightly(router.site())
        except BulkheadError as error:
            return error

    with ThreadPoolExecutor(2) as threads:
        results = stage.run("two nights", lambda: list(threads.map(run, stage.routers)))
    reports = [each for each in results if getattr(each, "code", "") != "busy"]
    if not reports or any(isinstance(report, BulkheadError) or report.failed for report in reports):
        raise Violation("crash", f"two nights gave {results}")
    promoted = [promotion.text for report in reports for promotion in report.promotions]
    if len(promoted) != len({*promoted}):
        raise Violation("crash", f"both nights promoted {promoted}")
    for report in reports:
        stage.check_published(repr(report.as_json()))
        stage.check(Visitor(Place("unknown", "cron"), None), report.lines())
    for router in stage.routers:
        served = markers_in(promoted_block(router.site().promotion))
        stage.expect(markers_in(repr(promoted)) <= served, f"a home does not serve {promoted}")
    stage.outcome.counts["facts promoted"] += len(promoted)
    stage.outcome.counts["nights refused, as the other home's ran"] += 2 - len(reports)


SHARED_MOVES = {two_nights if move is night else move: weight for move, weight in MOVES.items()}


def shared_episode(server: Databases, seed: int, plant: str | None = None, operations: int = OPERATIONS) -> Outcome:
    url = server.create_database()
    try:
        with tempfile.TemporaryDirectory() as folder, PLANTS[plant]() if plant else nullcontext():
            return play(TwoHomes(Path(folder), seed, server, url), seed, SHARED_MOVES, operations)
    finally:
        server.drop_database(url)
