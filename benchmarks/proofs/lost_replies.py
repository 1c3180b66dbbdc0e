"""A call loses its connection at each of its round trips in turn, just after the server has done the work.

Whatever it then answers must be true, and asking again must lead to the state that one undisturbed call leaves.
"""

import logging
import re
from random import Random

from hermes_bulkhead import BulkheadError, Forgotten, Router
from hermes_bulkhead.benchmarks.proofs import sample
from hermes_bulkhead.benchmarks.proofs.entry_points import ENTRIES, LIBRARY, group
from hermes_bulkhead.benchmarks.proofs.harness import Outcome, Ran
from hermes_bulkhead.benchmarks.proofs.relay import Mode
from hermes_bulkhead.benchmarks.proofs.shared_sample import SharedSample, relayed

WRITES = (
    *("add", "add by a new member", "add in a new chat", "change", "keep_here"),
    *("forget of a promoted fact", "forget of a shared fact"),
    *("bulkhead person erase telegram:1 -y", "bulkhead scopes move telegram:-1 telegram:-3 -y"),
    *("bulkhead scopes destroy telegram:-2 -y", "bulkhead promotions approve 3 --force -y @"),
    *("bulkhead nightly", "bulkhead keys rotate -y", "bulkhead doctor --fix -y", "bulkhead restore ~/backup.zip -y"),
)
READS = (
    *("recall", "search", "facts", "system_prompt", "about", "preview_erasure", "people.show"),
    *("my_memory about_me", "my_memory shares", "/bulkhead me", "bulkhead doctor"),
    *("bulkhead scopes list", "bulkhead person list", "bulkhead promotions list --all", "bulkhead export @"),
)
# How an answer that is not an error says that a part of it is missing.
_ADMITTED = re.compile(
    r"cannot be re|could not be re|not be read|unreached=[1-9]|unreadable(_stores)?\W{1,6}[1-9\"'][^:]|'error'"
)


def lost_replies(site: SharedSample, name: str, then: Mode, most: int) -> Outcome:
    """`then` says whether the database is there again at once, or stays away until the call has ended.

    Of a call with more than `most` round trips, that many are picked at random.
    """
    outcome = Outcome()
    logging.disable(logging.ERROR)
    try:
        with relayed(site.url) as relay:
            router = _warm_router(site)
            before, start = site.state(), relay.trips
            right, trips = ENTRIES[name](router), relay.trips - start
            after, healthy = site.state(), sample.findings(site.home)
            for trip in Random(f"{name} {then}").sample(range(1, trips + 1), min(most, trips)):
                router = _warm_router(site)
                with relay.losing(trip, then):
                    answer = _answer(name, router)
                site.let_leases_run_out()
                said = _verdict(answer)
                outcome.counts[f"lost replies to a {'read' if name in READS else 'write'}: {said}"] += bool(relay.lost)
                if name in READS:
                    whole = _timeless(answer) == _timeless(right) or said != "done" or _ADMITTED.search(str(answer))
                    faults = [] if whole else [f"left something out: {answer}"]
                else:
                    faults = _check_write(site, name, said, before, after)
                    faults += [f"left {found} for doctor" for found in sample.findings(site.home) - healthy]
                if "Internal fault" in str(answer):
                    faults.append(f"crashed: {answer}")
                outcome.failures += [f"{name}, at trip {trip} of {trips}, then {then}: {fault}" for fault in faults]
    finally:
        logging.disable(logging.NOTSET)
    return outcome


def _check_write(site: SharedSample, name: str, said: str, before: frozenset, after: frozenset) -> list[str]:
    faults, state = [], site.state()
    # A change promises nothing about its fact's promoted line, which the night retracts at the latest.
    differing = {each for each in state ^ after if name != "change" or isinstance(each[0], bytes)}
    if said == "done" and differing:
        faults.append(f"said that it was done, but differs by {differing}")
    if said == "database_unreachable" and name in LIBRARY and state != before:
        faults.append("took effect, and did not say that its outcome is unknown")
    if lost := before & after - state:
        faults.append(f"lost {set(lost)}")
    if said != "done":
        _answer(name, Router.open(site.home))
    Router.open(site.home).admin().nightly()
    if (state := site.state()) != after:
        faults.append(f"said {said}, and after a retry and a night differs by {set(state ^ after)}")
    return faults


def _warm_router(site: SharedSample) -> Router:
    site.reset()
    group(router := Router.open(site.home)).facts()
    return router


def _answer(name: str, router: Router) -> object:
    try:
        return ENTRIES[name](router)
    except BulkheadError as error:
        return error


def _verdict(answer: object) -> str:
    if isinstance(answer, BulkheadError):
        return answer.code
    unfinished = (isinstance(answer, Ran) and answer.status) or (isinstance(answer, Forgotten) and not answer.complete)
    return "unfinished" if unfinished else "done"


def _timeless(answer: object) -> str:
    return re.sub(r"\d{4}-\d\d-\d\d[T ][\d:.]+|\d{10}\.\d+", "", str(answer))
