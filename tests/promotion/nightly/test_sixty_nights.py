from promoting import FACTS, STANDUP, entries, night, promote, write_memory

from hermes_bulkhead.router.people.erasure import erase_person
from hermes_bulkhead.scopes.caller import Person

TEAM, CLUB, SUPPORT = "-100", "-200", "-300"
SERVER, CAT, INVOICES, PRINTER, RUST, PARKING, LOGO, BACKUPS = FACTS
FRIDAYS, MINE = "Stand-up is on Fridays", "The operator's own note"


def test_sixty_nights_over_three_chats(world):
    facts = {}

    def says(chat, author, *texts):
        for text in texts:
            if (chat, text) not in facts:
                facts[chat, text] = world.group(chat, "9").add(text).id
            world.group(chat, author).observe(text)

    def forgets(chat, text):
        world.group(chat).forget(facts[chat, text])

    def changes():
        facts[TEAM, FRIDAYS] = world.group().change(facts[TEAM, STANDUP], FRIDAYS).id

    def removes_the_cat():
        if world.database:  # there is no file to edit
            assert world.cli("promotions", "retract", facts[TEAM, CAT], "--scope", f"telegram:{TEAM}", "-y").code == 0
        else:
            write_memory(world, *(text for text in entries(world) if text != CAT))

    # For each day: what happens, and what the morning after gains and loses.
    days = {
        1: (lambda: says(TEAM, "1", STANDUP, SERVER, CAT, INVOICES), [], []),
        2: (lambda: says(TEAM, "2", STANDUP, SERVER, CAT, INVOICES), [STANDUP, SERVER, CAT], []),
        3: (lambda: None, [INVOICES], []),
        6: (lambda: says(CLUB, "4", SERVER, PRINTER, FRIDAYS), [], []),
        7: (lambda: says(CLUB, "5", SERVER, PRINTER, FRIDAYS), [PRINTER], []),
        10: (lambda: forgets(TEAM, SERVER), [], []),
        12: (lambda: forgets(CLUB, SERVER), [], [SERVER]),
        15: (removes_the_cat, [], [CAT]),
        16: (lambda: says(TEAM, "3", CAT), [], []),
        20: (changes, [FRIDAYS], [STANDUP]),
        22: (lambda: says(TEAM, "1", FRIDAYS, RUST), [], []),
        23: (lambda: world.group(TEAM, "6").observe("The team does not write its backend in Rust"), [], []),
        24: (lambda: says(TEAM, "3", FRIDAYS, RUST), [], []),
        30: (lambda: says(TEAM, "6", RUST), [RUST], []),
        35: (lambda: erase_person(world.site, Person("telegram", "2")), [], [INVOICES]),
        40: (lambda: promote(world, f"telegram:{TEAM}"), [], [PRINTER]),
        45: (lambda: says(TEAM, "3", INVOICES), [INVOICES], []),
        55: (lambda: forgets(TEAM, FRIDAYS), [], [FRIDAYS]),
    }
    promote(world, f"telegram:{TEAM}", f"telegram:{CLUB}")
    write_memory(world, MINE)
    expected = [MINE]
    for day in range(1, 61):
        happen, gained, lost = days.get(day, (lambda: None, [], []))
        happen()
        if day % 5 == 0:
            says(SUPPORT, str(day % 3), PARKING)
            says(TEAM, "7", LOGO)
        assert not night(world).failed
        expected = [text for text in expected if text not in lost] + gained
        assert entries(world) == expected, f"the morning after day {day}"
        world.wait(1)
