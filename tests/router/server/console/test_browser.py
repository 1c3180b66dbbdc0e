"""Each page's main job in headless Chromium, against `bulkhead serve` with the chats of `make console`."""

import json
import os
import re
import runpy
import shutil
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from playwright.sync_api import expect, sync_playwright

from hermes_bulkhead import Router
from hermes_bulkhead.benchmarks.proofs.serving import Served
from world import World, group

pytestmark = pytest.mark.xdist_group("browser")

NAME = '<img src=x onerror=alert(1)> & "Friends"'
MARKUP = "The banner says </textarea><b>hello</b> {{ 7*7 }} " + "w" * 90
SIZES = {"phone": {"width": 360, "height": 740}, "desktop": {"width": 1280, "height": 800}}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip)("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, "--disable-gpu"])


@pytest.fixture(scope="module")
def filled(request, browser, module_backend, tmp_path_factory):
    world = World(tmp_path_factory.mktemp("filled"))
    (world.home / "config.yaml").unlink()  # which would make it a Hermes home
    return world, runpy.run_path(str(request.config.rootpath / "examples" / "console.py"))["fill"](world.home)


@pytest.fixture(scope="module", params=SIZES)
def site(request, browser, filled, tmp_path_factory):
    """A home and a server for each width. No test needs what another leaves, or spoils what another needs."""
    world, token = filled[0].copy(tmp_path_factory.mktemp("console") / "home"), filled[1]
    router = Router.open(world.home)
    chat = router.session(group("-77", "7", chat_name=NAME, author_name="<i>Eve</i>"))
    chat.add(MARKUP)
    with patch.dict(os.environ, world.secrets):
        served = Served(world.home)
    with served, browser.new_context(base_url=served.url, viewport=SIZES[request.param]) as context:
        yield SimpleNamespace(page=context.new_page(), token=token, world=world, router=router, admin=router.admin())


@pytest.fixture
def page(site):
    """A signed-in page. Every page that loads in it must fit its width, run nothing and load nothing else."""
    page, faults = site.page, []
    watchers = {
        "dialog": lambda dialog: (faults.append("a script ran"), dialog.dismiss()),
        "console": lambda message: "Content Security" in message.text and faults.append(message.text),
        "request": lambda sent: sent.is_navigation_request() or faults.append(sent.url),
    }
    for event, watcher in watchers.items():
        page.on(event, watcher)
    if page.goto("/console/tokens").status == 401:
        page.get_by_label("Operator token").fill(site.token)
        press(page, "Sign in")
    yield page
    for event, watcher in watchers.items():
        page.remove_listener(event, watcher)
    assert not faults


def press(page, name, within=None, role="button"):
    with page.expect_navigation():
        (within or page).get_by_role(role, name=name).first.click()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert page.locator("main img, main script, main b:text-is('hello'), main i").count() == 0


def go(page, *links):
    press(page, links[0], page.get_by_label("Console"), "link")
    for link in links[1:]:
        press(page, link, page.get_by_role("main"), "link")


def says(page, text):
    expect(page.get_by_role("main")).to_contain_text(text)


def shared(site):
    return site.world.memory_md()


def test_the_overview_shows_the_nights_the_file_and_each_fix(site, page):
    [key] = site.world.home.rglob("master.key")
    key.chmod(0o644)
    go(page, "Overview")
    expect(page.get_by_role("img", name=re.compile(r"[1-9]\d* entries promoted"))).to_be_visible()
    says(page, f"{len(shared(site))} of 2,200 characters")
    says(page, "To fix:")
    press(page, "Fix what is safe")
    press(page, "Fix")
    expect(page.locator("#health")).not_to_contain_text("master.key")
    if not site.world.database:  # the tests' server does not sync, of which doctor warns
        says(page, "All is well")
    assert key.stat().st_mode & 0o077 == 0
    press(page, "Run the night now")
    press(page, "Run the night")
    expect(page.get_by_role("status")).to_contain_text("3 promoted")
    press(page, f"{len(site.admin.promotions.list(pending=True).promotions)} waiting for you", role="link")
    expect(page.get_by_role("heading", level=1)).to_have_text("Review")


def test_a_chat_is_found_promoted_moved_and_destroyed(site, page):
    go(page, "Chats")
    says(page, NAME)
    page.get_by_label("Name or id").fill("ROWING")
    page.get_by_label("Sort by").select_option("Name")
    press(page, "Search")
    expect(page.get_by_role("listitem")).to_have_count(1)
    press(page, "Promote")
    press(page, "Promote")
    assert "telegram:-1001522930418" in (site.world.home / "config.yaml").read_text()
    press(page, "Riverside Rowing", role="link")
    press(page, "Stop promoting")
    press(page, "Stop promoting")
    page.get_by_label("New id").fill("telegram:-555")
    press(page, "Move")
    says(page, "Its 5 facts will go to a new store")
    press(page, "Move")
    assert site.admin.scopes.show("telegram:-555").facts == 5
    press(page, "Destroy")
    press(page, "Cancel", role="link")
    press(page, "Destroy")
    press(page, "Destroy")
    says(page, "Destroyed 5 facts")
    assert not site.router.session(group("-555")).facts()


def test_a_chats_facts_are_opened_searched_added_edited_traced_and_forgotten(site, page):
    go(page, "Chats", NAME)
    expect(page.get_by_role("main")).not_to_contain_text("banner")
    press(page, "Show the facts")
    says(page, MARKUP)
    for text in ("Practice starts at 6pm", "Practice starts at 7pm"):
        press(page, "Facts", role="link")
        page.get_by_text("Add a fact").click()
        page.get_by_label("One fact").fill(text)
        press(page, "Add")
    expect(page.get_by_role("alert")).to_contain_text("Practice starts at 6pm")
    page.get_by_label("Text").fill("Parking is behind the gym")
    press(page, "Save")
    expect(page.get_by_role("listitem")).to_contain_text(["Parking is behind the gym", "Practice starts at 7pm"])
    press(page, "Try a message", role="link")
    page.get_by_label("Message").fill("when does practise start")
    press(page, "Try it")
    expect(page.get_by_role("listitem").filter(has_text="Practice starts at 6pm")).to_contain_text("Recalled")
    press(page, "Facts", role="link")
    page.get_by_label("Search the facts").fill("banner")
    press(page, "Search")
    press(page, "The banner", role="link")
    expect(page.get_by_label("Text")).to_have_value(MARKUP)
    press(page, "Forget")
    says(page, MARKUP)
    press(page, "Forget")
    assert MARKUP not in [fact.text for fact in site.admin.facts.list("telegram:-77")]


def test_several_candidates_are_approved_at_once_and_one_is_rejected(site, page):
    go(page, "Review")
    says(page, "Tomás runs the welding inductions, ask him")
    page.get_by_label("Tomás runs the welding").check()
    page.get_by_label("Elif keeps the keys").check()
    press(page, "Approve selected")
    assert "welding" in shared(site)
    assert "wood store" in shared(site)
    page.get_by_label("Kofi repairs").check()
    press(page, "Reject")
    press(page, "Reject")
    says(page, "Nothing waits for you")
    assert "Kofi" not in shared(site)
    press(page, "Held back", role="link")
    kiln = page.get_by_role("article").filter(has_text="The kiln")
    expect(kiln).to_contain_text("What it lacks")
    expect(kiln).to_contain_text("near miss")


def test_an_entry_shows_its_chat_and_is_retracted(site, page):
    go(page, "Shared")
    entry = page.get_by_role("listitem").filter(has_text="Spare fuses")
    expect(entry).to_contain_text("Makerspace Volunteers")
    press(page, "Retract", entry)
    assert "Spare fuses" in shared(site)
    press(page, "Retract")
    assert "Spare fuses" not in shared(site)


def test_a_person_is_exported_linked_and_erased(site, page):
    go(page, "People")
    page.get_by_label("Name or id").fill("omar")
    press(page, "Search")
    press(page, "Omar", role="link")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download their data").click()
    assert "walnuts" in json.dumps(json.loads(download.value.path().read_text(encoding="utf-8")))
    page.get_by_label("Their other account").fill("discord:687203559104577541")
    press(page, "Link")
    says(page, "(Sam)")
    press(page, "Link")
    assert site.admin.people.show("telegram:39047726").linked == ("discord:687203559104577541",)
    press(page, "Unlink")
    press(page, "Erase")
    says(page, re.compile(r"This erases [1-9] fact"))
    press(page, "Erase")
    assert not site.admin.people.list(search="omar").people


def test_the_audit_trail_is_paged_and_filtered(site, page):
    go(page, "Audit", "Next")
    says(page, "Page 2")
    page.get_by_text("Filter").click()
    page.get_by_label("Chat", exact=True).fill("telegram:-4188203371")
    page.get_by_label("Action").fill("Add")
    press(page, "Apply")
    expect(page.get_by_role("listitem")).to_contain_text(["Flat 4B"] * 2)
    expect(page.get_by_role("listitem")).to_have_count(2)


def test_a_token_is_made_and_revoked_by_keyboard(site, page):
    def tab_to(name):
        for _ in range(40):
            page.keyboard.press("Tab")
            if name in page.evaluate("document.activeElement.name || document.activeElement.textContent"):
                return
        pytest.fail(f"Tab does not reach {name}")

    def enter():
        with page.expect_navigation():
            page.keyboard.press("Enter")

    def status():
        return page.request.get("/openapi.json", headers={"authorization": f"Bearer {token}"}).status

    tab_to("name")
    page.keyboard.type("<i>New</i>")
    enter()
    token = page.locator(".secret").inner_text()
    assert status() == 200
    tab_to("Revoke… <i>New</i>")
    enter()
    tab_to("Revoke")
    enter()
    assert status() == 401


def test_the_theme_follows_the_device_until_one_is_chosen(page):
    def is_dark():
        return int(re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]) < 128

    assert not is_dark()
    page.emulate_media(color_scheme="dark")
    assert is_dark()
    press(page, "Light theme")
    assert not is_dark()
    press(page, "Sign out")
    expect(page.get_by_label("Operator token")).to_be_visible()
