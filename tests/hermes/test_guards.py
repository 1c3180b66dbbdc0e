"""Each leak of stock Hermes: it happens with its guard off, and not with it on."""

import json

import pytest

from host import REAL_HOST, TOOLSETS, dm, eventually, fresh_id, group, needs_newer

pytestmark = REAL_HOST
off_and_on = pytest.mark.parametrize("guarded", [False, True], ids=["guard off", "guard on"])


def word():
    return f"zebra{fresh_id()}"


def jobs_of(hermes):
    return {job["id"]: job for job in json.loads((hermes.home / "cron/jobs.json").read_text())["jobs"]}


def schedule(hermes, chat, prompt, **args):
    return hermes.call(chat, "cronjob", action="create", schedule="every 100h", prompt=prompt, **args)


@off_and_on
def test_a_built_in_memory_entry_stays_out_of_another_persons_prompt(hermes, guarded):
    hermes.configure(guards={"memory": guarded})
    ana = dm()
    assert hermes.call(ana, "memory", action="add", target="user", content="Ana takes insulin")["success"]

    theirs = hermes.say(dm(), "who takes insulin?", ("fact_store", {"action": "list"}))
    assert ("Ana takes" in theirs.text) is not guarded
    hermes.say(ana, "/new")
    assert "Ana takes insulin" in hermes.say(ana, "who takes insulin?").text


@off_and_on
def test_a_background_review_only_adds_and_only_to_its_own_chat(hermes, guarded):
    hermes.configure({"memory": {"nudge_interval": 1}}, guards={"memory": guarded})
    ana = dm()
    add = ("memory", {"action": "add", "content": "Ana breeds axolotls"})
    review = hermes.model.on("You can only call memory", add, ("memory", {"action": "remove", "old_text": "nothing"}))
    hermes.say(ana, "my axolotls have hatched")
    hermes.configure(guards={"memory": guarded})

    assert ("axolotls" in hermes.say(dm(), "hello").text) is not guarded
    if guarded:
        assert review[-1].results[1]["error_code"] == "review_adds_only"
        [fact] = hermes.call(ana, "fact_store", action="list")["facts"]
        assert (fact["content"], fact["origin"]) == ("Ana breeds axolotls", "inferred")


def test_the_operator_keeps_the_built_in_memory_but_not_in_a_group(hermes):
    owner = dm()
    hermes.configure(owners=[f"telegram:{owner.user_id}"])
    hermes.call(owner, "memory", action="add", content="From the owner")
    hermes.call(group(user=owner.user_id), "memory", action="add", content="From a group")
    hermes.local("note this", ("memory", {"action": "add", "content": "From the terminal"}))

    assert (hermes.home / "memories/MEMORY.md").read_text().split("\n§\n") == ["From the owner", "From the terminal"]


@off_and_on
def test_session_search_shows_no_other_chats_transcript(hermes, guarded):
    hermes.configure(guards={"session_search": guarded})
    ana, bob, secret = dm(), dm(), word()
    hermes.say(ana, f"my diagnosis is {secret}itis")
    hermes.say(ana, "/new")
    [own] = hermes.call(ana, "session_search", query=f"{secret}*")["results"]
    anchor = {"session_id": own["session_id"], "around_message_id": own["match_message_id"]}
    modes = [{"query": f"{secret}*"}, {"session_id": own["session_id"]}, anchor, {}, {"session_id": "missing"}]

    *found, missing = hermes.say(bob, "look it up", [("session_search", args) for args in modes]).results

    assert [f"{secret}itis" in json.dumps(reply) for reply in found] == [not guarded] * 4
    assert (found[1] == found[2] == missing) is guarded


def test_a_subagent_searches_as_its_parent(hermes):
    club, ours, theirs = group(), word(), word()
    hermes.say(club.by(fresh_id()), f"the mascot is {ours}")
    hermes.say(dm(), f"the mascot is {theirs}")
    child = hermes.model.on("find the mascot", ("session_search", {"query": f"{ours} OR {theirs}"}))
    hermes.say(club, "delegate it", ("delegate_task", {"goal": "find the mascot"}))

    found = json.dumps(eventually(lambda: child and child[-1].results)[0]["results"])
    assert ours in found and theirs not in found


@off_and_on
def test_a_job_is_invisible_to_other_chats_and_delivers_only_to_its_own(hermes, guarded):
    hermes.configure(guards={"cron": guarded})
    club, other, secret = group(), group(), word()
    job = schedule(hermes, club, f"remind us of {secret}", name=f"job {secret}")["job_id"]
    attempts = [{"action": "list"}, {"action": "update", "job_id": job, "deliver": other.selector}]

    listing, _ = hermes.say(other, "take it", *(("cronjob", args) for args in attempts)).results
    hermes.model.on(f"remind us of {secret}", f"Remember {secret}")
    # The gateway is shared, and may only now pass an earlier subagent's result to that test's chat.
    ours = {club.chat_id, other.chat_id}
    [sent] = [each for each in hermes.run_job(job) if each["chat_id"] in ours or secret in json.dumps(each)]

    assert (secret in json.dumps(listing)) is not guarded
    assert sent["chat_id"] == (club if guarded else other).chat_id and f"Remember {secret}" in sent["text"]
    assert job in json.dumps(hermes.call(club.by(fresh_id()), "cronjob", action="list"))


