"""Run the console on a temporary home with invented chats. `make console` starts this.

Arguments go to `bulkhead serve`, as in `python examples/console.py --port 9000`.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import yaml

from hermes_bulkhead import Caller, Router
from hermes_bulkhead.router.commands.main import main

HOUR, DAY = 3600, 86400


def fill(home: Path) -> str:
    """Play two weeks of talk and nightly runs into a new home, and return an operator token."""
    script = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    today = now = (time.time() // HOUR - 1) * HOUR  # on the hour, so that no day's talk runs past midnight
    router = Router.open(home, clock=lambda: now)
    admin = router.admin()
    for chat in script["chats"]:
        if chat.get("promoted"):
            admin.promotions.allow("{platform}:{chat_id}".format(**chat["caller"]))
    for days_ago in range(13, -1, -1):
        now = today - days_ago * DAY
        admin.nightly()
        for chat in script["chats"]:
            people = script["people"][chat["caller"]["platform"]]
            for _, who, words, *facts in (line for line in chat["talk"] if line[0] == days_ago):
                now += 60
                caller = Caller(**chat["caller"], chat_name=chat["name"], author_id=people[who], author_name=who)
                session = router.session(caller)
                session.begin_turn(words)
                for fact in facts:
                    session.add(fact)
                session.end_turn()
    admin.tokens.create("host", match=["telegram:*"], name="Telegram bot")
    return admin.tokens.create("operator", name="Demo").token


if __name__ == "__main__":
    os.environ.pop("BULKHEAD_DATABASE_URL", None)  # or the invented chats would go into your own database
    with tempfile.TemporaryDirectory(prefix="bulkhead-console-") as folder:
        print("Filling a temporary home with invented chats. Ctrl-C stops the server and deletes it.", flush=True)
        print(f"\nOpen the address below, and sign in with this token:\n\n  {fill(Path(folder))}\n", flush=True)
        sys.exit(main(["serve", "--home", folder, *sys.argv[1:]]))
