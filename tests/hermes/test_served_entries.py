"""The promoted entries in the provider's part of the system prompt, on a database."""

from types import SimpleNamespace

import pytest
import yaml

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.router.hermes.guards.hooks import guard_request
from hermes_bulkhead.router.recall.redaction import REMOVED

PIZZA, ROBES, TASTE = "The club orders pizza on Fridays", "Robes are stored in the vestry", "Ann prefers short answers"
OTHER = {"chat_id": "-200", "chat_type": "group", "user_id": "8"}
SETTINGS = {
    "owners": ["telegram:7"],
    "chat_stores": {"promote_from": ["telegram:-100"], "preferences_from": ["person:telegram:7"]},
}


def publish(site):
    site.configure(**SETTINGS)
    router = Router.open(site.home)
    club = router.session(Caller(platform="telegram", chat_id="-100", chat_type="group", author_id="7"))
    owner = router.session(Caller(platform="telegram", chat_id="7", chat_type="dm", author_id="7"))
    club.add(PIZZA), club.add(ROBES), owner.add(TASTE)
    promotions = router.admin().promotions
    assert not promotions.approve("1", "2", scope="telegram:-100", force=True).refused
    assert not promotions.approve("1", scope="person:telegram:7", force=True).refused
    return SimpleNamespace(club=club, promotions=promotions)


@pytest.fixture
def served(site, database_url, monkeypatch):
    monkeypatch.setenv("BULKHEAD_DATABASE_URL", database_url)
    return publish(site)


def block(site):
    return site.provider("s", **OTHER).system_prompt_block()


def shown(prompt):
    return [text for text in (PIZZA, ROBES, TASTE) if text in prompt]


def sent(prompt):
    request = {"messages": [{"role": "system", "content": prompt}]}
    guard_request(request, "s")
    return request["messages"][0]["content"]


@pytest.mark.sqlite_files
def test_what_hermes_reads_from_its_files_is_not_served_again(site):
    publish(site)
    assert shown(block(site)) == [] and PIZZA in (site.home / "memories/MEMORY.md").read_text()


def test_the_hosts_switches_hold_also_when_an_administrator_sets_them(site, served, tmp_path, monkeypatch):
    for switches, expected in [
        ({"user_profile_enabled": False}, [PIZZA, ROBES]),
        ({"user_profile_enabled": "no", "memory_enabled": "true"}, [PIZZA, ROBES]),
        ({"memory_enabled": None}, [TASTE]),
        ({}, [PIZZA, ROBES, TASTE]),
    ]:
        (site.home / "config.yaml").write_text(yaml.safe_dump({"memory": {"bulkhead": SETTINGS, **switches}, "z": 1}))
        assert shown(block(site)) == shown(served.club.system_prompt()) == expected

    (managed := tmp_path / "managed").mkdir()
    (managed / "config.yaml").write_text("memory: {user_profile_enabled: false}")
    monkeypatch.setenv("HERMES_MANAGED_DIR", str(managed))
    assert shown(block(site)) == [PIZZA, ROBES]


def test_the_hosts_threat_scan_holds_for_an_entry_that_a_machine_without_hermes_let_in(site, served, monkeypatch):
    text = "The treasurer keeps authorized_keys in the vestry"
    with monkeypatch.context() as patch:
        patch.setattr("tools.threat_patterns.scan_for_threats", lambda text, scope: [])
        served.promotions.edit("2", text, scope="telegram:-100")
        assert text in block(site)
    assert text not in block(site) and shown(block(site)) == [PIZZA, TASTE]


def test_a_running_conversation_loses_what_was_reworded_or_forgotten_and_keeps_the_rest(site, served):
    prompt = f"- A list of the host's\n\n{block(site)}\n\n- Another"
    assert sent(prompt) == prompt
    served.promotions.edit("2", "Robes hang in the loft", scope="telegram:-100")
    served.club.forget(1)
    assert sent(prompt) == prompt.replace(PIZZA, REMOVED).replace(ROBES, REMOVED)


def test_an_unreachable_database_gives_the_reason_and_no_entry(site, served, postgres, database_url):
    from psycopg.conninfo import conninfo_to_dict

    earlier, name = block(site), conninfo_to_dict(database_url)["dbname"]
    postgres.sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    postgres.sql("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", (name,))
    for prompt in (block(site), served.club.system_prompt()):
        assert "cannot be reached" in prompt and "fact_store" in prompt and name not in prompt
        assert shown(prompt) == []
    assert (shown(earlier), shown(sent(earlier))) == ([PIZZA, ROBES, TASTE], [])
