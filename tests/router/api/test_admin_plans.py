"""Jobs that cannot be undone: a plan changes nothing, and its execution checks again."""

import pytest

from hermes_bulkhead import BulkheadError, InputError
from world import World, texts, tool

CHAT, OTHER = "telegram:-100", "telegram:-200"
CHESS, TEA = "Chess is on Fridays", "Tea is at four"


@pytest.fixture
def admin(world):
    world.group().add(CHESS)
    world.group("-200", "2").add(TEA)
    return world.router.admin()


def code_of(call, *arguments, **options):
    with pytest.raises(InputError) as refused:
        call(*arguments, **options)
    return refused.value.code


def test_planning_changes_nothing(world, admin, tmp_path):
    def stored():
        return {place: content for place, content in world.snapshot().items() if not str(place).endswith(".lock")}

    backup = admin.backups.write(admin.backups.plan_write(tmp_path / "backup")).file
    exported = admin.export(CHAT, tmp_path / "chat.jsonl").path
    before = stored()
    plans = [
        admin.scopes.plan_move(CHAT, OTHER),
        admin.scopes.plan_destroy(CHAT),
        admin.facts.plan_forget(CHAT, 1),
        admin.people.plan_erase("telegram:1"),
        admin.keys.plan_rotate(),
        admin.backups.plan_write(backup),
        admin.backups.plan_restore(backup),
        admin.imports.plan_jsonl(exported, scope=OTHER),
    ]
    assert stored() == before and CHESS not in repr(plans)


def test_destroy_spares_the_neighbour_is_audited_and_cannot_be_repeated(world, admin):
    plan = admin.scopes.plan_destroy(admin.scopes.show(CHAT).label)
    assert (plan.scope, plan.facts) == (CHAT, 1) and plan == admin.scopes.plan_destroy(CHAT)
    assert world.restart().admin().scopes.destroy(plan).facts == 1
    assert [store.scope for store in admin.scopes.list().stores] == [OTHER]
    assert len(admin.audit(action="destroy").entries) == 1
    assert code_of(admin.scopes.destroy, plan) == "not_found"


@pytest.mark.parametrize("length", [0, 1, 7])
def test_too_little_of_a_label_selects_no_store_to_destroy(world, length):
    world.group().add(CHESS)
    admin = world.router.admin()
    assert code_of(admin.scopes.plan_destroy, admin.scopes.show(CHAT).label[:length]) == "usage"


def test_a_move_warns_of_a_wider_audience_and_needs_its_store_still(admin):
    plan = admin.scopes.plan_move(CHAT, OTHER)
    assert (plan.facts, plan.merges) == (1, True) and "widens" in plan.warnings[0]
    assert admin.scopes.move(plan).facts == 1
    assert sorted(texts(admin.facts.list(OTHER))) == [CHESS, TEA]
    assert code_of(admin.scopes.move, plan) == "not_found"


def test_a_fact_that_changed_since_its_plan_is_not_forgotten(world, admin):
    plan = admin.facts.plan_forget(CHAT, 1)
    tool(world.group(), "update", fact_id=1, content="Chess is on Mondays")
    assert (plan.text, code_of(admin.facts.forget, plan)) == (CHESS, "stale_ref")
    assert admin.facts.forget(admin.facts.plan_forget(CHAT, 1)).complete
    assert admin.facts.plan_forget(CHAT, 1).text is None and texts(admin.facts.search(OTHER, "tea")) == [TEA]


def test_there_is_no_plan_to_forget_an_id_that_is_not_given_out_yet(admin):
    assert code_of(admin.facts.plan_forget, CHAT, 2) == "not_found"


def test_a_person_is_linked_exported_and_erased(admin):
    assert sorted(admin.people.link("telegram:1", "discord:7").accounts) == ["discord:7", "telegram:1"]
    assert admin.people.unlink("discord:7").others == 1
    found = admin.people.export("telegram:1")
    assert found.complete and CHESS in str(found.document) and TEA not in str(found.document)
    assert admin.people.erase(admin.people.plan_erase("telegram:1")).facts == 1
    assert (texts(admin.facts.list(CHAT)), texts(admin.facts.list(OTHER))) == ([], [TEA])


def test_a_backup_does_not_replace_a_file_that_its_plan_did_not_see(admin, tmp_path):
    plan = admin.backups.plan_write(tmp_path / "backup")
    plan.file.write_text("something else")
    assert code_of(admin.backups.write, plan) == "stale_plan" and plan.file.read_text() == "something else"


def test_a_restore_takes_only_the_backup_that_its_plan_saw(world, admin, tmp_path):
    file, new = tmp_path / "backup", World(tmp_path / "new").router.admin()
    admin.backups.write(admin.backups.plan_write(file))
    plan = new.backups.plan_restore(file)
    world.wait(1)
    admin.backups.write(admin.backups.plan_write(file))
    assert not plan.knows_erasures and code_of(new.backups.restore, plan) == "stale_plan"
    assert new.backups.restore(new.backups.plan_restore(file, scopes=[CHAT])).stores == 1
    assert texts(new.facts.list(CHAT)) == [CHESS]


