from hermes_bulkhead.router.night import run_night


def test_path(world):
    world.configure(chat_stores={"promote_from": ["telegram:-100"]})
    f = world.group().add("Stand-up is on Wednesdays")
    world.group().observe("Stand-up is on Wednesdays")
    world.wait(1)
    world.group("-100", "2").observe("Stand-up is on Wednesdays")
    print(world.cli("nightly", "--dry-run", "--json").out)
    print(run_night(world.site).lines())
    assert world.memory_md() == "Stand-up is on Wednesdays"
    assert world.group().forget(f).retracted == 1
    assert world.memory_md() == ""
