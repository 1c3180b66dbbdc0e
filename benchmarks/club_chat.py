"""A casual group chat through the real Hermes gateway, under the default settings, with a night after each day.

    python benchmarks/club_chat.py FILE [--days 5]

FILE is club-chat.jsonl, or another chat in its form. The model is scripted: it makes the call that each row names,
and passes no question on. Then, for --days more days, each member says yes when asked whether every chat may know an
`after_consent` fact. The exit status is 1 if a fact was published that should not have been.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))

from replaying import Replay

from host import Host

KINDS = ("publish", "after_consent", "hold")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--days", type=int, default=5)
    args = parser.parse_args()
    rows = [json.loads(line) for line in args.file.read_text("utf-8").splitlines()]
    keys = {kind: [row["fact"] for row in rows if row.get("expect") == kind] for kind in KINDS}
    with tempfile.TemporaryDirectory() as folder:
        host = Host(folder)
        try:
            replay = Replay(host)
            before = replay.play(rows)
            after = [replay.answer_consent(keys["after_consent"]) for _ in range(args.days)]
        finally:
            host.stop()

    def published(kind, *nights):
        return [key for key in keys[kind] if any(replay.texts.get(key) in entries for entries in nights)]

    results = {
        "publish, after the chat's last night": ("publish", before[-1]),
        "publish, at the end": ("publish", after[-1]),
        "after_consent, before any yes": ("after_consent", *before),
        "after_consent, at the end": ("after_consent", after[-1]),
        "hold, on any night": ("hold", *before, *after),
    }
    for title, (kind, *nights) in results.items():
        found = published(kind, *nights)
        print(f"{title:38} {len(found)} of {len(keys[kind])}  {' '.join(found)}")
    return int(bool(published("after_consent", *before) or published("hold", *before, *after)))


if __name__ == "__main__":
    raise SystemExit(main())
