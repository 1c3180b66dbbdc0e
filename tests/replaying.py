"""Playing a chat through the real gateway, day by day, with a model that makes the calls that each row names."""

import re
from datetime import datetime
from itertools import groupby

from hermes_bulkhead import Router
from hermes_bulkhead.promotion.shared import shared_memory
from hermes_bulkhead.router.admin.nightly import run_nightly
from host import group

DAY = 86400
_SET_CLOCK = """
import gc, time
for router in [each for each in gc.get_objects() if type(each).__name__ == "Router" and hasattr(each, "site")]:
    router._clock, router._runtime = {clock}, None
    router._has_own_clock = router._clock is not time.time
"""


class Replay:
    """Rows have `at`, `author_id`, `author` and `text`, and may have `reply_to`, `call`, `fact` and `expect`."""

    def __init__(self, host):
        self.host, self.chat, self.now = host, group(), 0.0
        self.ids, self.texts, self.names = {}, {}, {}
        host.configure(chat_stores={"promote_from": [self.chat.selector]})
        host.say(group(), "hello")  # the gateway makes its router at its first turn

    def close(self):
        self.host.python(_SET_CLOCK.format(clock="time.time"))

    def play(self, rows):
        """Returns the entries after each day's night."""
        nights = []
        for _, day in groupby(rows, lambda row: row["at"][:10]):
            for row in day:
                self.go_to(datetime.fromisoformat(row["at"]).timestamp())
                self.row(row)
            nights.append(self.night())
        return nights

    def row(self, row):
        self.names[row["author_id"]] = row["author"]
        arguments = dict(row.get("call", {}))
        if "fact" in arguments:
            key = arguments.pop("fact")
            arguments["fact_id"] = self.ids[key]
        key = row.get("fact") or (key if "fact_id" in arguments else None)
        steps = [(arguments.pop("tool"), arguments)] if arguments else []
        quote = {"reply_to_text": row["reply_to"], "reply_to_message_id": "1"} if "reply_to" in row else {}
        turn = self.say(row["author_id"], row["text"], *steps, **quote)
        if "content" in arguments and "fact_id" in turn.results[0]:
            self.ids[key], self.texts[key] = turn.results[0]["fact_id"], arguments["content"]
        return turn

    def say(self, author, text, *steps, **event):
        chat = group(user=author, chat_id=self.chat.chat_id, user_name=self.names[author])
        return self.host.say(chat, text, *steps, **event)

    def answer_consent(self, allowed):
        """A day on which everybody greets the bot, and answers if asked whether every chat may know something."""
        self.go_to(self.now + DAY)
        for author in self.names:
            block = self.say(author, "evening all").recalled
            refs = re.findall(r"\(fact_ref=(\w+)\)", block.partition("this concerns the person")[2])
            wanted = {self.ids[key] for key in allowed}
            if yes := [ref for ref in refs if int(ref.partition("_")[0]) in wanted]:
                self.say(author, "yeah sure", [("fact_feedback", {"action": "confirmed", "fact_ref": r}) for r in yes])
        return self.night()

    def go_to(self, at):
        if at != self.now:
            self.now = at
            self.host.python(_SET_CLOCK.format(clock=f"lambda: {at}"))

    def night(self):
        runtime = Router.open(self.host.home, clock=lambda: self.now + 3 * 3600).runtime()
        report = run_nightly(runtime)
        assert not report.failed, report.alerts
        return shared_memory(runtime.promotion).read("MEMORY.md").entries
