import json
import sqlite3
from datetime import UTC, datetime

import pytest
from old_files import facts_in, live

from hermes_bulkhead.router.transfer.times import parse_time
from world import texts, tool

FEBRUARY = datetime(2026, 2, 1, tzinfo=UTC).timestamp()
SHEET = 'content,tags,created_at\n"Café opens at 8, mostly","food, hours",1 Feb 2026\nParking is free,,2026-02-01\n'
MEMORIES = [
    {"id": "3f1c", "memory": "Is vegetarian", "user_id": "111", "categories": ["food"], "hash": "x", "metadata": None},
    {"id": "9a2e", "memory": "Lives in Oslo", "user_id": "222", "created_at": "2026-01-31T16:00:00.000000-08:00"},
    {"id": "77b0", "memory": "Is on a diet", "user_id": "111", "expiration_date": "2020-01-01"},
]
GRAPH = [
    {"type": "entity", "name": "Mira", "entityType": "person", "observations": ["Keeps bees", "Mira sings"]},
    {"type": "entity", "name": "Teo_Ray", "observations": ["Keeps bees"]},
    {"type": "entity", "name": "vox_api", "entityType": "service", "observations": []},
    {"type": "relation", "from": "Mira", "to": "vox_api", "relationType": "works_on"},
]


def as_lines(rows):
    return "\n".join(map(json.dumps, rows))


@pytest.fixture
def take(world, tmp_path):
    def run(command, content, *more, name="file", scope="space:notes"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return world.cli("import", command, tmp_path / name, "--scope", scope, "--json", "--yes", *more)

    return run


@pytest.mark.parametrize(
    "content",
    [
        SHEET,
        "```csv\n" + SHEET.replace("é ", "e\u0301\xa0") + "```",
        SHEET.replace("\n", "\r\n").encode("utf-8-sig"),
        "Club facts;;\n;;\nContent;Tags;Created at\nCafé opens at 8, mostly;food, hours;01.02.2026\n;;\n"
        "Parking is free;N/A;01-Feb-26\n",
        "text\ttags\tcreatedAt\nCafé opens at 8, mostly\tfood, hours\tFeb 1, 2026\nParking is free\t\t2026/2/1".encode(
            "utf-16"
        ),
    ],
    ids=["clean", "pasted", "windows", "semicolons", "tabs"],
)
def test_a_sheet_reads_the_same_however_it_was_saved(world, take, content):
    assert take("csv", content).code == 0
    assert [(fact.text, fact.tags, fact.created_at) for fact in facts_in(world, "space:notes").values()] == [
        ("Café opens at 8, mostly", "food, hours", FEBRUARY),
        ("Parking is free", "", FEBRUARY),
    ]


def test_a_sheet_may_have_one_column_or_a_column_of_subjects(world, take):
    take("csv", 'fact\nTea, then cake\n"Two\nlines"\n')
    take("csv", "Name,Fact,Trust\nMara,Allergic to peanuts,80%\nTeo,Allergic to peanuts,\n")
    assert live(world, "space:notes") == [
        "Tea, then cake",
        "Two\nlines",
        "Mara: Allergic to peanuts",
        "Teo: Allergic to peanuts",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("content,created_at\nTea,01/02/2026", "line 2: created_at: is 01/02/2026"),
        ("content,created_at\nTea,46054", "line 2: created_at: should be a date"),
        ("content,tags\nTea\nCafé,food".encode("cp1252"), "line 3: it is not UTF-8"),
        ("content,tags\nTea, then cake,food", "line 2: it has more cells"),
        ('content,tags\nTea,food\n"Cake,food\nMilk,food', "line 3: it is not valid CSV"),
        ("content,tags\n,food", 'line 2: it has no "content"'),
        ("content,Content\nTea,Cake", "two columns"),
        ("Tea,food", 'no column is named "content"'),
        ("Name,Tags\nMara,food", 'no column is named "content"'),
        ("Name,Diet,user_id\nMara,vegan,1\nTeo,none,2", "several users"),
        ("content,user_id\nIs vegan,1\nIs tall,2", "import mem0"),
        (b"PK\x03\x04\0\0", "Save a sheet as CSV"),
    ],
)
def test_a_sheet_that_cannot_be_read_for_sure_is_refused_with_the_cause(world, take, content, cause):
    assert cause in take("csv", content).json["error"]
    assert world.is_untouched()


