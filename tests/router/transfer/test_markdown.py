import os
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt
from old_files import facts_in, live, snapshot

from world import tool

NOTES = """\
---
title: Handbook
---
# Office

The **door** opens at 8,
and `__init__` costs 2*3*4.

<!-- a note to self -->
## Ann Lee

• Drinks tea
-\xa0Allergies:
  - nuts
  - [kiwi](https://example.org/kiwi)

## Rooms

| Room | Seats |
|------|-------|
| Café | 12    |

Deploy with:

```
make ship
```
"""
EXPECTED = [
    ("Office: The door opens at 8, and __init__ costs 2*3*4.", "Office"),
    ("Office / Ann Lee: Drinks tea", "Office, Ann Lee"),
    ("Office / Ann Lee: Allergies: nuts", "Office, Ann Lee"),
    ("Office / Ann Lee: Allergies: kiwi (https://example.org/kiwi)", "Office, Ann Lee"),
    ("Office / Rooms: Room: Café; Seats: 12", "Office, Rooms"),
    ("Office / Rooms: Deploy with: make ship", "Office, Rooms"),
]


def take(world, path, scope="space:notes"):
    return world.cli("import", "markdown", path, "--scope", scope, "--json")


def export(world, folder):
    return world.cli("export", "--scope", "telegram:-100", "--format", "markdown", "-o", folder, "--json")


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_notes_give_a_fact_for_each_statement(world, tmp_path, encoding, newline):
    (tmp_path / "notes.md").write_text(NOTES, encoding, newline=newline)
    assert "read: [notes]" in take(world, tmp_path / "notes.md").json["remedy"]
    assert [(fact.text, fact.tags) for fact in facts_in(world, "space:notes").values()] == EXPECTED


LONG_LINE = "We meet on Tuesdays at the hall on the corner of Elm Street"
SHAPES = {
    "## Mara\n- Allergic to peanuts\n## Teo\n- Allergic to peanuts\n- Teo rows": (
        "Mara: Allergic to peanuts|Teo: Allergic to peanuts|Teo rows"
    ),
    "- Ann\n  - vegan\n  - Kids\n    - Max\n- Bo\n\t- vegan": "Ann: vegan|Ann / Kids: Max|Bo: vegan",
    "- We train on Tuesdays.\n  - bring boots": "We train on Tuesdays.|We train on Tuesdays: bring boots",
    "**Mara**\n- vegan\n\nTeo\n* vegan\n\nThe hall is big": "Mara: vegan|Teo: vegan|The hall is big",
    "Mara:\nvegan\ntall\nTeo:\nvegan\n\nParking is free": "Mara: vegan|Mara: tall|Teo: vegan|Parking is free",
    "**Mara**\n\nIs vegan.\n\nIs tall.\n\n**Teo**\nIs vegan.": "Mara: Is vegan.|Mara: Is tall.|Teo: Is vegan.",
    "Mara\n  vegan\n  tall\nTeo\n  vegan": "Mara: vegan|Mara: tall|Teo: vegan",
    "---\ntitle: Mara\n---\n- vegan": "Mara: vegan",
    "# Club\n## Bo is the treasurer\n## Hall\nBig": "Club: Bo is the treasurer|Club / Hall: Big",
    "Ann likes tea\nbo is vegan\niPhones are banned\n停车免费": "Ann likes tea|bo is vegan|iPhones are banned|停车免费",
    "Ann likes tea.\nBo is vegan\nCem rows.": "Ann likes tea.|Bo is vegan|Cem rows.",
    "The hall on the corner of Elm Street and Mill Lane is looked after by\nMara, who has\nthe keys.": (
        "The hall on the corner of Elm Street and Mill Lane is looked after by Mara, who has the keys."
    ),
    f"{LONG_LINE}\nBo has keys\nTea is free.": f"{LONG_LINE}|Bo has keys|Tea is free.",
    "[Docs](https://example.org) are online": "Docs (https://example.org) are online",
}


@pytest.mark.parametrize("notes", SHAPES, ids=range(len(SHAPES)))
def test_each_fact_keeps_its_subject_and_none_is_dropped(world, tmp_path, notes):
    (tmp_path / "notes.txt").write_text(notes, "utf-8")
    assert take(world, tmp_path / "notes.txt").json["present"] == 0
    assert live(world, "space:notes") == SHAPES[notes].split("|")


def test_in_a_folder_a_page_without_a_title_is_about_its_name(world, tmp_path):
    (tmp_path / "people").mkdir()
    for name, text in {"Mara": "- vegan", "Teo": "- vegan", "b": "# Bo\n- vegan", "notes": "Tea is free"}.items():
        (tmp_path / "people" / f"{name}.md").write_text(text)
    take(world, tmp_path / "people")
    assert live(world, "space:notes") == ["Mara: vegan", "Teo: vegan", "Bo: vegan", "Tea is free"]


def test_a_heading_brings_back_no_forgotten_text_and_doubles_no_earlier_import(world, tmp_path):
    chat = world.group()
    chat.forget(chat.add("The gate is blue").id)
    tool(chat, "add", content="Is vegan", tags="Mara")
    (tmp_path / "notes.md").write_text("# Mara\n- Is vegan\n- The gate is blue\n# Teo\n- Is vegan")
    take(world, tmp_path / "notes.md", "telegram:-100")
    assert live(world, "telegram:-100") == ["Is vegan", "Teo: Is vegan"]


