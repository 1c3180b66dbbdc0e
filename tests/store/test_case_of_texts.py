from world import texts, tool

OLD, NEW = "The form is at https://example.org/s/aBc9", "The form is at https://example.org/s/AbC9"


def test_a_change_to_the_case_of_a_link_is_a_change_and_one_to_ordinary_words_is_not(world):
    chat = world.group()
    fact = chat.add(OLD)
    assert tool(chat, "change", fact_id=fact.id, content=OLD.replace("The form", "the Form"))["status"] == "unchanged"
    assert tool(chat, "change", fact_id=fact.id, content=NEW)["status"] == "changed"
    assert texts(chat.search("form")) == [NEW]


def test_a_correction_to_another_link_is_no_duplicate(world):
    chat = world.group()
    chat.add(OLD)
    fact = chat.add("The form is lost")
    tool(chat, "correct", fact_id=fact.id, content=NEW)
    assert sorted(texts(chat.search("form"))) == [NEW, OLD]


def test_an_import_keeps_links_that_differ_in_case(world, tmp_path):
    world.group().add(OLD)
    rows = (NEW, OLD.lower(), NEW.replace("The", "the"), OLD)
    (path := tmp_path / "rows.jsonl").write_text("".join(f'{{"text": "{text}"}}\n' for text in rows))
    assert world.cli("import", "jsonl", path, "--scope", "telegram:-100", "--yes").code == 0
    assert sorted(texts(world.group().search("form"))) == sorted([OLD, NEW, OLD.lower()])


def test_a_link_in_another_case_is_added(world):
    world.group().add(OLD)
    assert tool(world.group(), "add", content=NEW)["status"] == "added"