@pytest.mark.parametrize(("first", "other"), [("01/02/2026", "25/01/2026"), ("2/1/26", "1/25/26")])
def test_one_date_shows_whether_the_day_comes_first_in_all(world, take, first, other):
    take("csv", f"content,created_at\nTea,{first}\nCake,{other}")
    assert facts_in(world, "space:notes")[1].created_at == FEBRUARY


def test_times_are_read_as_people_and_programs_write_them():
    written = [
        "1 February 2026 14:30",
        "February 1st, 2026 at 2:30 PM",
        "Sun, 01 Feb 2026 14:30:00 GMT",
        "1. Februar 2026, 15:30 +01:00",
        "2026-02-01 14:30:00 UTC",
        "1 февраля 2026 14:30",
        "2026年2月1日 14:30",
    ]
    assert [parse_time(text, None) - FEBRUARY for text in written] == [14.5 * 3600] * len(written)
    for text in ("Feb 2026", "1 Feb", "31 Feb 2026", "1 Feb 2026 14:30 PST", "soon"):
        with pytest.raises(ValueError, match="should be a date"):
            parse_time(text, None)


@pytest.mark.parametrize(
    "content",
    [
        '[{"content": "Tea"}, {"text": "Cake"}]',
        json.dumps([{"content": "Tea"}, "Cake"], indent=2),
        '{"facts": [{"content": "Tea"}, {"content": "Cake"}]}',
        '{\n "content": "Tea"\n}\n{\n "content": "Cake"\n}\n',
    ],
)
def test_json_may_be_an_array_or_spread_over_lines(world, take, content):
    assert take("jsonl", content).code == 0
    assert live(world, "space:notes") == ["Tea", "Cake"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[{"content": "Tea"}, {"id": 2}]', "item 2: it has no"),
        ('[{"content": "Tea"}, 5]', "item 2: it is neither"),
        ('[{"content": "\\ud800"}]', "item 1:"),
        ('[\n{"content": "Tea"},\n{"content": ', "line 3: it is not JSON"),
        ("[" * 100_000, "nested too deeply"),  # later Pythons go deeper
    ],
    ids=range(5),
)
def test_a_bad_item_of_an_array_is_named(world, take, content, cause):
    assert cause in take("jsonl", content).json["error"]
    assert world.is_untouched()


@pytest.mark.parametrize("content", [as_lines(GRAPH), json.dumps({"entities": GRAPH[:3], "relations": GRAPH[3:]})])
def test_the_mcp_memory_servers_graph_keeps_its_entities(world, take, content):
    assert take("jsonl", content, scope="telegram:-100").code == 0
    assert live(world, "telegram:-100") == [
        "Mira: Keeps bees",
        "Mira sings",
        "Teo Ray: Keeps bees",
        "vox_api: service",
        "Mira works on vox_api",
    ]
    assert facts_in(world, "telegram:-100")[5].declared == ("Mira", "vox_api")
    assert tool(world.group(), "probe", entity="Mira")["count"] == 3


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"results": MEMORIES, "relations": [{"source": "111", "relationship": "is", "target": "x"}]}),
        json.dumps(MEMORIES, indent=2).replace("user_id", "userId"),
        as_lines(MEMORIES),
        "memory,user_id,created_at\nIs vegetarian,111,\nLives in Oslo,222,2026-02-01",
    ],
    ids=["results", "array", "lines", "csv"],
)
def test_two_users_of_mem0_never_land_in_one_store(world, take, content):
    refused = take("mem0", content).json
    assert (refused["error_code"], "111 (1), 222 (1)" in refused["error"]) == ("several_users", True)
    assert world.is_untouched()
    assert take("mem0", content, scope="person:telegram:{user}").code == 0
    assert (texts(world.dm("111").facts()), texts(world.dm("222").facts())) == (["Is vegetarian"], ["Lives in Oslo"])
    assert facts_in(world, "person:telegram:222")[1].created_at == FEBRUARY
    take("mem0", content, "--user", "222")
    assert live(world, "space:notes") == ["222: Lives in Oslo"]


