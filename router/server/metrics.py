"""Prometheus metrics. A label is a route's pattern, a role or a status, and never comes from a request."""

import os

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"  # prometheus_client reads it when it is imported
_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30)


class Metrics:
    """One process's share of the counts."""

    def __init__(self) -> None:
        own = self._registry = CollectorRegistry()
        self._requests = Counter("bulkhead_requests", "Requests answered", ("route", "role", "status"), registry=own)
        self._seconds = Histogram(
            "bulkhead_request_seconds", "Time to answer", ("route",), buckets=_SECONDS, registry=own
        )
        self._jobs = Counter("bulkhead_jobs", "Scheduled jobs run", ("job", "outcome"), registry=own)

    def count_request(self, route: str, role: str, status: int, seconds: float) -> None:
        """Count an answered request."""
        self._requests.labels(route, role, status).inc()
        self._seconds.labels(route).observe(seconds)

    def count_job(self, job: str, outcome: str) -> None:
        """Count a scheduled job."""
        self._jobs.labels(job, outcome).inc()

    def render(self) -> bytes:
        """Return the sums over all workers, in Prometheus's text format."""
        if FOLDER_VARIABLE not in os.environ:
            return generate_latest(self._registry)
        MultiProcessCollector(everyone := CollectorRegistry())  # type: ignore[no-untyped-call]
        return generate_latest(everyone)
