"""All that a home holds, as plain values with their defaults filled in, and what two such readings differ in.

Only the search index is left out, since it is rebuilt from the facts.
"""

import json
import pkgutil
import sys
from functools import cache
from importlib import import_module

from hermes_bulkhead import promotion, router, store
from hermes_bulkhead.store.fact_rows import FACTS
from hermes_bulkhead.store.records import RecordType
from hermes_bulkhead.store.state import STATE, read_state

_WITHOUT_RECORDS = ("hermes_bulkhead.router.server", "hermes_bulkhead.router.hermes", "hermes_bulkhead.router.commands")
_UNUSED = {"review_round": RecordType("review_round", dict)}  # format 1's place in the daily scan, now a counter


@cache
def record_types():
    for package in (store, promotion, router):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.startswith(_WITHOUT_RECORDS):
                import_module(module.name)
    modules = [module for name, module in sys.modules.items() if name.startswith("hermes_bulkhead.")]
    values = (each for module in modules for each in vars(module).values())
    return _UNUSED | {each.name: each for each in values if type(each) is RecordType}


def contents(site):
    """Each value by its place. A store's place holds its opaque name, so a change of naming shows too."""
    catalog, found = site.catalog, {}
    keys = catalog.keyring.load()
    for name in catalog.maintenance.names():
        with catalog.maintenance.checked(name, keys) as copy:
            found |= {f"{name} {place}": value for place, value in _rows(copy, site.now)}
    return found


def _rows(copy, now):
    sealer, rows = copy.sealer, copy.rows
    yield "identity", copy.identity.decode()
    yield "state", _plain(STATE, read_state(rows.meta, sealer))
    for number, body, *_ in rows.all_facts():
        fact, opened = FACTS.unseal(sealer, number, body), copy.as_store(now, copy.scope)
        refs = [opened.ref(fact, version) for version in fact.versions]
        found = all(number in [each.id for each in opened.with_text(version.text)] for version in fact.versions)
        yield f"fact {number}", {"value": _plain(FACTS, fact), "refs": refs, "found by its texts": found}
    for record in rows.all_records():
        if record.kind == "entity probe":  # a part of the index
            continue
        kind, key = record_types()[record.kind], record.key.hex()
        yield (
            f"{record.kind} {key}",
            {
                "value": _plain(kind, kind.unseal(sealer, key, record.body)),
                "position": record.position,
                "owner": record.owner and record.owner.hex(),
                "expires": record.expires,
                "ties": rows.ties(record.kind, record.key),
            },
        )


def _plain(kind, value):
    return value.hex() if isinstance(value, bytes) else json.loads(kind._adapter.dump_json(value))


def differences(known, found, place=""):
    """Where `found` lacks or contradicts what is known. A later release may have more fields and more records."""
    if isinstance(known, dict) and isinstance(found, dict):
        for key, value in known.items():
            yield from differences(value, found[key], f"{place}/{key}") if key in found else [f"{place}/{key} is gone"]
    elif isinstance(known, list) and isinstance(found, list) and len(known) == len(found):
        for number, pair in enumerate(zip(known, found, strict=True)):
            yield from differences(*pair, f"{place}/{number}")
    elif known != found:
        yield f"{place} was {known!r} and is {found!r}"


def save(path, values):
    lines = (f"{json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}" for key, value in values.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