def test_the_key_is_rotated_only_where_its_plan_found_it(world, admin, tmp_path):
    plan = admin.keys.plan_rotate()
    old = plan.key_file.read_bytes()
    (elsewhere := tmp_path / "shared.key").write_bytes(old)
    world.configure(key_file=str(elsewhere))
    assert code_of(admin.keys.rotate, plan) == "stale_plan" and elsewhere.read_bytes() == old
    world.configure()
    assert admin.keys.rotate(plan).complete and plan.key_file.read_bytes() != old
    assert texts(admin.facts.list(CHAT)) == [CHESS]


def test_an_import_leaves_out_what_was_forgotten_since_its_plan(admin, tmp_path):
    assert CHESS.encode() in admin.export(CHAT).content
    plan = admin.imports.plan_jsonl(admin.export(CHAT, tmp_path / "chat.jsonl").path, scope="space:club")
    assert (plan.source, plan.facts, admin.imports.load(plan, dry_run=True).facts) == (CHAT, 1, 1)
    admin.facts.forget(admin.facts.plan_forget(CHAT, 1))
    done = admin.imports.load(plan)
    assert (done.facts, len(done.skipped), done.complete) == (0, 1, True)


def test_notes_are_imported_with_progress(admin, tmp_path):
    (notes := tmp_path / "notes.md").write_text("- The door code changes monthly\n")
    seen = []
    done = admin.imports.load(admin.imports.plan_markdown(notes, scope=CHAT), progress=lambda *step: seen.append(step))
    assert (done.facts, done.remedy, seen) == (1, None, [(CHAT, 1, 1)])


def test_holographics_settings_are_not_copied_to_a_file_that_the_router_ignores(world):
    config = world.home / "config.yaml"
    config.write_text(before := config.read_text() + "plugins: {hermes-memory-store: {default_trust: 0.7}}\n")
    (world.home / "memory_store.db").touch()
    assert world.router.admin().imports.plan_holographic().settings == ("default_trust",)
    imports = world.restart(settings={}).admin().imports
    plan = imports.plan_holographic()
    assert list(plan.settings_left) == ["default_trust"] and imports.load_holographic(plan).settings == ()
    assert config.read_text() == before


@pytest.mark.parametrize(
    "call",
    [
        lambda admin: admin.scopes.destroy(CHAT),
        lambda admin: admin.scopes.destroy(admin.facts.plan_forget(CHAT, 1)),
        lambda admin: admin.scopes.plan_destroy(None),
        lambda admin: admin.scopes.list(sort="colour"),
        lambda admin: admin.scopes.list(offset=-1),
        lambda admin: admin.facts.add(CHAT, TEA, keywords="tea"),
        lambda admin: admin.facts.add(CHAT, TEA, category="drinks"),
        lambda admin: admin.people.plan_erase(1),
        lambda admin: admin.promotions.approve(["1"], scope=CHAT),
        lambda admin: admin.backups.plan_write("backup", scopes=CHAT),
        lambda admin: admin.export(CHAT, format="pdf"),
        lambda admin: admin.audit(since="yesterday"),
    ],
)
def test_a_wrong_argument_is_refused(admin, call):
    assert code_of(call, admin) == "bad_argument"


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda admin: admin.promotions.approve("1", force="secret"), "force"),
        (lambda admin: admin.promotions.approve("1", "2", ["secret"]), "ids"),
        (lambda admin: admin.facts.add(CHAT, b"secret"), "text"),
        (lambda admin: admin.nightly(dry_run="secret"), "dry_run"),
    ],
)
def test_the_refusal_names_the_argument_and_not_its_value(admin, call, name):
    with pytest.raises(BulkheadError, match=f"^{name}: should be") as refused:
        call(admin)
    assert "secret" not in str(refused.value)


def test_the_command_lists_facts_under_the_keys_of_the_tools(world, admin):
    admin.facts.add(CHAT, "The board is in the cupboard", keywords=["chess"])
    listed = world.cli("facts", "list", "--scope", CHAT, "--json").json["facts"]
    replied = tool(world.group(), "list")["facts"]
    assert [each.pop(key) for each in listed for key in ("author", "author_name", "via", "written_at")]
    assert listed == [{key: value for key, value in fact.items() if key != "source"} for fact in replied]


def test_a_plan_runs_only_in_its_own_home(world, admin, tmp_path):
    other = World(tmp_path / "other")
    other.group().add(TEA)
    plan = admin.scopes.plan_destroy(CHAT)
    assert code_of(other.router.admin().scopes.destroy, plan) == "bad_argument"
    assert len(other.group().facts()) == 1
    assert world.router.admin().scopes.destroy(plan).facts == 1


def test_a_file_that_cannot_be_used_is_named(admin, tmp_path):
    with pytest.raises(BulkheadError, match=r"No such file.*nope\.jsonl") as refused:
        admin.imports.plan_jsonl(tmp_path / "nope.jsonl", scope=CHAT)
    assert refused.value.code == "io"


def test_a_move_onto_itself_gets_no_plan(admin):
    assert code_of(admin.scopes.plan_move, CHAT, CHAT) == "bad_argument"