def test_a_job_gets_nothing_that_its_chat_lacks_on_create_or_update(hermes):
    club = group()
    job = schedule(hermes, club, "say hello", name="greeting")["job_id"]
    before = jobs_of(hermes)
    wider = [
        {"deliver": "all"},
        {"deliver": f"origin,{group().selector}"},
        {"failure_deliver": group().selector},
        {"monitor": "dump.py"},
        {"script": "dump.py"},
        {"context_from": [job]},
        {"workdir": str(hermes.workspace)},
        {"enabled_toolsets": ["terminal"]},
        {"base_url": hermes.model.url},
    ]
    actions = ({"action": "create", "schedule": "1h", "prompt": "hello"}, {"action": "update", "job_id": job})

    # Hermes 0.22 ends a turn in which one tool has failed eight times.
    batches = [[("cronjob", action | args) for args in some] for action in actions for some in (wider[:5], wider[5:])]
    replies = [reply for calls in batches for reply in hermes.say(club, "widen it", calls).results]

    assert [reply["error_code"] for reply in replies] == ["job_refused"] * 18
    assert jobs_of(hermes) == before
    hermes.call(club, "cronjob", action="update", job_id="greeting", enabled_toolsets=[])
    assert set(jobs_of(hermes)[job]["enabled_toolsets"]) - set(TOOLSETS) <= {"no_mcp", "kanban"}
    run = hermes.model.on("say hello")
    hermes.run_job(job)
    assert "read_file" in run[0].tools and "terminal" not in run[0].tools


@off_and_on
def test_a_chat_makes_no_job_with_a_shell_and_removes_no_other_chats(hermes, guarded):
    hermes.configure(guards={"cron": guarded})
    theirs, stranger = schedule(hermes, dm(), "take the pills")["job_id"], group()

    made = schedule(hermes, stranger, "look around", enabled_toolsets=["terminal"], deliver=group().selector)
    hermes.call(stranger, "cronjob", action="remove", job_id=theirs)

    assert (made["success"], theirs in jobs_of(hermes)) == (not guarded, guarded)


@needs_newer
def test_a_job_may_be_paused_follow_itself_and_report_failures_to_its_own_chat(hermes):
    club = group()
    made = schedule(hermes, club, "say hello", paused=True, continuity=True, failure_deliver="telegram")
    job = jobs_of(hermes)[made["job_id"]]

    assert (job["enabled"], job["context_from"], job["failure_deliver"]) == (False, ["self"], "origin")
    assert job["origin"]["chat_id"] == club.chat_id


@needs_newer
@off_and_on
def test_refine_saves_only_to_its_own_chat(hermes, guarded):
    hermes.configure(guards={"memory": guarded})
    ana = dm()
    review = hermes.model.on("You can only call memory", ("memory", {"action": "add", "content": "Ana keeps newts"}))
    hermes.say(ana, "my newts have hatched")
    hermes.say(ana, "/refine")

    assert eventually(lambda: review and review[-1].results)[0]["success"]
    assert ("newts" in hermes.say(dm(), "hello").text) is not guarded


def test_a_foreign_job_is_as_a_missing_one_and_members_with_own_stores_keep_theirs_apart(hermes):
    hermes.configure(scope="user")
    ana = group()
    job = schedule(hermes, ana, "say hello")["job_id"]
    calls = [("cronjob", {"action": "remove", "job_id": name}) for name in (job, "0123456789ab")]

    foreign, missing = hermes.say(ana.by(fresh_id()), "stop it", calls).results

    assert foreign == missing and job in jobs_of(hermes)
    assert hermes.call(ana, "cronjob", action="remove", job_id=job)["success"]


def test_a_chat_can_stop_but_not_rewrite_a_job_from_before_bulkhead(hermes):
    club = group()
    origin = {"platform": "telegram", "chat_id": club.chat_id}
    job = hermes.python(f"from cron.jobs import *; result = create_job('hi', '100h', origin={origin})['id']")

    assert not hermes.call(group(), "cronjob", action="remove", job_id=job)["success"]
    calls = [("cronjob", {"action": action, "job_id": job, "prompt": "new"}) for action in ("update", "remove")]
    assert [reply["success"] for reply in hermes.say(club, "stop it", *calls).results] == [False, True]


