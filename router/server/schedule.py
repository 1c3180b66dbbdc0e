"""The server's own jobs. They run in its first process, so once however many workers there are.

Of several servers on one database, the first to claim a night runs it.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, tzinfo
from datetime import time as time_of_day

from ...scopes.errors import describe
from ..api.admin import Admin
from ..api.remote.service import Service
from ..api.router import Router
from .metrics import Metrics
from .options import Options

logger = logging.getLogger("hermes_bulkhead")
_LONGEST_SLEEP = 60  # the machine may be suspended, or its clock set

Job = Callable[[float], str]  # takes the time at which it was due, and returns its outcome


@contextmanager
def scheduled(router: Router, options: Options) -> Iterator[None]:
    """Run the jobs on time while the block lasts. At its end, wait for any that is under way."""
    admin, service, metrics = router.admin(), Service(router, options.turn_seconds), Metrics()
    stop, zone, at = threading.Event(), admin.timezone, options.nightly

    def sweep(_: float) -> str:
        service.drop_expired_turns()
        return "ok"

    def night(due: float) -> str:
        return _night(admin) if service.claim_night(due) else "elsewhere"

    def repeat(name: str, job: Job, next_after: Callable[[float], float]) -> None:
        due = next_after(time.time())
        while not stop.wait(max(0, min(_LONGEST_SLEEP, due - time.time()))):
            if time.time() >= due:
                metrics.count_job(name, _run(name, job, due))
                due = next_after(time.time())

    jobs: list[tuple[str, Job, Callable[[float], float]]] = [
        ("sweep", sweep, lambda now: now + min(60, options.turn_seconds))
    ]
    if at:
        jobs.append(("nightly", night, lambda now: next_time(at, zone, now)))
    if options.capture_minutes:
        jobs.append(("capture", lambda _: _capture(admin), lambda now: now + options.capture_minutes * 60))
    threads = [threading.Thread(target=repeat, args=job, name=f"bulkhead-{job[0]}") for job in jobs]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def next_time(at: time_of_day, zone: tzinfo | None, now: float) -> float:
    """Return when the clocks of that zone next show this time."""
    today = datetime.fromtimestamp(now, zone).date()
    times = (datetime.combine(today + timedelta(days), at, zone).timestamp() for days in range(3))
    return next(each for each in times if each > now)


def _run(name: str, job: Job, due: float) -> str:
    try:
        return job(due)
    except Exception as error:
        logger.error("Bulkhead: the scheduled %s failed. %s", name, describe(error))
        return "failed"


def _night(admin: Admin) -> str:
    report = admin.nightly()
    logger.log(
        logging.WARNING if report.failed else logging.INFO, "Bulkhead: nightly run. %s", " ".join(report.lines())
    )
    return "alert" if report.failed else "ok"


def _capture(admin: Admin) -> str:
    report = admin.capture()
    for alert in report.alerts:
        logger.warning("Bulkhead: capture. %s", alert)
    return "ok" if report.quiet else "alert"
