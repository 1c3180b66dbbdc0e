"""Callers that are saved in the registry: those of scheduled jobs, and of sessions that state.db has no chat for."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from ...scopes.caller import Caller
from ...store.records import RecordStore, RecordType
from ...store.text.durations import DAY
from ..core.runtime import Runtime
from .state_db import HostSession


@dataclass(frozen=True)
class Saved:
    """The saved caller of one job or session."""

    id: str
    caller: Caller


JOBS = RecordType("job", Saved)
SESSIONS = RecordType("session", Saved)
_SESSION_SECONDS = 90 * DAY
_SESSION_WAIT = 0.2  # the next turn tries again
_RUN = r"cron_(.+)_\d{8}_\d{6}"


def save_job(runtime: Runtime, job_id: str, caller: Caller, existing: Callable[[], Collection[str]]) -> None:
    """Save a job's caller for as long as the job exists.

    Hermes deletes finished jobs without notice, so their callers are deleted here.
    """
    kept = replace(caller, context="cron", session_id=None, author_name=None)
    runtime.registry.wait_until_free()
    with runtime.registry.write() as registry:
        record_type, alive = registry.records(JOBS), existing()  # asked under the lock, or a new job would seem gone
        for gone in [saved.id for saved in record_type if saved.id not in alive]:
            record_type.delete(gone)
        record_type.put(job_id, Saved(job_id, kept), owner=caller.person)


def jobs(runtime: Runtime) -> dict[str, Caller]:
    """Return the saved caller of each job, by job id."""
    return runtime.registry.look(lambda registry: {saved.id: saved.caller for saved in registry.records(JOBS)})


def of_run(runtime: Runtime, session_id: str) -> Caller | None:
    """Return the caller of one run of a job."""
    if not (run := re.fullmatch(_RUN, session_id)):
        return None
    saved = runtime.registry.look(lambda registry: registry.records(JOBS).get(run[1]))
    return replace(saved.caller, session_id=session_id) if saved else None


def save_session(runtime: Runtime, session_id: str, caller: Caller) -> None:
    """Save a session's caller for 90 days, without their display name."""
    saved = Saved(session_id, replace(caller, author_name=None))
    with runtime.registry.write(_SESSION_WAIT) as registry:
        registry.records(SESSIONS).put(session_id, saved, owner=caller.person, expires=runtime.now + _SESSION_SECONDS)


def bound(runtime: Runtime, sessions: Collection[HostSession]) -> dict[str, Caller]:
    """Return the saved callers of these sessions, by session id."""

    def find(registry: RecordStore) -> dict[str, Caller]:
        found = {}
        for session in unplaced:
            run = session.source == "cron" and re.fullmatch(_RUN, session.id)
            saved = registry.records(JOBS).get(run[1]) if run else registry.records(SESSIONS).get(session.id)
            if saved:
                found[session.id] = saved.caller
        return found

    unplaced = [session for session in sessions if not (session.chat_id and session.session_key)]
    return runtime.registry.look(find) if unplaced else {}