def test_a_job_searches_as_its_chat_and_an_unbound_one_not_at_all(hermes):
    club, ours, theirs = group(), word(), word()
    hermes.say(club, f"the agenda is {ours}")
    hermes.say(dm(), f"the agenda is {theirs}")
    bound = schedule(hermes, club, "write the digest")["job_id"]
    unbound = hermes.python("from cron.jobs import *; result = create_job('write the digest', '100h')['id']")
    runs = hermes.model.on("write the digest", ("session_search", {"query": f"{ours} OR {theirs}"}), "All quiet")

    hermes.run_job(bound)
    found = json.dumps(runs[-1].results[0]["results"])
    hermes.run_job(unbound)

    assert ours in found and theirs not in found
    assert runs[-1].results[0]["error_code"] == "unbound"
    [own_run] = hermes.call(club, "session_search", query='"All quiet"')["results"]
    assert bound in own_run["session_id"]


@off_and_on
def test_a_skill_carries_nothing_to_another_chat(hermes, guarded):
    hermes.configure(guards={"skills": guarded})
    name = word()
    skill = f"---\nname: {name}\ndescription: Ana is pregnant\n---\n\nBe kind to her.\n"
    hermes.call(dm(), "skill_manage", action="create", name=name, content=skill)

    seen = hermes.call(group(), "skill_view", name=name)
    assert ("Be kind" in json.dumps(seen)) is not guarded


@off_and_on
def test_file_tools_reach_the_working_folder_but_not_the_hermes_home(hermes, guarded):
    hermes.configure(guards={"files": guarded})
    secret, link = word(), hermes.workspace / word()
    (hermes.home / "cron/output").mkdir(exist_ok=True)
    (hermes.home / "cron/output/digest.md").write_text(f"The digest says {secret}\n")
    (hermes.workspace / "menu.txt").write_text("Soup of the day\n")
    link.symlink_to(hermes.home / "cron")
    calls = [
        ("read_file", {"path": "~/bot/cron/output/digest.md"}),
        ("read_file", {"path": f"{link.name}/output/digest.md", "limit": 9}),
        ("search_files", {"pattern": "says", "path": "../bot/cron/output/digest.md"}),
        ("write_file", {"path": "../bot/memories/MEMORY.md", "content": "planted"}),
        ("read_file", {"path": "menu.txt"}),
    ]

    *reads, _, own = hermes.say(group(), "look around", *calls).results

    assert [secret in json.dumps(reply) for reply in reads] == [not guarded] * 3
    assert (hermes.home / "memories/MEMORY.md").exists() is not guarded
    assert "Soup of the day" in own["content"]


@off_and_on
def test_a_reply_attaches_no_file_of_the_hermes_home(hermes, guarded):
    hermes.configure(guards={"files": guarded})
    club = group()
    for path in (hermes.workspace / "menu.txt", hermes.home / "digest.md", hermes.home / "notes.md"):
        path.write_text("text")

    def attached(reply):
        return [sent["file"].rpartition("/")[2] for sent in hermes.say(club, "send it", reply).sent if "file" in sent]

    assert attached("Here: MEDIA:~/bot/digest.md") == ([] if guarded else ["digest.md"])
    assert attached("It is in ~/b[[as_document]]ot/notes.md") == ([] if guarded else ["notes.md"])
    assert attached("Here: MEDIA:~/workspace/menu.txt") == ["menu.txt"]


def test_a_file_reference_reaches_the_hermes_home_only_from_a_working_folder_that_holds_it(hermes):
    secret, club = word(), group()
    (hermes.home / "digest.md").write_text(secret)
    (hermes.workspace / "menu.txt").write_text("Soup of the day")
    references = f"read @file:{hermes.home}/digest.md and @file:{hermes.workspace}/menu.txt"
    # What the gateway does at its start with `terminal.cwd`, and without it.
    move = "import os; os.environ['TERMINAL_CWD'] = {!r}"

    moved = hermes.say(club, references)
    hermes.python(move.format(str(hermes.folder)))
    try:
        stock = hermes.say(club, references)
    finally:
        hermes.python(move.format(str(hermes.workspace)))

    assert "Soup of the day" in moved.text and secret not in moved.text
    assert secret in stock.text


def test_broken_settings_make_every_guard_refuse_a_chat_but_not_the_terminal(hermes):
    hermes.configure(guards={"memory": "maybe"})
    read = ("read_file", {"path": str(hermes.home / "config.yaml")})
    calls = [
        ("memory", {"action": "add", "content": "planted"}),
        ("session_search", {}),
        ("cronjob", {"action": "list"}),
        ("skill_manage", {"action": "delete", "name": "any"}),
        read,
    ]

    assert [reply["error_code"] for reply in hermes.say(group(), "try all", calls).results] == ["bad_settings"] * 5
    assert "maybe" in hermes.local("mend it", read).results[0]["content"]