def test_what_mem0_holds_beside_its_users_memories_is_named(world, take):
    page = {"next": "?page=2", "results": [*MEMORIES, {"memory": "Be brief", "agent_id": "coach"}]}
    said = take("mem0", json.dumps(page), scope="person:telegram:{user}").err
    assert all(words in said for words in ("1 row(s) that have expired", "one page", "agent:coach (1)", "hash"))
    assert live(world, "person:telegram:111") == ["Is vegetarian"]
    take("mem0", json.dumps(page), "--user", "agent:coach")
    assert live(world, "space:notes") == ["Be brief"]


@pytest.mark.parametrize("row", [{"user_id": "-100"}, {"user_id": "1:5"}, {"user_id": "5", "memory": "long " * 300}])
def test_one_bad_user_or_row_keeps_every_user_out(world, take, row):
    assert take("mem0", as_lines([*MEMORIES, {"memory": "Is tall"} | row]), scope="telegram:{user}").code == 1
    assert world.stores() == []


def test_the_library_imports_the_same_files(world, tmp_path):
    imports = world.router.admin().imports
    (tmp_path / "a.csv").write_text(SHEET.replace("2026", "2025"), "utf-8")
    (tmp_path / "b.json").write_text(json.dumps(MEMORIES))
    plans = [
        imports.plan_csv(tmp_path / "a.csv", scope="profile"),
        imports.plan_mem0(tmp_path / "b.json", scope="profile", user="111"),
        *imports.plan_mem0_users(tmp_path / "b.json", scope="telegram:{user}"),
    ]
    assert [imports.load(plan).facts for plan in plans] == [2, 1, 1, 1]


@pytest.mark.parametrize(
    ("right", "name", "content", "wrong"),
    [
        ("csv", "a.csv", "who,what\nAnn,tea", "markdown jsonl holographic"),
        ("csv", "a.md", SHEET, "markdown jsonl"),
        ("jsonl", "a.txt", '[\n  {"content": "Tea"}\n]', "markdown csv holographic"),
        ("jsonl", "a.jsonl", as_lines(GRAPH), "markdown csv mem0"),
        ("mem0", "a.json", json.dumps({"results": MEMORIES[:1]}), "jsonl markdown csv"),
        ("mem0", "a.json", '[{"text": "Tea", "user_id": 1}, {"text": "Cake", "user_id": 2}]', "jsonl"),
        ("markdown", "a.md", "# Text\n- Tea, cake", "jsonl csv mem0 holographic"),
    ],
    ids=range(7),
)
def test_a_file_for_another_command_is_refused_and_that_command_is_named(world, take, right, name, content, wrong):
    for command in wrong.split():
        assert f"`bulkhead import {right} " in take(command, content, name=name).json["error"]
    assert world.is_untouched()


def test_a_database_is_sent_to_holographic(take, tmp_path):
    database = sqlite3.connect(tmp_path / "old.db")
    database.execute("create table facts (content)")
    database.close()
    assert "import holographic" in take("jsonl", (tmp_path / "old.db").read_bytes()).json["error"]


def test_a_list_of_members_gives_a_fact_for_each_row(world, take):
    sheet = "Members;;;\nName;Role;Allergies;Tags\nMara;Treasurer;peanuts, soy;board\nTeo;Cox;;\nIda;;;\n"
    result = take("csv", sheet, name="members.csv")
    assert result.code == 0 and "not imported" not in result.err
    assert [(fact.text, fact.tags) for fact in facts_in(world, "space:notes").values()] == [
        ("Mara: Role: Treasurer; Allergies: peanuts, soy", "board"),
        ("Teo: Role: Cox", ""),
    ]


@pytest.mark.parametrize(("user", "warned"), [("mara", True), ("111", False)])
def test_an_import_for_a_name_instead_of_an_id_says_that_nobody_reads_it(world, tmp_path, user, warned):
    (tmp_path / "all.json").write_text(json.dumps([{"memory": "Is vegetarian", "user_id": user}]))
    result = world.cli("import", "mem0", tmp_path / "all.json", "--scope", "person:telegram:{user}", "--yes")
    assert result.code == 0 and ("id is a number" in result.out + result.err) == warned
