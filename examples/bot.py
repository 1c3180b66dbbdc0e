"""A small bot on the library alone: no Hermes and no model.

    python examples/bot.py [HOME]

Type lines as `CHAT NAME: text`, such as `chess ann: remember that the club meets on Fridays`.
The chat `dm` is that person's one-to-one chat. `forget 1` erases a fact, and anything else is a question.
With a model, put `recalled.block` in its prompt and hand it `chat.tool_schemas()` and `chat.call_tool`.
"""

import re
import sys
import tempfile

from hermes_bulkhead import BulkheadError, Caller, Router, Session


def answer(chat: Session, text: str) -> str:
    if match := re.fullmatch(r"remember (?:that )?(.+)", text, re.IGNORECASE):
        return f"Noted as #{chat.add(match[1]).id}."
    if match := re.fullmatch(r"forget #?(\d+)", text, re.IGNORECASE):
        return " ".join(("Forgotten.", *chat.forget(int(match[1])).not_reached))
    recalled = chat.recall(text)
    return "\n".join(f"#{fact.id} {fact.text}" for fact in recalled.facts) or "I know nothing about that here."


def main(home: str) -> None:
    router = Router.open(home)
    for line in sys.stdin:
        if not (match := re.fullmatch(r"(\S+) (\S+): (.+)", line.strip())):
            print("Write CHAT NAME: text")
            continue
        place, name, text = match.groups()
        # A real bot takes these from its platform's event, never from what people type.
        private = place == "dm"
        caller = Caller(
            platform="example",
            chat_id=f"dm-{name}" if private else place,
            chat_type="dm" if private else "group",
            one_to_one=private,
            author_id=name,
            author_name=name.title(),
        )
        chat = router.session(caller)
        try:
            print(chat.begin_turn(text) or answer(chat, text))
            chat.end_turn()
        except BulkheadError as error:
            print(error)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1] if len(sys.argv) > 1 else scratch)
