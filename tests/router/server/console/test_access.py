"""Who gets in, and what a page allows a browser to do."""

import time

import pytest

from hermes_bulkhead.router.api.remote import sign_ins
from hermes_bulkhead.router.server.console.pages.index import list_pages

CHAT, FACTS = "/console/chat?scope=telegram:-100", "/console/facts?scope=telegram:-100"
SECRET = "The treasure lies under the oak"


def test_every_page_refuses_a_stranger_and_another_role_before_it_reads_the_body(world, stranger):
    host = {"authorization": f"Bearer {stranger.admin.tokens.create('host').token}"}
    for path in [*list_pages(stranger.admin), "/console/unknown"]:
        for method, body in (("GET", None), ("POST", b"x" * 2**21)):
            assert stranger.client.request(method, path, content=body).status_code == 401
            assert stranger.client.request(method, path, content=body, headers=host).status_code == 403
    assert "Operator token" in stranger.get("/").text


def test_only_an_operator_token_signs_in(stranger):
    assert stranger.sign_in("bulkhead_operator_00").status_code == 401
    refused = stranger.sign_in(stranger.admin.tokens.create("host").token)
    assert (refused.status_code, "another role" in refused.text) == (403, True)
    assert not stranger.client.cookies
    assert stranger.sign_in(f"  {stranger.token.token}\n").status_code == 200


def test_a_token_in_the_header_works_without_a_cookie(stranger):
    stranger.client.headers["authorization"] = f"Bearer {stranger.token.token}"
    assert "Copy your new host token" in stranger.post("/console/tokens", "create", role="host").text


def test_the_cookie_is_hidden_from_scripts_and_other_sites_and_is_stored_nowhere(world, stranger):
    cookie = stranger.sign_in().history[0].headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=strict" in cookie
    assert "Secure" not in cookie
    assert stranger.token.token not in cookie
    secret = stranger.client.cookies["bulkhead_console"]
    assert not world.places_holding(secret)
    assert stranger.client.get("/v1/admin/tokens", headers={"authorization": f"Bearer {secret}"}).status_code == 401
    stranger.client.headers.update({"origin": "https://bot.example", "sec-fetch-site": "same-origin"})
    assert "Secure" in stranger.sign_in().history[0].headers["set-cookie"]


def test_the_cookie_opens_no_route_of_the_api(operator):
    assert operator.client.post("/v1/admin/nightly").status_code == 401


@pytest.mark.parametrize("end", ["sign out", "revoke", "expire"])
def test_a_copy_of_the_cookie_ends_with_the_sign_in(operator, monkeypatch, end):
    copy = {"cookie": f"bulkhead_console={operator.client.cookies['bulkhead_console']}"}
    assert operator.client.get("/console/tokens", headers=copy).status_code == 200
    if end == "sign out":
        operator.post("/", "sign-out")
    elif end == "revoke":
        operator.confirm("/console/tokens", "revoke", id=operator.token.id)
    else:
        later = time.time() + sign_ins.SIGN_IN_SECONDS + 1
        monkeypatch.setattr(time, "time", lambda: later)
    assert operator.client.get("/console/tokens", headers=copy).status_code == 401


@pytest.mark.parametrize(
    ("asked", "reached"),
    [("/console/chats?q=a", "/console/chats?q=a"), ("//other.example/", "/"), ("https://other.example", "/")],
)
def test_a_sign_in_leads_only_to_the_console(stranger, asked, reached):
    form = {"token": stranger.token.token, "next": asked}
    assert stranger.client.post("/console/sign-in", data=form, follow_redirects=False).headers["location"] == reached


@pytest.mark.parametrize(
    "forgery",
    [
        {"csrf": ""},
        {"csrf": "ü" * 64},
        {"headers": {"origin": "http://other.example"}},
        {"headers": {"origin": "null"}},
        {"headers": {"sec-fetch-site": "same-site", "origin": "http://testserver"}},
    ],
)
def test_a_forged_form_does_nothing(operator, forgery):
    assert operator.post("/console/tokens", "create", role="host", **forgery).status_code == 403
    assert len(operator.admin.tokens.list()) == 1


def test_a_form_of_one_sign_in_fails_in_another_and_no_other_site_signs_in(operator):
    earlier = operator.csrf
    operator.sign_in()
    assert operator.post("/console/tokens", "create", role="host", csrf=earlier).status_code == 403
    operator.client.headers["sec-fetch-site"] = "cross-site"
    assert operator.sign_in().status_code == 403


def test_no_response_is_cached_or_may_run_a_script(world, operator):
    world.group().add(SECRET)
    export = operator.post("/console/person?id=telegram:1", "export")
    for response in (operator.post(CHAT, "open"), operator.get("/console/x"), operator.get("/console/sign-in"), export):
        assert response.headers["cache-control"] == "no-store"
        policy = response.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'; style-src 'sha256-")
        assert "script" not in policy
        assert "unsafe" not in policy


def test_facts_show_only_after_an_audited_click_on_their_own_chat(world, operator, monkeypatch):
    world.group().add(SECRET)
    world.group("-200").add(SECRET)
    fact = "/console/fact?scope=telegram:-100&id=1"

    def shown():
        pages = [operator.get(path) for path in (*list_pages(operator.admin), CHAT, FACTS, fact)]
        pages += [operator.post(FACTS, "search", q="oak"), operator.post(FACTS, "why", message="where is the oak?")]
        return sum(SECRET in page.text for page in [*pages, operator.post(fact, "forget")])

    operator.post("/console/chat?scope=telegram:-200", "open")
    assert shown() == 0
    operator.post(CHAT, "open")
    assert [entry.scope for entry in operator.admin.audit(action="view_facts").entries] == [
        "telegram:-100",
        "telegram:-200",
    ]
    assert shown() == 5
    operator.post(CHAT, "close")
    assert SECRET not in operator.get(FACTS).text
    operator.post(CHAT, "open")
    later = time.time() + sign_ins.OPEN_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert SECRET not in operator.get(FACTS).text


def test_facts_stay_hidden_if_the_click_cannot_be_audited(world, operator):
    world.group().add(SECRET)
    world.damage("registry")
    assert operator.post(CHAT, "open").status_code == 503
    assert SECRET not in operator.get(FACTS).text


def test_a_large_form_is_refused(operator):
    assert operator.sign_in("x" * 10_000).status_code == 413
    assert operator.post("/console/tokens", "create", name="x" * 2**20).status_code == 413
