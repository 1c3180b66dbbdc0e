"""Whether the club chat's facts are recalled for questions as its members would type them.

    python benchmarks/club_questions.py CLUB_CHAT

The questions are in club_questions.yaml. Each miss is printed. The exit status is 1 when a target is missed.
"""

import argparse
import tempfile
from pathlib import Path

import yaml
from peers import Table, rows

from hermes_bulkhead import Caller, Router


def member(router, author_id, name):
    caller = Caller(platform="telegram", chat_id="-100", chat_type="group", author_id=author_id, author_name=name)
    return router.session(caller)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("club_chat", type=Path)
    messages = [row for row in rows(parser.parse_args().club_chat) if "fact" in row]
    questions = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    found, unasked, lines = [], [], []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        router, ids = Router.open(Path(home)), {}
        for row in messages:
            chat, call = member(router, row["author_id"], row["author"]), row["call"]
            ids[row["fact"]] = chat.add(call["content"], keywords=call["keywords"]).id
        for key, typed in questions.items():
            for text in typed:
                context, _, message = text.rpartition(" >> ")
                recalled = [fact.id for fact in member(router, "199", "Sam").recall(message, context=context)]
                right = ids[key] in recalled if key in ids else not recalled
                (found if key in ids else unasked).append(right)
                lines += [len(recalled)] if key in ids and right else []
                if not right:
                    print(f"missed: {text}")
    table = Table("Bulkhead")
    table.row(
        "Questions that recall their fact",
        ">= 85%",
        f"{sum(found)} of {len(found)}",
        met=sum(found) >= 0.85 * len(found),
    )
    table.row("  facts recalled for each", "", f"{sum(lines) / len(lines):.1f}")
    table.row("Other messages that recall nothing", "all", f"{sum(unasked)} of {len(unasked)}", met=all(unasked))
    return int(table.missed)


if __name__ == "__main__":
    raise SystemExit(main())
