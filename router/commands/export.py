"""`bulkhead export`: export one store, unencrypted."""

import sys

from .console import SCOPE_HELP, Commands, Run, command


def register(commands: Commands) -> None:
    """Add `export`."""
    out = command(commands, "export", "Export one store, unencrypted.", export)
    out.add_argument("--format", choices=("jsonl", "markdown"), default="jsonl")
    out.add_argument("--output", "-o", metavar="PATH", help="a file, or for markdown a folder (default: stdout)")
    out.add_argument("--scope", required=True, metavar="SELECTOR", help=SCOPE_HELP)


def export(run: Run) -> None:
    """Export a store to a path or to stdout, and warn that it is not encrypted."""
    args = run.args
    done = run.admin.export(args.scope, None if args.output == "-" else args.output, format=args.format)
    notice = ["The export is not encrypted: whoever has it can read it, and a later forget does not reach it."]
    notice += [f"Left out: {done.shared} copies that people shared from their private stores."] if done.shared else []
    if done.path is None:
        _to_stdout(done.content)
        print(*notice, sep="\n", file=sys.stderr)
        return
    data = {"scope": done.scope, "path": done.path, "facts": done.facts, "shared": done.shared}
    if args.format == "markdown":
        data |= {"pages": done.pages, "removed": done.removed}
    run.report(data, f"Exported {done.facts} fact(s) of {done.scope} to {done.path}.", *notice)


def _to_stdout(content: bytes) -> None:
    """Write to stdout as UTF-8 whatever the locale, unless stdout was replaced by a text-only stream."""
    if buffer := getattr(sys.stdout, "buffer", None):
        buffer.writelines(content.splitlines(keepends=True))
    else:
        sys.stdout.write(content.decode())
    sys.stdout.flush()