def test_every_piece_of_a_long_paragraph_has_its_heading(world, tmp_path):
    long = " ".join(f"Shelf {number} holds the old invoices." for number in range(45))
    (tmp_path / "notes.md").write_text(f"# Cellar\n{long}")
    take(world, tmp_path / "notes.md")
    pieces = [text.partition(": ") for text in live(world, "space:notes")]
    assert ([piece[0] for piece in pieces], " ".join(piece[2] for piece in pieces)) == (["Cellar"] * 2, long)


def test_memory_md_gives_a_fact_for_each_entry_and_a_long_one_is_cut_between_sentences(world, tmp_path):
    long = " ".join(f"Shelf {number} holds the old invoices." for number in range(45))
    (tmp_path / "MEMORY.md").write_bytes(f"Ann Lee: tea\r\n- no milk\r\n§\r\n\r\n# 1 rule\r\n§\r\n{long}".encode())
    take(world, tmp_path / "MEMORY.md")
    first, second, *rest = live(world, "space:notes")
    assert (first, second, " ".join(rest), len(rest)) == ("Ann Lee: tea\n- no milk", "# 1 rule", long, 2)
    assert facts_in(world, "space:notes")[1].names == ("Ann Lee",)


def test_one_bad_file_keeps_the_whole_folder_out(world, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/a.md").write_text("- Parking is free")
    (tmp_path / "notes/b.md").write_bytes(b"- Tea\n\n- Caf\xe9")
    assert "b.md, line 3:" in take(world, tmp_path / "notes").json["error"]
    assert world.is_untouched()


def test_notes_about_a_person_do_not_undo_their_erasure(world, tmp_path):
    (tmp_path / "USER.md").write_text("Allergic to nuts")
    take(world, tmp_path / "USER.md", "person:telegram:1")
    world.cli("person", "erase", "telegram:1", "--yes")
    assert take(world, tmp_path / "USER.md", "person:telegram:1").json["facts"] == 0
    assert world.stores() == []


def test_the_folder_is_stable_and_follows_a_forget_without_touching_other_files(world, tmp_path):
    chat, folder = world.group(), tmp_path / "wiki"
    for text in ("Ann Lee drinks tea", "Bob Ray met Ann Lee", "Parking is free", "Lunch is at noon"):
        chat.add(text)
    tool(chat, "change", fact_id=1, content="Ann Lee drinks coffee")
    tool(chat, "end", fact_id=4)
    export(world, folder)
    (folder / "entities/mine.md").write_text("My own page")
    before = snapshot(folder)
    assert all(word in before[folder / "entities/ann-lee.md"].decode() for word in ("coffee", "tea", "Bob Ray"))
    assert {path.stat().st_mode & 0o777 for path in before if path.name != "mine.md"} == {0o600}
    world.wait(1)
    tool(chat, "helpful", "fact_feedback", fact_id=1)
    export(world, folder)
    assert snapshot(folder) == before
    chat.forget(2)
    assert export(world, folder).json["removed"] == 1
    assert sorted(path.name for path in snapshot(folder)) == ["README.md", "ann-lee.md", "mine.md", "other-facts.md"]
    assert not any(b"Bob" in content for content in snapshot(folder).values())
    take(world, folder)
    assert live(world, "space:notes") == ["Ann Lee drinks coffee", "mine: My own page", "Parking is free"]


def test_a_readme_of_somebody_elses_is_not_replaced(world, tmp_path):
    world.group().add("Ann Lee drinks tea")
    (tmp_path / "repo").mkdir()
    (tmp_path / "repo/README.md").write_text("Mine")
    assert export(world, tmp_path / "repo").code == 1
    assert list(snapshot(tmp_path / "repo").values()) == [b"Mine"]


def test_names_make_safe_files_and_text_stays_text(world, tmp_path):
    names = ["../../up", "CON", "C++", "C#", "README", "Маша", "長" * 90, "a/b", "a b"]
    said = ["# big", "1. first", "- [x](y) *z* `w` <b>v</b> &amp; \\", "---", "> q", "+ one\n\n## two", "[r]: /u"]
    chat, folder = world.group(), tmp_path / "wiki"
    for number, name in enumerate(names):
        assert tool(chat, "add", content=f"Thing {number}", entities=[name])["status"] == "added"
    for text in said:
        chat.add(text)
    export(world, folder)
    pages = [path for path in snapshot(folder) if path.parent == folder / "entities"]
    assert len(pages) == len(names) and all(path.stem.replace("-", "").isalnum() for path in pages)
    assert "con.md" not in {path.name for path in pages}
    html = MarkdownIt().render((folder / "other-facts.md").read_text())
    assert not any(tag in html for tag in ("<a ", "<b>", "<em>", "<code>", "<h2>", "<ol>", "<hr", "<blockquote>"))
    take(world, folder / "other-facts.md")
    assert live(world, "space:notes") == [" ".join(text.split()) for text in said]


def test_pages_are_named_in_utf8_under_any_locale(tmp_path):
    script = (
        "from pathlib import Path; from hermes_bulkhead.router.transfer.markdown_export import write_folder;"
        f"write_folder(Path('wiki'), { {'entities/zoë.md': b'bees'}!a})"
    )
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=ascii_only, check=True)
    assert (tmp_path / "wiki" / "entities" / "zoë.md").read_bytes() == b"bees"
